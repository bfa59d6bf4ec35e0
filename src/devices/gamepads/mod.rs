//! Game drums and buttons, through gilrs. Each plays notes, as a MIDI device does.

mod layout;
mod library;
#[cfg_attr(target_os = "linux", path = "system_linux.rs")]
mod system;
mod unread;
mod watcher;

pub use library::survey;
pub use watcher::watch;
