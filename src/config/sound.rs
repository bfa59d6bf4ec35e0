//! The speakers and the music.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, check_range};
use crate::model::TrackBeat;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundSettings {
    pub device: String,
    pub buffer_frames: u32,
    pub volume: f32,
    pub max_volume: f32,
    pub drums: bool,
    /// See [`Config::ambience`](super::Config::ambience).
    pub ambience: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MusicSource {
    Band,
    Track,
    None,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MusicSettings {
    pub source: MusicSource,
    pub volume: f32,
    /// Left out with a track, it is found, and so is its first beat.
    pub bpm: Option<f64>,
    pub follow: bool,
    /// The track's file, already joined to the folder of the user's file.
    pub track: PathBuf,
    pub first_beat_seconds: Option<f64>,
}

impl SoundSettings {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        if self.device.trim().is_empty() {
            let remedy = "use \"default\", or part of a name from `worldtree devices`";
            return Err(Mistake::new("sound.device", "the name is empty", remedy));
        }
        check_range("sound.buffer_frames", self.buffer_frames, 16..=4096)?;
        check_range("sound.ambience", self.ambience.unwrap_or(0.0), 0.0..=1.0)?;
        check_range("sound.volume", self.volume, 0.0..=1.0)?;
        check_range("sound.max_volume", self.max_volume, 0.0..=1.0)
    }
}

impl MusicSettings {
    /// The band's tempo at rest. A track may have another.
    pub fn resting_bpm(&self) -> f64 {
        self.bpm.unwrap_or(TrackBeat::USUAL_BPM)
    }
    pub(super) fn check(&self) -> Result<(), Mistake> {
        if self.source == MusicSource::Track && self.track.as_os_str().is_empty() {
            let remedy = "set music.track to a sound file, or use \"band\"";
            return Err(Mistake::new("music.source", "no track is named", remedy));
        }
        check_range("music.volume", self.volume, 0.0..=1.0)?;
        check_range("music.bpm", self.resting_bpm(), 30.0..=300.0)?;
        let first_beat = self.first_beat_seconds.unwrap_or(0.0);
        check_range("music.first_beat_seconds", first_beat, 0.0..=600.0)
    }
}
