//! The seasons. Each is a file in `seasons/`, which `docs/seasons.md` describes.

mod band;
mod figure;

use std::sync::LazyLock;

use glam::Vec2;
use serde::Deserialize;

use super::Colour;
use super::flock::Outline;
use crate::model::SeasonId;
pub use band::{BandInstrument, SeasonBand};
pub use figure::{FigurePart, SkyFigure, Swing};

static YEAR: LazyLock<Vec<Season>> = LazyLock::new(|| {
    let texts = include!(concat!(env!("OUT_DIR"), "/seasons.rs"));
    Vec::from(texts.map(|text| toml::from_str(text).expect("the seasons are tested to parse")))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Season {
    pub name: String,
    pub sky: SeasonSky,
    pub ground: SeasonGround,
    pub crown: SeasonCrown,
    pub weather: Vec<Weather>,
    pub clothes: Clothes,
    /// How many times its usual share of a flock each outline has.
    #[serde(default)]
    birds: std::collections::BTreeMap<Outline, f32>,
    pub band: SeasonBand,
    /// What the finale's birds become.
    pub figure: SkyFigure,
    /// What now and then crosses the sky.
    pub visitors: Vec<SkyFigure>,
}

/// A colour, and how much there is of it, 0..1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub colour: Colour,
    pub share: f32,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SeasonSky {
    /// From sunset to night: zenith, high sky, low sky, horizon, sun, shade, and the light on leaves.
    pub hours: Vec<[Colour; 7]>,
    /// How far right of the tree the horizon glows, in heights of a 16:9 picture.
    pub glow_aside: f32,
    pub moon: Moon,
    pub aurora: Patch,
    /// Each in 0..1: the sun's disc, mist on the land, light in the lake, and snow on the mountains.
    pub sun: f32,
    pub haze: f32,
    pub lake: f32,
    pub snow: f32,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moon {
    pub colour: Colour,
    /// From -1 at the left of the crown to 1 at its right, and from 0 on the skyline to 1 high up.
    pub aside: f32,
    pub height: f32,
    pub size: f32,
    /// From 0 for a crescent to 1 for a disc.
    pub fullness: f32,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SeasonGround {
    /// The round bed under the tree.
    pub bed: Colour,
    /// What lies on the paving in drifts, and in specks.
    pub cover: Patch,
    pub litter: Patch,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SeasonCrown {
    /// What good playing spreads through the tree: in shade, a single petal, and the light added to the shade.
    pub blossom: [Colour; 3],
    /// Its colours as a murmuration, from one edge through the middle to the other.
    pub in_flight: [Colour; 3],
    /// How fully a leaf gives way to it, 0..1.
    pub turns: f32,
    /// 1 if the boughs have no leaves until it comes.
    pub bare: f32,
    pub fruit: Patch,
    /// How many petals fall at once from a full crown.
    pub falls: usize,
}

/// One kind of thing in the air.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Weather {
    pub colour: Colour,
    /// How many there are over a plaza of the usual width.
    pub count: usize,
    pub size_m: f32,
    /// Each lasts about this long, and goes this far to the right and up.
    pub seconds: f32,
    pub drift_m: Vec2,
    pub streak_m: f32,
    pub glows: bool,
    pub tumbles: bool,
    /// The share of the time for which it comes, in spells. Left out, it is always there.
    pub spells: Option<f32>,
}

/// Each number is a share of the people, 0..1.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Clothes {
    pub cloths: Vec<Colour>,
    pub coats: f32,
    pub hats: f32,
    pub scarves: f32,
    /// Arms and shins.
    pub bare: f32,
    /// Their breath can be seen.
    pub breath: f32,
}

impl Season {
    /// In the order of the year. The first call allocates, and no later one does.
    pub fn all() -> &'static [Self] {
        &YEAR
    }

    pub fn of(id: SeasonId) -> &'static Self {
        &YEAR[id.0]
    }

    /// The season of this name, in any case.
    pub fn named(name: &str) -> Option<SeasonId> {
        let is_it = |season: &Self| season.name.eq_ignore_ascii_case(name.trim());
        YEAR.iter().position(is_it).map(SeasonId)
    }

    pub fn after(id: SeasonId) -> SeasonId {
        SeasonId((id.0 + 1) % YEAR.len())
    }

    pub fn share_of(&self, outline: Outline) -> f32 {
        self.birds.get(&outline).copied().unwrap_or(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_year_begins_with_its_four_seasons_and_each_has_all_that_the_show_draws_on() {
        let names = Vec::from_iter(Season::all().iter().map(|it| it.name.as_str()));
        assert_eq!(names[..4], ["spring", "summer", "autumn", "winter"]);
        for season in Season::all() {
            let name = &season.name;
            assert!(
                season.sky.hours.len() >= 2 && !season.clothes.cloths.is_empty(),
                "{name}"
            );
            assert!(season.weather.iter().all(|it| it.seconds > 0.0), "{name}");
            assert!(
                season.weather.iter().any(|it| it.spells.is_some()),
                "{name}"
            );
            assert!(!season.visitors.is_empty(), "{name}");
            for point in season.figure.parts.iter().flat_map(|part| part.samples(20)) {
                assert!(
                    point.truncate().abs().cmple(SkyFigure::REACH_M).all(),
                    "{name}: {point}"
                );
            }
        }
    }
}
