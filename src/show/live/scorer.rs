//! The scoring thread: strokes in and ratings out, both over bounded channels.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::config::Config;
use crate::devices::speakers::SpeakerFeed;
use crate::devices::{Clock, Latest, Worker};
use crate::model::{Ratings, Stroke};
use crate::scoring::Judge;
use crate::show::RATE_EVERY;

const UNRATED_STROKES: usize = 16_384;

pub struct Scorer {
    strokes: Sender<Stroke>,
    edits: Latest<Config>,
    ratings: Receiver<Ratings>,
    _thread: Worker,
}

impl Scorer {
    pub fn start(mut judge: Judge, clock: Clock, speakers: SpeakerFeed) -> Self {
        let (strokes, unrated) = bounded(UNRATED_STROKES);
        let (edits, edited) = Latest::<Config>::channel();
        let (verdicts, ratings) = Latest::channel();
        let thread = Worker::spawn("scoring", move |stop| {
            let mut rest = Duration::ZERO;
            while stop.continues_after(rest) {
                if let Ok(config) = edited.try_recv() {
                    judge.reconfigure(&config);
                }
                unrated
                    .try_iter()
                    .take(UNRATED_STROKES)
                    .for_each(|stroke| judge.hear(&stroke));
                let ratings = judge.rate(clock.now());
                speakers.follow(ratings);
                verdicts.post(ratings);
                rest = Duration::from_micros((RATE_EVERY.0 - clock.now().0 % RATE_EVERY.0) as u64);
            }
        });
        Self {
            strokes,
            edits,
            ratings,
            _thread: thread,
        }
    }

    pub fn strokes(&self) -> Sender<Stroke> {
        self.strokes.clone()
    }

    pub fn latest(&self) -> Option<Ratings> {
        self.ratings.try_recv().ok()
    }

    pub fn reconfigure(&self, config: &Config) {
        self.edits.post(config.clone());
    }
}
