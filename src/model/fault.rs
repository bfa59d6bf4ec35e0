//! Something that is wrong, in words for whoever can mend it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The file and place, or the device. Empty where the cause says it all.
    pub subject: String,
    pub cause: String,
    pub remedy: String,
}

impl Fault {
    pub fn new(cause: impl Display, remedy: impl Display) -> Self {
        Self {
            subject: String::new(),
            cause: cause.to_string(),
            remedy: remedy.to_string(),
        }
    }

    /// Names what it is about. A subject that it has already becomes a place within that.
    pub fn about(self, subject: impl Display) -> Self {
        let subject = match self.subject.as_str() {
            "" => subject.to_string(),
            place => format!("{subject}: {place}"),
        };
        Self { subject, ..self }
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.subject.is_empty() {
            write!(out, "{}: ", self.subject)?;
        }
        write!(out, "{}; {}", self.cause, self.remedy)
    }
}

impl std::error::Error for Fault {}
