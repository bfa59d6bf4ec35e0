//! The colours of the evening, which drift from sunset into night and back.

use glam::Vec3;

use super::brush::rgb;
use super::curves::{lap, mix, swing};
use crate::model::{Micros, smoothstep};

/// From sunset to night and back.
const EVENING_S: f32 = 1260.0;
/// Where in the evening the show begins.
const FIRST_LIGHT: f32 = 0.085;

pub const LAMPLIGHT: Vec3 = rgb(0xFFB262);
pub const FLAME: Vec3 = rgb(0xFFEDC4);
pub const BLOSSOM: Vec3 = rgb(0xFFA9C6);
/// How bright each of red, green and blue looks.
pub const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// Zenith, high sky, low sky, horizon, sun, shade, and the sky's light on leaves.
const HOURS: [[u32; 7]; 5] = [
    [
        0x141C48, 0x3B3A7C, 0xB25F80, 0xFFA562, 0xFFE2A0, 0x150F26, 0x4F8C80,
    ],
    [
        0x0B1030, 0x2B2A64, 0x8A4A80, 0xF5936A, 0xFFD08C, 0x0E0C22, 0x3E8088,
    ],
    [
        0x090D2C, 0x24225C, 0x63408A, 0xDE7488, 0xFFB094, 0x0B0A20, 0x45709C,
    ],
    [
        0x060C26, 0x15275A, 0x35528E, 0xB98CA4, 0xF5C6B0, 0x070B1E, 0x3A7A9C,
    ],
    [
        0x040A1E, 0x0C2046, 0x1A4A6E, 0x4F9CA4, 0xB4E6D2, 0x040A18, 0x348484,
    ],
];

#[derive(Clone, Copy)]
pub struct Light {
    pub zenith: Vec3,
    pub high: Vec3,
    pub low: Vec3,
    pub horizon: Vec3,
    pub sun: Vec3,
    /// The darkest colour: what a silhouette is.
    pub shade: Vec3,
    pub leaf: Vec3,
    /// 0 at sunset, 1 at night.
    pub night: f32,
    /// How far right of the tree the sun is, in heights of a 16:9 picture.
    pub sun_aside: f32,
}

impl Light {
    pub fn at(time: Micros) -> Self {
        let night = 1.0 - (2.0 * lap(time, EVENING_S, FIRST_LIGHT).1 - 1.0).abs();
        let place = night * (HOURS.len() - 1) as f32;
        let hour = (place as usize).min(HOURS.len() - 2);
        let within = place - hour as f32;
        let share = mix(within, smoothstep(0.0, 1.0, within), 0.5);
        let [zenith, high, low, horizon, sun, shade, leaf] = std::array::from_fn(|part| {
            rgb(HOURS[hour][part]).lerp(rgb(HOURS[hour + 1][part]), share)
        });
        let sun_aside = 0.25 + 0.07 * swing(time, EVENING_S * 1.7, 0.0);
        Self {
            zenith,
            high,
            low,
            horizon,
            sun,
            shade,
            leaf,
            night,
            sun_aside,
        }
    }

    /// What catches the edge of a silhouette.
    pub fn rim(&self) -> Vec3 {
        self.horizon.lerp(self.sun, 0.45)
    }

    /// The air between the viewer and the far side of the plaza.
    pub fn haze(&self) -> Vec3 {
        self.high.lerp(self.low, 0.55)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_light_never_jumps_and_is_never_the_same_for_long() {
        let sky = |second: i64| {
            let light = Light::at(Micros::from_millis(second * 1000));
            [light.low, light.horizon, light.sun]
        };
        let change = |from: i64, to: i64| {
            let steps = sky(from).into_iter().zip(sky(to));
            steps
                .map(|(a, b)| (a - b).abs().max_element() * 255.0)
                .fold(0.0, f32::max)
        };
        for second in (0..1400).chain(15_552_000..15_553_400) {
            assert!(change(second, second + 1) < 1.0);
            assert!(change(second, second + 60).max(change(second, second + 120)) > 4.0);
        }
    }
}
