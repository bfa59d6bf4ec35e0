//! The microphones: a thread for each sound card keeps its stream alive and feeds one shared
//! `Listener`. Sound is never stored or sent on. Imports `onset`, `upkeep`, `config` and `model`.

mod capture;
mod capture_clock;
mod input_thread;
mod meter;
mod recording;
mod shared;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use log::Level;
use parking_lot::Mutex;

use super::sound_card::{Card, Direction};
use super::{Clock, Worker};
use crate::config::{Config, Mic};
use crate::model::{DeviceEvent, Fault, MAX_STATIONS, Micros, PlayedBlock, StationId, Stroke};
pub use crate::onset::CalibrationProgress;
use crate::onset::Listener;
use crate::upkeep::Faults;
use capture::InputDevice;
use input_thread::{FIRST_SOUND, InputThread};
use meter::{LevelWarning, is_silent};
pub use recording::onsets_in_file;
use shared::{Shared, SharedListener};

/// Listens at every station that has a microphone, until dropped.
pub struct Microphones {
    shared: Arc<Shared>,
    _threads: Vec<Worker>,
}

impl Microphones {
    /// Returns at once. A device that does not work is reported, and tried until it does.
    pub fn start(
        config: &Config,
        clock: Clock,
        played: Receiver<PlayedBlock>,
        events: Sender<DeviceEvent>,
        faults: &Faults,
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
            has_visitor: AtomicBool::new(false),
            mics: mics.clone(),
            claimed: Default::default(),
            hearing: Mutex::new(SharedListener {
                listener: Listener::new(&mics),
                levels: [None; MAX_STATIONS],
                silent_inputs: Default::default(),
            }),
        });
        let mut threads = Vec::new();
        while let Some((_, first)) = mics.first().cloned() {
            mics.retain(|(_, mic)| !mic.shares_device_with(&first));
            let sound_alarm = faults.quiet_alarm().unchecked("a microphone");
            let input_thread = InputThread::new(first, Arc::clone(&shared), sound_alarm);
            let alarm = faults.alarm(Level::Warn, "The show goes on");
            threads.push(Worker::spawn("microphone", move |stop| {
                input_thread.run(&stop, &alarm)
            }));
        }
        let microphones = Self {
            shared,
            _threads: threads,
        };
        microphones.note_those_in_play(config);
        microphones
    }

    pub fn note_those_in_play(&self, config: &Config) {
        let listener = &mut self.shared.hearing.lock().listener;
        for (index, station) in config.stations.iter().enumerate() {
            listener.set_in_play(StationId::from_index(index), !station.out_of_play);
        }
    }

    /// A buffer does not shrink under a visitor.
    pub fn set_has_visitor(&self, has_visitor: bool) {
        self.shared.has_visitor.store(has_visitor, Relaxed);
    }

    /// The recent peak, from 0 to 1, or `None` if the station has no working microphone.
    pub fn level(&self, station: StationId) -> Option<f32> {
        self.shared.hearing.lock().levels[station.index()]
    }

    /// Whether the input of this name runs, but delivers only silence to a station.
    pub fn is_silent(&self, name: &str) -> bool {
        (self.shared.hearing.lock().silent_inputs.iter()).any(|it| it.as_deref() == Some(name))
    }

    /// Starts a calibration, or starts it again.
    pub fn calibrate(&self, station: StationId) {
        self.shared.hearing.lock().listener.calibrate(station);
    }

    /// The outcome stays until the next calibration.
    pub fn calibration(&self, station: StationId) -> CalibrationProgress {
        self.shared.hearing.lock().listener.calibration(station)
    }
}

/// The names that `mic.device` can take.
pub fn list() -> Vec<String> {
    Card::names(Direction::Input)
}

/// Describes the input that `mic` would use.
pub fn probe(mic: &Mic) -> Result<String, Fault> {
    let input = InputDevice::find(&mic.device, mic.channel)?;
    input.carries(mic.channel)?;
    input.card.check()?;
    Ok(format!(
        "{}, channel {} of {}, {} Hz",
        input.card,
        mic.channel,
        input.channels(),
        input.rate_hz()
    ))
}

/// Describes the input that `mic` would use, and fails if no sound comes in on it. Takes a moment.
pub fn sound_check(mic: &Mic) -> Result<String, Fault> {
    const FRAMES: u32 = 1024;
    const PERIOD: Duration = Duration::from_millis(20);
    const LISTENING_SECONDS: f32 = 2.0;
    let name = format!("microphone {:?}, channel {},", mic.device, mic.channel);
    let description = probe(mic)?;
    let input = InputDevice::find(&mic.device, mic.channel)?;
    let mut capture = input.open(&[mic.channel], FRAMES, Clock::starting_at(Micros::ZERO))?;
    let (deadline, mut heard_seconds) = (Instant::now() + 2 * FIRST_SOUND, 0.0);
    while heard_seconds < LISTENING_SECONDS && Instant::now() < deadline {
        match capture.blocks.pop() {
            Ok(block) if !is_silent(block.samples()) => return Ok(description),
            Ok(block) => heard_seconds += block.samples().len() as f32 / input.rate_hz() as f32,
            Err(_) => std::thread::park_timeout(PERIOD),
        }
    }
    Err(LevelWarning::Silent.about(&name))
}
