//! The core's surroundings in the live show: a channel to or from each other thread.

use crossbeam_channel::Receiver;

use super::records_thread::RecordsThread;
use super::router::Routed;
use super::scorer::Scorer;
use super::tracer::Tracer;
use crate::devices::InputQueue;
use crate::devices::osc::OscSender;
use crate::model::{MAX_STATIONS, Micros, Ratings, Stroke};
use crate::show::core::{Host, JudgeInput};
use crate::show::trace::Event;
use crate::stage::Scene;
use crate::upkeep::Achievement;
use crate::visit::News;

/// The newest are left out for a window that has stopped looking.
const MOST_UNSEEN: usize = 4096;

pub struct LiveHost {
    pub routed: Receiver<Routed>,
    /// How many of those may be taken, so that a flood cannot hold up a turn.
    pub admitted: usize,
    /// Taken from `routed`, but played after the step that asked for it.
    pub early: Option<Stroke>,
    pub scorer: Scorer,
    pub records: RecordsThread,
    pub tracer: Tracer,
    pub osc: OscSender,
    /// Keeps the count of what did not fit.
    pub input_queue: InputQueue,
    /// With no window, there is none.
    pub scene: Option<Scene>,
    pub unseen: Vec<Routed>,
    /// By station, since the start.
    pub real_strokes: [u64; MAX_STATIONS],
}

impl LiveHost {
    /// Lets the core hear the strokes that have arrived by now.
    pub fn admit_strokes(&mut self) {
        self.admitted = self.routed.len();
    }
}

impl Host for LiveHost {
    fn next_stroke(&mut self, until: Micros) -> Option<Stroke> {
        while self.early.is_none() {
            self.admitted = self.admitted.checked_sub(1)?;
            let routed = self.routed.try_recv().ok()?;
            self.early = routed.outcome.ok();
            routed
                .newly_muted
                .inspect(|it| self.records.strike_off(*it));
            if self.scene.is_some() && self.unseen.len() < MOST_UNSEEN {
                self.unseen.push(routed);
            }
        }
        self.early.take_if(|stroke| stroke.time <= until)
    }

    fn ratings(&mut self, _now: Micros) -> Option<Ratings> {
        self.scorer.latest()
    }

    fn tell_judge(&mut self, evidence: JudgeInput) {
        if !self.scorer.tell(evidence) {
            self.input_queue.count_drop();
        }
    }

    fn heard(&mut self, stroke: &Stroke) {
        self.real_strokes[stroke.station.index()] += u64::from(!stroke.source.is_stand_in());
        self.records.stroke(*stroke);
        self.osc.stroke(stroke);
        if let Some(scene) = &mut self.scene {
            scene.on_stroke(stroke);
        }
    }

    fn trace(&mut self, time: Micros, event: Event) {
        self.tracer.note(time, event);
    }

    fn announce(&mut self, news: &News) {
        match *news {
            News::Answer { station, echo, .. } if echo.is_accepted() => {
                self.records.achievement(station, Achievement::Echo);
            }
            News::FinaleBegins { station } => {
                self.osc.finale(true);
                station.inspect(|station| self.records.achievement(*station, Achievement::Finale));
            }
            News::FinaleEnds => self.osc.finale(false),
            News::Call { .. } | News::Answer { .. } => {}
        }
    }
}
