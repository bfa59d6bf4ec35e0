//! The running show, as the main thread holds it.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use super::config_thread::ConfigRequest;
use super::equipment;
use super::frames::FrameReader;
use super::report::Report;
use super::shutdown::Shutdown;
use super::tracer::Tracer;
use crate::devices::{Clock, Heartbeat, InputQueue, Worker};
use crate::engine::{Command, Event};
use crate::model::{Fault, Micros, Stroke};
use crate::patchbay::Input;
use crate::show::signals::Signals;
use crate::upkeep::{Alarm, Watchdog};

/// How often a show with no window looks whether it is over.
const POLL_EVERY: Duration = Duration::from_millis(20);

pub struct Show {
    pub clock: Clock,
    pub shutdown: Shutdown,
    pub frames: FrameReader,
    pub(super) input_queue: InputQueue,
    pub(super) commands: Sender<Command>,
    pub(super) commands_sent: Cell<u64>,
    pub(super) config_thread: Sender<ConfigRequest>,
    pub(super) reports: Receiver<Report>,
    pub(super) last_report: RefCell<Report>,
    pub(super) tracer: Tracer,
    pub(super) dead_thread: Alarm,
    pub(super) watchdog: Watchdog,
    pub(super) heartbeat: Heartbeat,
    pub(super) signals: Signals,
    pub(super) ends_at: Option<Micros>,
}

/// The two ways by which the set-up screen changes the show.
pub trait ShowLink {
    fn send(&self, command: Command);
    fn ask(&self, request: ConfigRequest);
}

impl ShowLink for Show {
    fn send(&self, command: Command) {
        let is_sent = equipment::send(&self.commands, command);
        self.commands_sent
            .update(|count| count + u64::from(is_sent));
    }

    fn ask(&self, request: ConfigRequest) {
        request.send_to(&self.config_thread);
    }
}

impl Show {
    /// Plays a key or a touch, by the same way as a pad.
    pub fn play(&self, stroke: Stroke) {
        self.input_queue.offer(Input::Stroke(stroke));
    }

    /// The supervisor's newest report.
    pub fn report(&self) -> Report {
        let mut last = self.last_report.borrow_mut();
        (self.reports.try_iter().take(1)).for_each(|report| *last = report);
        Report {
            now: self.clock.now(),
            is_current: last.window_commands == self.commands_sent.get(),
            ..last.clone()
        }
    }

    /// The stroke has reached the screen, in the `frames`th frame that began after it.
    pub fn trace_ripple(&self, stroke: &Stroke, frames: usize) {
        let now = self.clock.now();
        let ripple = Event::Ripple {
            station: stroke.station.number(),
            latency_ms: (now - stroke.time).0 as f32 / 1000.0,
            frames,
        };
        self.tracer.note(now, ripple);
    }

    /// Feeds the watchdog if all threads live, and returns whether the show should go on.
    pub fn keep_alive(&mut self) -> bool {
        let now = self.clock.now();
        self.heartbeat.beat();
        if self.shutdown.has_engine_stopped() {
            return false;
        }
        if Worker::has_any_died() {
            self.dead_thread.raise(Fault::new(
                "a part of worldtree has failed",
                "restart the show, and keep the log",
            ));
        } else {
            // A fresh rating has come through the judge, the engine and the supervisor.
            let rated_at = self.report().engine.ratings.time;
            self.watchdog.feed(now, rated_at);
        }
        !self.signals.has_one_come() && self.ends_at.is_none_or(|end| now < end)
    }

    pub fn run_without_window(mut self) -> Result<(), Fault> {
        while self.keep_alive() {
            std::thread::sleep(POLL_EVERY);
        }
        self.finish()
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.watchdog.stopping();
        self.shutdown.run()
    }
}
