//! A station's microphone.

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, within};

/// The two levels are stored by a calibration. Each is the largest sample of an attack's first
/// milliseconds, in decibels of full scale, which holds its meaning whatever the detector does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Mic {
    /// `default`, or part of an input's name.
    pub device: String,
    /// From 1.
    pub channel: u16,
    /// Nothing softer is a stroke.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate_dbfs: Option<f32>,
    /// An ordinary stroke, which sets the scale of velocities.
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
    /// Whether one stream serves both.
    pub fn shares_device_with(&self, other: &Self) -> bool {
        self.device.to_lowercase() == other.device.to_lowercase()
    }

    pub fn is_same_input(&self, other: &Self) -> bool {
        self.shares_device_with(other) && self.channel == other.channel
    }

    /// `key` is where it stands, such as `stations[0].mic`.
    pub(super) fn check(&self, key: &str) -> Result<(), Mistake> {
        if self.device.trim().is_empty() {
            return Err(Mistake::new(
                format!("{key}.device"),
                "the name is empty",
                "write \"default\", or part of a name from `worldtree devices`",
            ));
        }
        within(format!("{key}.channel"), self.channel, 1..=64)?;
        for (name, level) in [
            ("gate_dbfs", self.gate_dbfs),
            ("stroke_dbfs", self.stroke_dbfs),
        ] {
            if let Some(level) = level {
                within(format!("{key}.{name}"), level, -120.0..=0.0)?;
            }
        }
        Ok(())
    }
}
