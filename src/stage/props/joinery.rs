//! The rods and boards that a piece is built of, in its own frame: x along its facing, y to its
//! left, z up.

use glam::{Vec2, Vec3};

use super::pieces::Piece;
use crate::stage::paint::{Brush, FLAME, Ink, LAMPLIGHT, rgb, shine, solid};
use crate::stage::view::DrawContext;

pub const TIMBER: Vec3 = rgb(0xA85C3A);

/// A piece, with what is needed to put it on the picture.
pub struct Joinery<'a> {
    pub piece: &'a Piece,
    pub brush: &'a mut Brush,
    pub context: &'a DrawContext<'a>,
    pub metre: f32,
}

impl Joinery<'_> {
    pub fn place(&self, point: Vec3) -> Vec2 {
        self.context.camera.project(self.piece.in_world(point))
    }

    /// A colour in so much lamplight.
    pub fn lit(&self, colour: Vec3, lamplight: f32) -> Ink {
        let light = &self.context.light;
        solid(light.shade + colour * (light.haze() * 0.5 + LAMPLIGHT.lerp(FLAME, 0.4) * lamplight))
    }

    pub fn iron(&self) -> Ink {
        solid(
            self.context
                .light
                .shade
                .lerp(self.context.light.haze(), 0.12),
        )
    }

    pub fn rod(&mut self, ends: [Vec3; 2], radius_m: f32, inks: [Ink; 2]) {
        self.brush.limb(
            ends.map(|end| self.place(end)),
            [radius_m * self.metre; 2],
            inks,
        );
    }

    pub fn board(&mut self, corners: [Vec3; 4], inks: [Ink; 2]) {
        self.brush
            .quad(corners.map(|corner| self.place(corner)), inks);
    }

    pub fn glow(&mut self, at: Vec3, radius_m: f32, strength: f32) {
        self.brush.glow(
            self.place(at),
            Vec2::splat(radius_m * self.metre),
            shine(LAMPLIGHT, strength * self.context.glow()),
        );
    }

    /// Each wall of its footprint, as the way it looks and its two corners, with those that look away first.
    pub fn walls(&self) -> [(Vec2, [Vec2; 2], bool); 4] {
        let half = self.piece.size / 2.0;
        let mut walls = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| {
            let towards_eye = self
                .context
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
}
