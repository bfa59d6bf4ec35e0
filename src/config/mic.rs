//! A station's microphone.

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, check_range};

/// A microphone input. A calibration stores two levels. Each is the largest sample of an attack's
/// first milliseconds, in decibels of full scale, whatever the detector does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Mic {
    /// `default`, or part of an input's name.
    pub device: String,
    /// The device's input channel, from 1.
    pub channel: u16,
    /// The noise gate: nothing softer is a stroke.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate_dbfs: Option<f32>,
    /// The level of an ordinary stroke, which sets the scale of velocities.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stroke_dbfs: Option<f32>,
}

impl Default for Mic {
    fn default() -> Self {
        Self {
            device: "default".to_owned(),
            channel: 1,
            gate_dbfs: None,
            stroke_dbfs: None,
        }
    }
}

impl Mic {
    /// Whether one stream serves both microphones.
    pub fn shares_device_with(&self, other: &Self) -> bool {
        self.device.to_lowercase() == other.device.to_lowercase()
    }

    pub fn is_same_input(&self, other: &Self) -> bool {
        self.shares_device_with(other) && self.channel == other.channel
    }

    /// Checks the microphone that stands at `key`, such as `stations[0].mic`.
    pub(super) fn check(&self, key: &str) -> Result<(), Mistake> {
        if self.device.trim().is_empty() {
            return Err(Mistake::new(
                format!("{key}.device"),
                "the name is empty",
                "write \"default\", or part of a name from `worldtree devices`",
            ));
        }
        check_range(format!("{key}.channel"), self.channel, 1..=64)?;
        for (name, level) in [
            ("gate_dbfs", self.gate_dbfs),
            ("stroke_dbfs", self.stroke_dbfs),
        ] {
            if let Some(level) = level {
                check_range(format!("{key}.{name}"), level, -120.0..=0.0)?;
            }
        }
        Ok(())
    }
}
