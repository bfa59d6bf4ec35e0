//! Finding files as a user sees them, and writing them so that nothing is lost.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// The most symbolic links to follow, which is as many as Linux does.
const MOST_LINKS: usize = 40;

/// Where a write to `path` would land.
pub fn destination(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_default();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    let mut known = path.ancestors();
    let resolved = known
        .find_map(|part| Some((part.canonicalize().ok()?).join(path.strip_prefix(part).ok()?)));
    resolved.unwrap_or(path)
}

/// Without hidden files, such as the `._` twin that a Mac gives each file on a stick.
pub fn visible_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Replaces a file so that a kill or a full disk leaves the old one or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    stage_write(path, bytes)?.commit()
}

/// Like [`write_atomically`], for a file that only this user may read.
pub fn write_privately(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = stage_write(path, b"")?;
    // Some disks have no permissions to set.
    #[cfg(unix)]
    drop(file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)));
    file.write_all(bytes)?;
    file.commit()
}

/// The first half of [`write_atomically`]: the disk has taken the bytes, and the old file still stands.
pub fn stage_write(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    // A link's target is replaced, not the link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    Ok(file)
}

/// Makes the folder if need be, and sees that it can be listed and takes a new file.
pub fn try_writing_in(folder: &Path) -> io::Result<()> {
    let probe = folder.join(format!(".worldtree-{}", std::process::id()));
    write_atomically(&probe, b"probe")?;
    std::fs::remove_file(probe)?;
    folder.read_dir().map(drop)
}

/// The first free one of `NAME.1.extension`, `NAME.2.extension` and so on.
pub fn free_name_beside(path: &Path, extension: &str) -> io::Result<PathBuf> {
    (1..u32::MAX)
        .map(|number| path.with_extension(format!("{number}.{extension}")))
        .find(|name| name.symlink_metadata().is_err())
        .ok_or(io::ErrorKind::AlreadyExists.into())
}

/// Renames a file to the first free name beside it.
pub fn move_aside(path: &Path, extension: &str) -> io::Result<PathBuf> {
    let aside = free_name_beside(path, extension)?;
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
