//! People together: pairs who keep side by side, and strangers who stop to chat.

use std::ops::Range;

use glam::Vec2;
use rand::RngExt;

use super::person::{Activity, Party, Person};
use super::pose::Act;
use super::scene::Scene;
use super::visit::Visit;
use super::{THINK_SECONDS, VisitStep, audience, outing};

const BESIDE_M: f32 = 0.62;
/// Beside someone who is standing, anywhere this near will do.
const NEARBY_M: f32 = 1.5;
const LEFT_BEHIND_M: f32 = 3.0;
/// A companion aims for where the leader will be in this time.
const ANTICIPATION_SECONDS: f32 = 0.9;
const LONGEST_WAIT_SECONDS: f32 = 45.0;
const STUCK_SECONDS: f32 = 10.0;
const MEET_EVERY_SECONDS: f32 = 14.0;
const MEETING_M: f32 = 2.5;
const TALKING_M: f32 = 1.1;
const CHAT_SECONDS: Range<f32> = 8.0..22.0;
const TURN_TO_TALK_SECONDS: f32 = 2.5;

/// How far a leader is from their companion.
fn lead_m(person: &Person, people: &[Person], scene: &Scene) -> Option<f32> {
    let Party::Leads(other) = person.party else {
        return None;
    };
    let at = |who| scene.throng.position(who);
    people[other]
        .is_present()
        .then(|| at(other).distance(at(person.index)))
}

/// Whether their companion, if they have one, is at hand and ready to go on.
pub fn is_ready(person: &Person, people: &[Person], scene: &Scene) -> bool {
    let busy = |other: usize| {
        matches!(
            people[other].activity,
            Activity::Visit(_) | Activity::Listen(_)
        )
    };
    let lead_m = lead_m(person, people, scene).unwrap_or(0.0);
    lead_m < LEFT_BEHIND_M && !person.party.companion().is_some_and(busy)
}

/// A leader waits for their companion at the first spot where that bothers nobody.
pub fn should_wait(person: &Person, people: &[Person], scene: &Scene) -> bool {
    let (plaza, at) = (&scene.plaza, scene.throng.position(person.index));
    !is_ready(person, people, scene)
        && person.outing_s > 0.0
        && plaza.ground.has_room(at, 0.8)
        && !plaza.is_in_the_way(at)
        && !plaza.upstages_a_drum(at)
}

/// A leader dawdles until their companion catches up.
pub fn pace_mps(person: &Person, people: &[Person], scene: &Scene) -> f32 {
    let lead_m = lead_m(person, people, scene).unwrap_or(0.0);
    person.pace_mps * (1.25 - 0.25 * lead_m).clamp(0.55, 1.0)
}

/// A leader turns to their companion. True while they should go on waiting for them.
pub fn pause_together(person: &mut Person, people: &[Person], scene: &mut Scene) -> bool {
    let (Party::Leads(other), Activity::Pause { left_s }) = (person.party, person.activity) else {
        return false;
    };
    let Some(lead_m) = lead_m(person, people, scene) else {
        return false;
    };
    turn_to(person, other, scene);
    if lead_m < NEARBY_M {
        take_turns_talking(person, &people[other], scene);
    }
    !is_ready(person, people, scene) && left_s > -LONGEST_WAIT_SECONDS
}

pub fn accompany(person: &mut Person, people: &[Person], scene: &mut Scene) {
    let Party::Follows(leader) = person.party else {
        return outing::move_on(person, scene);
    };
    let leader = &people[leader];
    let apart = !leader.is_present() || leader.id > person.id || leader.region != person.region;
    if scene.throng.walkers[person.index].stuck_s() > STUCK_SECONDS {
        return outing::wander_off(person, scene);
    }
    match leader.activity {
        Activity::Vanish if leader.region == person.region => {
            let gate = nearest_gate(person, scene.throng.position(leader.index), scene);
            person.take_up(Activity::Leave { gate });
        }
        _ if apart => {
            let gate = nearest_gate(person, scene.throng.position(person.index), scene);
            person.take_up(Activity::Leave { gate });
        }
        Activity::Visit(visit) if would_join_in(person, &visit, scene) => {
            person.take_up(Activity::Visit(Visit::begin(visit.site, scene)));
        }
        Activity::Listen(listening) => match audience::join(person, listening, scene) {
            Some(listening) => person.take_up(Activity::Listen(listening)),
            None => keep_beside(person, leader, scene),
        },
        _ => keep_beside(person, leader, scene),
    }
}

fn nearest_gate(person: &Person, to: Vec2, scene: &Scene) -> Vec2 {
    let own = scene
        .plaza
        .gates
        .iter()
        .filter(|gate| gate.region == person.region);
    let nearest = own.min_by(|a, b| a.at.distance(to).total_cmp(&b.at.distance(to)));
    nearest.map_or(person.came_by, |gate| gate.at)
}

/// They share a prop that has a place for each, and queue for it together.
fn would_join_in(person: &Person, visit: &Visit, scene: &Scene) -> bool {
    let (site, usage) = (&scene.plaza.sites[visit.site], &scene.usage[visit.site]);
    let way_in = match visit.step {
        Some(VisitStep::Queued) => usage.line.len() < 8 && usage.end_of_line(site).is_some(),
        _ => usage.has_room(site) && !usage.holds.is_empty(),
    };
    let fresh = person.sated_s <= 0.0 && person.last_site != Some(visit.site);
    way_in && fresh && site.prop.places > 1
}

