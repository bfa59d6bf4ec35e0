//! Taking a file for an output in two steps, so that a run that is refused has changed nothing.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::kind::OutputKind;
use crate::config::{move_aside, stage_write};
use crate::model::Fault;
use crate::show::Failure;

/// Windows tells of any program that holds a file, such as a spreadsheet.
const RIVAL: &str = if cfg!(windows) {
    "run or program"
} else {
    "run"
};

/// An output that is known to be writable and ours alone, and is still as it was.
pub struct Claim {
    path: PathBuf,
    file: File,
    /// Devices and pipes have no past to keep or clear.
    is_stream: bool,
    unused: Unused,
}

/// A file that the claim had to make, which goes again unless it is used.
struct Unused(Option<PathBuf>);

impl Drop for Unused {
    fn drop(&mut self) {
        drop(self.0.take().map(std::fs::remove_file));
    }
}

/// The earlier results that a run is replacing. Each stays whole until [`Replacements::commit`].
#[derive(Default)]
pub struct Replacements(Vec<(Claim, AtomicWriteFile)>);

impl Replacements {
    /// With no earlier result the file itself is written, so that it can be read as it grows.
    pub fn claim(&mut self, path: &Path, kind: OutputKind) -> Result<Claim, Failure> {
        let claim = Claim::of_kind(path, kind, false)?;
        let is_read_as_it_grows = !matches!(
            kind,
            OutputKind::Report | OutputKind::Days | OutputKind::Video | OutputKind::TouringCopy
        );
        if claim.is_stream || (is_read_as_it_grows && !claim.has_content()) {
            return Ok(claim);
        }
        let failure = |error| Failure::of_writing(path, &error);
        let staged = match stage_write(path, b"") {
            // The file may be ours, and its folder not.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return Ok(claim),
            staged => staged.map_err(failure)?,
        };
        let stand_in = Claim {
            path: path.to_owned(),
            file: staged.try_clone().map_err(failure)?,
            is_stream: false,
            unused: Unused(None),
        };
        self.0.push((claim, staged));
        Ok(stand_in)
    }

    pub fn commit(self) -> Result<(), Failure> {
        self.0.into_iter().try_for_each(|(claim, staged)| {
            let Claim {
                path,
                file,
                mut unused,
                ..
            } = claim;
            // Not every disk of Windows replaces a file that is open.
            let _held = cfg!(unix).then_some(file);
            (staged.commit()).map_err(|error| Failure::of_writing(&path, &error))?;
            unused.0 = None;
            Ok(())
        })
    }
}

impl Claim {
    /// For [`Claim::keep_earlier`].
    pub fn beside_earlier(path: &Path, kind: OutputKind) -> Result<Self, Failure> {
        Self::of_kind(path, kind, true)
    }

    fn of_kind(path: &Path, kind: OutputKind, is_kept: bool) -> Result<Self, Failure> {
        let claim = Self::new(path)?;
        if claim.has_content() {
            kind.may_take(path, is_kept)?;
        }
        Ok(claim)
    }

    fn has_content(&self) -> bool {
        !self.is_stream && self.file.metadata().is_ok_and(|it| it.len() > 0)
    }

    fn new(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            let fault = Fault::new("standard output cannot take this", "name a file");
            return Err(fault.about("-").into());
        }
        let failure = |error| Failure::of_writing(path, &error);
        let is_new = !path.exists();
        let is_stream = !(is_new || path.is_file())
            || ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
                .iter()
                .any(|redirection| path.starts_with(redirection));
        let Some(file) = open_alone(path, is_stream).map_err(failure)? else {
            let remedy = "stop that one, or give this run another file";
            let fault = Fault::new(format!("another {RIVAL} is writing it"), remedy);
            return Err(fault.about(path.display()).into());
        };
        Ok(Self {
            path: path.to_owned(),
            file,
            is_stream,
            unused: Unused(path.canonicalize().ok().filter(|_| is_new)),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file, emptied.
    pub fn overwrite(mut self) -> Result<File, Failure> {
        self.unused.0 = None;
        if self.is_stream {
            // The shell may have been told to append. A pipe has no end to go to.
            self.file.seek(SeekFrom::End(0)).ok();
        } else {
            (self.file.set_len(0)).map_err(|error| Failure::of_writing(&self.path, &error))?;
        }
        Ok(self.file)
    }

    /// An empty file. What was there is kept as `NAME.1.extension`, for a show that is restarted
    /// with the same command must not wipe what it wrote before.
    pub fn keep_earlier(self, extension: &str) -> Result<File, Failure> {
        let move_it = || -> io::Result<Option<PathBuf>> {
            // A link stays, and its target moves.
            let moved = self
                .has_content()
                .then(|| move_aside(&self.path.canonicalize()?, extension));
            moved.transpose()
        };
        match move_it().map_err(|error| Failure::of_writing(&self.path, &error))? {
            Some(kept) => {
                let (path, kept) = (self.path.display(), kept.display());
                log::info!("the earlier {path} is kept as {kept}");
                Self::new(&self.path)?.overwrite()
            }
            None => self.overwrite(),
        }
    }
}

/// Opens a file for writing, as it is. `None` if another run has it. Readers are never kept out.
#[cfg(unix)]
fn open_alone(path: &Path, is_stream: bool) -> io::Result<Option<File>> {
    let file = for_writing().open(path)?;
    let is_taken = !is_stream && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// A lock would keep readers out too, so the file is shared with all but writers.
#[cfg(windows)]
fn open_alone(path: &Path, is_stream: bool) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

    let mut options = for_writing();
    if !is_stream {
        options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    }
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        opened => opened.map(Some),
    }
}

fn for_writing() -> std::fs::OpenOptions {
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    options
}
