//! Paints the parts of a drum.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::builds::{DrumBuild, DrumPart, Finish, HEAD_HEIGHT_M};
use super::footing::Footing;
use crate::config::View;
use crate::model::{smoothstep, spline};
use crate::stage::paint::{Brush, CRISP_PX, Emblem, FLAME, Knot, rgb, shine, solid};
use crate::stage::view::DrawContext;

const BADGE_M: f32 = 0.1375;
const CORDS: usize = 12;

pub struct DrumBody<'a> {
    pub footing: &'a Footing,
    pub context: &'a DrawContext<'a>,
    pub emblem: Emblem,
    /// How brightly what she strikes is lit, and 1 at a stroke.
    pub lit: f32,
    pub struck: f32,
}

impl DrumBody<'_> {
    pub fn draw(&self, brush: &mut Brush, build: &DrumBuild) {
        let metre = self.footing.metre;
        for part in &build.parts {
            match *part {
                DrumPart::Shell {
                    top,
                    bottom_m,
                    radius_m,
                    profile,
                    finish,
                    laced,
                } => {
                    let ends = [top, top.with_z(bottom_m)].map(|end| self.pixel(end));
                    self.draw_shell(brush, ends, self.level(radius_m), profile, finish);
                    if laced > 0.0 && self.is_on_wall() {
                        self.draw_cords(
                            brush,
                            [ends[0], ends[0].lerp(ends[1], laced)],
                            [1.0, spline(profile, laced)].map(|girth| self.level(radius_m * girth)),
                        );
                    }
                    self.draw_skin(brush, ends[0], self.level(radius_m));
                }
                DrumPart::Rod(ends, radii_m, finish) => {
                    brush.limb(
                        ends.map(|end| self.pixel(end)),
                        radii_m.map(|it| it * metre),
                        [0.9, 0.6].map(|up| solid(self.tone(finish, up))),
                    );
                }
                DrumPart::Disc(at, radius_m, finish) => brush.oval(
                    self.pixel(at),
                    self.level(radius_m),
                    [solid(self.tone(finish, 1.0)); 2],
                ),
                DrumPart::Kick(at, radius_m) => {
                    brush.dot(
                        self.pixel(at),
                        radius_m * metre,
                        solid(self.tone(Finish::Struck, 1.0)),
                    );
                    brush.dot(
                        self.pixel(at),
                        0.88 * radius_m * metre,
                        solid(self.tone(Finish::Wood, 0.3)),
                    );
                }
            }
        }
        if self.is_on_wall() {
            let badge = self.pixel(build.badge);
            brush.ribbon(37, CRISP_PX, |index| Knot {
                at: badge
                    + self.emblem.outline(index as f32 / 36.0)
                        * Vec2::new(1.0, -1.0)
                        * BADGE_M
                        * metre,
                radius: 0.02 * metre,
                ink: solid(self.emblem.colour.lerp(FLAME, 0.2 + 0.6 * self.struck)),
            });
        }
    }

    fn is_on_wall(&self) -> bool {
        self.context.camera.view == View::Wall
    }

    /// The half-axes of a level circle.
    fn level(&self, radius_m: f32) -> Vec2 {
        self.footing.radii / self.footing.radii.x * radius_m * self.footing.metre
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        let Footing { top, up, metre, .. } = *self.footing;
        let rise_m = f32::from(self.is_on_wall()) * (point.z - HEAD_HEIGHT_M);
        top + up.perp() * point.x * metre + up * (self.level(point.y).y + rise_m * metre)
    }

    /// `glow` is how much of the drum's own light falls on it, 0..1.
    fn tone(&self, finish: Finish, glow: f32) -> Vec3 {
        let (colour, shade) = (self.emblem.colour, self.context.light.shade);
        match finish {
            Finish::Wood => rgb(0x84482C)
                .lerp(shade, 0.35 - 0.25 * glow)
                .lerp(colour, 0.14 * glow),
            Finish::Metal => shade
                .lerp(rgb(0x8890B0), 0.35 + 0.25 * glow)
                .lerp(colour, 0.24 * glow),
            Finish::Struck => {
                (colour * Vec3::new(0.9, 0.8, 0.86).lerp(Vec3::ONE, self.lit))
                    .lerp(FLAME, 0.7 * self.lit * self.lit)
                    * (0.6 + 0.4 * glow)
            }
            Finish::Black => colour.lerp(rgb(0x1A0A14), 0.72),
        }
    }

    fn draw_shell(
        &self,
        brush: &mut Brush,
        [top, bottom]: [Vec2; 2],
        radii: Vec2,
        profile: &[f32],
        finish: Finish,
    ) {
        let slices = (top.distance(bottom) * 0.7).clamp(6.0, 90.0) as usize;
        for down in (0..=slices).rev().map(|slice| slice as f32 / slices as f32) {
            let glow = smoothstep(0.6, 0.0, down) + smoothstep(0.85, 1.0, down);
            brush.oval(
                top.lerp(bottom, down),
                radii * spline(profile, down),
                [solid(self.tone(finish, glow)); 2],
            );
        }
    }

    /// They zigzag between two rims.
    fn draw_cords(&self, brush: &mut Brush, rims: [Vec2; 2], radii: [Vec2; 2]) {
        // The middle is left to the emblem.
        for cord in (0..CORDS).filter(|cord| cord / 4 != 1) {
            let ends = [cord, cord + 1].map(|at| {
                rims[at % 2]
                    + Vec2::from_angle(TAU * at as f32 / (2 * CORDS) as f32) * radii[at % 2]
            });
            brush.limb(
                ends,
                [0.007 * self.footing.metre; 2],
                [shine(self.emblem.colour, 0.6); 2],
            );
        }
    }

    fn draw_skin(&self, brush: &mut Brush, top: Vec2, radii: Vec2) {
        let (hoop, skin) = (
            self.emblem.colour.lerp(rgb(0x3A1428), 0.6),
            self.tone(Finish::Struck, 1.0),
        );
        brush.oval(
            top + Vec2::Y * (radii.x - radii.y) * 0.07,
            radii * 1.07,
            [solid(hoop); 2],
        );
        brush.oval(
            top,
            radii * 0.95,
            [0.0, 0.1].map(|pale| solid(skin.lerp(FLAME, pale))),
        );
    }
}
