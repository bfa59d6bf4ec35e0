//! Made-up playing, and two ways to have it judged.

use rand::RngExt;

use crate::config::Config;
use crate::model::{Micros, Ratings, Rng, Source, StationId, Stroke, rng_for};
use crate::scoring::{Catalogue, Judge, Soloist};

/// A bar of rock in sixteenths, as kick, snare and hi-hat.
pub const ROCK: &[&str] = &["x.....x.x..x....", "....x.......x...", "x.x.x.x.x.x.x.x."];
pub const QUARTERS: &[&str] = &["x..."];

#[derive(Clone, Default)]
pub struct Take(pub Vec<Stroke>);

pub fn stroke(seconds: f64, note: u8, velocity: u8) -> Stroke {
    Stroke {
        time: Micros::from_seconds(seconds),
        station: StationId::from_index(0),
        note,
        velocity,
        source: Source::Midi,
    }
}

pub fn gaussian(rng: &mut Rng) -> f64 {
    (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0
}

impl Take {
    /// One line of steps for each drum, looped, with a person's 8 ms of unevenness.
    pub fn steps(lines: &[&str], step_s: f64, seconds: f64) -> Self {
        let mut strokes = Vec::new();
        for step in 0..(seconds / step_s) as usize {
            for (line, (note, velocity)) in lines.iter().zip([(36, 90), (38, 100), (42, 65)]) {
                if line.as_bytes()[step % line.len()] == b'x' {
                    strokes.push(stroke(step as f64 * step_s, note, velocity));
                }
            }
        }
        Self(strokes).loosened(0.008, step_s.to_bits())
    }

    pub fn sixteenths(lines: &[&str], bpm: f64, seconds: f64) -> Self {
        Self::steps(lines, 15.0 / bpm, seconds)
    }

    /// One pad at even steps, hard on each `x` of the figure and soft on the others.
    pub fn accented(figure: &str, step_s: f64, seconds: f64) -> Self {
        let (mut rng, mut marks) = (rng_for("accents", 0), figure.bytes().cycle());
        Self::steps(&["x"], step_s, seconds).each(|stroke| {
            let usual = if marks.next() == Some(b'x') { 105 } else { 55 };
            (stroke.note, stroke.velocity) = (38, rng.random_range(usual - 12..usual + 12));
        })
    }

    /// One pad, with each gap drawn by `gap_s`.
    pub fn gaps(seconds: f64, seed: u64, mut gap_s: impl FnMut(&mut Rng) -> f64) -> Self {
        let mut rng = rng_for("gaps", seed);
        let times = std::iter::successors(Some(0.0), |time| Some(time + gap_s(&mut rng)));
        let times = times.take_while(|&time| time < seconds);
        Self(times.map(|time| stroke(time, 38, 90)).collect())
    }

    pub fn random(hz: f64, seconds: f64, seed: u64) -> Self {
        Self::gaps(seconds, seed, |c| -(1.0 - c.random::<f64>()).ln() / hz)
    }

    /// Gaps that are each off by `share`, with no pulse to return to.
    pub fn wobbling(gap_s: f64, share: f64, seconds: f64, seed: u64) -> Self {
        Self::gaps(seconds, seed, |c| gap_s * (share * gaussian(c)).exp())
    }

    pub fn loosened(self, by_s: f64, seed: u64) -> Self {
        let mut rng = rng_for("loose", seed);
        self.each(|stroke| stroke.time += Micros::from_seconds(by_s * gaussian(&mut rng)))
    }

    pub fn each(mut self, change: impl FnMut(&mut Stroke)) -> Self {
        self.0.iter_mut().for_each(change);
        self.0.sort_by_key(|stroke| stroke.time);
        self
    }

    pub fn later(self, seconds: f64) -> Self {
        self.each(|stroke| stroke.time += Micros::from_seconds(seconds))
    }

    pub fn at_station(self, index: usize) -> Self {
        self.each(|stroke| stroke.station = StationId::from_index(index))
    }

    pub fn without(mut self, from_s: f64, to_s: f64) -> Self {
        (self.0).retain(|stroke| !(from_s..to_s).contains(&stroke.time.seconds()));
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self.each(|_| ())
    }

    /// The strokes that fall in each tenth of a second, with its end.
    pub fn ticks(&self, seconds: usize) -> impl Iterator<Item = (Micros, &[Stroke])> {
        let mut rest = &self.0[..];
        (0..=seconds as i64 * 10).map(move |tick| {
            let now = Micros::from_millis(tick * 100);
            let (due, later) = rest.split_at(rest.partition_point(|stroke| stroke.time <= now));
            rest = later;
            (now, due)
        })
    }

    /// Ten merits a second, alone.
    pub fn merits(&self, settings: &str, bpm: Option<f64>, seconds: usize) -> Vec<f32> {
        let mut soloist =
            Soloist::new(&Config::with(settings).scoring, &Catalogue::default(), bpm).unwrap();
        let merits = self.ticks(seconds).map(|(now, due)| {
            due.iter().for_each(|stroke| soloist.on_stroke(stroke));
            soloist.rate(now)
        });
        merits.collect()
    }

    /// The mean merit in free play, from 10 s to 20 s.
    pub fn merit(&self) -> f32 {
        self.merits("", None, 20)[101..].iter().sum::<f32>() / 100.0
    }

    /// Ten ratings a second, in a show with these settings.
    pub fn show(&self, settings: &str, seconds: usize) -> Vec<Ratings> {
        let mut judge =
            Judge::new(&Config::with(settings), &Catalogue::default(), Micros::ZERO).unwrap();
        let ratings = self.ticks(seconds).map(|(now, due)| {
            due.iter().for_each(|stroke| judge.on_stroke(stroke));
            judge.rate(now)
        });
        ratings.collect()
    }
}
