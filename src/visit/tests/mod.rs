//! Visits on made-up strokes and ratings. `tests/program/offline/visit.rs` plays real people through the real program.

mod blossom;
mod circle;
mod company;
mod echoes;
mod finale;
mod guide;
mod own_birds;

use rand::RngExt;

use super::{GuideView, News, Surroundings, Visit};
use crate::config::Config;
use crate::model::{
    Act, Attendance, Cue, MAX_STATIONS, Micros, Ratings, Source, StationId, Stroke, Tap, TapKind,
    rng_for,
};

const PHRASE_S: [f64; 5] = [1.0, 1.3, 1.6, 2.45, 2.7];
const START: Micros = Micros::from_seconds(180.0 * 86_400.0);

/// A visit, and all that it has told.
struct Gallery {
    visit: Visit,
    ratings: Ratings,
    surroundings: Surroundings,
    steps: i64,
    planned: Vec<Stroke>,
    news: Vec<(f64, News)>,
    /// Those that sound, or are yet to.
    taps: Vec<Tap>,
}

#[derive(Debug)]
struct Call {
    at_s: f64,
    station: usize,
    times_s: Vec<f64>,
    is_copy: bool,
}

fn since_start(time: Micros) -> f64 {
    (time - START).seconds()
}

impl Gallery {
    fn new(config: &str) -> Self {
        let config = Config::with(config);
        Self {
            visit: Visit::new(&config, 1, START),
            ratings: Ratings::silent(START, config.music.resting_bpm()),
            surroundings: Surroundings {
                is_open: true,
                attendance: Attendance::default(),
                is_manned: [false; MAX_STATIONS],
            },
            steps: 0,
            planned: Vec::new(),
            news: Vec::new(),
            taps: Vec::new(),
        }
    }

    fn now(&self) -> Micros {
        START + Micros::of_step(self.steps)
    }

    /// Plans strokes, so many seconds from now.
    fn play(&mut self, station: usize, after_s: impl IntoIterator<Item = f64>) {
        let now = self.now();
        self.planned
            .extend(after_s.into_iter().map(|after_s| Stroke {
                time: now + Micros::from_seconds(after_s),
                station: StationId::from_index(station),
                note: 38,
                velocity: 90,
                source: Source::Midi,
            }));
        self.planned
            .sort_by_key(|stroke| std::cmp::Reverse(stroke.time));
    }

    /// A beat as a hand keeps it, with this merit.
    fn keep_a_beat(&mut self, station: usize, seconds: f64, merit: f32) {
        let beat = |count: u32| 0.5 * f64::from(count) + 0.02 * f64::from(count * count).sin();
        self.play(station, (1..(2.0 * seconds) as u32).map(beat));
        self.ratings.stations[station].merit = merit;
    }

    /// Six random strokes a second, which earn nothing.
    fn flail(&mut self, station: usize, seconds: f64) {
        let mut rng = rng_for("flailing", station as u64);
        let next = |time: &f64| Some(time - rng.random::<f64>().ln() / 6.0);
        self.play(
            station,
            std::iter::successors(Some(0.1), next).take_while(|it| *it < seconds),
        );
    }

    fn step(&mut self) {
        self.steps += 1;
        let now = self.now();
        while let Some(stroke) = self.planned.pop_if(|stroke| stroke.time <= now) {
            self.surroundings
                .attendance
                .on_stroke(stroke.performer(), now);
            self.visit.on_stroke(&stroke);
        }
        self.visit.step(now, &self.ratings, &self.surroundings);
        let news = self.visit.news().iter().cloned();
        self.news.extend(news.map(|news| (since_start(now), news)));
        for cue in self.visit.take_cues() {
            match cue {
                Cue::Tap(tap) => self.taps.push(tap),
                Cue::CallEnded(station) => self
                    .taps
                    .retain(|tap| tap.station != station || tap.time < now - Micros::of_step(1)),
                _ => {}
            }
        }
    }

    fn run(&mut self, seconds: f64) {
        (0..(seconds * 60.0) as usize).for_each(|_| self.step());
    }

    /// Returns how long that took.
    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) -> f64 {
        let began = self.now();
        while !is_done(self) {
            assert!((self.now() - began).seconds() < 600.0);
            self.step();
        }
        (self.now() - began).seconds()
    }

    fn calls(&self) -> Vec<Call> {
        let call = |(at_s, news): &(f64, News)| match news {
            News::Call {
                station,
                times,
                is_copy,
            } => Some(Call {
                at_s: *at_s,
                station: station.index(),
                times_s: times.iter().copied().map(since_start).collect(),
                is_copy: *is_copy,
            }),
            _ => None,
        };
        self.news.iter().filter_map(call).collect()
    }

    fn heard_s(&self, kind: TapKind) -> Vec<f64> {
        let taps = self.taps.iter().filter(|tap| tap.kind == kind);
        taps.map(|tap| since_start(tap.time)).collect()
    }

    fn guide(&self, station: usize) -> GuideView {
        self.visit.guides().nth(station).unwrap()
    }

    fn is_listening(&self, station: usize) -> bool {
        self.visit.staging().listening[station]
    }

    fn act(&self) -> Option<Act> {
        self.visit.staging().act()
    }

    fn blossom(&self) -> f32 {
        self.visit.blossom(self.now())
    }
}
