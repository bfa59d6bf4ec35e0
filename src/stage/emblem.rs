//! Each station's colour and shape. Either one tells neighbours apart.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::brush::rgb;

/// These stay apart for colour-blind visitors.
const COLOURS: [Vec3; 4] = [rgb(0xFFC845), rgb(0xF0603C), rgb(0x4FA8FF), rgb(0xF2F6FF)];

#[derive(Clone, Copy)]
enum Shape {
    Circle,
    Polygon(u8),
    Flower(u8),
    Star(u8),
}

const SHAPES: [Shape; 12] = {
    use Shape::*;
    [
        Circle,
        Polygon(3),
        Polygon(4),
        Flower(6),
        Star(5),
        Flower(4),
        Star(6),
        Star(4),
        Flower(3),
        Star(8),
        Flower(9),
        Polygon(5),
    ]
};

#[derive(Clone, Copy)]
pub struct Emblem {
    pub colour: Vec3,
    shape: Shape,
}

impl Emblem {
    pub fn of(station: usize) -> Self {
        Self {
            colour: COLOURS[station % COLOURS.len()],
            shape: SHAPES[station % SHAPES.len()],
        }
    }

    /// The outline, about 1 in radius with a point upwards, `share` of the way round.
    pub fn outline(&self, share: f32) -> Vec2 {
        let angle = share.fract() * TAU;
        let wave = |count: u8| (angle * f32::from(count)).cos();
        let radius = match self.shape {
            Shape::Circle => 1.0,
            Shape::Polygon(sides) => {
                let from_middle_of_side = (-0.96 * wave(sides)).acos() / f32::from(sides);
                (1.0 - 0.95 / f32::from(sides)) / from_middle_of_side.cos() * 1.06
            }
            Shape::Flower(petals) => 0.74 + 0.34 * (0.52 + 0.48 * wave(petals)).sqrt(),
            Shape::Star(points) => 1.3 - 0.62 * (0.51 - 0.49 * wave(points)).sqrt(),
        };
        Vec2::from_angle(angle + FRAC_PI_2) * radius
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::MAX_STATIONS;

    #[test]
    fn no_two_stations_share_a_shape() {
        for (one, other) in
            (0..MAX_STATIONS).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            let apart = |step: u8| {
                let [a, b] =
                    [one, other].map(|station| Emblem::of(station).outline(f32::from(step) / 72.0));
                a.distance(b)
            };
            assert!(
                (0..72).map(apart).fold(0.0, f32::max) > 0.1,
                "{one} and {other}"
            );
        }
    }
}
