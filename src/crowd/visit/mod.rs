//! A visit to a prop. `tree` is the plan, `queuing` and `using` are its steps.

mod queuing;
mod tree;
mod usage;
mod using;

use std::ops::Range;

use glam::Vec2;
use rand::RngExt;

pub use usage::Usage;

use super::person::Person;
use super::plaza::{Site, Spot};
use super::scene::Scene;
use super::walk::Walker;
use super::{CrowdEvent, THINK_SECONDS, VisitStep};
use tree::{Bookmark, Outcome};

const LOOK_SECONDS: Range<f32> = 0.7..1.6;
const PATIENCE_SECONDS: Range<f32> = 35.0..170.0;
/// Someone whose goal has come no nearer for this long goes elsewhere.
const STUCK_SECONDS: f32 = 12.0;

/// How far one person has got with one prop.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub site: usize,
    /// The last step that was told to the trace.
    pub step: Option<VisitStep>,
    bookmark: Bookmark,
    /// How long the running action has run.
    action_s: f32,
    /// Until they react to what they have seen.
    reaction_s: f32,
    patience_s: f32,
    stay_s: f32,
    spot: Option<Spot>,
}

impl Visit {
    pub fn begin(site: usize, scene: &mut Scene) -> Self {
        scene.usage[site].visitors += 1;
        Self {
            site,
            step: None,
            bookmark: Bookmark::default(),
            action_s: 0.0,
            reaction_s: scene.chance.random_range(LOOK_SECONDS),
            patience_s: scene.chance.random_range(PATIENCE_SECONDS),
            stay_s: 0.0,
            spot: None,
        }
    }
}

/// A person on a visit, with all that they can see and do.
pub struct Visitor<'a> {
    pub visit: &'a mut Visit,
    pub person: &'a mut Person,
    pub scene: &'a mut Scene,
}

impl Visitor<'_> {
    /// False once the visit is over.
    pub fn carry_on(&mut self) -> bool {
        self.visit.action_s += THINK_SECONDS;
        self.visit.stay_s -= THINK_SECONDS;
        let running = tree::resume(self) == Outcome::Running;
        if !running {
            self.end();
        }
        running
    }

    /// Every visit ends here, however it ends, so no place is ever left reserved.
    pub fn end(&mut self) {
        match self.visit.step {
            Some(VisitStep::Using) => self.tell(VisitStep::Done),
            Some(VisitStep::Queued) => self.tell(VisitStep::GaveUp),
            _ => {}
        }
        let who = self.person.index;
        self.usage().release(who);
        self.walker().stand();
    }

    fn look_at_the_prop(&mut self) -> Outcome {
        let (prop, at) = (self.site().prop.at, self.position());
        self.person.pose.looking_at = Some(prop);
        self.walker().stand();
        self.walker().face(prop - at);
        Outcome::running_until(self.visit.action_s >= self.visit.reaction_s)
    }

    fn tell(&mut self, step: VisitStep) {
        self.visit.step = Some(step);
        self.scene.events.push(CrowdEvent::Visit {
            person: self.person.id,
            prop: self.visit.site,
            step,
        });
    }

    fn site(&self) -> &Site {
        &self.scene.plaza.sites[self.visit.site]
    }

    fn usage(&mut self) -> &mut Usage {
        &mut self.scene.usage[self.visit.site]
    }

    fn site_and_usage(&self) -> (&Site, &Usage) {
        (self.site(), &self.scene.usage[self.visit.site])
    }

    fn position(&self) -> Vec2 {
        self.scene.throng.position(self.person.index)
    }

    fn walker(&mut self) -> &mut Walker {
        &mut self.scene.throng.walkers[self.person.index]
    }

    /// Runs until they are there, and fails if they get stuck.
    fn walk_to(&mut self, goal: Vec2, speed_mps: f32) -> Outcome {
        self.scene.throng.send(self.person.index, goal, speed_mps);
        if self.walker().stuck_s() > STUCK_SECONDS {
            return Outcome::Failed;
        }
        Outcome::running_until(self.walker().has_arrived())
    }
}
