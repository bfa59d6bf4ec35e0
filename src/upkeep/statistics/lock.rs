//! Keeping other shows out of a folder while it is changed.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

const TRIES: u32 = 100;
const TRIED_EVERY: Duration = Duration::from_millis(5);

/// The lock lasts as long as the file. There is none if the folder is missing.
pub fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    let locked = match cfg!(windows) {
        // Windows locks no folder.
        true => File::create(folder.join(".lock")).ok(),
        false => File::open(folder).ok(),
    };
    for _ in 0..TRIES {
        let Some(Err(TryLockError::WouldBlock)) = locked.as_ref().map(File::try_lock) else {
            return Ok(locked);
        };
        std::thread::sleep(TRIED_EVERY);
    }
    Err(io::Error::other("another show keeps the folder busy"))
}
