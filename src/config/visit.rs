//! The guide birds, their games, the roost and the finale.

use serde::{Deserialize, Serialize};

use super::flock::{MOST_BIRDS, Species};
use super::mistake::{Mistake, check_range};

/// A part of the visit that is only on or off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toggle {
    pub enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FinaleSettings {
    pub enabled: bool,
    /// How many birds the finale has, on top of `flock.max_birds`.
    pub birds: usize,
}

impl FinaleSettings {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        check_range("finale.birds", self.birds, 0..=MOST_BIRDS)
    }
}

impl Species {
    /// The finale's species, which comes after those of the config and takes none of their names.
    pub fn blossom(others: &[Self]) -> Self {
        let mut name = "blossom".to_owned();
        while others.iter().any(|other| other.name == name) {
            name.insert_str(0, "finale ");
        }
        Self {
            name,
            wingspan_m: 0.42,
            // As fast as the world allows.
            cruise_mps: 12.0,
            wingbeat_hz: 3.0,
            ..Self::default()
        }
    }
}
