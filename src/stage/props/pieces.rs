//! Benches, kiosks, lamps, plinths and shrubs, each built of a few boards in its own frame:
//! x along its facing, y to its left, z up.

use glam::{Vec2, Vec3, vec3};

use super::{COUNTER_HEIGHT_M, SEAT_HEIGHT_M, SHADOW};
use crate::config::View;
use crate::stage::brush::{Brush, Ink, rgb, shine, solid};
use crate::stage::curves::{mix, quirk};
use crate::stage::light::{FLAME, LAMPLIGHT};
use crate::stage::shot::Shot;

const TIMBER: Vec3 = rgb(0xA85C3A);
const AWNING: [Vec3; 2] = [rgb(0xC2483E), rgb(0xF0CFA4)];
const EAVES_M: f32 = 2.3;
const LAMP_HEIGHT_M: f32 = 2.9;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Seat,
    Backrest,
    Kiosk,
    Lamp,
    Stone,
    Shrub,
}

pub struct Piece {
    pub(super) sort: Sort,
    pub(super) at: Vec2,
    pub(super) facing: Vec2,
    /// Along its facing, then across.
    pub(super) size: Vec2,
}

/// A piece, with what is needed to put it on the picture.
struct Joinery<'a> {
    piece: &'a Piece,
    brush: &'a mut Brush,
    shot: &'a Shot<'a>,
    metre: f32,
}

impl Piece {
    /// The point by which it is sorted among the people. A sitter comes after the seat, and
    /// before or after the backrest as the bench faces.
    pub fn anchor(&self) -> Vec3 {
        let beyond_sitters = self.facing.x.abs() * self.size.y / 2.0 + 0.15;
        match self.sort {
            Sort::Seat => (self.at + Vec2::Y * (beyond_sitters + 0.01)).extend(-0.2),
            Sort::Backrest => {
                (self.at - Vec2::Y * beyond_sitters.copysign(self.facing.y - 0.1)).extend(-0.1)
            }
            _ => self.at.extend(LAMP_HEIGHT_M),
        }
    }

    fn in_world(&self, point: Vec3) -> Vec3 {
        (self.at + self.facing.rotate(point.truncate())).extend(point.z)
    }

    pub fn draw_shadow(&self, brush: &mut Brush, shot: &Shot) {
        let (height_m, half) = match self.sort {
            Sort::Seat => (0.7, self.size / 2.0),
            Sort::Kiosk => (EAVES_M, self.size / 2.0),
            Sort::Stone => (COUNTER_HEIGHT_M, self.size / 2.0),
            Sort::Shrub => (0.7, Vec2::splat(0.3)),
            Sort::Backrest | Sort::Lamp => return,
        };
        let (fall, foot) = (shot.shadow_fall(self.at) * height_m, self.at.extend(0.0));
        let across = fall.normalize_or_zero().perp();
        let half_width = (half
            * Vec2::new(self.facing.dot(across), self.facing.perp_dot(across)).abs())
        .element_sum();
        let metre = shot.camera.px_per_m(foot);
        brush.ribbon(4, 0.25 * metre, |index| {
            let (along, depth) = [(-0.1, 0.0), (0.0, 0.9), (0.5, 0.6), (1.1, 0.0)][index];
            let at = shot.camera.project((self.at + fall * along).extend(0.0));
            let slant = (shot.camera.project(foot + fall.extend(0.0)) - shot.camera.project(foot))
                .normalize_or_zero();
            let width = if shot.camera.view == View::Wall {
                slant.y.abs()
            } else {
                1.0
            };
            crate::stage::brush::Knot {
                at,
                radius: half_width * metre * width,
                ink: solid(SHADOW) * depth,
            }
        });
    }

