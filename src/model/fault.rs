//! Something that is wrong, in words for whoever can mend it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::StationId;

/// What is wrong with a drum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DrumTrouble {
    Unplugged,
    Microphone,
    Clipping,
    Stuck,
    Unplayed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The file and place, or the device. Empty where the cause says it all.
    pub subject: String,
    pub cause: String,
    pub remedy: String,
    /// The trouble that it means for some drums, and a bit for each of their stations.
    #[serde(skip)]
    pub drums: Option<(DrumTrouble, u16)>,
}

impl Fault {
    pub fn new(cause: impl Display, remedy: impl Display) -> Self {
        Self {
            subject: String::new(),
            cause: cause.to_string(),
            remedy: remedy.to_string(),
            drums: None,
        }
    }

    /// Marks it as these stations' own.
    pub fn at(self, trouble: DrumTrouble, stations: impl IntoIterator<Item = StationId>) -> Self {
        let bits = stations
            .into_iter()
            .fold(0, |bits, it| bits | 1 << it.index());
        Self {
            drums: (bits != 0).then_some((trouble, bits)),
            ..self
        }
    }

    pub fn trouble_at(&self, station: usize) -> Option<DrumTrouble> {
        let (trouble, bits) = self.drums?;
        (bits >> station & 1 == 1).then_some(trouble)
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
