//! Game drums and buttons, through gilrs. Each plays notes, as a MIDI device does.

mod buttons;
mod layout;
mod library;
#[cfg_attr(target_os = "linux", path = "system_linux.rs")]
mod system;
mod unread;
mod watcher;

use crossbeam_channel::Sender;
use log::Level;

use super::{Clock, InputQueue, PortWatch};
use crate::config::Config;
use crate::model::DeviceEvent;
use crate::upkeep::Faults;
pub use library::survey;
use watcher::Watcher;

pub fn watch(
    config: &Config,
    clock: Clock,
    input_queue: InputQueue,
    events: Sender<DeviceEvent>,
    faults: &Faults,
) -> PortWatch {
    let alarm = faults
        .alarm(Level::Warn, "The other drums still play")
        .unchecked("the gamepads");
    PortWatch::spawn("gamepads", config, move |lists, stop| {
        Watcher::new(clock, input_queue, events, lists).run(&stop, &alarm);
    })
}
