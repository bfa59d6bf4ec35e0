//! One channel's level, and whether it is silent or clipping.

use crate::model::Fault;

/// How long the shown peak takes to fall to a third.
const FALL_SECONDS: f32 = 0.3;
/// A live microphone's own noise is above this.
const SILENT_PEAK: f32 = 4e-5;
const SILENT_SECONDS: f32 = 5.0;
const CLIPPED_PEAK: f32 = 0.99;
/// Clipping is worth a message when this many blocks clip within about `CLIP_MEMORY_SECONDS`.
const CLIPPED_BLOCKS: f32 = 5.0;
const CLIP_MEMORY_SECONDS: f32 = 10.0;
/// Clipping stays in the list of faults this long, as nobody drums while they look there.
const CLIPPING_LISTED_SECONDS: f64 = 60.0;
/// Keeps the log short. A fault that simply lasts is reported once.
const REPEAT_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelWarning {
    Silent,
    Clipping,
}

impl LevelWarning {
    pub fn about(self, microphone: &str) -> Fault {
        match self {
            Self::Silent => Fault::new(
                format!("{microphone} is silent"),
                // These systems give silence to a program that may not listen.
                match std::env::consts::OS {
                    "macos" => {
                        "allow the terminal to use it under Privacy & Security in System Settings, or check its cable and `mic.channel`"
                    }
                    "windows" => {
                        "let desktop apps use it under Privacy & security in Settings, or check its cable and `mic.channel`"
                    }
                    _ => "check its cable, its mute switch, phantom power and `mic.channel`",
                },
            ),
            Self::Clipping => Fault::new(
                format!("{microphone} is clipping, so hard strokes all sound alike"),
                "turn its gain down",
            ),
        }
    }
}

pub fn is_silent(samples: &[f32]) -> bool {
    samples.iter().all(|sample| sample.abs() < SILENT_PEAK)
}

#[derive(Default)]
pub struct Meter {
    level: f32,
    has_heard: bool,
    silent_seconds: f32,
    clipped_blocks: f32,
    clipped_at: Option<f64>,
    seconds: f64,
    silence_told_at: Option<f64>,
    clipping_told_at: Option<f64>,
}

impl Meter {
    /// The recent peak, from 0 to 1.
    pub fn level(&self) -> f32 {
        self.level
    }

    /// Whether anything but silence has come in.
    pub fn has_heard(&self) -> bool {
        self.has_heard
    }

    /// What is wrong with it just now.
    pub fn complaint(&self) -> Option<LevelWarning> {
        let is_clipping = self
            .clipped_at
            .is_some_and(|at| self.seconds - at < CLIPPING_LISTED_SECONDS);
        let silent = (self.silent_seconds >= SILENT_SECONDS).then_some(LevelWarning::Silent);
        silent.or(is_clipping.then_some(LevelWarning::Clipping))
    }

    /// Now and then gives a complaint for the log.
    pub fn process(&mut self, samples: &[f32], rate_hz: u32) -> Option<LevelWarning> {
        let seconds = samples.len() as f32 / rate_hz as f32;
        let peak = samples
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak));
        self.seconds += f64::from(seconds);
        let fallen = self.level * (-seconds / FALL_SECONDS).exp();
        self.level = peak.max(fallen - f32::EPSILON).min(1.0);

        self.has_heard |= !is_silent(samples);
        let was_silent = self.silent_seconds >= SILENT_SECONDS;
        self.silent_seconds = if is_silent(samples) {
            self.silent_seconds + seconds
        } else {
            0.0
        };
        let leaked = CLIPPED_BLOCKS * seconds / CLIP_MEMORY_SECONDS;
        self.clipped_blocks =
            (self.clipped_blocks - leaked).max(0.0) + f32::from(peak >= CLIPPED_PEAK);

        let (complaint, told_at) = if self.silent_seconds >= SILENT_SECONDS && !was_silent {
            (LevelWarning::Silent, &mut self.silence_told_at)
        } else if self.clipped_blocks >= CLIPPED_BLOCKS {
            (self.clipped_blocks, self.clipped_at) = (0.0, Some(self.seconds));
            (LevelWarning::Clipping, &mut self.clipping_told_at)
        } else {
            return None;
        };
        let due = told_at.is_none_or(|at| self.seconds - at > REPEAT_SECONDS);
        due.then(|| {
            *told_at = Some(self.seconds);
            complaint
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A minute of 10 ms blocks.
    fn complaints(peak_of_block: impl Fn(usize) -> f32) -> Vec<LevelWarning> {
        let mut meter = Meter::default();
        (0..6000)
            .filter_map(|block| meter.process(&[peak_of_block(block); 160], 16_000))
            .collect()
    }

    #[test]
    fn silence_and_clipping_are_each_told_once() {
        assert_eq!(complaints(|_| 0.0), [LevelWarning::Silent]);
        assert_eq!(
            complaints(|block| if block % 50 == 0 { 1.0 } else { 0.01 }),
            [LevelWarning::Clipping]
        );
    }

    #[test]
    fn a_complaint_stands_until_it_is_mended() {
        let mut meter = Meter::default();
        let mut after = |seconds: usize, peak: f32| {
            (0..100 * seconds).for_each(|_| _ = meter.process(&[peak; 160], 16_000));
            meter.complaint()
        };
        assert_eq!(after(6, 0.0), Some(LevelWarning::Silent));
        assert_eq!(after(1, 0.01), None);
        assert_eq!(after(1, 1.0), Some(LevelWarning::Clipping));
        assert_eq!(after(61, 0.01), None);
    }

    #[test]
    fn a_quiet_room_and_a_rare_wild_stroke_are_no_faults() {
        assert!(complaints(|block| if block % 1000 == 0 { 1.0 } else { 0.0003 }).is_empty());
    }
}
