//! Where the show keeps its files.

use std::path::PathBuf;

use directories::ProjectDirs;

use crate::config::Config;

/// The file that is read without `--config`, and that the set-up screen then saves to.
pub fn default_config_path() -> PathBuf {
    own_folder(ProjectDirs::config_dir).join("config.toml")
}

/// Holds `logs` and `statistics`.
pub fn records_folder(config: &Config) -> PathBuf {
    if config.records.folder.as_os_str().is_empty() {
        data_folder()
    } else {
        config.records.folder.clone()
    }
}

pub(super) fn data_folder() -> PathBuf {
    own_folder(ProjectDirs::data_local_dir)
}

fn own_folder(kind: fn(&ProjectDirs) -> &std::path::Path) -> PathBuf {
    let folders = ProjectDirs::from("", "", "worldtree");
    folders.map_or_else(
        || PathBuf::from("worldtree-data"),
        |folders| kind(&folders).to_owned(),
    )
}
