//! Lamps, plinths and shrubs.

use glam::{Vec2, Vec3, vec3};

use super::joinery::Joinery;
use super::pieces::{COUNTER_HEIGHT_M, LAMP_HEIGHT_M};
use crate::config::View;
use crate::stage::paint::{FLAME, LAMPLIGHT, mix, quirk, solid};

impl Joinery<'_> {
    pub fn lamp(&mut self) {
        let (iron, top) = ([self.iron(); 2], Vec3::Z * LAMP_HEIGHT_M);
        let (at, metre) = (self.place(top), self.metre);
        self.glow(top, 1.7, 0.5);
        if self.context.camera.view == View::Table {
            return self
                .context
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

    pub fn stone(&mut self) {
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
        self.context.spark(
            self.brush,
            self.place(Vec3::Z * (top + 0.13)),
            0.12 * self.metre,
            LAMPLIGHT,
            1.0,
        );
    }

    pub fn shrub(&mut self) {
        let name =
            u64::from(self.piece.at.x.to_bits()) << 32 | u64::from(self.piece.at.y.to_bits());
        let (light, half) = (self.context.light, self.piece.size.x / 2.0);
        let green = |sky: f32| solid(light.shade + light.leaf * sky);
        for (z, sky) in [(0.2, 0.08), (0.5, 0.2)] {
            self.rod(
                [vec3(-half, 0.0, z), vec3(half, 0.0, z)],
                0.27,
                [green(sky); 2],
            );
        }
        for leaf in 0..self.context.motes(16) {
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
}
