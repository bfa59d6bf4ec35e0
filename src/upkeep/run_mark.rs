//! A file that is there while the show runs. Left behind, it tells the next run of a crash.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

/// Only [`RunMark::clear`] removes it, so a panic leaves it behind as a kill does.
pub struct RunMark {
    path: PathBuf,
    /// The lock tells a show that still runs from one that died.
    locked: File,
}

impl RunMark {
    /// `None` if the folder cannot be written, which the log has said. Shows may share a mark.
    pub fn set(path: PathBuf) -> Option<Self> {
        let was_left = path.exists();
        let mut options = File::options();
        let file = options
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .ok()?;
        if was_left && is_alone(&file) {
            log::warn!(
                "the last run ended unexpectedly: the power was cut, or it crashed, froze or was \
                 killed. If this happens often, keep the log and run `worldtree doctor`"
            );
        }
        file.unlock().ok();
        file.try_lock_shared().ok();
        // It has to outlast a power cut.
        file.sync_all().ok();
        Some(Self { path, locked: file })
    }

    /// Whether a show that keeps its mark at `path` is running.
    pub fn is_held(path: &std::path::Path) -> bool {
        File::open(path).is_ok_and(|mark| !is_alone(&mark))
    }

    /// The last show to end takes it away.
    pub fn clear(self) {
        self.locked.unlock().ok();
        if is_alone(&self.locked) {
            std::fs::remove_file(self.path).ok();
        }
    }
}

fn is_alone(mark: &File) -> bool {
    !matches!(mark.try_lock(), Err(TryLockError::WouldBlock))
}
