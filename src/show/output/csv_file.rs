//! Results as CSV.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::Output;
use crate::show::Failure;

pub struct CsvOutput {
    path: PathBuf,
    writer: csv::Writer<BufWriter<Box<dyn Write + Send>>>,
}

impl CsvOutput {
    pub fn begin(Output { path, writer }: Output, columns: &[&str]) -> Result<Self, Failure> {
        // The comment mark gets a cell quoted, and half the world's spreadsheets split at this one.
        let writer = csv::WriterBuilder::new()
            .comment(Some(b';'))
            .from_writer(writer);
        let mut output = Self { path, writer };
        output.row(columns).map(|()| output)
    }

    /// Users' own text must go through [`as_text`].
    pub fn row(&mut self, cells: impl Serialize) -> Result<(), Failure> {
        self.writer
            .serialize(cells)
            .map_err(|error| match error.kind() {
                csv::ErrorKind::Io(error) => Failure::of_writing(&self.path, error),
                _ => Failure::of_writing(&self.path, &io::Error::other(error)),
            })
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.writer
            .flush()
            .map_err(|error| Failure::of_writing(&self.path, &error))
    }
}

/// A cell that no spreadsheet runs as a formula.
pub fn as_text(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::show::output::Destination;
    use crate::show::output::claim::Claim;
    use crate::show::output::kind::OutputKind;

    #[test]
    fn a_species_name_stays_one_cell_of_text_in_a_spreadsheet() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let output = Destination::at(file.path(), |it| {
            Claim::beside_earlier(it, OutputKind::Birds)
        })
        .and_then(Destination::overwrite)
        .unwrap();
        let mut output = CsvOutput::begin(output, &["species"]).unwrap();
        for name in ["swallow", "=cmd()", "tit, \"blue\"", "tit;=1"] {
            output.row([as_text(name)]).unwrap();
        }
        output.flush().unwrap();
        assert_eq!(
            std::fs::read_to_string(file.path()).unwrap(),
            "species\nswallow\n'=cmd()\n\"tit, \"\"blue\"\"\"\n\"tit;=1\"\n"
        );
    }
}
