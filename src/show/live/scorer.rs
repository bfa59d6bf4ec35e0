//! The scoring thread: strokes in and ratings out, both over bounded channels.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::config::Config;
use crate::devices::{Clock, Latest, Worker};
use crate::engine::JudgeInput;
use crate::model::{Micros, Ratings};
use crate::scoring::{Judge, RATE_EVERY};
use crate::show::media::MediaCache;

pub const THREAD: &str = "scoring";
const UNRATED_STROKES: usize = 16_384;

pub struct Scorer {
    inputs: Sender<JudgeInput>,
    edits: Latest<Arc<Config>>,
    ratings: Receiver<Ratings>,
    _thread: Worker,
}

impl Scorer {
    pub fn start(
        mut judge: Judge,
        mut config: Arc<Config>,
        media: MediaCache,
        clock: Clock,
    ) -> Self {
        let (inputs, unrated) = bounded(UNRATED_STROKES);
        let (edits, edited) = Latest::<Arc<Config>>::channel();
        let (verdicts, ratings) = Latest::channel();
        let thread = Worker::spawn(THREAD, move |stop| {
            let mut rest = Duration::ZERO;
            while stop.continues_after(rest) {
                if let Ok(edited) = edited.try_recv() {
                    config = edited;
                    judge.reconfigure(&config);
                }
                // A track may be read after the edit that names it, or change on its disk.
                judge.play_to(media.track_beat(&config));
                unrated
                    .try_iter()
                    .take(UNRATED_STROKES)
                    .for_each(|input: JudgeInput| input.give_to(&mut judge));
                verdicts.post(judge.rate(clock.now()));
                rest = Micros(RATE_EVERY.0 - clock.now().0 % RATE_EVERY.0).duration();
            }
        });
        Self {
            inputs,
            edits,
            ratings,
            _thread: thread,
        }
    }

    /// Returns whether there was room.
    pub fn send(&self, input: JudgeInput) -> bool {
        self.inputs.try_send(input).is_ok()
    }

    pub fn latest(&self) -> Option<Ratings> {
        self.ratings.try_recv().ok()
    }

    pub fn reconfigure(&self, config: &Arc<Config>) {
        self.edits.post(Arc::clone(config));
    }
}
