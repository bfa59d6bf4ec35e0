//! Where results are written: a file, or standard output.

pub mod claim;
pub mod csv_file;
pub mod kind;
pub mod overlap;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use claim::{Claim, Replacements};
use kind::OutputKind;

/// An output that has not been touched yet.
pub enum Destination {
    Stdout,
    File(Claim),
}

impl Destination {
    /// `-` is standard output.
    pub fn at(
        path: &Path,
        claim: impl FnOnce(&Path) -> Result<Claim, Failure>,
    ) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        claim(path).map(Self::File)
    }

    /// Where an output that was asked for will replace an earlier one.
    pub fn replacing(
        path: Option<&Path>,
        kind: OutputKind,
        replacements: &mut Replacements,
    ) -> Result<Option<Self>, Failure> {
        (path.map(|path| Self::at(path, |it| replacements.claim(it, kind)))).transpose()
    }

    pub fn overwrite(self) -> Result<Output, Failure> {
        match self {
            Self::Stdout => Ok(Output::stdout()),
            Self::File(claim) => Ok(Output::new(claim.path().to_owned(), claim.overwrite()?)),
        }
    }

    /// See [`Claim::keep_earlier`].
    pub fn keep_earlier(self) -> Result<Output, Failure> {
        let Self::File(claim) = self else {
            return Ok(Output::stdout());
        };
        let path = claim.path().to_owned();
        let extension = path.extension().and_then(|it| it.to_str());
        let file = claim.keep_earlier(extension.unwrap_or("old"))?;
        Ok(Output::new(path, file))
    }
}

/// Takes lines of text. Its errors name it.
pub struct Output {
    pub(super) path: PathBuf,
    pub(super) writer: BufWriter<Box<dyn Write + Send>>,
}

impl Output {
    pub fn stdout() -> Self {
        Self::new("-".into(), io::stdout())
    }

    pub fn line(&mut self, text: impl std::fmt::Display) -> Result<(), Failure> {
        writeln!(self.writer, "{text}").map_err(|error| Failure::of_writing(&self.path, &error))
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.writer
            .flush()
            .map_err(|error| Failure::of_writing(&self.path, &error))
    }

    fn new(path: PathBuf, writer: impl Write + Send + 'static) -> Self {
        Self {
            path,
            writer: BufWriter::new(Box::new(writer)),
        }
    }
}
