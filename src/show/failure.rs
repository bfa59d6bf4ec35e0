//! Why a command ended before its work was done.

use std::io;
use std::path::Path;

use crate::model::Fault;

#[derive(Debug)]
pub enum Failure {
    Fault(Fault),
    /// The reader of an output has left, as `head` does. By itself that is no fault.
    ReaderLeft,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Failure {
    pub fn of_writing(path: &Path, error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::ReaderLeft;
        }
        let remedy = "check the folder, its permissions and free space";
        Fault::new(format!("cannot write: {error}"), remedy)
            .about(path.display())
            .into()
    }

    /// For when the reader's leaving is a loss too.
    pub fn into_fault(self, loss: &str) -> Fault {
        match self {
            Self::Fault(fault) => fault,
            Self::ReaderLeft => Fault::new(
                format!("the reader of the output has left, so {loss}"),
                "write the trace to a file",
            ),
        }
    }
}
