//! A person's time in the plaza: explore, be drawn to something, move on, and go home.

use std::ops::Range;

use glam::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::person::{Activity, Party, Person};
use super::pose::Act;
use super::scene::Scene;
use super::visit::{Visit, Visitor};
use super::{THINK_SECONDS, VisitStep, audience, company};

const PAUSE_SECONDS: Range<f32> = 1.0..6.0;
/// The share of strolls that end in a pause, and not in another stroll.
const PAUSES: f64 = 0.45;
const STROLL_M: Range<f32> = 5.0..15.0;
/// The share of strolls that may go round a wall.
const CURIOSITY: f64 = 0.25;
/// Strollers shun a spot with more people than this within a metre.
const UNCROWDED: usize = 2;
const NEAR_ENOUGH_M: f32 = 0.6;
const STUCK_SECONDS: f32 = 4.0;
const SATED_SECONDS: Range<f32> = 8.0..25.0;
const NOTICE_EVERY_SECONDS: f32 = 1.2;
/// A prop this far off is noticed half as often as one close by.
const NOTICE_M: f32 = 10.0;
/// People take on a line that they expect to clear in this time, and always a short one.
const ACCEPTED_WAIT_SECONDS: f32 = 65.0;
const ACCEPTED_LINE: Range<f32> = 4.0..8.0;
/// In a bigger crowd people expect longer lines: one more for every so many.
const PEOPLE_PER_EXTRA_WAITER: usize = 70;
const AT_THE_GATE_M: f32 = 0.8;

/// One thought, which each person has ten times a second.
pub fn think(who: usize, people: &mut [Person], scene: &mut Scene) {
    let mut person = people[who];
    person.outing_s -= THINK_SECONDS;
    person.sated_s -= THINK_SECONDS;
    let moving = scene.throng.velocity(who).length() > 0.3;
    person.still_s = if moving {
        0.0
    } else {
        person.still_s + THINK_SECONDS
    };
    match person.activity {
        Activity::Away => return,
        Activity::Pause { left_s } => pause(&mut person, left_s, people, scene),
        Activity::Stroll { to } => stroll(&mut person, to, people, scene),
        Activity::Accompany => company::accompany(&mut person, people, scene),
        Activity::Chat { with, left_s } => company::chat(&mut person, &people[with], left_s, scene),
        Activity::Visit(visit) => carry_on_visit(&mut person, visit, scene),
        Activity::Listen(listening) => audience::listen(&mut person, listening, scene),
        Activity::Leave { gate } => leave(&mut person, gate, people, scene),
        Activity::Vanish if person.pose.presence > 0.0 => person.pose.act = Act::Vanishing,
        Activity::Vanish => {
            person.activity = Activity::Away;
            scene.throng.remove(who);
        }
    }
    if person.is_free() && !matches!(person.party, Party::Follows(_)) {
        be_drawn(&mut person, people, scene);
    }
    let heading = scene.throng.walkers[who].heading;
    person.pose.aim_head(scene.throng.position(who), heading);
    people[who] = person;
}

fn pause(person: &mut Person, left_s: f32, people: &[Person], scene: &mut Scene) {
    scene.throng.walkers[person.index].stand();
    scene.glance_about(person);
    let left_s = left_s - THINK_SECONDS;
    person.activity = Activity::Pause { left_s };
    if !company::pause_together(person, people, scene) && left_s <= 0.0 {
        move_on(person, scene);
    }
}

fn stroll(person: &mut Person, to: Vec2, people: &[Person], scene: &mut Scene) {
    let pace_mps = company::pace_mps(person, people, scene);
    scene.throng.send(person.index, to, pace_mps);
    scene.glance_about(person);
    if scene.throng.walkers[person.index].stuck_s() > STUCK_SECONDS {
        move_on(person, scene);
    } else if person.still_s == 0.0 && company::should_wait(person, people, scene) {
        person.take_up(Activity::Pause { left_s: 0.0 });
    } else if scene.throng.position(person.index).distance(to) < NEAR_ENOUGH_M {
        if scene.chance.random_bool(PAUSES) {
            let left_s = scene.chance.random_range(PAUSE_SECONDS);
            person.take_up(Activity::Pause { left_s });
        } else {
            move_on(person, scene);
        }
    }
}

/// What comes after anything that has ended.
pub fn move_on(person: &mut Person, scene: &mut Scene) {
    if matches!(person.party, Party::Follows(_)) {
        person.take_up(Activity::Accompany);
    } else if person.outing_s <= 0.0 {
        let gate = way_home(person, scene);
        person.take_up(Activity::Leave { gate });
    } else {
        wander_off(person, scene);
    }
}

pub fn wander_off(person: &mut Person, scene: &mut Scene) {
    let pause = Activity::Pause {
        left_s: PAUSE_SECONDS.start,
    };
    let activity = somewhere(person, scene).map_or(pause, |to| Activity::Stroll { to });
    person.take_up(activity);
}

