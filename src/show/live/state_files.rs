//! The two small files of a running show: the staff's overrides, and the faults for `doctor`.

use std::path::Path;
use std::time::Duration;

use log::Level;

use crate::config::write_atomically;
use crate::devices::{Latest, Worker};
use crate::engine::StaffOverrides;
use crate::model::Fault;
use crate::upkeep::{Faults, health, overrides_file};

const WRITE_EVERY: Duration = Duration::from_millis(50);

/// The overrides of the show with this config. A file that is missing or damaged holds none.
pub fn read_overrides(config_path: &Path) -> StaffOverrides {
    let bytes = std::fs::read(overrides_file(config_path)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

fn write_overrides(config_path: &Path, overrides: StaffOverrides) -> Result<(), Fault> {
    let (path, text) = (
        overrides_file(config_path),
        serde_json::json!(overrides).to_string(),
    );
    write_atomically(&path, text.as_bytes()).map_err(|error| {
        let cause = format!("a mute, sleep or wake would not outlast a restart: {error}");
        Fault::new(cause, "check free space and permissions").about(path.display())
    })
}

/// Starts the thread that keeps both files up to date. It is apart, so that neither waits for a
/// track that is being decoded or for the records' disk.
pub fn spawn_writer(config_path: &Path, faults: &Faults) -> (Latest<StaffOverrides>, Worker) {
    let ((overrides, unsaved), path) = (Latest::channel(), config_path.to_owned());
    let alarm = faults.alarm(Level::Error, "The change holds until the next start");
    let faults = faults.clone();
    let thread = Worker::spawn("state", move |stop| {
        let (mut published, mut goes_on) = (None, true);
        while goes_on {
            goes_on = stop.continues_after(WRITE_EVERY);
            if let Ok(overrides) = unsaved.try_recv() {
                alarm.follow(write_overrides(&path, overrides));
            }
            let present = if goes_on {
                faults.present()
            } else {
                Vec::new()
            };
            if published.as_ref() != Some(&present) {
                health::publish(&path, published.insert(present));
            }
        }
    });
    (overrides, thread)
}
