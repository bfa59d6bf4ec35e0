//! The steps of a visit that happen at the prop.

use rand::RngExt;

use super::user::Outcome::{self, Failed, Running, Succeeded};
use super::user::{PropUser, STUCK_SECONDS};
use crate::crowd::VisitStep;
use crate::crowd::plaza::Spot;
use crate::crowd::state::{BodyAction, Hold};
use crate::crowd::thought::THINK_SECONDS;

/// Nobody reserves a place from further off than this.
const RESERVING_M: f32 = 3.0;
const AT_THE_SPOT_M: f32 = 0.2;

/// Getting up and lowering the hands are part of the stay.
const RISING_SECONDS: f32 = 1.6;
const LOWERING_SECONDS: f32 = 0.4;
/// People leave this much room beside a stranger when they can.
const PRIVACY_M: f32 = 1.3;

impl PropUser<'_> {
    pub(super) fn walk_up_while_there_is_room(&mut self) -> Outcome {
        let (at, (site, usage)) = (self.position(), self.site_and_usage());
        if !usage.has_room(site) {
            return Failed;
        }
        let near = site.nearest_spot(at);
        if at.distance(near) < RESERVING_M && self.commons.plaza.ground.is_clear(at, near) {
            return Succeeded;
        }
        let (who, pace_mps) = (self.person.index, self.person.pace_mps);
        self.commons.throng.lead(who, near, pace_mps);
        if self.walker().stuck_s() > STUCK_SECONDS {
            Failed
        } else {
            Running
        }
    }

    /// Scores the free spots: close by, at the front, beside a companion, apart from strangers.
    pub(super) fn choose_a_spot(&mut self) -> Outcome {
        let (who, at) = (self.person.index, self.position());
        let companion = self.person.party.companion();
        let (site, usage) = (
            &self.commons.plaza.sites[self.visit.site],
            &mut self.commons.usage[self.visit.site],
        );
        let score = |spot: &Spot| {
            let company = usage.holds.iter().map(|hold| {
                let apart_m = hold.spot.stand.distance(spot.stand);
                if Some(hold.who) == companion {
                    -3.0 * apart_m
                } else {
                    apart_m.min(PRIVACY_M)
                }
            });
            let in_front = (spot.stand - site.prop.at)
                .normalize_or_zero()
                .dot(site.facing());
            let whim = self.commons.rng.random_range(0.0..0.6);
            let score = 1.5 * (company.sum::<f32>() + in_front) - at.distance(spot.stand) + whim;
            (score, *spot)
        };
        let scored = usage.free_spots(site).map(score);
        let Some((_, spot)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Failed;
        };
        let from_the_line = usage.line.pop_front_if(|head| head.who == who).is_some();
        usage.holds.push(Hold {
            who,
            spot,
            arrived: false,
            from_the_line,
            stay_s: None,
        });
        self.visit.spot = Some(spot);
        Succeeded
    }

    pub(super) fn walk_to_the_spot(&mut self) -> Outcome {
        let Some(spot) = self.visit.spot else {
            return Failed;
        };
        if self.walk_to(spot.stand, self.person.pace_mps) == Failed {
            return Failed;
        }
        let who = self.person.index;
        let there =
            self.position().distance(spot.stand) < AT_THE_SPOT_M || self.walker().has_arrived();
        if !there || !self.usage().may_begin(who) {
            return Running;
        }
        if let Some(hold) = self.usage().hold_of(who) {
            hold.arrived = true;
        }
        // A stay ends on the first thought after it is up, which must still be within the range.
        let [shortest_s, longest_s] = self.site().prop.seconds;
        let spread_s = (longest_s - shortest_s - THINK_SECONDS).max(0.0);
        self.visit.stay_s = shortest_s + spread_s * self.commons.rng.random::<f32>();
        let companion = self.person.party.companion();
        if let Some(theirs_s) = companion.and_then(|other| self.usage().hold_of(other)?.stay_s) {
            self.visit.stay_s = theirs_s.clamp(shortest_s, shortest_s + spread_s);
        }
        self.emit(VisitStep::Using);
        Succeeded
    }

    pub(super) fn turn(&mut self) -> Outcome {
        let Some(spot) = self.visit.spot else {
            return Failed;
        };
        self.person.pose.looking_at = None;
        let walker = self.walker();
        walker.face(spot.facing);
        let ready = walker.has_arrived() && walker.is_facing(spot.facing);
        if !ready && self.visit.action_s > STUCK_SECONDS {
            return Failed;
        }
        Outcome::running_until(ready)
    }

    /// Sits the person down. The step fails where there is no seat.
    pub(super) fn sit_down(&mut self) -> Outcome {
        let Some(seat) = self.visit.spot.and_then(|spot| spot.seat) else {
            return Failed;
        };
        self.walker().slide_to(seat);
        self.person.pose.action = BodyAction::Sitting;
        let given_up = self.visit.stay_s < 0.0 && self.visit.action_s > RISING_SECONDS;
        Outcome::running_until(self.position().distance(seat) < 0.06 || given_up)
    }

    pub(super) fn stand_up(&mut self) -> Outcome {
        let Some(spot) = self.visit.spot else {
            return Failed;
        };
        // Two who face each other across a narrow gap cannot both rise: each tries again later.
        if self.visit.action_s > 2.0 * RISING_SECONDS {
            self.visit.action_s = -self.commons.rng.random_range(1.0..4.0);
        }
        let (to, action) = match spot.seat {
            Some(seat) if self.visit.action_s < 0.0 => (seat, BodyAction::Sitting),
            _ => (spot.stand, BodyAction::None),
        };
        self.walker().slide_to(to);
        self.person.pose.action = action;
        let on_their_feet = self.position().distance(spot.stand) < 0.1;
        Outcome::running_until(on_their_feet && self.visit.stay_s <= 0.0)
    }

    pub(super) fn begin_the_gesture(&mut self) -> Outcome {
        let site = &self.commons.plaza.sites[self.visit.site];
        self.person
            .pose
            .begin_gesture(site.prop.gesture, site.prop.loop_seconds);
        if let Some(station) = site.drum {
            let playing_s = self.visit.stay_s - LOWERING_SECONDS;
            let (rota, rng) = (&mut self.commons.rota, &mut self.commons.rng);
            rota.begin_turn(self.person.index, station, playing_s, rng);
        }
        Succeeded
    }

    pub(super) fn stay(&mut self) -> Outcome {
        let seated = self.person.pose.action == BodyAction::Sitting;
        let ending_s = if seated {
            RISING_SECONDS
        } else {
            LOWERING_SECONDS
        };
        let (who, stay_s) = (self.person.index, self.visit.stay_s);
        if let Some(hold) = self.usage().hold_of(who) {
            hold.stay_s = Some(stay_s);
        }
        if seated {
            self.commons.glance_about(self.person);
        }
        Outcome::running_until(self.visit.stay_s <= ending_s)
    }

    pub(super) fn end_the_gesture(&mut self) -> Outcome {
        self.person.pose.action = BodyAction::None;
        Outcome::running_until(self.visit.stay_s <= 0.0)
    }
}
