//! The steps of a visit that happen in a line.

use std::ops::Range;

use rand::RngExt;

use super::user::Outcome::{self, Failed, Running, Succeeded};
use super::user::{PropUser, STUCK_SECONDS};
use crate::crowd::VisitStep;
use crate::crowd::state::Waiter;
use crate::crowd::thought::THINK_SECONDS;

/// Within this of the end of a line, a person counts as in it.
const JOINING_M: f32 = 0.75;
/// Someone who keeps being beaten to the end of a line loses interest.
const LONGEST_HOVER_SECONDS: f32 = 15.0;
const HOVERING_M: f32 = 4.0;
const REACTION_SECONDS: Range<f32> = 0.4..1.2;
const SHUFFLE_MPS: f32 = 0.7;
/// Each move up buys this much patience.
const ENCOURAGEMENT_SECONDS: f32 = 6.0;
/// Those who are next, or wait for a drum, lose patience this much more slowly.
const HOPEFUL: f32 = 0.3;

impl PropUser<'_> {
    pub(super) fn walk_to_the_end_of_the_line(&mut self) -> Outcome {
        let (site, usage) = self.site_and_usage();
        let Some(end) = usage.end_of_line(site) else {
            return Failed;
        };
        let (end, open, at) = (site.line[end], usage.can_be_joined(), self.position());
        if open && at.distance(end) < JOINING_M && self.commons.plaza.ground.is_clear(at, end) {
            return Succeeded;
        }
        let (who, pace_mps) = (self.person.index, self.person.pace_mps);
        self.commons.throng.lead(who, end, pace_mps);
        if at.distance(end) > HOVERING_M {
            self.visit.action_s = 0.0;
        }
        let too_long = self.visit.action_s > LONGEST_HOVER_SECONDS;
        if too_long || self.walker().stuck_s() > STUCK_SECONDS {
            Failed
        } else {
            Running
        }
    }

    pub(super) fn join_the_line(&mut self) -> Outcome {
        let (site, usage) = self.site_and_usage();
        let Some(place) = usage.end_of_line(site) else {
            return Failed;
        };
        let who = self.person.index;
        let usage = self.usage();
        usage.line.push_back(Waiter { who, place });
        usage.tickets = usage.tickets.map(|left| left - 1);
        self.visit.reaction_s = self.commons.rng.random_range(REACTION_SECONDS);
        self.emit(VisitStep::Queued);
        Succeeded
    }

    pub(super) fn face_the_head_and_move_up_until_first(&mut self) -> Outcome {
        let who = self.person.index;
        let (site, usage) = self.site_and_usage();
        let Some(turn) = usage.turn_of(who) else {
            return Failed;
        };
        let place = usage.line[turn].place;
        let open_place = turn
            .checked_sub(1)
            .map_or(0, |ahead| usage.line[ahead].place + 1);
        let called = usage.can_serve(who, site);
        let hopeful = turn == 0 || site.drum.is_some();
        let stand = site.line[place];
        let ahead = place
            .checked_sub(1)
            .map_or(site.prop.at, |ahead| site.line[ahead]);

        if (called || open_place < place) && self.tick_reaction() {
            if called {
                return Succeeded;
            }
            self.usage().line[turn].place = open_place;
            self.visit.patience_s += ENCOURAGEMENT_SECONDS;
            return Running;
        }
        self.visit.patience_s -= THINK_SECONDS * if hopeful { HOPEFUL } else { 1.0 };
        if self.walk_to(stand, SHUFFLE_MPS) == Failed || self.visit.patience_s < 0.0 {
            return Failed;
        }
        self.walker().face(ahead - stand);
        Running
    }

    fn tick_reaction(&mut self) -> bool {
        self.visit.reaction_s -= THINK_SECONDS;
        let reacted = self.visit.reaction_s <= 0.0;
        if reacted {
            self.visit.reaction_s = self.commons.rng.random_range(REACTION_SECONDS);
        }
        reacted
    }
}
