//! Game drums and buttons, through gilrs. Each plays notes, as a MIDI device does.

mod buttons;
mod library;
#[cfg_attr(target_os = "linux", path = "system_linux.rs")]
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
pub use library::survey;
use watcher::Watcher;

/// Keeps every gamepad connected until it is dropped.
pub struct Gamepads {
    edits: Latest<Ignored>,
    ports: Arc<Mutex<Vec<Port>>>,
    _watcher: Worker,
}

impl Gamepads {
    pub fn start(
        config: &Config,
        clock: Clock,
        inlet: Inlet,
        events: Sender<DeviceEvent>,
        faults: &Faults,
    ) -> Self {
        let (edits, edited) = Latest::channel();
        let (ignored, ports) = (Ignored::by(config), Arc::default());
        let watcher = Watcher {
            clock,
            inlet,
            events,
            edited,
            ignored,
            ports: Arc::clone(&ports),
            roster: Default::default(),
            pads: Vec::new(),
            missed: Vec::new(),
        };
        let alarm = faults.alarm(Level::Warn, "The other drums still play");
        let watcher = Worker::spawn("gamepads", move |stop| watcher.run(&stop, &alarm));
        Self {
            edits,
            ports,
            _watcher: watcher,
        }
    }

    pub fn reconfigure(&self, config: &Config) {
        self.edits.post(Ignored::by(config));
    }

    /// All that are plugged in. A second gilrs would leave a thread behind, so ask this one.
    pub fn ports(&self) -> Vec<Port> {
        self.ports.lock().clone()
    }
}
