//! The birds.

use serde::{Deserialize, Serialize};

use super::fault::{Fault, counted, within};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlockSettings {
    /// What one fine drummer draws.
    pub birds: usize,
    pub max_birds: usize,
    pub threads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outline {
    Swallow,
    Finch,
    Egret,
    Kite,
    Quetzal,
}

/// How much each way of playing matters to a species.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Taste {
    pub steady: f32,
    pub syncopated: f32,
    pub soft: f32,
    pub strong: f32,
    pub together: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Species {
    pub name: String,
    pub outline: Outline,
    /// `#RRGGBB`.
    pub colour: String,
    pub wingspan_m: f32,
    pub cruise_mps: f32,
    pub wingbeat_hz: f32,
    pub share: f32,
    /// Comes for its taste or not at all.
    pub rare: bool,
    pub taste: Taste,
}

impl Default for Species {
    fn default() -> Self {
        Self {
            name: String::new(),
            outline: Outline::Swallow,
            colour: "#FFFFFF".to_owned(),
            wingspan_m: 0.5,
            cruise_mps: 3.8,
            wingbeat_hz: 4.0,
            share: 1.0,
            rare: false,
            taste: Taste::default(),
        }
    }
}

impl Species {
    /// Red, green and blue, or `None` if the colour is not `#RRGGBB`.
    pub fn rgb(&self) -> Option<[u8; 3]> {
        let digits = self.colour.strip_prefix('#')?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue])
    }
}

impl FlockSettings {
    pub(super) fn check(&self, species: &[Species]) -> Result<(), Fault> {
        within("flock.max_birds", self.max_birds, 1..=200_000)?;
        counted("species", species.len(), 1..=32)
    }
}
