//! A film as numbered pictures in a folder.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::config::{free_name_beside, try_writing_in};
use crate::show::Failure;
use crate::stage::write_png;

pub struct Frames {
    folder: PathBuf,
    earlier: Vec<PathBuf>,
    /// Holds the new frames while there are earlier ones.
    staging: Option<TempDir>,
    size: [u32; 2],
    written: u64,
}

impl Frames {
    /// Nothing is touched yet.
    pub fn in_folder(folder: &Path, size: [u32; 2]) -> Result<Self, Failure> {
        Ok(Self {
            folder: folder.to_owned(),
            earlier: frames_in(folder).map_err(|error| Failure::of_writing(folder, &error))?,
            staging: None,
            size,
            written: 0,
        })
    }

    /// All that it would write over, which a `trace` with the name of a frame may be among.
    pub fn paths(&self, trace: Option<&Path>) -> Vec<PathBuf> {
        let name = trace.and_then(|it| it.file_name()?.to_str());
        let namesake = name
            .filter(|name| is_frame(name))
            .map(|name| self.folder.join(name));
        let known = self.earlier.iter().chain([&self.folder]).cloned();
        known.chain(namesake).collect()
    }

    pub fn begin(mut self) -> Result<Self, Failure> {
        let failure = |error| Failure::of_writing(&self.folder, &error);
        try_writing_in(&self.folder).map_err(failure)?;
        let staging =
            (!self.earlier.is_empty()).then(|| TempDir::with_prefix_in(".frames-", &self.folder));
        self.staging = staging.transpose().map_err(failure)?;
        Ok(self)
    }

    /// A film that is not whole replaces no earlier one, and gets a folder of its own.
    pub fn finish(self, is_whole: bool) -> Result<(), Failure> {
        let Some(staging) = self.staging.filter(|_| self.written > 0) else {
            return Ok(());
        };
        let move_in = || {
            let mut folder = self.folder.clone();
            if is_whole {
                self.earlier.iter().try_for_each(std::fs::remove_file)?;
            } else {
                folder = free_name_beside(&folder.join("stopped"), "frames")?;
                std::fs::create_dir(&folder)?;
                log::info!(
                    "the earlier frames stay, and what was filmed is in {}",
                    folder.display()
                );
            }
            let mut names = (0..self.written).map(name_of_frame);
            names.try_for_each(|it| std::fs::rename(staging.path().join(&it), folder.join(&it)))
        };
        move_in().map_err(|error| Failure::of_writing(&self.folder, &error))
    }

    pub fn add(&mut self, rgba: &[u8]) -> Result<(), Failure> {
        let folder = self.staging.as_ref().map_or(&*self.folder, TempDir::path);
        let path = folder.join(name_of_frame(self.written));
        self.written += 1;
        save_png(&path, self.size, rgba).map_err(|error| Failure::of_writing(&path, &error))
    }
}

fn name_of_frame(number: u64) -> String {
    format!("frame-{number:06}.png")
}

fn is_frame(name: &str) -> bool {
    let digits = name.trim_matches(|letter: char| !letter.is_ascii_digit());
    digits
        .parse()
        .is_ok_and(|number| name == name_of_frame(number))
}

/// The pictures of an earlier film, and nothing else that the folder holds.
fn frames_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut frames = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(is_frame) {
            frames.push(entry.path());
        }
    }
    Ok(frames)
}

fn save_png(path: &Path, size: [u32; 2], rgba: &[u8]) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    write_png(&mut file, size, rgba)?;
    file.flush()
}
