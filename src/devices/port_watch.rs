//! The show's handle on a thread that keeps MIDI ports or gamepads connected.

use std::sync::Arc;

use crossbeam_channel::Receiver;
use parking_lot::Mutex;

use super::latest::Latest;
use super::ports::{Ignored, Port};
use super::worker::{StopSignal, Worker};
use crate::config::Config;

/// The lists that the watching thread shares with the show.
pub struct PortLists {
    pub ignored: Ignored,
    pub edited: Receiver<Ignored>,
    /// All ports that are plugged in, as the watching thread last found them.
    pub found: Arc<Mutex<Vec<Port>>>,
}

/// The handle on a watching thread. The ports stay connected until it is dropped.
pub struct PortWatch {
    edits: Latest<Ignored>,
    found: Arc<Mutex<Vec<Port>>>,
    _thread: Worker,
}

impl PortWatch {
    pub(super) fn spawn(
        name: &'static str,
        config: &Config,
        watch: impl FnOnce(PortLists, StopSignal) + Send + 'static,
    ) -> Self {
        let ((edits, edited), found) = (Latest::channel(), Arc::default());
        let lists = PortLists {
            ignored: Ignored::by(config),
            edited,
            found: Arc::clone(&found),
        };
        Self {
            edits,
            found,
            _thread: Worker::spawn(name, move |stop| watch(lists, stop)),
        }
    }

    pub fn reconfigure(&self, config: &Config) {
        self.edits.post(Ignored::by(config));
    }

    pub fn ports(&self) -> Vec<Port> {
        self.found.lock().clone()
    }
}
