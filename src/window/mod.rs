//! The live show in a window. Imports everything but `cli`.

mod frames;
mod pace;

use std::time::{Duration, Instant};

use crate::devices::display::Display;
use crate::show::Failure;
use crate::show::live::Startup;

/// How long a kiosk waits for these at boot.
const DISPLAY_PATIENCE: Duration = Duration::from_secs(120);
const WINDOW_MANAGER_PATIENCE: Duration = Duration::from_secs(5);

pub fn run(startup: Startup) -> Result<(), Failure> {
    let mut display = Display::connect();
    if startup.config().kiosk.enabled {
        // With none named, only a new start can learn of one.
        let is_named = std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty());
        if is_named && let Err(fault) = &display {
            log::warn!("{fault}. Waiting for it");
            wait(DISPLAY_PATIENCE, &startup, || {
                display = Display::connect();
                display.is_ok()
            });
        }
        // At boot we race the window manager, which places the window and gives it the keys.
        if let Ok(display) = &display {
            wait(WINDOW_MANAGER_PATIENCE, &startup, || {
                display.has_window_manager()
            });
        }
    }
    if startup.signals.has_one_come() {
        return Ok(());
    }
    frames::run(display?, startup)
}

fn wait(patience: Duration, startup: &Startup, mut is_ready: impl FnMut() -> bool) {
    let deadline = Instant::now() + patience;
    while !is_ready() && !startup.signals.has_one_come() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(250));
    }
}
