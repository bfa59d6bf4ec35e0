//! People together: pairs who keep side by side, and strangers who stop to chat.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;
use rand::RngExt;

use super::plaza::PlazaLayout;
use super::state::{BodyAction, Commons, Party, Person, PersonActivity, PropVisit};
use super::thought::THINK_SECONDS;
use super::{VisitStep, listening, roaming};

const BESIDE_M: f32 = 0.62;
/// Beside someone who is standing, anywhere this near will do.
const NEARBY_M: f32 = 1.5;
const LEFT_BEHIND_M: f32 = 3.0;
/// A companion aims for where the leader will be in this time.
const ANTICIPATION_SECONDS: f32 = 0.9;
/// After this long on one spot, whoever waits for the other moves a little.
const RESTLESS_SECONDS: f32 = 22.0;
const STUCK_SECONDS: f32 = 10.0;
const ASIDE_M: [f32; 3] = [1.1, 1.7, 2.4];
const GLANCE_EVERY_M: f32 = 7.0;
const MEET_EVERY_SECONDS: f32 = 14.0;
const MEETING_M: f32 = 2.5;
const TALKING_M: f32 = 1.1;
const CHAT_SECONDS: Range<f32> = 8.0..22.0;
const TURN_TO_TALK_SECONDS: f32 = 2.5;

/// How far a leader is from their companion.
fn lead_m(person: &Person, people: &[Person], commons: &Commons) -> Option<f32> {
    let Party::Leads(other) = person.party else {
        return None;
    };
    let at = |who| commons.throng.position(who);
    // One who came in earlier belongs to the party before, and is on their way out.
    (people[other].is_present() && people[other].id > person.id)
        .then(|| at(other).distance(at(person.index)))
}

/// Whether a person's companion, if they have one, is at hand and ready to go on.
pub fn is_ready(person: &Person, people: &[Person], commons: &Commons) -> bool {
    let busy = |other: usize| {
        matches!(
            people[other].activity,
            PersonActivity::PropVisit(_) | PersonActivity::Listen(_)
        )
    };
    lead_m(person, people, commons)
        .is_none_or(|lead_m| lead_m < LEFT_BEHIND_M && !person.party.companion().is_some_and(busy))
}

/// A leader waits for their companion at the first spot where that bothers nobody.
pub fn decides_to_wait(person: &Person, people: &[Person], commons: &mut Commons) -> bool {
    let (plaza, at) = (&commons.plaza, commons.throng.position(person.index));
    !is_ready(person, people, commons)
        && person.outing_s > 0.0
        && !commons.throng.is_taking_a_turn(person.index)
        && plaza.ground.has_room(at, 0.8)
        && !plaza.is_in_the_way(at)
        && !plaza.upstages_a_drum(at)
        && commons.once_in(0.8)
}

/// A leader dawdles until their companion catches up, except through a narrow place.
pub fn pace_mps(person: &Person, people: &[Person], commons: &Commons) -> f32 {
    if commons.throng.is_taking_a_turn(person.index) {
        return person.pace_mps;
    }
    let lead_m = lead_m(person, people, commons).unwrap_or(0.0);
    person.pace_mps * (1.25 - 0.25 * lead_m).clamp(0.55, 1.0)
}

/// A leader turns to their companion. True while they should go on waiting for them.
pub fn pause_together(person: &mut Person, people: &[Person], commons: &mut Commons) -> bool {
    let (Party::Leads(other), PersonActivity::Pause { left_s }) = (person.party, person.activity)
    else {
        return false;
    };
    let Some(lead_m) = lead_m(person, people, commons) else {
        return false;
    };
    turn_to(person, other, commons);
    if lead_m < NEARBY_M {
        take_turns_talking(person, &people[other], commons);
    }
    !is_ready(person, people, commons) && left_s > -RESTLESS_SECONDS
}

