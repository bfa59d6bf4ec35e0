//! The thread that gives each input its station and sounds it, never waiting for the engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crossbeam_channel::{Receiver, Sender, select};

use crate::config::Config;
use crate::devices::midi_file::Playlist;
use crate::devices::{Clock, InputQueue, Latest, Priority, Worker};
use crate::engine::Routed;
use crate::model::Micros;
use crate::music::Feed;
use crate::patchbay::{Input, Patchbay};
use crate::upkeep::Faults;

const LONGEST_REST: Micros = Micros::from_millis(250);

/// A routed input, with its place in the input queue, counted from 1.
pub struct Numbered {
    pub number: u64,
    pub routed: Routed,
}

pub struct Router {
    pub clock: Clock,
    pub input_queue: InputQueue,
    pub inputs: Receiver<Input>,
    pub playlist: Playlist,
    pub feed: Feed,
    pub engine: Sender<Numbered>,
}

/// How the engine's thread steers the router.
pub struct RouterLink {
    configs: Latest<Arc<Config>>,
    is_open: Arc<AtomicBool>,
}

impl RouterLink {
    pub fn reconfigure(&self, config: &Arc<Config>) {
        self.configs.post(Arc::clone(config));
    }

    pub fn set_open(&self, is_open: bool) {
        self.is_open.store(is_open, Relaxed);
    }
}

impl Router {
    /// Dropping the worker passes on what was played until then, and nothing after.
    pub fn spawn(
        mut self,
        config: &Config,
        is_open: bool,
        faults: &Faults,
    ) -> (RouterLink, Worker) {
        let ((configs, edited), is_open) = (Latest::channel(), Arc::new(is_open.into()));
        let link = RouterLink {
            configs,
            is_open: Arc::clone(&is_open),
        };
        let mut patchbay = Patchbay::new(config, self.playlist.reserved());
        let (alarm, mut listed_at, mut number) = (faults.quiet_alarm(), self.clock.now(), 0);
        let thread = Worker::spawn("router", move |stop| {
            Priority::Strokes.claim();
            let mut route = |patchbay: &mut Patchbay, input| {
                let routed = Routed::through(patchbay, input, is_open.load(Relaxed));
                if let Ok(stroke) = routed.outcome {
                    self.feed.strike(stroke);
                }
                number += 1;
                if self.engine.try_send(Numbered { number, routed }).is_err() {
                    self.input_queue.count_drop();
                }
            };
            loop {
                let now = self.clock.now();
                while let Some(input) = self.playlist.pop_due(now) {
                    self.input_queue.offer(input);
                }
                if now - listed_at >= LONGEST_REST {
                    listed_at = now;
                    patchbay.pass_time(now);
                    alarm.set(patchbay.faults());
                }
                let until_next = self.playlist.next_time().map(|time| time - now);
                let rest = until_next.unwrap_or(LONGEST_REST).min(LONGEST_REST);
                select! {
                    recv(self.inputs) -> input => input.into_iter().for_each(|it| route(&mut patchbay, it)),
                    recv(edited) -> config => match config {
                        Ok(config) => patchbay.reconfigure(&config),
                        Err(_) => break,
                    },
                    recv(stop.end()) -> _ => break,
                    default(rest.duration()) => {}
                }
            }
            (self.inputs.try_iter().take(self.inputs.len()))
                .for_each(|it| route(&mut patchbay, it));
        });
        (link, thread)
    }
}