/// The best of a few haunts: a fair walk away, roughly ahead, in view, and clear of any crush.
fn somewhere(person: &Person, scene: &mut Scene) -> Option<Vec2> {
    const CONSIDERED: usize = 8;
    let (at, walker) = (
        scene.throng.position(person.index),
        &scene.throng.walkers[person.index],
    );
    let held_up = walker.stuck_s() > 0.5 * STUCK_SECONDS;
    let ahead = Vec2::from_angle(walker.heading) * if held_up { -1.0 } else { 1.0 };
    let fair_m = scene.chance.random_range(STROLL_M);
    let curious = !held_up && scene.chance.random_bool(CURIOSITY);
    let mut best = (f32::NEG_INFINITY, None);
    for _ in 0..CONSIDERED {
        let haunt = *scene.haunts.choose(&mut scene.chance)?;
        let (way, far_m) = ((haunt.at - at).normalize_or_zero(), at.distance(haunt.at));
        let mut appeal = 5.0 * way.dot(ahead) - (far_m - fair_m).abs();
        if haunt.region != person.region || appeal < best.0 {
            continue;
        }
        if !curious && !scene.plaza.masonry.is_clear(at, haunt.at) {
            appeal -= 10.0 * STROLL_M.end;
        }
        for stride_m in [1.0_f32, 2.5, 4.0, 5.5, 7.0, 9.0, 11.0] {
            let count = scene.throng.count_near(at + way * stride_m.min(far_m), 1.0);
            appeal -= 2.0 * count.saturating_sub(UNCROWDED) as f32;
        }
        if appeal > best.0 {
            best = (appeal, Some(haunt.at));
        }
    }
    best.1
}

/// Mostly another gate than the one that they came by.
fn way_home(person: &Person, scene: &mut Scene) -> Vec2 {
    let gates = scene.plaza.gates.iter();
    let appeal = |at: Vec2| {
        (
            scene.chance.random::<f32>() + 0.5 * f32::from(at != person.came_by),
            at,
        )
    };
    let own = gates.filter(|gate| gate.region == person.region);
    let best = own
        .map(|gate| gate.at)
        .map(appeal)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(person.came_by, |(_, at)| at)
}

fn leave(person: &mut Person, gate: Vec2, people: &[Person], scene: &mut Scene) {
    let at = scene.throng.position(person.index);
    let pace_mps = company::pace_mps(person, people, scene);
    scene.throng.send(person.index, gate, pace_mps);
    if at.distance(gate) < AT_THE_GATE_M && scene.plaza.ground.is_in_sight(at, gate) {
        person.take_up(Activity::Vanish);
    } else if scene.throng.walkers[person.index].stuck_s() > 3.0 * STUCK_SECONDS {
        wander_off(person, scene);
    }
}

fn carry_on_visit(person: &mut Person, mut visit: Visit, scene: &mut Scene) {
    let mut visitor = Visitor {
        visit: &mut visit,
        person,
        scene,
    };
    if visitor.carry_on() {
        person.activity = Activity::Visit(visit);
        return;
    }
    person.last_site = Some(visit.site);
    let served = visit.step == Some(VisitStep::Done);
    person.sated_s = scene.chance.random_range(SATED_SECONDS) * if served { 1.0 } else { 0.5 };
    move_on(person, scene);
}

/// Whatever may catch the attention of someone who is only exploring.
fn be_drawn(person: &mut Person, people: &mut [Person], scene: &mut Scene) {
    if let Some(listening) = audience::be_drawn(person, scene) {
        person.take_up(Activity::Listen(listening));
    } else if person.sated_s <= 0.0 && person.outing_s > 0.0 {
        if scene.once_in(NOTICE_EVERY_SECONDS)
            && company::is_ready(person, people, scene)
            && let Some(site) = notice_a_prop(person, people.len(), scene)
        {
            person.take_up(Activity::Visit(Visit::begin(site, scene)));
        } else {
            company::meet_someone(person, people, scene);
        }
    }
}

fn notice_a_prop(person: &Person, crowd_size: usize, scene: &mut Scene) -> Option<usize> {
    let props = scene.plaza.prop_count();
    let index = (props > 0).then(|| scene.chance.random_range(0..props))?;
    let (site, usage) = (&scene.plaza.sites[index], &scene.usage[index]);
    let prop = &site.prop;
    let far = scene.throng.position(person.index).distance(prop.at) / NOTICE_M;
    let novelty = if person.last_site == Some(index) {
        0.1
    } else {
        1.0
    };
    let noticed = scene.chance.random::<f32>() * (1.0 + far * far) < novelty;

    let turn_s = (prop.seconds[0] + prop.seconds[1]) / 2.0 / prop.places as f32;
    let accepted = (ACCEPTED_WAIT_SECONDS / turn_s).clamp(ACCEPTED_LINE.start, ACCEPTED_LINE.end);
    let accepted = accepted as usize + crowd_size / PEOPLE_PER_EXTRA_WAITER;
    let worth_it = usage.visitors < prop.places + accepted.min(site.line.len());
    (noticed && worth_it && site.region == Some(person.region)).then_some(index)
}