pub fn accompany(person: &mut Person, people: &[Person], commons: &mut Commons) {
    let Party::Follows(leader) = person.party else {
        return roaming::move_on(person, commons);
    };
    let leader = &people[leader];
    let apart = !leader.is_present() || leader.id > person.id || leader.region != person.region;
    if commons.throng.walkers[person.index].stuck_s() > STUCK_SECONDS {
        return roaming::wander_off(person, commons);
    }
    match leader.activity {
        PersonActivity::Vanish if leader.region == person.region => {
            let gate = nearest_gate(person, commons.throng.position(leader.index), commons);
            person.take_up(PersonActivity::Leave { gate });
        }
        _ if apart => {
            let gate = nearest_gate(person, commons.throng.position(person.index), commons);
            person.take_up(PersonActivity::Leave { gate });
        }
        PersonActivity::PropVisit(visit) if would_join_in(person, &visit, commons) => {
            person.take_up(PersonActivity::PropVisit(commons.begin_visit(visit.site)));
        }
        PersonActivity::Listen(listening) => match listening::join(person, listening, commons) {
            Some(listening) => person.take_up(PersonActivity::Listen(listening)),
            None => keep_beside(person, leader, commons),
        },
        _ => keep_beside(person, leader, commons),
    }
}

fn nearest_gate(person: &Person, to: Vec2, commons: &Commons) -> Vec2 {
    let own = commons
        .plaza
        .gates
        .iter()
        .filter(|gate| gate.region == person.region);
    let nearest = own.min_by(|a, b| a.at.distance(to).total_cmp(&b.at.distance(to)));
    nearest.map_or(person.came_by, |gate| gate.at)
}

/// Whether a companion joins their leader at a prop, or in its line. It needs a place for each.
fn would_join_in(person: &Person, visit: &PropVisit, commons: &Commons) -> bool {
    let (site, usage) = (&commons.plaza.sites[visit.site], &commons.usage[visit.site]);
    let way_in = match visit.step {
        Some(VisitStep::Queued) => usage.line.len() < 8 && usage.end_of_line(site).is_some(),
        _ => usage.has_room(site) && !usage.holds.is_empty(),
    };
    let fresh = person.sated_s <= 0.0 && person.last_site != Some(visit.site);
    way_in && fresh && site.prop.places > 1
}

fn keep_beside(person: &mut Person, leader: &Person, commons: &mut Commons) {
    let (at, there) = (
        commons.throng.position(person.index),
        commons.throng.position(leader.index),
    );
    let talking = person.pose.action == BodyAction::Talking
        && matches!(leader.activity, PersonActivity::Pause { .. });
    person.pose.action = if talking {
        BodyAction::Talking
    } else {
        BodyAction::None
    };
    person.pose.looking_at = Some(there);
    if matches!(leader.activity, PersonActivity::PropVisit(visit) if visit.step.is_some()) {
        wait_aside(person, leader, commons);
    } else if commons.throng.velocity(leader.index).length() > 0.3 {
        walk_beside(person, leader, commons);
    } else if at.distance(there) > NEARBY_M {
        commons
            .throng
            .lead(person.index, there, leader.pace_mps * 1.2);
    } else {
        commons.throng.walkers[person.index].stand();
        if matches!(leader.activity, PersonActivity::Pause { .. }) {
            turn_to(person, leader.index, commons);
            take_turns_talking(person, leader, commons);
        }
    }
}

/// Whether a companion can be at `point` while their leader is at `there`.
fn suits(point: Vec2, there: Vec2, plaza: &PlazaLayout) -> bool {
    plaza.ground.has_room(point, 0.3)
        && plaza.masonry.is_in_sight(there, point)
        && !plaza.upstages_a_drum(point)
}

fn walk_beside(person: &mut Person, leader: &Person, commons: &mut Commons) {
    let (who, throng) = (person.index, &mut commons.throng);
    let (at, there) = (throng.position(who), throng.position(leader.index));
    let ahead = Vec2::from_angle(throng.walkers[leader.index].heading);
    let side = ahead.perp() * ahead.perp_dot(at - there).signum() * BESIDE_M;
    let soon = there + throng.velocity(leader.index) * ANTICIPATION_SECONDS;
    let mut beside = [soon + side, there + side].into_iter();
    let goal = beside
        .find(|&point| suits(point, there, &commons.plaza))
        .unwrap_or(there);
    let speed_mps = (at.distance(goal) / ANTICIPATION_SECONDS).min(leader.pace_mps * 1.45);
    throng.lead(who, goal, speed_mps.max(0.3));
    if throng.walkers[who].walked_m % GLANCE_EVERY_M > GLANCE_EVERY_M / 3.0 {
        person.pose.looking_at = None;
    }
}

