//! Each station's colour and shape. Either one tells it from every other.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::brush::rgb;
use crate::config::DrumIds;
use crate::model::MAX_STATIONS;

/// For colour-blind visitors too, the first four stay apart, and each of the others stays apart from
/// its neighbours and from the first, which is next to the last round a table.
const COLOURS: [u32; MAX_STATIONS] = [
    0xFFC845, // gold
    0xF0603C, // vermilion
    0x4FA8FF, // sky blue
    0xF2F6FF, // white
    0x14AA6E, // green
    0xB068FF, // violet
    0x40EEE8, // turquoise
    0xF040C0, // magenta
    0xB8863C, // bronze
    0xC9B8FF, // lavender
    0x5A68FF, // indigo
    0xFF8FC0, // pink
];

/// `index` is the station's place in the list.
pub fn station_rgb(ids: DrumIds, index: usize) -> u32 {
    COLOURS[ids.at(index) - 1]
}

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
    pub fn of(ids: DrumIds, index: usize) -> Self {
        Self {
            colour: rgb(station_rgb(ids, index)),
            shape: SHAPES[ids.at(index) - 1],
        }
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
    use glam::Mat3;

    use super::*;

    /// Mixes of linear red, green and blue: usual sight, then protanopia and deuteranopia as
    /// Viénot, Brettel and Mollon model them.
    const EYES: [[[f32; 3]; 3]; 3] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.11, 0.89, 0.0], [0.11, 0.89, 0.0], [0.0, 0.0, 1.0]],
        [[0.29, 0.71, 0.0], [0.29, 0.71, 0.0], [-0.02, 0.02, 1.0]],
    ];

    fn pairs() -> impl Iterator<Item = (usize, usize)> {
        (0..MAX_STATIONS).flat_map(|one| (0..one).map(move |other| (one, other)))
    }

    /// In Oklab, where about 0.02 can just be seen.
    fn seen(station: usize, eye: [[f32; 3]; 3]) -> Vec3 {
        let rows = |rows| Mat3::from_cols_array_2d(&rows).transpose();
        let linear = ((Emblem::of(DrumIds::default(), station).colour + 0.055) / 1.055).powf(2.4);
        let cones = rows([
            [0.412, 0.536, 0.051],
            [0.212, 0.681, 0.107],
            [0.088, 0.282, 0.630],
        ]) * (rows(eye) * linear);
        rows([
            [0.210, 0.794, -0.004],
            [1.978, -2.429, 0.451],
            [0.026, 0.783, -0.809],
        ]) * cones.powf(1.0 / 3.0)
    }

    #[test]
    fn no_two_stations_share_a_colour_and_neighbours_differ_to_colour_blind_eyes_too() {
        for (one, other) in pairs() {
            let apart = EYES.map(|eye| seen(one, eye).distance(seen(other, eye)));
            let can_be_neighbours = one == other + 1 || other == 0;
            assert!(apart[0] > 0.1, "{one} and {other}: {apart:?}");
            assert!(
                !can_be_neighbours || apart.iter().all(|apart| *apart > 0.13),
                "{one} and {other}: {apart:?}"
            );
        }
    }

    #[test]
    fn no_two_stations_share_a_shape() {
        for (one, other) in pairs() {
            let apart = |step: u8| {
                let [a, b] = [one, other].map(|station| {
                    Emblem::of(DrumIds::default(), station).outline(f32::from(step) / 72.0)
                });
                a.distance(b)
            };
            assert!(
                (0..72).map(apart).fold(0.0, f32::max) > 0.1,
                "{one} and {other}"
            );
        }
    }
}