fn keep_beside(person: &mut Person, leader: &Person, scene: &mut Scene) {
    let (who, throng) = (person.index, &scene.throng);
    let (at, there) = (throng.position(who), throng.position(leader.index));
    let velocity = throng.velocity(leader.index);
    let ahead = Vec2::from_angle(throng.walkers[leader.index].heading);
    let side = ahead.perp() * ahead.perp_dot(at - there).signum();
    let ground = &scene.plaza.ground;
    let fits = |goal: &Vec2| {
        ground.is_in_sight(there, *goal)
            && ground.has_room(*goal, 0.3)
            && !scene.plaza.upstages_a_drum(*goal)
    };
    person.pose.looking_at = Some(there);
    person.pose.act = Act::None;

    let waits_aside = matches!(leader.activity, Activity::Visit(visit) if visit.step.is_some());
    if velocity.length() > 0.3 && !waits_aside {
        let soon = there + velocity * ANTICIPATION_SECONDS;
        let beside = [soon + side * BESIDE_M, there + side * BESIDE_M];
        let goal = beside.into_iter().find(fits).unwrap_or(there);
        let speed_mps = (at.distance(goal) / ANTICIPATION_SECONDS).min(leader.pace_mps * 1.45);
        scene.throng.lead(who, goal, speed_mps.max(0.3));
        // A glance across every few steps.
        if scene.throng.walkers[who].walked_m % 7.0 > 2.0 {
            person.pose.looking_at = None;
        }
    } else if waits_aside {
        // Not in the line, and not in the way of it.
        if at.distance(there) > 2.0 * LEFT_BEHIND_M || scene.plaza.is_in_the_way(at) {
            let aside = |metres: f32| [there + side * metres, there - side * metres];
            let mut places = [1.1, 1.7, 2.4].into_iter().flat_map(aside);
            if !scene.throng.walkers[who].is_under_way()
                && let Some(goal) = places.find(|at| fits(at) && !scene.plaza.is_in_the_way(*at))
            {
                scene.throng.send(who, goal, person.pace_mps);
            }
        }
        if !scene.throng.walkers[who].is_under_way() || scene.throng.walkers[who].stuck_s() > 3.0 {
            scene.throng.walkers[who].stand();
            turn_to(person, leader.index, scene);
        }
    } else if at.distance(there) > NEARBY_M && leader.pose.seated == 0.0 {
        scene.throng.lead(who, there, leader.pace_mps * 1.2);
    } else {
        scene.throng.walkers[who].stand();
        if matches!(leader.activity, Activity::Pause { .. }) {
            turn_to(person, leader.index, scene);
            take_turns_talking(person, leader, scene);
        }
    }
}

/// Now and then, two who are on their own and close by turn out to know each other.
pub fn meet_someone(person: &mut Person, people: &mut [Person], scene: &mut Scene) {
    if person.party != Party::Alone || !scene.once_in(MEET_EVERY_SECONDS) {
        return;
    }
    let (who, at) = (person.index, scene.throng.position(person.index));
    let sociable = |other: usize| {
        let them = &people[other];
        other != who && them.party == Party::Alone && them.is_free() && them.sated_s <= 0.0
    };
    let Some(other) = scene.throng.nearest(at, MEETING_M, sociable) else {
        return;
    };
    let (plaza, there) = (&scene.plaza, scene.throng.position(other));
    let good_spot = |at| {
        plaza.ground.has_room(at, 1.0) && !plaza.is_in_the_way(at) && !plaza.upstages_a_drum(at)
    };
    if good_spot(at) && good_spot(there) && plaza.ground.is_clear(at, there) {
        let left_s = scene.chance.random_range(CHAT_SECONDS);
        person.take_up(Activity::Chat {
            with: other,
            left_s,
        });
        people[other].take_up(Activity::Chat { with: who, left_s });
    }
}

pub fn chat(person: &mut Person, other: &Person, left_s: f32, scene: &mut Scene) {
    let who = person.index;
    if left_s <= 0.0 || !matches!(other.activity, Activity::Chat { with, .. } if with == who) {
        person.sated_s = CHAT_SECONDS.start;
        return outing::move_on(person, scene);
    }
    let (with, left_s) = (other.index, left_s - THINK_SECONDS);
    person.activity = Activity::Chat { with, left_s };
    let there = scene.throng.position(with);
    if scene.throng.position(who).distance(there) > TALKING_M + 0.2 {
        scene.throng.lead(who, there, 0.6);
    } else {
        scene.throng.walkers[who].stand();
        take_turns_talking(person, other, scene);
    }
    turn_to(person, with, scene);
}

fn turn_to(person: &mut Person, other: usize, scene: &mut Scene) {
    let there = scene.throng.position(other);
    let way = there - scene.throng.position(person.index);
    scene.throng.walkers[person.index].face(way);
    person.pose.looking_at = Some(there);
}

fn take_turns_talking(person: &mut Person, other: &Person, scene: &mut Scene) {
    let talking = person.pose.chatting > 0.0 && person.pose.act == Act::Talking;
    let speaks = if talking {
        !scene.once_in(TURN_TO_TALK_SECONDS)
    } else {
        other.pose.act != Act::Talking && scene.once_in(0.5)
    };
    person.pose.act = if speaks { Act::Talking } else { Act::None };
}