/// Keeps a companion near a leader who is in a line or at a prop, and out of the way.
fn wait_aside(person: &mut Person, leader: &Person, commons: &mut Commons) {
    let (who, plaza) = (person.index, &commons.plaza);
    let (at, there) = (
        commons.throng.position(who),
        commons.throng.position(leader.index),
    );
    let walker = &mut commons.throng.walkers[who];
    if walker.is_under_way() && walker.stuck_s() < 3.0 {
        return;
    }
    let restless = person.still_s > RESTLESS_SECONDS;
    let apt = |point: Vec2| suits(point, there, plaza) && !plaza.is_in_the_way(point);
    if restless || at.distance(there) > LEFT_BEHIND_M || !apt(at) {
        let round = |way: u8| Vec2::from_angle(TAU * f32::from(way) / 12.0);
        let rings = ASIDE_M
            .into_iter()
            .flat_map(|far_m| (0..12).map(move |way| there + round(way) * far_m));
        let others = rings.filter(|&point| point.distance(at) > 1.0 || !restless);
        let cost = |point: &Vec2| point.distance(at) + 2.0 * point.distance(there);
        if let Some(goal) = others
            .filter(|&point| apt(point))
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        {
            return commons.throng.send(who, goal, person.pace_mps);
        }
    }
    walker.stand();
    turn_to(person, leader.index, commons);
}

/// Now and then, two who are on their own and close by turn out to know each other.
pub fn meet_someone(person: &mut Person, people: &mut [Person], commons: &mut Commons) {
    if person.party != Party::Alone || !commons.once_in(MEET_EVERY_SECONDS) {
        return;
    }
    let (who, at) = (person.index, commons.throng.position(person.index));
    let sociable = |other: usize| {
        let them = &people[other];
        other != who && them.party == Party::Alone && them.is_free() && them.sated_s <= 0.0
    };
    let Some(other) = commons.throng.nearest(at, MEETING_M, sociable) else {
        return;
    };
    let (plaza, there) = (&commons.plaza, commons.throng.position(other));
    let good_spot = |at| {
        plaza.ground.has_room(at, 1.0) && !plaza.is_in_the_way(at) && !plaza.upstages_a_drum(at)
    };
    if good_spot(at) && good_spot(there) && plaza.ground.is_clear(at, there) {
        let left_s = commons.rng.random_range(CHAT_SECONDS);
        person.take_up(PersonActivity::Chat {
            with: other,
            left_s,
        });
        people[other].take_up(PersonActivity::Chat { with: who, left_s });
    }
}

pub fn chat(person: &mut Person, other: &Person, left_s: f32, commons: &mut Commons) {
    let who = person.index;
    if left_s <= 0.0 || !matches!(other.activity, PersonActivity::Chat { with, .. } if with == who)
    {
        person.sated_s = CHAT_SECONDS.start;
        return roaming::move_on(person, commons);
    }
    let (with, left_s) = (other.index, left_s - THINK_SECONDS);
    person.activity = PersonActivity::Chat { with, left_s };
    let there = commons.throng.position(with);
    if commons.throng.position(who).distance(there) > TALKING_M + 0.2 {
        commons.throng.lead(who, there, 0.6);
    } else {
        commons.throng.walkers[who].stand();
        take_turns_talking(person, other, commons);
    }
    turn_to(person, with, commons);
}

fn turn_to(person: &mut Person, other: usize, commons: &mut Commons) {
    let there = commons.throng.position(other);
    let way = there - commons.throng.position(person.index);
    commons.throng.walkers[person.index].face(way);
    person.pose.looking_at = Some(there);
}

fn take_turns_talking(person: &mut Person, other: &Person, commons: &mut Commons) {
    let talking = person.pose.chatting > 0.0 && person.pose.action == BodyAction::Talking;
    let speaks = if talking {
        !commons.once_in(TURN_TO_TALK_SECONDS)
    } else {
        other.pose.action != BodyAction::Talking && commons.once_in(0.5)
    };
    person.pose.action = if speaks {
        BodyAction::Talking
    } else {
        BodyAction::None
    };
}
