//! One drum, heard by its neighbour's microphone.
//!
//! An attack counts only if it is louder than the other microphones' recent sound can account
//! for. How much each drum leaks to each microphone is learned from its strokes, so that two
//! people who strike together both count, even when one is much softer.

use std::collections::VecDeque;

use super::decibels;
use super::spectrum::SpectrumFrame;
use crate::model::Micros;

/// Sound crosses 20 m in this time.
const CROSSING: Micros = Micros::from_millis(60);
/// Peaks of about 0.4 s, which outlasts a crossing and the wait for a slow device.
const KEPT_FRAMES: usize = 128;
/// A drum is always at least this much softer at another's microphone than at its own.
const LEAST_LOSS_DB: f32 = 3.0;
/// Learning stops here, so that a muted microphone is soon right again.
const DEEPEST_LOSS_DB: f32 = 36.0;
/// Some strokes carry better than others.
const MARGIN_DB: f32 = 9.0;
/// Other sounds can only make a leak seem larger, so the estimate falls fast and rises slowly.
const FALL_SHARE: f32 = 0.25;
const RISE_DB: f32 = 0.5;

#[derive(Clone)]
struct Pickup {
    peaks: VecDeque<(Micros, f32)>,
    /// An ordinary stroke's level, where it is known, which evens out the microphones' gains.
    stroke_dbfs: Option<f32>,
    /// How much of this drum reaches each microphone, by their plain levels.
    leak_db: Vec<f32>,
    /// A stroke that is still crossing the room.
    crossing: Option<Micros>,
}

impl Pickup {
    fn loudest_dbfs(&self, from: Micros, until: Micros) -> Option<f32> {
        let within = self
            .peaks
            .iter()
            .filter(|(time, _)| (from..=until).contains(time));
        within
            .map(|(_, peak)| *peak)
            .reduce(f32::max)
            .map(decibels::of_amplitude)
    }
}

/// The levels at all the microphones, which are known by their places in the list.
pub struct Bleed(Vec<Pickup>);

impl Bleed {
    pub fn new(strokes_dbfs: &[Option<f32>]) -> Self {
        let pickup = |&stroke_dbfs| Pickup {
            peaks: VecDeque::with_capacity(KEPT_FRAMES),
            stroke_dbfs,
            leak_db: vec![0.0; strokes_dbfs.len()],
            crossing: None,
        };
        Self(strokes_dbfs.iter().map(pickup).collect())
    }

    pub fn process(&mut self, mic: usize, frame: &SpectrumFrame) {
        let pickup = &mut self.0[mic];
        pickup.peaks.truncate(KEPT_FRAMES - 1);
        pickup.peaks.push_front((frame.ends_at, frame.peak));
        if let Some(struck_at) = pickup
            .crossing
            .take_if(|at| frame.ends_at > *at + CROSSING + CROSSING)
        {
            self.learn(mic, struck_at);
        }
    }

    /// The drum at `mic` was struck.
    pub fn struck(&mut self, mic: usize, time: Micros) {
        self.0[mic].crossing.get_or_insert(time);
    }

    /// The level that the other drums may have reached at `mic`, up to `now`.
    pub fn gate_dbfs(&self, mic: usize, now: Micros) -> f32 {
        let others = self.0.iter().enumerate().filter(|(other, _)| *other != mic);
        let leaks = others.filter_map(|(_, source)| {
            let gains = self.0[mic].stroke_dbfs.zip(source.stroke_dbfs);
            let hotter_db = gains.map_or(0.0, |(here, there)| here - there);
            let leak_db = (source.leak_db[mic] + MARGIN_DB).min(hotter_db - LEAST_LOSS_DB);
            Some(source.loudest_dbfs(now - CROSSING, now)? + leak_db)
        });
        leaks.fold(f32::MIN, f32::max)
    }

    fn learn(&mut self, source: usize, struck_at: Micros) {
        let loudest = |pickup: &Pickup| pickup.loudest_dbfs(struck_at, struck_at + CROSSING);
        let Some(source_dbfs) = loudest(&self.0[source]) else {
            return;
        };
        for mic in 0..self.0.len() {
            if let Some(there_dbfs) = loudest(&self.0[mic]) {
                let leak_db = &mut self.0[source].leak_db[mic];
                let seen_db = (there_dbfs - source_dbfs).max(-DEEPEST_LOSS_DB);
                *leak_db += ((seen_db - *leak_db) * FALL_SHARE).min(RISE_DB);
            }
        }
    }
}
