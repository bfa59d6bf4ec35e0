//! The wind, as a displacement of the picture: whatever hangs in the tree moves with it.

use glam::{Vec2, Vec3};

use crate::config::View;
use crate::model::smoothstep;
use crate::stage::paint::{swing, turn};
use crate::stage::view::DrawContext;

pub struct Wind {
    foot: Vec2,
    metre: f32,
    /// From here to there, in metres from the foot, the tree goes from stiff to supple.
    supple: [f32; 2],
    strength: f32,
    phases: [f32; 5],
}

impl Wind {
    pub fn new(context: &DrawContext) -> Self {
        let gust =
            0.75 + 0.25 * swing(context.time, 23.0, 0.0) + 0.15 * swing(context.time, 9.7, 0.0);
        Self {
            foot: context.camera.project(Vec3::ZERO),
            metre: context.camera.px_per_m(Vec3::ZERO) * context.scale,
            supple: if context.camera.view == View::Wall {
                [4.5, 16.0]
            } else {
                [0.5, 8.0]
            },
            strength: gust * context.sway(),
            phases: [7.3, 5.1, 3.7, 1.9, 1.37].map(|period_s| turn(context.time, period_s)),
        }
    }

    /// A pixel's place in metres from the foot of the tree, at a scale of 1.
    pub fn in_tree(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.foot) / self.metre
    }

    /// Where the wood at `pixel` is now.
    pub fn bend(&self, pixel: Vec2) -> Vec2 {
        let (at, [lean, nod, ripple, ..]) = (self.in_tree(pixel), self.phases);
        let push = Vec2::new(
            0.13 * (lean - at.x * 0.09).sin() + 0.035 * (ripple - at.x * 0.4 + at.y * 0.5).sin(),
            0.075 * (nod - at.x * 0.3).sin(),
        );
        pixel
            + push
                * smoothstep(self.supple[0], self.supple[1], at.length())
                * self.strength
                * self.metre
    }

    /// Where the leaves at `pixel` are now. Each `layer` stirs in its own way.
    pub fn stir(&self, pixel: Vec2, layer: f32) -> Vec2 {
        let (at, [.., ripple, slow, quick]) = (self.in_tree(pixel), self.phases);
        let push = Vec2::new(
            0.04 * (ripple - at.x * 0.7 + layer * 2.0).sin()
                + 0.018 * (slow - at.x * 2.3 + at.y * 3.1).sin(),
            0.02 * (quick - at.x * 2.9 - at.y * 1.7 + layer).sin(),
        );
        self.bend(pixel) + push * self.strength * self.metre
    }
}
