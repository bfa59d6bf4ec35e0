//! One thing that stands on the plaza: where it sorts among the people, and its shadow.

use glam::{Vec2, Vec3};

use crate::config::{Prop, View};
use crate::stage::paint::{Brush, Knot, solid};
use crate::stage::view::DrawContext;

pub const LAMP_HEIGHT_M: f32 = 2.9;
pub const EAVES_M: f32 = 2.3;
pub const SEAT_HEIGHT_M: f32 = 0.45;
pub const COUNTER_HEIGHT_M: f32 = 1.0;
/// How much of each colour a shadow takes from the floor.
pub const SHADOW: Vec3 = Vec3::new(0.46, 0.46, 0.36);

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

    pub(super) fn in_world(&self, point: Vec3) -> Vec3 {
        (self.at + self.facing.rotate(point.truncate())).extend(point.z)
    }

    pub fn draw_shadow(&self, brush: &mut Brush, context: &DrawContext) {
        let (height_m, half) = match self.sort {
            Sort::Seat([0.0, _]) => (0.7, self.size / 2.0),
            Sort::Kiosk => (EAVES_M, self.size / 2.0),
            Sort::Stone => (COUNTER_HEIGHT_M, self.size / 2.0),
            Sort::Shrub => (0.7, Vec2::splat(0.3)),
            Sort::Seat(_) | Sort::Backrest(_) | Sort::Lamp => return,
        };
        let (fall, foot) = (context.shadow_fall(self.at) * height_m, self.at.extend(0.0));
        let across = fall.normalize_or_zero().perp();
        let half_width = (half
            * Vec2::new(self.facing.dot(across), self.facing.perp_dot(across)).abs())
        .element_sum();
        let metre = context.camera.px_per_m(foot);
        brush.ribbon(4, 0.25 * metre, |index| {
            let (along, depth) = [(-0.1, 0.0), (0.0, 0.9), (0.5, 0.6), (1.1, 0.0)][index];
            let at = context.camera.project((self.at + fall * along).extend(0.0));
            let slant = (context.camera.project(foot + fall.extend(0.0))
                - context.camera.project(foot))
            .normalize_or_zero();
            let width = if context.camera.view == View::Wall {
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
}
