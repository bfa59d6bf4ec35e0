//! Keeping other shows out of a folder while it is changed.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

const TRIES: u32 = 100;
const TRIED_EVERY: Duration = Duration::from_millis(5);

pub struct FolderLock {
    _locked: Option<File>,
}

impl FolderLock {
    /// It holds nothing if the folder is missing, or on Windows, which opens no folder.
    pub fn on(folder: &Path) -> io::Result<Self> {
        let locked = File::open(folder).ok();
        for _ in 0..TRIES {
            let Some(Err(TryLockError::WouldBlock)) = locked.as_ref().map(File::try_lock) else {
                return Ok(Self { _locked: locked });
            };
            std::thread::sleep(TRIED_EVERY);
        }
        Err(io::Error::other("another show keeps the folder busy"))
    }
}
