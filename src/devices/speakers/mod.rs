//! The speakers, and the reading of a curator's track. Imports `music`, `config` and `model`.
//!
//! A feed hands strokes and ratings straight to the audio callback (`playback`).
//! A thread of its own (`output_thread`) opens the device, watches it and opens it again.

#[cfg(feature = "bench")]
pub mod bench;
mod feed;
mod output;
mod output_thread;
mod playback;
mod playback_clock;
mod stream_check;
mod track_file;
mod vitals;

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::Sender;

pub use feed::SpeakerFeed;
pub use track_file::read_track;

use self::feed::Inbox;
use self::output_thread::OutputThread;
use super::sound_card::{Card, Direction};
use super::{Clock, DeviceEvent, Worker};
use crate::config::{Config, SoundSettings};
use crate::model::{Micros, PlayedBlock};
use crate::music::Track;

/// The show's sound, on whatever device is there. Dropping it fades out and closes the device.
pub struct Speakers {
    shared: Arc<Shared>,
    _thread: Worker,
}

/// What is to be played.
struct Plan {
    config: Config,
    track: Option<Arc<Track>>,
}

/// What outlasts any one stream.
struct Shared {
    clock: Clock,
    inbox: Arc<Inbox>,
    played: Sender<PlayedBlock>,
    open: AtomicBool,
    /// Zero while no device works.
    latency_us: AtomicI64,
    /// Never touched by the audio callback.
    next_plan: Mutex<Option<Plan>>,
}

impl Shared {
    fn new(clock: Clock, played: Sender<PlayedBlock>) -> Self {
        Self {
            clock,
            inbox: Arc::new(Inbox::new()),
            played,
            open: AtomicBool::new(true),
            latency_us: AtomicI64::new(0),
            next_plan: Mutex::new(None),
        }
    }
}

impl Speakers {
    /// Returns at once. `played` gets a copy of all that is played, for the microphones.
    pub fn start(
        config: &Config,
        track: Option<Arc<Track>>,
        seed: u64,
        clock: Clock,
        events: Sender<DeviceEvent>,
        played: Sender<PlayedBlock>,
    ) -> Self {
        let shared = Arc::new(Shared::new(clock, played));
        let (config, for_thread) = (config.clone(), Arc::clone(&shared));
        let output_thread = Worker::spawn("speakers", move |stop| {
            OutputThread::new(Plan { config, track }, seed, for_thread, events).run(&stop);
        });
        Self {
            shared,
            _thread: output_thread,
        }
    }

    /// A feed stays valid through lost devices and new settings.
    pub fn feed(&self) -> SpeakerFeed {
        SpeakerFeed(Arc::clone(&self.shared.inbox))
    }

    /// Only another device, buffer, channel count or track opens the device again.
    pub fn reconfigure(&self, config: &Config, track: Option<Arc<Track>>) {
        let config = config.clone();
        let next_plan = self.shared.next_plan.lock();
        *next_plan.unwrap_or_else(PoisonError::into_inner) = Some(Plan { config, track });
    }

    /// Fades to silence outside opening hours, and back.
    pub fn set_open(&self, open: bool) {
        self.shared.open.store(open, Relaxed);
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

/// Describes the device that these settings would use, or gives a cause and a remedy.
pub fn probe(settings: &SoundSettings) -> Result<String, String> {
    output::Choice::new(&settings.device, 2)
        .map(|choice| choice.to_string())
        .map_err(|cause| format!("speakers {:?}: {cause}", settings.device))
}
