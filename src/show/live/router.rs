//! The thread that gives each hit its station and passes it on, never waiting for the world.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam_channel::{Receiver, Sender, select};

use crate::config::Config;
use crate::devices::midi_file::Playlist;
use crate::devices::{Clock, InputQueue, Latest, Priority, Worker};
use crate::model::{Micros, Stroke, StuckRun};
use crate::music::Feed;
use crate::patchbay::{Hit, Input};
use crate::patchbay::{Patchbay, Rejection};
use crate::upkeep::Faults;

const LONGEST_REST: Micros = Micros::from_millis(250);

/// What became of one input.
pub struct Routed {
    /// As the pad sent it, for the set-up screen.
    pub hit: Option<Hit>,
    pub outcome: Result<Stroke, Rejection>,
    /// This input has shown that its sensor is stuck.
    pub newly_muted: Option<StuckRun>,
}

/// Where a stroke goes: to the mixer first, and then to the core.
#[derive(Clone)]
pub struct Outlets {
    pub feed: Feed,
    pub core: Sender<Routed>,
    pub is_open: Arc<AtomicBool>,
    /// Keeps the count of what did not fit.
    pub input_queue: InputQueue,
}

impl Outlets {
    pub fn route(&self, patchbay: &mut Patchbay, input: Input) {
        let is_open = self.is_open.load(Ordering::Relaxed);
        patchbay.set_open(is_open, input.time());
        let (outcome, newly_muted) = (patchbay.route(&input), patchbay.take_newly_muted());
        if !is_open && newly_muted.is_none() {
            return;
        }
        if let Ok(stroke) = outcome {
            self.feed.strike(stroke);
        }
        let hit = match input {
            Input::Hit(hit) => Some(hit),
            Input::Stroke(_) => None,
        };
        if self
            .core
            .try_send(Routed {
                hit,
                outcome,
                newly_muted,
            })
            .is_err()
        {
            self.input_queue.count_drop();
        }
    }
}

pub struct Router {
    edits: Latest<Config>,
    _thread: Worker,
}

impl Router {
    pub fn start(
        config: &Config,
        clock: Clock,
        inputs: Receiver<Input>,
        mut playlist: Playlist,
        outlets: Outlets,
        faults: &Faults,
    ) -> Self {
        let (edits, edited) = Latest::<Config>::channel();
        let mut patchbay = Patchbay::new(config, playlist.reserved());
        let (alarm, mut listed_at) = (faults.quiet_alarm(), clock.now());
        let thread = Worker::spawn("router", move |stop| {
            Priority::Strokes.claim();
            loop {
                while let Some(input) = playlist.due(clock.now()) {
                    outlets.route(&mut patchbay, input);
                }
                if clock.now() - listed_at >= LONGEST_REST {
                    listed_at = clock.now();
                    patchbay.pass_time(listed_at);
                    alarm.set(patchbay.faults());
                }
                let until_next = playlist
                    .next_time()
                    .map_or(LONGEST_REST, |time| time - clock.now());
                let rest = until_next.clamp(Micros::ZERO, LONGEST_REST);
                select! {
                    recv(inputs) -> input => input.into_iter().for_each(|input| outlets.route(&mut patchbay, input)),
                    recv(edited) -> config => match config {
                        Ok(config) => patchbay.reconfigure(&config),
                        Err(_) => break,
                    },
                    recv(stop.end()) -> _ => break,
                    default(rest.duration()) => {}
                }
            }
            inputs
                .try_iter()
                .take(inputs.len())
                .for_each(|input| outlets.route(&mut patchbay, input));
        });
        Self {
            edits,
            _thread: thread,
        }
    }

    pub fn reconfigure(&self, config: &Config) {
        self.edits.post(config.clone());
    }
}
