//! MIDI devices through midir: every port is listened to, whenever it appears.

mod client;
mod listener;
mod scanner;
#[cfg_attr(
    all(target_os = "linux", not(feature = "jack")),
    path = "system_alsa.rs"
)]
mod system;
mod watcher;

use std::sync::Arc;

use crossbeam_channel::Sender;
use log::Level;
use parking_lot::Mutex;

use super::ports::{Ignored, Port};
use super::{Clock, DeviceEvent, Inlet, Latest, Worker};
use crate::config::Config;
use crate::upkeep::Faults;
pub use scanner::Scanner;
use watcher::Watcher;

/// Keeps every MIDI port connected until it is dropped.
pub struct MidiPorts {
    edits: Latest<Ignored>,
    ports: Arc<Mutex<Vec<Port>>>,
    _watcher: Worker,
}

impl MidiPorts {
    pub fn start(
        config: &Config,
        clock: Clock,
        inlet: Inlet,
        events: Sender<DeviceEvent>,
        faults: &Faults,
    ) -> Self {
        let (edits, edited) = Latest::channel();
        let ignored = Ignored::by(config);
        let alarm = faults.alarm(Level::Warn, "The keyboard still plays");
        let ports = Arc::default();
        let listed = Arc::clone(&ports);
        let watcher = Worker::spawn("midi", move |stop| {
            Watcher::new(clock, inlet, events, edited, ignored).run(&stop, &alarm, &listed);
        });
        Self {
            edits,
            ports,
            _watcher: watcher,
        }
    }

    /// All that are plugged in.
    pub fn ports(&self) -> Vec<Port> {
        self.ports.lock().clone()
    }

    pub fn reconfigure(&self, config: &Config) {
        self.edits.post(Ignored::by(config));
    }
}
