//! Running with nobody in charge.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::mistake::Mistake;
use super::secret::Secret;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KioskSettings {
    pub enabled: bool,
    /// The PIN that opens the set-up screen. With none, a kiosk makes one.
    #[serde(default, skip_serializing_if = "Secret::is_none")]
    pub pin: Secret,
}

impl KioskSettings {
    pub const PIN_LENGTHS: RangeInclusive<usize> = 4..=32;

    pub(super) fn check(&self) -> Result<(), Mistake> {
        let pin = &self.pin.0;
        let can_be_typed = Self::PIN_LENGTHS.contains(&pin.chars().count())
            && !pin.contains(|it: char| it.is_whitespace() || it.is_control());
        if pin.is_empty() || can_be_typed {
            return Ok(());
        }
        let remedy = "use 4 to 32 digits or letters, with no spaces";
        Err(Mistake::new(
            "kiosk.pin",
            "the PIN is too short, or cannot be typed",
            remedy,
        ))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordSettings {
    /// The folder for logs and statistics. If it is empty, the user's data folder is used.
    pub folder: PathBuf,
}
