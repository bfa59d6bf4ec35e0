//! A curator's recording, made into a loop of whole beats.

use crate::model::TrackBeat;

/// A file may overrun a whole number of beats by this much, as an MP3's padding does.
const OVERRUN_BEATS: f64 = 0.15;
/// Ends that do not meet are faded over this long.
const EDGE_SECONDS: f64 = 0.004;
/// Ends meet when the step between them is no larger than the steps within this many frames.
const SEAM_FRAMES: usize = 64;

/// Left and right. Sixteen bits halve the memory that a long track takes.
pub type StereoFrame = [i16; 2];

#[derive(PartialEq)]
pub struct Track {
    /// The loop, beginning on the first beat.
    frames: Vec<StereoFrame>,
    pub beat: TrackBeat,
    beats: f64,
    rate_hz: u32,
}

impl Track {
    /// Half an hour at 48 kHz, which takes 350 MB.
    pub const MOST_FRAMES: usize = 30 * 60 * 48_000;

    /// Loops `frames` so that every pass keeps the beat. The end is padded to a whole beat, and
    /// what comes before the first beat leads back into it. `None` if no beat of it is left.
    pub fn looped(mut frames: Vec<StereoFrame>, rate_hz: u32, beat: TrackBeat) -> Option<Self> {
        let beat_frames = f64::from(rate_hz) * 60.0 / beat.bpm;
        let first_beat = (beat.first_beat_s * f64::from(rate_hz)).round() as usize;
        let beats_after = frames.len().checked_sub(first_beat)? as f64 / beat_frames;
        let beats_after = (beats_after - OVERRUN_BEATS).ceil();
        if beats_after < 1.0 {
            return None;
        }
        let whole = frames.len() as f64 / beat_frames;
        let beats = if (whole - whole.round()).abs() <= OVERRUN_BEATS {
            whole.round().max(1.0)
        } else {
            beats_after + (first_beat as f64 / beat_frames).floor()
        };
        let length = (beats * beat_frames).round() as usize;
        if frames.len().abs_diff(length) <= 1 && ends_meet(&frames) {
            frames.resize(length, frames[frames.len() - 1]);
        } else {
            fade_edges(&mut frames, (EDGE_SECONDS * f64::from(rate_hz)) as usize);
            wrap(&mut frames, length);
        }
        frames.rotate_left(first_beat % length);
        frames.shrink_to_fit();
        Some(Self {
            frames,
            beat,
            beats,
            rate_hz,
        })
    }

    pub(super) fn frames(&self) -> &[StereoFrame] {
        &self.frames
    }

    pub(super) fn beats(&self) -> f64 {
        self.beats
    }

    pub(super) fn rate_hz(&self) -> u32 {
        self.rate_hz
    }
}

/// Whether the file was cut to loop, in which case a fade would put a dent in it.
fn ends_meet(frames: &[StereoFrame]) -> bool {
    let step = |a: &StereoFrame, b: &StereoFrame| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]));
    let steps = frames.windows(2).map(|pair| step(&pair[0], &pair[1]));
    let usual = steps.rev().take(SEAM_FRAMES).max().unwrap_or(0);
    step(&frames[0], &frames[frames.len() - 1]) <= usual.saturating_add(usual / 2)
}

fn fade_edges(frames: &mut [StereoFrame], edge_frames: usize) {
    for from_edge in 0..edge_frames.min(frames.len()) {
        let gain = from_edge as f32 / edge_frames as f32;
        for index in [from_edge, frames.len() - 1 - from_edge] {
            frames[index] = frames[index].map(|sample| (f32::from(sample) * gain) as i16);
        }
    }
}

/// Pads to `length`, or lays what overruns it over the start.
fn wrap(frames: &mut Vec<StereoFrame>, length: usize) {
    for index in length..frames.len() {
        let (under, over) = (frames[index % length], frames[index]);
        frames[index % length] = [0, 1].map(|side| under[side].saturating_add(over[side]));
    }
    frames.reserve_exact(length.saturating_sub(frames.len()));
    frames.resize(length, [0; 2]);
}
