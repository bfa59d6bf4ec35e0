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

use crossbeam_channel::Sender;
use log::Level;

use super::{Clock, InputQueue, PortWatch};
use crate::config::Config;
use crate::model::DeviceEvent;
use crate::upkeep::Faults;
pub use scanner::Scanner;
use watcher::Watcher;

pub fn watch(
    config: &Config,
    clock: Clock,
    input_queue: InputQueue,
    events: Sender<DeviceEvent>,
    faults: &Faults,
) -> PortWatch {
    let alarm = faults
        .alarm(Level::Warn, "The keyboard still plays")
        .unchecked("MIDI");
    PortWatch::spawn("midi", config, move |lists, stop| {
        Watcher::new(clock, input_queue, events, lists).run(&stop, &alarm);
    })
}
