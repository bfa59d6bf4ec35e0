//! MIDI devices through midir: every port is listened to, whenever it appears.

mod client;
mod listener;
#[cfg(target_os = "macos")]
mod run_loop;
mod scanner;
#[cfg_attr(
    all(target_os = "linux", not(feature = "jack")),
    path = "system_alsa.rs"
)]
mod system;
mod watcher;

pub use scanner::Scanner;
pub use watcher::watch;
