//! The settings: a file for each section with its checks, and the reading and
//! saving of a user's file. Imports only `model`.

mod alerts;
mod as_typed;
mod calendar;
mod colour;
mod dates;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod drum;
mod drum_ids;
mod file;
mod flock;
mod hours;
mod layout;
mod line_numbers;
mod mic;
mod midi;
mod mistake;
mod osc;
mod picture;
mod plaza;
mod preset;
mod remarks;
#[cfg(not(target_arch = "wasm32"))]
mod save;
mod scoring;
mod season;
mod secret;
mod shape;
mod sound;
mod station_colours;
mod stations;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod upkeep;
mod variants;
mod visit;
mod web;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::model::MAX_STATIONS;
pub use alerts::*;
pub use calendar::{DAYS, time_of_day};
pub use colour::Colour;
pub use dates::date_in;
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{
    destination, free_name_beside, move_aside, stage_write, try_writing_in, visible_files_in,
    write_atomically, write_privately,
};
pub use drum::*;
pub use file::{ConfigFile, expand_home, has_extension};
pub use flock::*;
pub use hours::*;
pub use layout::{FLOCK_REACH_M, HALF_WALL_M, USUAL_ASPECT, breadth_of, to_centimetres};
pub use mic::*;
pub use midi::*;
pub use mistake::Mistake;
pub use osc::*;
pub use picture::*;
pub use plaza::*;
pub use preset::Preset;
#[cfg(not(target_arch = "wasm32"))]
pub use save::{restore, save_changes};
pub use scoring::*;
pub use season::*;
pub use secret::Secret;
pub use sound::*;
pub use stations::*;
pub use text::{decode_text, single_spaced};
pub use tree::*;
pub use upkeep::*;
pub use visit::*;
pub use web::*;

/// The commented defaults, which are enough to run.
const DEFAULTS: &str = include_str!("../../config/default.toml");
/// The format of config file that this release reads and writes.
const VERSION: i64 = 1;
const USUAL_AMBIENCE: f32 = 0.5;

/// Every setting in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub version: i64,
    pub stations: Vec<Station>,
    pub midi: MidiSettings,
    pub scoring: ScoringSettings,
    pub attract: AttractSettings,
    pub guide: Toggle,
    pub games: Toggle,
    pub roost: Toggle,
    pub finale: FinaleSettings,
    pub sound: SoundSettings,
    pub music: MusicSettings,
    pub picture: PictureSettings,
    pub kiosk: KioskSettings,
    pub hours: Hours,
    pub osc: OscSettings,
    pub web: WebSettings,
    pub alerts: AlertSettings,
    pub records: RecordSettings,
    pub tree: TreeSettings,
    pub flock: FlockSettings,
    pub species: Vec<Species>,
    pub crowd: CrowdSettings,
    pub plaza: Plaza,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub presets: Vec<Preset>,
    /// The index of the preset that lies over these settings, if one does. No file holds it.
    #[serde(skip)]
    pub preset: Option<usize>,
}

impl Default for Config {
    fn default() -> Self {
        toml::from_str(DEFAULTS).expect("the embedded defaults are tested to parse")
    }
}

fn default_table() -> toml::Table {
    DEFAULTS.parse().expect("the defaults are tested to parse")
}

impl Config {
    /// Whether the tree and every drum stand as they do in `other`.
    pub fn has_same_layout(&self, other: &Self) -> bool {
        let place = |station: &Station| station.at;
        self.tree == other.tree
            && self
                .stations
                .iter()
                .map(place)
                .eq(other.stations.iter().map(place))
    }

    /// The station at `index` as a message names it.
    pub fn station_in_words(&self, index: usize) -> String {
        self.stations[index].in_words(index)
    }

    /// Every file and folder that the settings name.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let drums = self.stations.iter_mut().filter_map(|it| it.drum.path_mut());
        let others = [
            &mut self.music.track,
            &mut self.picture.logo,
            &mut self.records.folder,
        ];
        let presets = (self.presets.iter_mut())
            .flat_map(|it| it.music.track.iter_mut().chain(&mut it.picture.logo));
        drums
            .chain(others)
            .chain(presets)
            .filter(|path| !path.as_os_str().is_empty())
    }

    /// The settings that are never printed, and that stay behind when a copy is made, with their keys.
    pub fn secrets_mut(&mut self) -> [(&'static str, &mut Secret); 4] {
        [
            ("web.password", &mut self.web.password),
            ("kiosk.pin", &mut self.kiosk.pin),
            ("alerts.url", &mut self.alerts.url),
            ("alerts.heartbeat_url", &mut self.alerts.heartbeat_url),
        ]
    }

    /// By station.
    pub fn out_of_play(&self) -> [bool; MAX_STATIONS] {
        std::array::from_fn(|index| self.stations.get(index).is_some_and(|it| it.out_of_play))
    }

    /// Whether these settings leave nothing to hear.
    pub fn is_silent(&self) -> bool {
        let has_drums = self.stations.iter().any(|it| it.sounds(false, &self.sound));
        let has_music = self.music.source != MusicSource::None && self.music.volume > 0.0;
        self.sound.volume.min(self.sound.max_volume) < 0.01
            || !(has_drums || has_music || self.ambience() > 0.0)
    }

    /// The volume of birds and plaza. A venue that does without the band hears them only if it asks.
    pub fn ambience(&self) -> f32 {
        let usual = USUAL_AMBIENCE * f32::from(self.music.source == MusicSource::Band);
        self.sound.ambience.unwrap_or(usual)
    }

    /// The first setting that is out of range or contradicts another.
    pub fn check(&self) -> Result<(), Mistake> {
        check_stations(&self.stations)?;
        self.midi.check()?;
        self.check_what_presets_change()?;
        self.kiosk.check()?;
        self.hours.check()?;
        self.osc.check(self.stations.len())?;
        self.web.check()?;
        self.alerts.check()?;
        self.tree.check()?;
        self.flock.check(&self.species)?;
        self.crowd.check()?;
        self.plaza.check()?;
        self.check_presets()
    }

    fn check_what_presets_change(&self) -> Result<(), Mistake> {
        self.scoring.check()?;
        self.attract.check()?;
        self.finale.check()?;
        self.sound.check()?;
        self.music.check()?;
        self.picture.check()
    }

    /// Gives each checked day, time, colour and key the one spelling that we write.
    pub fn normalise(&mut self) {
        self.hours.normalise();
        self.picture.normalise();
        self.alerts.normalise();
        self.presets.iter_mut().for_each(Preset::normalise);
        self.species.iter_mut().for_each(Species::normalise);
        self.stations.iter_mut().for_each(Station::normalise);
    }
}