    pub fn draw(&self, brush: &mut Brush, shot: &Shot) {
        let metre = shot.camera.px_per_m(self.at.extend(0.0));
        let mut joinery = Joinery {
            piece: self,
            brush,
            shot,
            metre,
        };
        match self.sort {
            Sort::Seat => joinery.seat(),
            Sort::Backrest => joinery.backrest(),
            Sort::Kiosk => joinery.kiosk(),
            Sort::Lamp => joinery.lamp(),
            Sort::Stone => joinery.stone(),
            Sort::Shrub => joinery.shrub(),
        }
    }
}

impl Joinery<'_> {
    fn place(&self, point: Vec3) -> Vec2 {
        self.shot.camera.project(self.piece.in_world(point))
    }

    /// A colour in so much lamplight.
    fn lit(&self, colour: Vec3, lamplight: f32) -> Ink {
        let light = &self.shot.light;
        solid(light.shade + colour * (light.haze() * 0.5 + LAMPLIGHT.lerp(FLAME, 0.4) * lamplight))
    }

    fn iron(&self) -> Ink {
        solid(self.shot.light.shade.lerp(self.shot.light.haze(), 0.12))
    }

    fn rod(&mut self, ends: [Vec3; 2], radius_m: f32, inks: [Ink; 2]) {
        self.brush.limb(
            ends.map(|end| self.place(end)),
            [radius_m * self.metre; 2],
            inks,
        );
    }

    fn board(&mut self, corners: [Vec3; 4], inks: [Ink; 2]) {
        self.brush
            .quad(corners.map(|corner| self.place(corner)), inks);
    }

    fn glow(&mut self, at: Vec3, radius_m: f32, strength: f32) {
        self.brush.glow(
            self.place(at),
            Vec2::splat(radius_m * self.metre),
            shine(LAMPLIGHT, strength * self.shot.glow()),
        );
    }

    /// Each wall of its footprint, as the way it looks and its two corners, with those that look away first.
    fn walls(&self) -> [(Vec2, [Vec2; 2], bool); 4] {
        let half = self.piece.size / 2.0;
        let mut walls = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| {
            let towards_eye = self
                .shot
                .camera
                .towards_eye(self.piece.in_world((out * half).extend(0.0)));
            let seen = self.piece.facing.rotate(out).dot(towards_eye.truncate()) > 0.0;
            (
                out,
                [(out - out.perp()) * half, (out + out.perp()) * half],
                seen,
            )
        });
        walls.sort_by_key(|(.., seen)| *seen);
        walls
    }

    fn seat(&mut self) {
        let (half, iron) = (self.piece.size.y / 2.0, [self.iron(); 2]);
        for y in [0.08 - half, half - 0.08] {
            for x in [-0.22, 0.2] {
                self.rod(
                    [vec3(x * 1.15, y, 0.0), vec3(x, y, SEAT_HEIGHT_M - 0.04)],
                    0.028,
                    iron,
                );
            }
            self.rod([vec3(-0.26, y, 0.66), vec3(0.2, y, 0.64)], 0.022, iron);
            self.rod(
                [vec3(0.2, y, 0.64), vec3(0.2, y, SEAT_HEIGHT_M)],
                0.02,
                iron,
            );
        }
        for x in [-0.16, -0.04, 0.08, 0.2] {
            let ends = [
                vec3(x, -half, SEAT_HEIGHT_M - 0.03),
                vec3(x, half, SEAT_HEIGHT_M - 0.03),
            ];
            self.rod(ends.map(|end| end - Vec3::Z * 0.025), 0.045, iron);
            self.rod(
                ends,
                0.036,
                [0.5, 0.95].map(|lamplight| self.lit(TIMBER, lamplight)),
            );
        }
    }

    fn backrest(&mut self) {
        let half = self.piece.size.y / 2.0;
        for y in [0.08 - half, half - 0.08] {
            self.rod(
                [vec3(-0.22, y, SEAT_HEIGHT_M - 0.05), vec3(-0.31, y, 0.93)],
                0.026,
                [self.iron(); 2],
            );
        }
        for (x, z) in [(-0.24, 0.6), (-0.27, 0.74), (-0.3, 0.88)] {
            self.rod(
                [vec3(x, -half, z), vec3(x, half, z)],
                0.046,
                [0.3, 0.75].map(|lamplight| self.lit(TIMBER, lamplight)),
            );
        }
    }

    fn lamp(&mut self) {
        let (iron, top) = ([self.iron(); 2], Vec3::Z * LAMP_HEIGHT_M);
        let (at, metre) = (self.place(top), self.metre);
        self.glow(top, 1.7, 0.5);
        if self.shot.camera.view == View::Table {
            return self
                .shot
                .spark(self.brush, at, 0.13 * metre, LAMPLIGHT, 1.0);
        }
        self.rod([Vec3::Z * 0.05, Vec3::Z * 0.7], 0.06, iron);
        self.rod([Vec3::ZERO, top - Vec3::Z * 0.2], 0.032, iron);
        let corners = |half_top: f32, top: f32, half_bottom: f32, bottom: f32| {
            [
                [-half_top, top],
                [half_top, top],
                [half_bottom, bottom],
                [-half_bottom, bottom],
            ]
            .map(|off| at + Vec2::from(off) * metre)
        };
        self.brush.quad(
            corners(0.16, -0.18, 0.09, 0.19),
            [solid(FLAME), solid(LAMPLIGHT)],
        );
        self.brush.quad(corners(0.02, -0.36, 0.22, -0.17), iron);
        self.brush.quad(corners(0.11, 0.18, 0.04, 0.26), iron);
        self.glow(top, 0.55, 0.8);
    }

    fn stone(&mut self) {
        let (half, top) = (self.piece.size.x * 0.4, COUNTER_HEIGHT_M - 0.1);
        for (out, [from, to], _) in self.walls().into_iter().filter(|(.., seen)| *seen) {
            let inks = [0.3 + 0.15 * out.x.abs(), 0.03]
                .map(|lamplight| self.lit(Vec3::splat(0.5), lamplight));
            self.board(
                [
                    (from * 0.8).extend(top),
                    (to * 0.8).extend(top),
                    to.extend(0.0),
                    from.extend(0.0),
                ],
                inks,
            );
        }
        let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]]
            .map(|corner| (Vec2::from(corner) * half).extend(top));
        self.board(corners, [self.lit(Vec3::splat(0.7), 0.9); 2]);
        self.shot.spark(
            self.brush,
            self.place(Vec3::Z * (top + 0.13)),
            0.12 * self.metre,
            LAMPLIGHT,
            1.0,
        );
    }

    fn shrub(&mut self) {
        let name =
            u64::from(self.piece.at.x.to_bits()) << 32 | u64::from(self.piece.at.y.to_bits());
        let (light, half) = (self.shot.light, self.piece.size.x / 2.0);
        let green = |sky: f32| solid(light.shade + light.leaf * sky);
        for (z, sky) in [(0.2, 0.08), (0.5, 0.2)] {
            self.rod(
                [vec3(-half, 0.0, z), vec3(half, 0.0, z)],
                0.27,
                [green(sky); 2],
            );
        }
        for leaf in 0..self.shot.motes(16) {
            let chance = |aspect| quirk(name ^ leaf, aspect);
            let point = vec3(
                mix(-half, half, chance(0)),
                mix(-0.22, 0.22, chance(1)),
                mix(0.25, 0.78, chance(2)),
            );
            let (stalk, way) = (self.place(point), Vec2::from_angle(-3.5 * chance(3)));
            self.brush.leaf(
                [stalk, stalk + way * 0.18 * self.metre],
                0.045 * self.metre,
                [green(point.z * 0.6); 2],
            );
        }
    }

    /// A stall that is open all round, under a striped roof.
    fn kiosk(&mut self) {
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
        let peak = Vec3::Z * (EAVES_M + 0.95);
        for (out, corners, seen) in walls {
            const STRIPES: usize = 7;
            let [from, to] = corners.map(|corner| (corner * 1.28).extend(EAVES_M));
            let from_above = self.shot.camera.view == View::Table;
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
        self.shot.spark(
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
