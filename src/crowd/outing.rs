//! A person's time in the plaza: explore, be drawn to something, move on, and go home.

use std::ops::Range;

use glam::Vec2;
use rand::RngExt;

use super::roaming::{PAUSE_SECONDS, STUCK_SECONDS, move_on, wander_off};
use super::state::{BodyAction, Commons, Party, Person, PersonActivity, PropVisit};
use super::thought::THINK_SECONDS;
use super::visit::{PropUser, tick};
use super::{VisitStep, company, listening, wonder};

/// The share of strolls that end in a pause, and not in another stroll.
const PAUSES: f64 = 0.45;
const NEAR_ENOUGH_M: f32 = 0.6;
const SATED_SECONDS: Range<f32> = 8.0..25.0;
const NOTICE_EVERY_SECONDS: f32 = 1.2;
/// A prop this far off is noticed half as often as one close by.
const NOTICE_M: f32 = 10.0;
/// People take on a line that they expect to clear in this time, and always a short one.
const ACCEPTED_WAIT_SECONDS: f32 = 65.0;
const ACCEPTED_LINE: Range<f32> = 4.0..8.0;
/// In a bigger crowd people expect longer lines: one more for every so many.
const PEOPLE_PER_EXTRA_WAITER: usize = 70;
const THINK_AGAIN_SECONDS: f32 = 12.0;
const AT_THE_GATE_M: f32 = 0.8;

/// One thought, which each person has ten times a second.
pub fn think(who: usize, people: &mut [Person], commons: &mut Commons) {
    let mut person = people[who];
    person.outing_s -= THINK_SECONDS;
    person.sated_s -= THINK_SECONDS;
    let moving = commons.throng.velocity(who).length() > 0.3;
    person.still_s = if moving {
        0.0
    } else {
        person.still_s + THINK_SECONDS
    };
    match person.activity {
        PersonActivity::Away => return,
        PersonActivity::Pause { left_s } => pause(&mut person, left_s, people, commons),
        PersonActivity::Stroll { to } => stroll(&mut person, to, people, commons),
        PersonActivity::Accompany => company::accompany(&mut person, people, commons),
        PersonActivity::Chat { with, left_s } => {
            company::chat(&mut person, &people[with], left_s, commons)
        }
        PersonActivity::PropVisit(visit) => tick_visit(&mut person, visit, commons),
        PersonActivity::Listen(place) => listening::listen(&mut person, place, commons),
        PersonActivity::Leave { gate } => leave(&mut person, gate, people, commons),
        PersonActivity::Vanish if person.pose.presence > 0.0 => {
            person.pose.action = BodyAction::Vanishing
        }
        PersonActivity::Vanish => {
            person.activity = PersonActivity::Away;
            commons.throng.remove(who);
        }
    }
    // Whoever stopped to look in a narrow place would hold up everyone behind them.
    let may_stop = person.is_free() && !commons.throng.is_taking_a_turn(who);
    let may_stop = may_stop && !matches!(person.party, Party::Follows(_));
    wonder::marvel(&mut person, may_stop, commons);
    if may_stop && commons.spectacle.is_none() {
        be_drawn(&mut person, people, commons);
    }
    let heading = commons.throng.walkers[who].heading;
    person.pose.aim_head(commons.throng.position(who), heading);
    people[who] = person;
}

fn pause(person: &mut Person, left_s: f32, people: &[Person], commons: &mut Commons) {
    commons.throng.walkers[person.index].stand();
    commons.glance_about(person);
    let left_s = left_s - THINK_SECONDS;
    person.activity = PersonActivity::Pause { left_s };
    if !company::pause_together(person, people, commons) && left_s <= 0.0 {
        move_on(person, commons);
    }
}

