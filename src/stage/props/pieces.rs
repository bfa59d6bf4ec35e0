//! Benches, lamps, plinths and shrubs, each built of a few boards in its own frame:
//! x along its facing, y to its left, z up.

use glam::{Vec2, Vec3, vec3};

use super::{COUNTER_HEIGHT_M, SEAT_HEIGHT_M, SHADOW};
use crate::config::{Prop, View};
use crate::stage::brush::{Brush, CRISP_PX, Ink, Knot, rgb, shine, solid};
use crate::stage::curves::{mix, quirk};
use crate::stage::light::{FLAME, LAMPLIGHT};
use crate::stage::shot::Shot;

pub const TIMBER: Vec3 = rgb(0xA85C3A);
pub const EAVES_M: f32 = 2.3;
const LAMP_HEIGHT_M: f32 = 2.9;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// One place of a bench, from this share of its width to that. Each is sorted on its own.
    Seat([f32; 2]),
    Backrest([f32; 2]),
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
pub struct Joinery<'a> {
    piece: &'a Piece,
    pub brush: &'a mut Brush,
    pub shot: &'a Shot<'a>,
    pub metre: f32,
}

impl Piece {
    /// The point by which it is sorted among the people. A sitter comes after the seat, and
    /// before or after the backrest as the bench faces.
    pub fn anchor(&self) -> Vec3 {
        let beyond_sitters = self.facing.x.abs() * Prop::SEAT_WIDTH_M / 2.0 + 0.15;
        let middle = |[from, to]: [f32; 2]| {
            self.at + self.facing.perp() * (from + to - 1.0) / 2.0 * self.size.y
        };
        match self.sort {
            Sort::Seat(place) => (middle(place) + Vec2::Y * (beyond_sitters + 0.01)).extend(-0.2),
            Sort::Backrest(place) => (middle(place)
                - Vec2::Y * beyond_sitters.copysign(self.facing.y - 0.1))
            .extend(-0.1),
            _ => self.at.extend(LAMP_HEIGHT_M),
        }
    }

    fn in_world(&self, point: Vec3) -> Vec3 {
        (self.at + self.facing.rotate(point.truncate())).extend(point.z)
    }

    pub fn draw_shadow(&self, brush: &mut Brush, shot: &Shot) {
        let (height_m, half) = match self.sort {
            Sort::Seat([0.0, _]) => (0.7, self.size / 2.0),
            Sort::Kiosk => (EAVES_M, self.size / 2.0),
            Sort::Stone => (COUNTER_HEIGHT_M, self.size / 2.0),
            Sort::Shrub => (0.7, Vec2::splat(0.3)),
            Sort::Seat(_) | Sort::Backrest(_) | Sort::Lamp => return,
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
            Knot {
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
            Sort::Seat(place) => joinery.seat(place),
            Sort::Backrest(place) => joinery.backrest(place),
            Sort::Kiosk => joinery.kiosk(),
            Sort::Lamp => joinery.lamp(),
            Sort::Stone => joinery.stone(),
            Sort::Shrub => joinery.shrub(),
        }
    }
}

impl Joinery<'_> {
    pub fn place(&self, point: Vec3) -> Vec2 {
        self.shot.camera.project(self.piece.in_world(point))
    }

    /// A colour in so much lamplight.
    pub fn lit(&self, colour: Vec3, lamplight: f32) -> Ink {
        let light = &self.shot.light;
        solid(light.shade + colour * (light.haze() * 0.5 + LAMPLIGHT.lerp(FLAME, 0.4) * lamplight))
    }

    pub fn iron(&self) -> Ink {
        solid(self.shot.light.shade.lerp(self.shot.light.haze(), 0.12))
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
            shine(LAMPLIGHT, strength * self.shot.glow()),
        );
    }

    /// Each wall of its footprint, as the way it looks and its two corners, with those that look away first.
    pub fn walls(&self) -> [(Vec2, [Vec2; 2], bool); 4] {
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

    /// Where the bench's frames stand, if this place is at an end.
    fn frames(&self, place: [f32; 2]) -> impl Iterator<Item = f32> + use<> {
        let apart = self.piece.size.y - 0.16;
        place
            .into_iter()
            .filter(|share| share.fract() == 0.0)
            .map(move |share| (share - 0.5) * apart)
    }

    /// Its ends are square, to meet the next place's.
    fn slat(&mut self, place: [f32; 2], [x, z]: [f32; 2], radius_m: f32, inks: [Ink; 2]) {
        let knots = place.map(|share| Knot {
            at: self.place(vec3(x, (share - 0.5) * self.piece.size.y, z)),
            radius: radius_m * self.metre,
            ink: inks[0].lerp(inks[1], share),
        });
        self.brush.ribbon(2, CRISP_PX, |end| knots[end]);
    }

    fn seat(&mut self, place: [f32; 2]) {
        let iron = [self.iron(); 2];
        for y in self.frames(place) {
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
        let timber = [0.5, 0.95].map(|lamplight| self.lit(TIMBER, lamplight));
        for (below, radius_m, inks) in [(0.06, 0.045, iron), (0.03, 0.036, timber)] {
            for x in [-0.16, -0.04, 0.08, 0.2] {
                self.slat(place, [x, SEAT_HEIGHT_M - below], radius_m, inks);
            }
        }
    }

    fn backrest(&mut self, place: [f32; 2]) {
        for y in self.frames(place) {
            self.rod(
                [vec3(-0.22, y, SEAT_HEIGHT_M - 0.05), vec3(-0.31, y, 0.93)],
                0.026,
                [self.iron(); 2],
            );
        }
        for slat in [[-0.24, 0.6], [-0.27, 0.74], [-0.3, 0.88]] {
            self.slat(
                place,
                slat,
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
}
