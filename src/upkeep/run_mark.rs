//! A file that is there while the show runs. Left behind, it tells the next run of a crash.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

/// Only [`RunMark::clear`] removes it, so a panic leaves it behind as a kill does.
pub struct RunMark {
    path: PathBuf,
    /// The lock tells a show that still runs from one that died.
    _locked: File,
}

impl RunMark {
    /// `None` if another show holds it, or the folder cannot be written, which the log has said.
    pub fn set(folder: &Path) -> Option<Self> {
        let path = folder.join("running");
        let was_left = path.exists();
        let file = File::create(&path).ok()?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return None;
        }
        // It has to outlast a power cut.
        file.sync_all().ok();
        if was_left {
            log::warn!(
                "the last run ended unexpectedly: the power was cut, or it crashed, froze or was \
                 killed. If this happens often, keep the log and run `worldtree doctor`"
            );
        }
        Some(Self {
            path,
            _locked: file,
        })
    }

    pub fn clear(self) {
        std::fs::remove_file(self.path).ok();
    }
}
