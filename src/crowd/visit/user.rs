//! A person on a visit to a prop, and what every step of the visit needs.

use glam::Vec2;

use crate::crowd::plaza::Site;
use crate::crowd::state::{Commons, Person, PropVisit, Usage};
use crate::crowd::walk::Walker;
use crate::crowd::{CrowdEvent, VisitStep};

/// Someone whose goal has come no nearer for this long goes elsewhere.
pub const STUCK_SECONDS: f32 = 12.0;

/// How one step of a visit is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Running,
    Succeeded,
    Failed,
}

impl Outcome {
    pub fn running_until(finished: bool) -> Self {
        if finished {
            Self::Succeeded
        } else {
            Self::Running
        }
    }
}

/// A person, with all that they can see and do.
pub struct PropUser<'a> {
    pub visit: &'a mut PropVisit,
    pub person: &'a mut Person,
    pub commons: &'a mut Commons,
}

impl PropUser<'_> {
    /// Every visit ends here, however it ends, so no place is ever left reserved.
    pub fn end(&mut self) {
        match self.visit.step {
            Some(VisitStep::Using) => self.emit(VisitStep::Done),
            Some(VisitStep::Queued) => self.emit(VisitStep::GaveUp),
            _ => {}
        }
        let who = self.person.index;
        self.usage().release(who);
        self.walker().stand();
    }

    pub(super) fn look_at_the_prop(&mut self) -> Outcome {
        let (prop, at) = (self.site().prop.at, self.position());
        self.person.pose.looking_at = Some(prop);
        self.walker().stand();
        self.walker().face(prop - at);
        Outcome::running_until(self.visit.action_s >= self.visit.reaction_s)
    }

    pub(super) fn emit(&mut self, step: VisitStep) {
        self.visit.step = Some(step);
        self.commons.events.push(CrowdEvent::Visit {
            person: self.person.id,
            prop: self.visit.site,
            step,
        });
    }

    pub(super) fn site(&self) -> &Site {
        &self.commons.plaza.sites[self.visit.site]
    }

    pub(super) fn usage(&mut self) -> &mut Usage {
        &mut self.commons.usage[self.visit.site]
    }

    pub(super) fn site_and_usage(&self) -> (&Site, &Usage) {
        (self.site(), &self.commons.usage[self.visit.site])
    }

    pub(super) fn position(&self) -> Vec2 {
        self.commons.throng.position(self.person.index)
    }

    pub(super) fn walker(&mut self) -> &mut Walker {
        &mut self.commons.throng.walkers[self.person.index]
    }

    /// Walks to `goal`. The step runs until the person is there, and fails if they get stuck.
    pub(super) fn walk_to(&mut self, goal: Vec2, speed_mps: f32) -> Outcome {
        self.commons.throng.send(self.person.index, goal, speed_mps);
        if self.walker().stuck_s() > STUCK_SECONDS {
            return Outcome::Failed;
        }
        Outcome::running_until(self.walker().has_arrived())
    }
}
