//! Measures the room, then the drum, and sets a gate between them.

use super::decibels;
use super::spectrum::{HOP_SECONDS, SpectrumFrame};
use crate::config::Mic;

const ROOM_SECONDS: f32 = 5.0;
/// The room is heard in this many parts.
const ROOM_PARTS: usize = 10;
/// The loudest are left out, since somebody may put a cup down, even where two parts meet.
const KNOCK_PARTS: usize = 2;
const STROKES: usize = 6;
const PATIENCE_SECONDS: f32 = 30.0;
/// The gate stands this far above the room, and an ordinary stroke at least as far above the gate.
const CLEARANCE_DB: f32 = 3.0;
/// However quiet the room was, it will not stay so: this far under an ordinary stroke is no stroke.
const SOFTEST_STROKE_DB: f32 = 20.0;

/// How far a microphone's calibration has come.
#[derive(Clone, Debug, PartialEq)]
pub enum CalibrationProgress {
    Idle,
    /// Nobody should drum. Talking and clapping teach it what to ignore.
    ListeningToRoom {
        seconds_left: f32,
    },
    AwaitingStrokes {
        left: usize,
    },
    /// The station's settings with the result filled in, to be saved.
    Done(Mic),
    /// A cause and a remedy.
    Failed(String),
}

/// A calibration under way.
#[derive(Default)]
pub struct Calibration {
    seconds: f32,
    room_peaks: [f32; ROOM_PARTS],
    /// Known once the room has been heard.
    above_room_dbfs: Option<f32>,
    strokes_dbfs: Vec<f32>,
}

impl Calibration {
    pub const BEGUN: CalibrationProgress = CalibrationProgress::ListeningToRoom {
        seconds_left: ROOM_SECONDS,
    };

    /// What a stroke must reach to count. The detector waits for it, since a hand may touch the
    /// drum some milliseconds before it lands.
    pub fn gate_dbfs(&self) -> Option<f32> {
        self.above_room_dbfs.map(|level| level + CLEARANCE_DB)
    }

    /// Takes a frame, and the level of the attack that it completed, if any.
    pub fn process(
        &mut self,
        frame: &SpectrumFrame,
        attack_dbfs: Option<f32>,
        mic: &Mic,
    ) -> CalibrationProgress {
        let part = (self.seconds / ROOM_SECONDS * ROOM_PARTS as f32) as usize;
        self.seconds += HOP_SECONDS;
        if let Some(peak) = self.room_peaks.get_mut(part) {
            *peak = peak.max(frame.peak);
            let seconds_left = (ROOM_SECONDS - self.seconds).max(0.0);
            return CalibrationProgress::ListeningToRoom { seconds_left };
        }

        let above_room_dbfs = *self.above_room_dbfs.get_or_insert_with(|| {
            self.room_peaks.sort_by(f32::total_cmp);
            decibels::of_amplitude(self.room_peaks[ROOM_PARTS - 1 - KNOCK_PARTS]) + CLEARANCE_DB
        });
        self.strokes_dbfs
            .extend(attack_dbfs.filter(|level| *level > above_room_dbfs + CLEARANCE_DB));
        match STROKES.saturating_sub(self.strokes_dbfs.len()) {
            0 => CalibrationProgress::Done(self.result(above_room_dbfs, mic)),
            _ if self.seconds > ROOM_SECONDS + PATIENCE_SECONDS => CalibrationProgress::Failed(
                "too few strokes stood out from the room; move the microphone nearer the drum, \
                 and start to play only when asked"
                    .to_owned(),
            ),
            left => CalibrationProgress::AwaitingStrokes { left },
        }
    }

    fn result(&mut self, above_room_dbfs: f32, mic: &Mic) -> Mic {
        self.strokes_dbfs.sort_by(f32::total_cmp);
        let stroke_dbfs = self.strokes_dbfs[STROKES / 2].min(0.0);
        let gate_dbfs = above_room_dbfs
            .max(stroke_dbfs - SOFTEST_STROKE_DB)
            .min(stroke_dbfs - CLEARANCE_DB);
        // Whole decibels read well in the config file.
        Mic {
            gate_dbfs: Some(gate_dbfs.round()),
            stroke_dbfs: Some(stroke_dbfs.round()),
            ..mic.clone()
        }
    }
}
