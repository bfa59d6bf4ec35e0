//! Files that results are written to.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// A file that results are written to, or standard output for `-`. Its errors name it.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write + Send>>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self, String> {
        let target: Box<dyn Write + Send> = if path == Path::new("-") {
            Box::new(io::stdout())
        } else {
            Box::new(File::create(path).map_err(|error| cannot_write(path, &error))?)
        };
        Ok(Self {
            path: path.to_owned(),
            writer: BufWriter::new(target),
        })
    }

    pub fn line(&mut self, text: impl std::fmt::Display) -> Result<(), String> {
        writeln!(self.writer, "{text}").map_err(|error| cannot_write(&self.path, &error))
    }

    pub fn flush(&mut self) -> Result<(), String> {
        self.writer
            .flush()
            .map_err(|error| cannot_write(&self.path, &error))
    }
}

/// The message for output whose reader has left, as `head` does. That is no fault.
pub const READER_LEFT: &str = "the reader of the output has left";

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return READER_LEFT.to_owned();
    }
    let path = path.display();
    format!("{path}: cannot write: {error}; check the folder, its permissions and free space")
}
