//! With nobody playing, the guides peck their drums in turn.

use std::ops::Range;

use rand::RngExt;

use crate::model::{Micros, Rng, StationId, TapKind};
use crate::visit::news::Outbox;

/// From one guide's pecking until the next one's.
const PECK_EVERY_S: Range<f64> = 1.8..3.2;
/// Staff hear it all day, so nearly all pecking is silent.
const HEARD_EVERY_S: Range<f64> = 25.0..45.0;
/// When each peck comes, in milliseconds.
const PECKINGS: [[i64; 3]; 3] = [[300, 600, 900], [300, 540, 1020], [300, 780, 1020]];
const PECK_VELOCITY: u8 = 85;

pub struct Pecking {
    /// Whose turn it is, and when their pecks fall.
    pecker: usize,
    pecks: Vec<Micros>,
    next_at: Micros,
    heard_from: Micros,
}

impl Pecking {
    pub fn new(start: Micros) -> Self {
        Self {
            pecker: 0,
            pecks: Vec::new(),
            next_at: start + Micros::from_millis(500),
            heard_from: start,
        }
    }

    pub fn pecks_of(&self, guide: usize) -> &[Micros] {
        if guide == self.pecker {
            &self.pecks
        } else {
            &[]
        }
    }

    pub fn interrupt(&mut self, time: Micros, outbox: &mut Outbox) {
        if self.pecks.last().is_some_and(|last| *last > time) {
            self.pecks.clear();
            outbox.end_call(StationId::from_index(self.pecker));
        }
    }

    /// `on_drums` tells for each guide whether it could peck.
    pub fn step(
        &mut self,
        now: Micros,
        mut on_drums: impl ExactSizeIterator<Item = bool>,
        may_sound: bool,
        rng: &mut Rng,
        outbox: &mut Outbox,
    ) {
        if now < self.next_at {
            return;
        }
        self.next_at = now + Micros::from_seconds(rng.random_range(PECK_EVERY_S));
        self.pecker = (self.pecker + 1) % on_drums.len().max(1);
        self.pecks.clear();
        if on_drums.nth(self.pecker) != Some(true) {
            return;
        }
        let pecking = PECKINGS[rng.random_range(0..PECKINGS.len())];
        (self.pecks).extend(pecking.map(|ms| now + Micros::from_millis(ms)));
        if may_sound && now >= self.heard_from {
            self.heard_from = now + Micros::from_seconds(rng.random_range(HEARD_EVERY_S));
            let station = StationId::from_index(self.pecker);
            for time in &self.pecks {
                outbox.sound(station, *time, PECK_VELOCITY, TapKind::Peck);
            }
        }
    }
}
