//! Ways of writing to the disk that lose nothing.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Replaces a file so that a kill or a full disk leaves the old one or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link's target is replaced, not the link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Renames a file to the first free one of `NAME.1.extension`, `NAME.2.extension` and so on.
pub fn move_aside(path: &Path, extension: &str) -> io::Result<PathBuf> {
    let aside = (1..u32::MAX)
        .map(|number| path.with_extension(format!("{number}.{extension}")))
        .find(|name| !name.exists())
        .ok_or(io::ErrorKind::AlreadyExists)?;
    std::fs::rename(path, &aside)?;
    Ok(aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_moved_aside_replaces_no_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for (text, kept) in [("first", "day.1.mid"), ("second", "day.2.mid")] {
            write_atomically(&path("day.mid"), text.as_bytes()).unwrap();
            assert_eq!(move_aside(&path("day.mid"), "mid").unwrap(), path(kept));
        }
        assert_eq!(std::fs::read(path("day.1.mid")).unwrap(), b"first");
    }
}
