//! A creature in the sky, drawn as a few thick lines. It faces right, with y up, in metres.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use crate::config::Colour;
use crate::model::spline;

/// The length of the wave that runs along a swimming body.
const WAVELENGTH_M: f32 = 24.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkyFigure {
    /// From far to near.
    pub parts: Vec<FigurePart>,
    /// The height of a wave that runs from its head to its tail.
    #[serde(default)]
    wave_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FigurePart {
    pub colour: Colour,
    /// Points as x, y and the radius there. A single one is a disc.
    line: Vec<Vec3>,
    /// It swings about `pivot` by so many radians, `late` by a share of a turn.
    #[serde(default)]
    pivot: Vec2,
    #[serde(default)]
    swing: f32,
    #[serde(default)]
    late: f32,
}

/// One moment of a figure's movement.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swing {
    pub turns: f32,
    /// 1 for the movement as it is written.
    pub zest: f32,
}

impl SkyFigure {
    /// No line of a finale's figure goes further from its middle.
    pub const REACH_M: Vec2 = Vec2::new(10.0, 5.0);

    /// Takes a part's points from rest to where they are at this moment.
    pub fn mover(&self, part: &FigurePart, swing: Swing) -> impl Fn(Vec2) -> Vec2 + use<> {
        let angle = part.swing * swing.zest * (TAU * (swing.turns - part.late)).sin();
        let (turn, pivot, wave_m) = (
            Vec2::from_angle(angle),
            part.pivot,
            self.wave_m * swing.zest,
        );
        move |point| {
            let point = pivot + turn.rotate(point - pivot);
            let tailward = 0.6 - 0.4 * point.x / Self::REACH_M.x;
            point
                + Vec2::Y * wave_m * tailward * (TAU * (swing.turns + point.x / WAVELENGTH_M)).sin()
        }
    }
}

impl FigurePart {
    /// Points along its line, as x, y and radius, with so many to each length between two written ones.
    pub fn samples(&self, per_length: usize) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        let lengths = (self.line.len() - 1) * per_length;
        (0..lengths + 1).map(move |at| match lengths {
            0 => self.line[0],
            _ => spline(&self.line, at as f32 / lengths as f32),
        })
    }
}
