//! A copy of each config file as it last worked, for the morning after a bad edit.

use std::path::{Path, PathBuf};

use rand::RngExt;

use super::folders::data_folder;
use crate::config::{ConfigFile, write_atomically};
use crate::model::chance_for;

pub fn remember(file: &ConfigFile) {
    if recall(&file.path).is_some_and(|kept| kept.text == file.text) {
        return;
    }
    let copy = copy_of(&file.path);
    if let Err(error) = write_atomically(&copy, file.text.as_bytes()) {
        log::warn!(
            "{}: cannot keep the last good settings: {error}",
            copy.display()
        );
    }
}

/// The copy, as if it stood at `path`, so that the paths in it still hold.
pub fn recall(path: &Path) -> Option<ConfigFile> {
    let mut file = ConfigFile::read(&copy_of(path)).ok()?;
    file.path = path.to_owned();
    Some(file)
}

fn copy_of(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_default();
    // A name drawn from the path that, unlike the standard hash, is the same in every release.
    let name: u64 = chance_for(&whole.to_string_lossy(), 0).random();
    data_folder().join(format!("last-good/{name:016x}.toml"))
}
