//! What the input threads and the show share. No audio callback touches it.

use std::sync::atomic::AtomicBool;

use crossbeam_channel::{Receiver, Sender};
use parking_lot::Mutex;

use crate::config::Mic;
use crate::devices::Clock;
use crate::model::{DeviceEvent, MAX_STATIONS, PlayedBlock, StationId, Stroke};
use crate::onset::Listener;

pub struct Shared {
    pub clock: Clock,
    pub played: Receiver<PlayedBlock>,
    pub events: Sender<DeviceEvent>,
    pub on_stroke: Box<dyn Fn(Stroke) + Send + Sync>,
    pub has_visitor: AtomicBool,
    pub mics: Vec<(StationId, Mic)>,
    /// The stations whose card a thread has open. It is held while a thread looks for its card.
    pub claimed: Mutex<Vec<StationId>>,
    pub hearing: Mutex<SharedListener>,
}

pub struct SharedListener {
    pub listener: Listener,
    pub levels: [Option<f32>; MAX_STATIONS],
    /// By station: the input that delivers only silence there.
    pub silent_inputs: [Option<String>; MAX_STATIONS],
}
