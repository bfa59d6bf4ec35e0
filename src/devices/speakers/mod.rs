//! The speakers, and the reading of a venue's track and drums.
//! Imports `music`, `upkeep`, `config` and `model`.
//!
//! A feed hands strokes and cues straight to the audio callback (`playback`).
//! A thread of its own (`output_thread`) opens the device, watches it and opens it again.

#[cfg(feature = "bench")]
pub mod bench;
mod drum_file;
mod output;
mod output_thread;
mod playback;
mod playback_clock;
mod shared;
mod stream_check;
mod stream_stats;
mod track_file;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_channel::Sender;
use log::Level;

pub use drum_file::{drums_in, is_sound, read_drum};
pub use output_thread::FELT_LATENCY;
pub use track_file::{read_track, remark_on_track};

use self::output_thread::OutputThread;
use self::shared::{PlaybackConfig, Shared};
use super::sound_card::{Card, Direction};
use super::{Clock, Worker};
use crate::config::Config;
use crate::model::{DeviceEvent, Fault, Micros, PlayedBlock};
use crate::music::{Feed, Mix, Recordings};
use crate::upkeep::Faults;

/// The show's sound, on whatever device is there. Dropping it fades out and closes the device.
pub struct Speakers {
    shared: Arc<Shared>,
    _thread: Worker,
}

impl Speakers {
    /// Returns at once. `played` gets a copy of all that is played, for the microphones.
    pub fn start(
        config: &Config,
        recordings: Recordings,
        seed: u64,
        clock: Clock,
        events: Sender<DeviceEvent>,
        played: Sender<PlayedBlock>,
        faults: &Faults,
    ) -> Self {
        let shared = Arc::new(Shared::new(clock, played));
        let (config, for_thread) = (config.clone(), Arc::clone(&shared));
        let alarm = faults
            .alarm(Level::Warn, "The show goes on")
            .unchecked("the speakers");
        let thread = Worker::spawn("speakers", move |stop| {
            OutputThread::new(
                PlaybackConfig { config, recordings },
                seed,
                for_thread,
                events,
            )
            .run(&stop, &alarm);
        });
        Self {
            shared,
            _thread: thread,
        }
    }

    /// A feed stays valid through lost devices and new settings.
    pub fn feed(&self) -> Feed {
        self.shared.feed.clone()
    }

    /// Only another device, buffer, channel count or recording opens the device again.
    pub fn reconfigure(&self, config: &Config, recordings: Recordings) {
        let config = config.clone();
        *self.shared.next_config.lock() = Some(PlaybackConfig { config, recordings });
    }

    /// Fades to silence outside opening hours, and back.
    pub fn set_open(&self, open: bool) {
        self.shared.open.store(open, Relaxed);
    }

    pub fn set_muted(&self, is_muted: bool) {
        self.shared.is_muted.store(is_muted, Relaxed);
    }

    /// A buffer does not shrink under a visitor.
    pub fn set_has_visitor(&self, has_visitor: bool) {
        self.shared.has_visitor.store(has_visitor, Relaxed);
    }

    pub fn is_unheard(&self) -> bool {
        self.shared.is_unheard.load(Relaxed)
    }

    /// From a stroke's arrival to its sound, as far as the device tells. `None` without one.
    pub fn latency(&self) -> Option<Micros> {
        Some(Micros(self.shared.latency_us.load(Relaxed))).filter(|latency| latency.0 > 0)
    }
}

/// The names that `sound.device` can take.
pub fn list() -> Vec<String> {
    Card::names(Direction::Output)
}

/// Describes the device that these settings would use.
pub fn probe(config: &Config) -> Result<String, Fault> {
    let (device, mix) = (&config.sound.device, Mix::of(config));
    let choice = output::OutputChoice::new(device, mix.channels_wanted())
        .and_then(|choice| choice.card.check().map(|()| choice))
        .map_err(|fault| fault.about(format!("speakers {device:?}")))?;
    choice.has_channels_for(&mix).map(|()| choice.to_string())
}
