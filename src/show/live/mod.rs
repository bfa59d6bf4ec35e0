//! The live show. `wiring` starts every thread and channel; `Show` is what the frame loop turns.

mod doors;
mod edits;
mod frame;
mod router;
mod scorer;
mod scribe;
mod setup;
mod tracer;
mod window;
mod wiring;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::RunOptions;
use crate::devices::display::Display;
use crate::devices::midi_file::Playlist;
use crate::model::Micros;
use crate::upkeep::{logging, records_folder};
pub use edits::Overrides;
use wiring::Show;

/// How long a kiosk waits for these at boot.
const DISPLAY_PATIENCE: Duration = Duration::from_secs(120);
const WINDOW_MANAGER_PATIENCE: Duration = Duration::from_secs(5);

/// How the live show is run.
pub struct LiveOptions {
    pub run_options: RunOptions,
    pub config_path: Option<PathBuf>,
    pub overrides: Overrides,
    pub has_window: bool,
    pub quit_after: Option<Micros>,
    pub record: Option<PathBuf>,
}

pub fn run(live_options: LiveOptions) -> Result<(), String> {
    let stop = stop_on_signals()?;
    let (settings, bad_edit) = edits::settings_at_start(&live_options)?;
    let playlist = Playlist::load(
        &live_options.run_options.plays,
        settings.config.stations.len(),
    )?;
    logging::keep_in(&records_folder(&settings.config).join("logs"));
    log::info!("worldtree {} starts", env!("CARGO_PKG_VERSION"));
    if let Some(error) = &bad_edit {
        log::error!("{error}. The last good settings apply");
    }
    let is_kiosk = settings.config.kiosk.enabled;
    let startup = wiring::Startup {
        settings,
        bad_edit,
        playlist,
        stop: Arc::clone(&stop),
        live_options,
    };
    if !startup.live_options.has_window {
        let mut show = Show::start(startup)?;
        while !show.is_over() {
            show.advance(None);
            std::thread::sleep(Duration::from_millis(8));
        }
        return show.finish();
    }
    let mut display = Display::connect();
    if is_kiosk {
        if let Err(error) = &display {
            log::warn!("{error}. Waiting for it");
            wait(DISPLAY_PATIENCE, &stop, || {
                display = Display::connect();
                display.is_ok()
            });
        }
        // At boot we race the window manager, which places the window and gives it the keys.
        if let Ok(display) = &display {
            wait(WINDOW_MANAGER_PATIENCE, &stop, || {
                display.has_window_manager()
            });
        }
    }
    if stop.load(Ordering::Relaxed) {
        return Ok(());
    }
    window::run(display?, startup)
}

fn wait(patience: Duration, stop: &AtomicBool, mut is_ready: impl FnMut() -> bool) {
    let deadline = Instant::now() + patience;
    while !is_ready() && !stop.load(Ordering::Relaxed) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(250));
    }
}

fn stop_on_signals() -> Result<Arc<AtomicBool>, String> {
    let stop = Arc::<AtomicBool>::default();
    #[cfg(unix)]
    let signals = [SIGTERM, SIGINT, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGTERM, SIGINT];
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&stop))
            .map_err(|error| format!("cannot catch signal {signal}: {error}"))?;
    }
    Ok(stop)
}
