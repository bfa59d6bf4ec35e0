//! What the command line asks of the live show.

use std::path::PathBuf;

use crate::config::{Config, Mic, Station, middle_outwards};
use crate::model::Micros;
use crate::show::RunOptions;

pub struct LiveOptions {
    pub run: RunOptions,
    pub config_path: Option<PathBuf>,
    pub overrides: FlagOverrides,
    pub has_window: bool,
    pub opens_set_up: bool,
    pub quit_after: Option<Micros>,
    pub record: Option<PathBuf>,
}

/// Flags that outrank the file.
#[derive(Clone, Copy, Default)]
pub struct FlagOverrides {
    pub fullscreen: Option<bool>,
    pub kiosk: bool,
    pub mic: bool,
}

impl FlagOverrides {
    pub(super) fn apply(self, config: &mut Config) {
        let is_windowed = self.fullscreen == Some(false);
        config.kiosk.enabled = self.kiosk || (config.kiosk.enabled && !is_windowed);
        config.picture.fullscreen = self.fullscreen.unwrap_or(config.picture.fullscreen);
        if self.mic && config.stations.iter().all(|station| station.mic.is_none()) {
            // It stays with its drum when that is taken out of play.
            let place = |it: &Station| Station {
                at: it.at,
                ..Station::default()
            };
            let order = middle_outwards(&config.stations.iter().map(place).collect::<Vec<_>>());
            let free = order
                .iter()
                .find(|&&index| config.stations[index].midi.is_empty());
            config.stations[*free.unwrap_or(&order[0])].mic = Some(Mic::default());
        }
    }
}
