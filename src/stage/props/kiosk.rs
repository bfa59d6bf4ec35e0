//! The kiosk and its keeper.

use glam::{Vec2, Vec3, vec3};

use super::joinery::{Joinery, TIMBER};
use super::pieces::{COUNTER_HEIGHT_M, EAVES_M};
use crate::config::View;
use crate::stage::paint::{LAMPLIGHT, quirk, rgb, solid};

const AWNING: [Vec3; 2] = [rgb(0xC2483E), rgb(0xF0CFA4)];

impl Joinery<'_> {
    /// A stall that is open all round, under a striped roof.
    pub fn kiosk(&mut self) {
        let walls = self.walls();
        for (out, [from, to], seen) in walls {
            let panel = |low: f32, high: f32| {
                [
                    from.extend(high),
                    to.extend(high),
                    to.extend(low),
                    from.extend(low),
                ]
            };
            let along = |share: f32, z: f32| from.lerp(to, share).extend(z);
            if !seen {
                self.board(
                    panel(0.3, EAVES_M),
                    [solid(rgb(0xFFD08A)), solid(rgb(0xA8482C))],
                );
                for (shelf, z) in [(0, 1.3), (1, 1.7)] {
                    self.rod(
                        [along(0.0, z), along(1.0, z)],
                        0.018,
                        [self.lit(TIMBER, 0.7); 2],
                    );
                    for jar in 1..7 {
                        let (share, tall) = (jar as f32 / 7.0, 0.08 + 0.12 * quirk(jar, shelf));
                        self.rod(
                            [along(share, z + 0.06), along(share, z + tall)],
                            0.045,
                            [self.lit(TIMBER, 0.5 + quirk(jar, 9 + shelf) * 0.5); 2],
                        );
                    }
                }
                continue;
            }
            if out == walls.iter().find(|wall| wall.2).map_or(out, |wall| wall.0) {
                self.keeper();
            }
            self.board(
                panel(0.0, COUNTER_HEIGHT_M),
                [0.42 + 0.2 * out.x, 0.1].map(|lamplight| self.lit(rgb(0x3A7A80), lamplight)),
            );
            for plank in 1..6 {
                let share = plank as f32 / 6.0;
                self.rod(
                    [along(share, 0.05), along(share, COUNTER_HEIGHT_M)],
                    0.008,
                    [self.iron() * 0.6; 2],
                );
            }
            self.rod(
                [
                    along(-0.03, COUNTER_HEIGHT_M),
                    along(1.03, COUNTER_HEIGHT_M),
                ],
                0.045,
                [self.lit(TIMBER, 1.2); 2],
            );
            for share in [0.0, 1.0] {
                self.rod(
                    [along(share, 0.03), along(share, EAVES_M)],
                    0.045,
                    [self.iron(), self.lit(TIMBER, 0.5)],
                );
            }
        }
        self.glow(Vec3::Z * 1.6, 2.8, 0.35);
        self.roof();
    }

    fn roof(&mut self) {
        let peak = Vec3::Z * (EAVES_M + 0.95);
        for (out, corners, seen) in self.walls() {
            const STRIPES: usize = 7;
            let [from, to] = corners.map(|corner| (corner * 1.28).extend(EAVES_M));
            let from_above = self.context.camera.view == View::Table;
            let lamplight = if from_above { 0.55 } else { 0.5 } + 0.12 * out.x + 0.07 * out.y;
            self.board(
                [peak, peak, to, from],
                [0.1, lamplight].map(|lamplight| self.lit(AWNING[0], lamplight)),
            );
            for stripe in 0..STRIPES {
                let [a, b] =
                    [stripe, stripe + 1].map(|edge| from.lerp(to, edge as f32 / STRIPES as f32));
                if from_above {
                    let radius = self.place(a).distance(self.place(b)) / 2.0;
                    self.brush.dot(
                        self.place(a.midpoint(b)),
                        radius,
                        self.lit(AWNING[stripe % 2], lamplight),
                    );
                } else if seen {
                    let scallop = a.midpoint(b) - Vec3::Z * 0.05;
                    let radii = Vec2::new(
                        (self.place(a).x - self.place(b).x).abs() / 2.0,
                        0.16 * self.metre,
                    );
                    self.brush.oval(
                        self.place(scallop),
                        radii,
                        [self.lit(AWNING[stripe % 2], 0.85); 2],
                    );
                }
                let inks = [if from_above { lamplight } else { 0.1 }, lamplight]
                    .map(|lamplight| self.lit(AWNING[stripe % 2], lamplight));
                self.board([peak, peak, b, a], inks);
            }
        }
        self.context.spark(
            self.brush,
            self.place(peak + Vec3::Z * 0.08),
            0.06 * self.metre,
            LAMPLIGHT,
            1.0,
        );
    }

    fn keeper(&mut self) {
        let ink = [self.lit(TIMBER, 0.12); 2];
        self.rod([vec3(0.3, 0.0, 0.9), vec3(0.34, 0.0, 1.27)], 0.18, ink);
        self.rod([vec3(0.38, 0.0, 1.55), vec3(0.38, 0.0, 1.6)], 0.1, ink);
        self.rod([vec3(0.36, 0.0, 1.33), vec3(0.75, 0.0, 1.08)], 0.045, ink);
    }
}
