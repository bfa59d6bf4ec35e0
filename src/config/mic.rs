//! A station's microphone.

use serde::{Deserialize, Serialize};

use super::fault::{Fault, within};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Mic {
    /// `default`, or part of an input's name.
    pub device: String,
    /// From 1.
    pub channel: u16,
}

impl Default for Mic {
    fn default() -> Self {
        Self {
            device: "default".to_owned(),
            channel: 1,
        }
    }
}

impl Mic {
    /// `key` is where it stands, such as `stations[0].mic`.
    pub(super) fn check(&self, key: &str) -> Result<(), Fault> {
        within(format!("{key}.channel"), self.channel, 1..=64)
    }
}
