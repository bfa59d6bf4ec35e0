//! Where the show keeps its files.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use rand::RngExt;

use crate::config::{Config, destination};
use crate::model::rng_for;

const LAST_GOOD: &str = "last-good";
const HISTORY: &str = "earlier-settings";
const STATE: &str = "state";
const UNSAVED: &str = "unsaved-statistics";

/// The file that is read without `--config`, and that the set-up screen then saves to.
pub fn default_config_path() -> PathBuf {
    own_folder(ProjectDirs::config_dir).join("config.toml")
}

/// Holds `logs`, `statistics` and `details`.
pub fn records_folder(config: &Config) -> PathBuf {
    if config.records.folder.as_os_str().is_empty() {
        data_folder()
    } else {
        config.records.folder.clone()
    }
}

pub fn logs_folder(config: &Config) -> PathBuf {
    records_folder(config).join("logs")
}

pub fn statistics_folder(config: &Config) -> PathBuf {
    records_folder(config).join("statistics")
}

/// For what the report needs beside the days' counts.
pub fn details_folder(config: &Config) -> PathBuf {
    records_folder(config).join("details")
}

/// Holds the staff's overrides of the show with this config.
pub fn overrides_file(path: &Path) -> PathBuf {
    state_file(path, "overrules")
}

/// Holds the day's own birds of the show with this config.
pub fn roost_file(path: &Path) -> PathBuf {
    state_file(path, "roost")
}

/// Holds the season of the show with this config.
pub fn season_file(path: &Path) -> PathBuf {
    state_file(path, "season")
}

/// Holds the faults of the show with this config, while it runs.
pub fn faults_file(path: &Path) -> PathBuf {
    state_file(path, "faults")
}

/// Holds who is signed in to the staff page of the show with this config.
pub fn sessions_file(path: &Path) -> PathBuf {
    state_file(path, "sessions")
}

/// Holds the faults that alerts have told of.
pub fn alerts_file(path: &Path) -> PathBuf {
    state_file(path, "alerts")
}

pub fn kiosk_pin_file() -> PathBuf {
    data_folder().join("kiosk-pin")
}

/// Holds what is known of this computer's devices, whatever the config.
pub fn device_state_file(name: &str) -> PathBuf {
    data_folder().join(STATE).join(name)
}

fn state_file(path: &Path, name: &str) -> PathBuf {
    data_folder()
        .join(STATE)
        .join(format!("{}-{name}.json", tag_of(&by_any_route(path))))
}

/// For the earlier settings of the config file at `path`.
pub fn history_folder(path: &Path) -> PathBuf {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().take(40).collect();
    (data_folder().join(HISTORY)).join(format!("{name}-{}", tag_of(&by_any_route(path))))
}

/// By where the config really is, and by how it is named, which outlasts a link that is deleted.
pub(super) fn last_good_files(path: &Path) -> [PathBuf; 2] {
    let named =
        |path: &Path| (data_folder().join(LAST_GOOD)).join(format!("{}.toml", tag_of(path)));
    [named(&destination(path)), named(path)]
}

/// Where the counts of the show with this config wait while its own folder takes none.
pub fn spool(path: &Path) -> PathBuf {
    data_folder()
        .join(UNSAVED)
        .join(tag_of(&by_any_route(path)))
}

pub fn run_mark_file(config: &Config) -> PathBuf {
    records_folder(config).join("running")
}

/// Every file and folder that is the show's own.
pub fn kept_paths(config: &Config) -> [PathBuf; 9] {
    let [last_good, history, unsaved, state] =
        [LAST_GOOD, HISTORY, UNSAVED, STATE].map(|it| data_folder().join(it));
    [
        logs_folder(config),
        statistics_folder(config),
        details_folder(config),
        run_mark_file(config),
        kiosk_pin_file(),
        last_good,
        history,
        unsaved,
        state,
    ]
}

/// The same for `hall.toml` and `../here/hall.toml`.
fn by_any_route(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_default();
    destination(whole.parent().unwrap_or(&whole)).join(whole.file_name().unwrap_or_default())
}

/// A name drawn from the path that, unlike the standard hash, is the same in every release.
fn tag_of(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_default();
    let tag: u64 = rng_for(&whole.to_string_lossy(), 0).random();
    format!("{tag:016x}")
}

fn data_folder() -> PathBuf {
    own_folder(ProjectDirs::data_local_dir)
}

fn own_folder(kind: fn(&ProjectDirs) -> &Path) -> PathBuf {
    let folders = ProjectDirs::from("", "", "worldtree");
    folders.map_or_else(
        || PathBuf::from("worldtree-data"),
        |folders| kind(&folders).to_owned(),
    )
}
