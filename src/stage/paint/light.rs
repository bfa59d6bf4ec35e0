//! The colours of the evening, which drift from sunset into night and back.

use glam::Vec3;

use super::brush::rgb;
use super::curves::{lap, mix, swing};
use crate::config::Season;
use crate::model::{Micros, SeasonId, Seasons, smoothstep};

/// From sunset to night and back.
const EVENING_S: f32 = 1260.0;
/// Where in the evening the show begins.
const FIRST_LIGHT: f32 = 0.085;

pub const LAMPLIGHT: Vec3 = rgb(0xFFB262);
pub const FLAME: Vec3 = rgb(0xFFEDC4);

/// How bright each of red, green and blue looks.
pub const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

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
    /// One petal of the season's blossom.
    pub petal: Vec3,
    /// 0 at sunset, 1 at night.
    pub night: f32,
    /// How far right of the tree the sun is, in heights of a 16:9 picture.
    pub sun_aside: f32,
}

impl Light {
    pub fn at(time: Micros, seasons: Seasons) -> Self {
        let night = 1.0 - (2.0 * lap(time, EVENING_S, FIRST_LIGHT).1 - 1.0).abs();
        let blended = |colour: &dyn Fn(SeasonId) -> Vec3| {
            colour(seasons.present).lerp(colour(seasons.coming), seasons.blend())
        };
        let [zenith, high, low, horizon, sun, shade, leaf] =
            std::array::from_fn(|part| blended(&|season| hour_colour(season, part, night)));
        let [present, coming] =
            [seasons.present, seasons.coming].map(|it| Season::of(it).sky.glow_aside);
        Self {
            zenith,
            high,
            low,
            horizon,
            sun,
            shade,
            leaf,
            night,
            petal: blended(&|season| Season::of(season).crown.blossom[1].0),
            sun_aside: mix(present, coming, seasons.blend())
                + 0.07 * swing(time, EVENING_S * 1.7, 0.0),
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

/// One of the colours of a season's `hours`, so far into the night.
fn hour_colour(season: SeasonId, part: usize, night: f32) -> Vec3 {
    let hours = &Season::of(season).sky.hours;
    let place = night * (hours.len() - 1) as f32;
    let hour = (place as usize).min(hours.len() - 2);
    let within = place - hour as f32;
    hours[hour][part].0.lerp(
        hours[hour + 1][part].0,
        mix(within, smoothstep(0.0, 1.0, within), 0.5),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_light_never_jumps_and_is_never_the_same_for_long() {
        let sky = |second: i64| {
            let light = Light::at(Micros::from_millis(second * 1000), Seasons::default());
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
