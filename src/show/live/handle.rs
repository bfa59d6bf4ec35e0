//! The running show, as the main thread holds it.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Sender;
use parking_lot::FairMutex;

use super::command::Command;
use super::report::{FrameSnapshot, Report};
use super::router::Outlets;
use super::runner::Runner;
use super::shutdown::Shutdown;
use super::tracer::Tracer;
use crate::devices::{Clock, Heartbeat, Worker};
use crate::model::{Fault, Micros, Stroke};
use crate::patchbay::{Input, Patchbay};
use crate::show::signals::Signals;
use crate::show::trace::Event;
use crate::stage::Scene;
use crate::upkeep::{Alarm, Watchdog};

/// How often a show with no window looks whether it is over.
const LOOK_EVERY: Duration = Duration::from_millis(20);

pub struct Show {
    pub clock: Clock,
    pub shutdown: Shutdown,
    /// Never held while drawing. It is fair, so that a world that cannot keep up still lets the
    /// picture in.
    pub(super) runner: Arc<FairMutex<Runner>>,
    pub(super) commands: Sender<Command>,
    pub(super) outlets: Outlets,
    pub(super) tracer: Tracer,
    pub(super) dead_thread: Alarm,
    pub(super) watchdog: Watchdog,
    pub(super) heartbeat: Heartbeat,
    pub(super) signals: Signals,
    pub(super) ends_at: Option<Micros>,
}

impl Show {
    pub fn send(&self, command: Command) {
        command.send_to(&self.commands);
    }

    /// Keys and touches are routed on the caller's thread, so that they show in the same frame.
    pub fn play_by_hand(&self, patchbay: &mut Patchbay, stroke: Stroke) {
        self.outlets.route(patchbay, Input::Stroke(stroke));
    }

    pub fn snapshot(&self, scene: &mut Scene) -> FrameSnapshot {
        self.runner.lock().snapshot(scene)
    }

    pub fn report(&self) -> Report {
        self.runner.lock().report()
    }

    /// The stroke has reached the screen, in the `frames`th frame that began after it.
    pub fn trace_ripple(&self, stroke: &Stroke, frames: usize) {
        let now = self.clock.now();
        let (station, latency_ms) = (
            stroke.station.number(),
            (now - stroke.time).0 as f32 / 1000.0,
        );
        self.tracer.note(
            now,
            Event::Ripple {
                station,
                latency_ms,
                frames,
            },
        );
    }

    /// Whether it should go on. Asking feeds the watchdog, if all threads live.
    pub fn goes_on(&mut self) -> bool {
        let now = self.clock.now();
        self.heartbeat.beat();
        if self.shutdown.has_runner_stopped() {
            return false;
        }
        if Worker::has_any_died() {
            self.dead_thread.raise(Fault::new(
                "a part of worldtree has failed",
                "restart the show, and keep the log",
            ));
        } else {
            self.watchdog
                .feed(now, || self.runner.lock().core.world.ratings.time);
        }
        !self.signals.has_one_come() && self.ends_at.is_none_or(|end| now < end)
    }

    pub fn run_without_window(mut self) -> Result<(), Fault> {
        while self.goes_on() {
            std::thread::sleep(LOOK_EVERY);
        }
        self.finish()
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.watchdog.stopping();
        self.shutdown.run()
    }
}
