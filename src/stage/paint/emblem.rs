//! Each station's colour and shape. Either one tells it from every other.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use crate::config::Config;
use crate::model::MAX_STATIONS;

/// By station.
pub type Emblems = [Emblem; MAX_STATIONS];

#[derive(Clone, Copy)]
enum EmblemShape {
    Circle,
    Polygon(u8),
    Flower(u8),
    Star(u8),
}

const SHAPES: [EmblemShape; MAX_STATIONS] = {
    use EmblemShape::*;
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
    shape: EmblemShape,
}

impl Emblem {
    pub fn of(config: &Config, index: usize) -> Self {
        Self {
            colour: config.station_light(index).0,
            shape: SHAPES[config.drum_ids().at(index) - 1],
        }
    }

    pub fn all(config: &Config) -> Emblems {
        std::array::from_fn(|index| Self::of(config, index))
    }

    /// The outline, about 1 in radius with a point upwards, `share` of the way round.
    pub fn outline(&self, share: f32) -> Vec2 {
        let angle = share.fract() * TAU;
        let wave = |count: u8| (angle * f32::from(count)).cos();
        let radius = match self.shape {
            EmblemShape::Circle => 1.0,
            EmblemShape::Polygon(sides) => {
                let from_middle_of_side = (-0.96 * wave(sides)).acos() / f32::from(sides);
                (1.0 - 0.95 / f32::from(sides)) / from_middle_of_side.cos() * 1.06
            }
            EmblemShape::Flower(petals) => 0.74 + 0.34 * (0.52 + 0.48 * wave(petals)).sqrt(),
            EmblemShape::Star(points) => 1.3 - 0.62 * (0.51 - 0.49 * wave(points)).sqrt(),
        };
        Vec2::from_angle(angle + FRAC_PI_2) * radius
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs() -> impl Iterator<Item = (usize, usize)> {
        (0..MAX_STATIONS).flat_map(|one| (0..one).map(move |other| (one, other)))
    }

    #[test]
    fn no_two_stations_share_a_shape() {
        let emblems = Emblem::all(&Config::default());
        for (one, other) in pairs() {
            let apart = |step: u8| {
                let [a, b] =
                    [one, other].map(|station| emblems[station].outline(f32::from(step) / 72.0));
                a.distance(b)
            };
            assert!(
                (0..72).map(apart).fold(0.0, f32::max) > 0.1,
                "{one} and {other}"
            );
        }
    }
}