fn stroll(person: &mut Person, to: Vec2, people: &[Person], commons: &mut Commons) {
    let pace_mps = company::pace_mps(person, people, commons);
    commons.throng.send(person.index, to, pace_mps);
    commons.glance_about(person);
    if commons.throng.walkers[person.index].stuck_s() > STUCK_SECONDS
        || thinks_again(person, commons)
    {
        move_on(person, commons);
    } else if person.still_s == 0.0 && company::decides_to_wait(person, people, commons) {
        person.take_up(PersonActivity::Pause { left_s: 0.0 });
    } else if commons.throng.position(person.index).distance(to) < NEAR_ENOUGH_M {
        if commons.rng.random_bool(PAUSES) {
            let left_s = commons.rng.random_range(PAUSE_SECONDS);
            person.take_up(PersonActivity::Pause { left_s });
        } else {
            move_on(person, commons);
        }
    }
}

fn leave(person: &mut Person, gate: Vec2, people: &[Person], commons: &mut Commons) {
    let at = commons.throng.position(person.index);
    let pace_mps = company::pace_mps(person, people, commons);
    commons.throng.send(person.index, gate, pace_mps);
    if at.distance(gate) < AT_THE_GATE_M && commons.plaza.ground.is_in_sight(at, gate) {
        person.take_up(PersonActivity::Vanish);
    } else if commons.throng.walkers[person.index].stuck_s() > 3.0 * STUCK_SECONDS {
        wander_off(person, commons);
    } else if thinks_again(person, commons) {
        move_on(person, commons);
    }
}

/// Someone who is held back at a narrow place may pick another goal, or another gate.
fn thinks_again(person: &Person, commons: &mut Commons) -> bool {
    commons.throng.walkers[person.index].is_held_back() && commons.once_in(THINK_AGAIN_SECONDS)
}

fn tick_visit(person: &mut Person, mut visit: PropVisit, commons: &mut Commons) {
    let mut user = PropUser {
        visit: &mut visit,
        person,
        commons,
    };
    if tick(&mut user) {
        person.activity = PersonActivity::PropVisit(visit);
        return;
    }
    person.last_site = Some(visit.site);
    let served = visit.step == Some(VisitStep::Done);
    person.sated_s = commons.rng.random_range(SATED_SECONDS) * if served { 1.0 } else { 0.5 };
    move_on(person, commons);
}

/// Lets playing, a prop or a stranger catch the attention of someone who is only exploring.
fn be_drawn(person: &mut Person, people: &mut [Person], commons: &mut Commons) {
    if let Some(listening) = listening::be_drawn(person, commons) {
        person.take_up(PersonActivity::Listen(listening));
    } else if person.sated_s <= 0.0 && person.outing_s > 0.0 {
        if commons.once_in(NOTICE_EVERY_SECONDS)
            && company::is_ready(person, people, commons)
            && let Some(site) = notice_a_prop(person, people.len(), commons)
        {
            person.take_up(PersonActivity::PropVisit(commons.begin_visit(site)));
        } else {
            company::meet_someone(person, people, commons);
        }
    }
}

fn notice_a_prop(person: &Person, crowd_size: usize, commons: &mut Commons) -> Option<usize> {
    let props = commons.plaza.prop_count();
    let index = (props > 0).then(|| commons.rng.random_range(0..props))?;
    let (site, usage) = (&commons.plaza.sites[index], &commons.usage[index]);
    let prop = &site.prop;
    let far = commons.throng.position(person.index).distance(prop.at) / NOTICE_M;
    let novelty = if person.last_site == Some(index) {
        0.1
    } else {
        1.0
    };
    let noticed = commons.rng.random::<f32>() * (1.0 + far * far) < novelty;

    let turn_s = (prop.seconds[0] + prop.seconds[1]) / 2.0 / prop.places as f32;
    let accepted = (ACCEPTED_WAIT_SECONDS / turn_s).clamp(ACCEPTED_LINE.start, ACCEPTED_LINE.end);
    let accepted = accepted as usize + crowd_size / PEOPLE_PER_EXTRA_WAITER;
    let worth_it = usage.users < prop.places + accepted.min(site.line.len());
    (noticed && worth_it && site.region == Some(person.region)).then_some(index)
}
