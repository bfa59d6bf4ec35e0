//! Plays a track at the sound card's rate, a hair faster or slower to stay on the beat.

use std::f32::consts::PI;
use std::sync::Arc;

use super::ramp::Ramp;
use super::{Bus, SLICE_FRAMES, Track};
use crate::model::{Beat, Micros};

/// A mastered track would drown the drums at full level.
const LEVEL: f32 = 0.6;
/// A small error is worked off over this long, by a change of speed too slight to hear.
const CATCH_UP_SECONDS: f64 = 1.0;
const MOST_SPEED_CHANGE: f64 = 0.002;
/// Past this error, as after an underrun, the needle is lifted and put down in the right place.
const LOST_SECONDS: f64 = 0.02;
const LIFT_SECONDS: f32 = 0.005;
/// The windowed sinc that converts the rate: its reach to each side, and the table's fineness.
const ZERO_CROSSINGS: usize = 12;
const STEPS_PER_CROSSING: usize = 256;
/// The share of the lower rate's bandwidth that is kept.
const PASSBAND: f64 = 0.88;

pub struct TrackPlayer {
    track: Arc<Track>,
    rate_hz: f64,
    /// Where in the track's frames the needle is.
    needle: f64,
    contact: Ramp,
    sinc: Vec<f32>,
    /// Zero crossings of the sinc for each frame of the track.
    cutoff: f64,
}

impl TrackPlayer {
    pub fn new(track: Arc<Track>, rate_hz: u32) -> Self {
        let slowing = f64::from(rate_hz) / f64::from(track.rate_hz());
        Self {
            track,
            rate_hz: f64::from(rate_hz),
            needle: 0.0,
            contact: Ramp::new(0.0, LIFT_SECONDS, rate_hz as f32),
            sinc: windowed_sinc(),
            cutoff: PASSBAND * slowing.min(1.0),
        }
    }

    /// With no `beat` to keep to, it runs on at its own speed.
    pub fn play(&mut self, beat: Option<&Beat>, starts_at: Micros, frames: usize) -> [Bus; 2] {
        let length = self.track.frames().len() as f64;
        let frames_per_beat = length / self.track.beats();
        let wanted = beat.map_or(self.needle, |beat| {
            beat.count_at(starts_at).rem_euclid(self.track.beats()) * frames_per_beat
        });
        if self.contact.is_shut() {
            self.needle = wanted;
        }
        let track_rate = f64::from(self.track.rate_hz());
        let behind = (wanted - self.needle + length / 2.0).rem_euclid(length) - length / 2.0;
        let behind_s = behind / track_rate;
        self.contact.aim(f32::from(behind_s.abs() < LOST_SECONDS));
        let hurry = (behind_s / CATCH_UP_SECONDS).clamp(-MOST_SPEED_CHANGE, MOST_SPEED_CHANGE);
        let step = track_rate / self.rate_hz * (1.0 + hurry);

        let [mut left, mut right] = [[0.0; SLICE_FRAMES]; 2];
        for (left, right) in left.iter_mut().zip(&mut right).take(frames) {
            let gain = LEVEL * self.contact.advance();
            [*left, *right] = self.under_needle().map(|sample| sample * gain);
            self.needle += step;
        }
        self.needle = self.needle.rem_euclid(length);
        [left, right]
    }

    fn under_needle(&self) -> [f32; 2] {
        let frames = self.track.frames();
        let reach = ZERO_CROSSINGS as f64 / self.cutoff;
        let first = (self.needle - reach).ceil();
        let steps_per_frame = self.cutoff * STEPS_PER_CROSSING as f64;
        let first_step = ((first - self.needle) * steps_per_frame) as f32;
        let mut index = (first as i64).rem_euclid(frames.len() as i64) as usize;
        let mut sum = [0.0; 2];
        for tap in 0..(2.0 * reach) as usize {
            let step = (first_step + tap as f32 * steps_per_frame as f32).abs();
            let below = step as usize;
            let (near, far) = (self.sinc[below], self.sinc[below + 1]);
            let weight = near + (far - near) * (step - below as f32);
            sum[0] += f32::from(frames[index][0]) * weight;
            sum[1] += f32::from(frames[index][1]) * weight;
            index = if index + 1 < frames.len() {
                index + 1
            } else {
                0
            };
        }
        sum.map(|sum| sum * self.cutoff as f32 / -f32::from(i16::MIN))
    }
}

/// One side of a sinc under a Blackman window, with zeros after it for rounding to land on.
fn windowed_sinc() -> Vec<f32> {
    let steps = ZERO_CROSSINGS * STEPS_PER_CROSSING;
    let lobes = (1..steps).map(|step| {
        let x = PI * step as f32 / STEPS_PER_CROSSING as f32;
        let edge = PI * step as f32 / steps as f32;
        x.sin() / x * (0.42 + 0.5 * edge.cos() + 0.08 * (2.0 * edge).cos())
    });
    [1.0].into_iter().chain(lobes).chain([0.0; 3]).collect()
}
