//! The small files of a running show: the staff's overrides, the roost, the season, and the
//! faults for `doctor`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use log::Level;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::config::write_atomically;
use crate::devices::{Latest, Worker};
use crate::engine::{SavedRoost, StaffOverrides};
use crate::model::Fault;
use crate::upkeep::{Faults, health, overrides_file, roost_file, season_file};

const WRITE_EVERY: Duration = Duration::from_millis(50);

pub struct StateLink {
    pub overrides: Latest<StaffOverrides>,
    pub roost: Latest<SavedRoost>,
    pub season: Latest<&'static str>,
}

pub fn read_overrides(config_path: &Path) -> StaffOverrides {
    read(overrides_file(config_path))
}

pub fn read_roost(config_path: &Path) -> SavedRoost {
    read(roost_file(config_path))
}

pub fn read_season(config_path: &Path) -> String {
    read(season_file(config_path))
}

/// A file that is missing or damaged holds nothing.
fn read<T: DeserializeOwned + Default>(path: PathBuf) -> T {
    serde_json::from_slice(&std::fs::read(path).unwrap_or_default()).unwrap_or_default()
}

fn write(path: PathBuf, state: impl Serialize, what: &str) -> Result<(), Fault> {
    let text = serde_json::json!(state).to_string();
    write_atomically(&path, text.as_bytes()).map_err(|error| {
        let cause = format!("{what} would not outlast a restart: {error}");
        Fault::new(cause, "check free space and permissions").about(path.display())
    })
}

/// Starts the thread that keeps the files up to date. It is apart, so that none waits for a
/// track that is being decoded or for the records' disk.
pub fn spawn_writer(config_path: &Path, faults: &Faults) -> (StateLink, Worker) {
    let ((overrides, new_overrides), (roost, new_roost)) = (Latest::channel(), Latest::channel());
    let overrides_alarm = faults.alarm(Level::Error, "The change holds until the next start");
    let (season, new_season) = Latest::channel();
    let [roost_alarm, season_alarm] =
        [(); 2].map(|()| faults.alarm(Level::Warn, "The show goes on"));
    let (path, faults) = (config_path.to_owned(), faults.clone());
    let thread = Worker::spawn("state", move |stop| {
        let (mut published, mut goes_on) = (None, true);
        while goes_on {
            goes_on = stop.continues_after(WRITE_EVERY);
            if let Ok(new) = new_overrides.try_recv() {
                overrides_alarm.follow(write(
                    overrides_file(&path),
                    new,
                    "a mute, sleep, wake, hold or preset",
                ));
            }
            if let Ok(new) = new_roost.try_recv() {
                roost_alarm.follow(write(roost_file(&path), new, "the birds in the tree"));
            }
            if let Ok(new) = new_season.try_recv() {
                season_alarm.follow(write(season_file(&path), new, "the season"));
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
    (
        StateLink {
            overrides,
            roost,
            season,
        },
        thread,
    )
}
