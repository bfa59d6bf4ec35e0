//! Which pads belong to whom, and how they respond.

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, check_count, check_range};

/// Picks out some pads. A part that is left out matches all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct MidiRule {
    /// Part of the port's name, in any case.
    pub port: Option<String>,
    /// The USB socket, as `worldtree devices` prints it.
    pub socket: Option<String>,
    pub serial: Option<String>,
    /// The MIDI channel, from 1.
    pub channel: Option<u8>,
    pub notes: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PadResponse {
    pub pad: MidiRule,
    /// Softer strokes than this are dropped.
    #[serde(default)]
    pub floor: u8,
    /// The exponent on velocity: under 1 livens a dull pad.
    #[serde(default = "straight")]
    pub curve: f32,
}

fn straight() -> f32 {
    1.0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MidiSettings {
    pub ignore: Vec<String>,
    pub crosstalk: f32,
    pub pads: Vec<PadResponse>,
}

impl MidiRule {
    pub(super) fn check(&self, key: &str) -> Result<(), Mistake> {
        check_range(format!("{key}.channel"), self.channel.unwrap_or(1), 1..=16)?;
        let Some(notes) = &self.notes else {
            return Ok(());
        };
        let key = format!("{key}.notes");
        check_count(&key, notes.len(), 1..=128)?;
        notes
            .iter()
            .try_for_each(|&note| check_range(&key, note, 0..=127))
    }
}

impl MidiSettings {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        check_count("midi.ignore", self.ignore.len(), 0..=64)?;
        check_range("midi.crosstalk", self.crosstalk, 0.0..=0.9)?;
        check_count("midi.pads", self.pads.len(), 0..=512)?;
        for (index, response) in self.pads.iter().enumerate() {
            let key = format!("midi.pads[{index}]");
            response.pad.check(&format!("{key}.pad"))?;
            check_range(format!("{key}.floor"), response.floor, 0..=127)?;
            check_range(format!("{key}.curve"), response.curve, 0.2..=5.0)?;
        }
        Ok(())
    }
}
