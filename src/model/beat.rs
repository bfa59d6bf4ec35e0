//! The pulse that band, judge and picture share.

use super::Micros;

/// The beat as it is heard in the room: `count` beats had passed at the moment `at`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    pub(crate) at: Micros,
    pub(crate) count: f64,
    pub(crate) bpm: f64,
    /// The band plays no pulse before this count, and none at all while it waits.
    in_from: Option<f64>,
    bar: Bar,
    pub(crate) is_compound: bool,
}

/// How beats are grouped and divided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Metre {
    /// Three or four to a bar.
    pub beats: u8,
    /// Each beat falls into three, as in 6/8.
    pub is_compound: bool,
}

impl Metre {
    pub const COMMON: Self = Self {
        beats: 4,
        is_compound: false,
    };
}

/// The present bar, which may be cut short or drawn out to meet a player's. The rest are regular.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bar {
    /// A count of beats within it, and the count of bars then.
    from: f64,
    bars: f64,
    /// The beat on which the next begins.
    ends: i64,
    beats: u8,
}

impl Beat {
    /// A pulse whose first beat falls at `at`.
    pub(crate) const fn starting(at: Micros, bpm: f64) -> Self {
        Self {
            at,
            count: 0.0,
            bpm,
            in_from: Some(f64::NEG_INFINITY),
            bar: Bar {
                from: 0.0,
                bars: 0.0,
                ends: 4,
                beats: 4,
            },
            is_compound: false,
        }
    }

    /// Beats since the first, with their fraction. Whole numbers are on the beat.
    pub fn count_at(&self, time: Micros) -> f64 {
        self.count + (time - self.at).seconds() * self.bpm / 60.0
    }

    /// The tempo, in beats a minute.
    pub const fn bpm(&self) -> f64 {
        self.bpm
    }

    /// Bars since the first, with their fraction. Whole numbers are on the downbeat.
    pub fn bar_at(&self, time: Micros) -> f64 {
        self.bars_by(self.count_at(time))
    }

    /// Three or four.
    pub const fn beats_in_bar(&self) -> u8 {
        self.bar.beats
    }

    pub(crate) fn bars_by(&self, count: f64) -> f64 {
        let Bar {
            from,
            bars,
            ends,
            beats,
        } = self.bar;
        let (next, left) = (bars.floor() + 1.0, ends as f64 - count);
        if left <= 0.0 || count < from - 1.0 {
            next - left / f64::from(beats)
        } else {
            (next - (next - bars) * left / (ends as f64 - from)).max(bars.floor())
        }
    }

    /// Which beat of a regular bar the one numbered `count` is, from 0.
    pub(crate) fn place_in_bar(&self, count: i64) -> u8 {
        (count - self.bar.ends).rem_euclid(self.bar.beats.into()) as u8
    }

    pub(crate) const fn is_waiting(&self) -> bool {
        self.in_from.is_none()
    }

    /// Whether the band plays a pulse at this count.
    pub(crate) fn is_in_at(&self, count: f64) -> bool {
        self.in_from.is_some_and(|from| count >= from)
    }

    pub(crate) fn wait(&mut self, waits: bool) {
        self.in_from = (!waits).then(|| self.in_from.unwrap_or(f64::NEG_INFINITY));
    }

    pub(crate) fn change_tempo(&mut self, now: Micros, bpm: f64) {
        if bpm != self.bpm {
            (self.count, self.at, self.bpm) = (self.count_at(now), now, bpm);
        }
    }

    /// Skips forward to `phase`. The pulse begins on the next beat.
    pub(crate) fn come_in(&mut self, now: Micros, phase: f64, bpm: f64) {
        let count = (self.count_at(now) - phase).ceil() + phase;
        (self.count, self.at, self.bpm) = (count, now, bpm);
        self.in_from = Some(count.ceil());
    }

    /// From the end of the present bar, one begins at `downbeat` and every so many `beats` from it.
    pub(crate) fn change_bar(&mut self, now: Micros, downbeat: i64, beats: u8) {
        if beats == self.bar.beats && self.place_in_bar(downbeat) == 0 {
            return;
        }
        let (from, bars) = (self.count_at(now), self.bar_at(now));
        // No bar is cut to one beat.
        let is_first_beat = self.bars_by(from.floor()).fract() == 0.0;
        let soonest = from.floor() as i64 + 1 + i64::from(is_first_beat && self.is_in_at(from));
        let ends = soonest + (downbeat - soonest).rem_euclid(beats.into());
        self.bar = Bar {
            from,
            bars,
            ends,
            beats,
        };
    }
}
