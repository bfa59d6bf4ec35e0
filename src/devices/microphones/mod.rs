//! The microphones: a thread for each sound card keeps its stream alive and feeds one shared
//! `Listener`. Sound is never stored or sent on. Imports `onset`, `speakers`, `config` and `model`.

mod capture;
mod keeper;
mod meter;
mod recording;
mod timeline;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use super::speakers::{Card, Direction};
use super::{Clock, DeviceEvent};
use crate::config::{Config, Mic};
use crate::model::{MAX_STATIONS, PlayedBlock, StationId, Stroke};
pub use crate::onset::CalibrationProgress;
use crate::onset::Listener;
use capture::Input;
use keeper::Keeper;
pub use recording::onsets_in_file;

/// A thread that is stuck in a driver for longer than this is left to end by itself.
const STOPPING_TIME: Duration = Duration::from_millis(500);

/// What the keepers and the set-up screen share. No audio callback touches it.
struct Shared {
    clock: Clock,
    played: Receiver<PlayedBlock>,
    events: Sender<DeviceEvent>,
    on_stroke: Box<dyn Fn(Stroke) + Send + Sync>,
    stopping: AtomicBool,
    hearing: Mutex<Hearing>,
}

struct Hearing {
    listener: Listener,
    levels: [Option<f32>; MAX_STATIONS],
}

impl Shared {
    fn hearing(&self) -> MutexGuard<'_, Hearing> {
        self.hearing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Listens at every station that has a microphone, until dropped.
pub struct Microphones {
    shared: Arc<Shared>,
    keepers: Vec<JoinHandle<()>>,
}

impl Microphones {
    /// Returns at once. A device that does not work is reported, and tried until it does.
    pub fn start(
        config: &Config,
        clock: Clock,
        played: Receiver<PlayedBlock>,
        events: Sender<DeviceEvent>,
        on_stroke: impl Fn(Stroke) + Send + Sync + 'static,
    ) -> Self {
        let stations = config.stations.iter().take(MAX_STATIONS).enumerate();
        let mut mics: Vec<(StationId, Mic)> = stations
            .filter_map(|(index, station)| {
                Some((StationId::from_index(index), station.mic.clone()?))
            })
            .collect();
        let shared = Arc::new(Shared {
            clock,
            played,
            events,
            on_stroke: Box::new(on_stroke),
            stopping: AtomicBool::new(false),
            hearing: Mutex::new(Hearing {
                listener: Listener::new(&mics),
                levels: [None; MAX_STATIONS],
            }),
        });
        let mut keepers = Vec::new();
        while let Some((_, first)) = mics.first().cloned() {
            let on_this_card: Vec<_> = mics
                .extract_if(.., |(_, mic)| mic.shares_device_with(&first))
                .collect();
            let keeper = Keeper::new(first.device, &on_this_card, Arc::clone(&shared));
            let thread = thread::Builder::new().name("microphone".to_owned());
            match thread.spawn(move || keeper.run()) {
                Ok(thread) => keepers.push(thread),
                Err(error) => {
                    log::error!("a microphone's thread did not start ({error}); restart the show")
                }
            }
        }
        Self { shared, keepers }
    }

    /// The recent peak, from 0 to 1, or `None` if the station has no working microphone.
    pub fn level(&self, station: StationId) -> Option<f32> {
        self.shared.hearing().levels[station.index()]
    }

    /// Starts a calibration, or starts it again.
    pub fn calibrate(&self, station: StationId) {
        self.shared.hearing().listener.calibrate(station);
    }

    /// The outcome stays until the next calibration.
    pub fn calibration(&self, station: StationId) -> CalibrationProgress {
        self.shared.hearing().listener.calibration(station)
    }
}

impl Drop for Microphones {
    fn drop(&mut self) {
        self.shared.stopping.store(true, Ordering::Relaxed);
        self.keepers
            .iter()
            .for_each(|keeper| keeper.thread().unpark());
        let deadline = Instant::now() + STOPPING_TIME;
        while !self.keepers.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// The names that `mic.device` can take.
pub fn list() -> Vec<String> {
    Card::names(Direction::Input)
}

/// Describes the input that `mic` would use, or gives a cause and a remedy.
pub fn probe(mic: &Mic) -> Result<String, String> {
    let input = Input::find(&mic.device, mic.channel)?;
    input.carries(mic.channel)?;
    Ok(format!(
        "{}, channel {} of {}, {} Hz",
        input.name(),
        mic.channel,
        input.channels(),
        input.rate_hz()
    ))
}
