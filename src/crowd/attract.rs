//! Attract mode: with nobody playing, people queue for the drums and take turns.
//!
//! One person plays at a time, and a long rest follows each turn. A drum serves a few people,
//! and then the line forms at another.

use glam::Vec2;
use rand::seq::IteratorRandom;

use super::state::{Commons, Party, Person, PersonActivity};
use super::visit::PropUser;
use super::{CrowdEvent, roaming};
use crate::model::{Attendance, Beat, Micros, STEP_SECONDS};

/// Each second of playing is followed by this many of quiet, so that an empty gallery hears
/// drums for under a quarter of the time, their ringing included.
const REST_PER_SECOND_PLAYED: f32 = 4.2;
/// The next player sets off this long before the rest is over.
const WALKING_UP_SECONDS: f32 = 2.0;
const TURNS_AT_ONE_DRUM: usize = 3;
const INVITE_EVERY_SECONDS: f32 = 0.7;
/// A line that nobody has managed to join for this long is closed.
const UNWANTED_SECONDS: f32 = 60.0;
const STEP_BACK_M: f32 = 2.6;

pub fn step(
    now: Micros,
    beat: &Beat,
    attendance: &Attendance,
    people: &mut [Person],
    commons: &mut Commons,
) {
    let rota = &mut commons.rota;
    rota.rest_s = (rota.rest_s - STEP_SECONDS).max(0.0);
    let first_step = *rota.first_step.get_or_insert(now);
    if std::mem::take(&mut rota.is_dismissed) {
        rota.turn = None;
        if !std::mem::take(&mut rota.open).is_empty() {
            step_back(people, commons);
        }
    } else if attendance.is_deserted(first_step, now, rota.after) {
        open_and_close_lines(people, commons);
        invite(people, commons);
        play(now, beat, people, commons);
    }
}

fn open_and_close_lines(people: &[Person], commons: &mut Commons) {
    let (rota, usage) = (&mut commons.rota, &mut commons.usage);
    rota.open_s += STEP_SECONDS;
    if rota.open_s > UNWANTED_SECONDS {
        rota.open
            .iter()
            .for_each(|&site| usage[site].tickets = Some(0));
    }
    let tickets = |site: usize| usage[site].tickets.unwrap_or(0);
    rota.open
        .retain(|&site| tickets(site) + usage[site].users > 0);
    let to_come = |&site: &usize| tickets(site) + usage[site].line.len();
    if rota.open.iter().map(to_come).sum::<usize>() <= 1 {
        let sites = &commons.plaza.sites;
        let drums = || {
            let playable = |&site: &usize| {
                sites[site]
                    .drum
                    .is_some_and(|it| !rota.out_of_play[it.index()])
                    && !sites[site].line.is_empty()
            };
            (0..sites.len())
                .filter(playable)
                .filter(|site| !rota.open.contains(site))
        };
        let fresh = drums().filter(|&site| Some(site) != rota.last_opened);
        if let Some(site) = fresh.choose(&mut commons.rng).or_else(|| drums().next()) {
            usage[site].tickets = Some(TURNS_AT_ONE_DRUM.min(people.len().div_ceil(3)));
            rota.open.push(site);
            (rota.last_opened, rota.open_s) = (Some(site), 0.0);
        }
    }
    let in_use = rota.open.iter().any(|&site| !usage[site].holds.is_empty());
    let waited_at = rota.open.iter().find(|&&site| !usage[site].line.is_empty());
    let next = waited_at.filter(|_| !in_use && rota.rest_s <= WALKING_UP_SECONDS);
    for site in &rota.open {
        usage[*site].paused = Some(site) != next;
    }
}

/// Sends over whoever is free and nearest.
fn invite(people: &mut [Person], commons: &mut Commons) {
    commons.rota.invite_in_s -= STEP_SECONDS;
    if commons.rota.invite_in_s > 0.0 {
        return;
    }
    commons.rota.invite_in_s = INVITE_EVERY_SECONDS;
    let short_of_people = |&&site: &&usize| {
        let usage = &commons.usage[site];
        let on_their_way = usage.users - usage.line.len() - usage.holds.len();
        Some(on_their_way) < usage.tickets
            && usage.end_of_line(&commons.plaza.sites[site]).is_some()
    };
    let Some(&index) = commons.rota.open.iter().find(short_of_people) else {
        return;
    };
    let site = &commons.plaza.sites[index];
    let reluctance = |person: &Person| {
        let distance_m = commons.throng.position(person.index).distance(site.line[0]);
        distance_m + 10.0 * f32::from(person.party != Party::Alone || person.sated_s > 0.0)
    };
    let willing = people.iter_mut().filter(|person| {
        let follows = matches!(person.party, Party::Follows(_));
        person.is_free() && !follows && Some(person.region) == site.region
    });
    if let Some(person) = willing.min_by(|a, b| reluctance(a).total_cmp(&reluctance(b))) {
        person.take_up(PersonActivity::PropVisit(commons.begin_visit(index)));
    }
}

fn play(now: Micros, beat: &Beat, people: &mut [Person], commons: &mut Commons) {
    let rota = &mut commons.rota;
    rota.turn.take_if(|turn| turn.left_s <= 0.0);
    let Some(turn) = &mut rota.turn else {
        return;
    };
    turn.left_s -= STEP_SECONDS;
    rota.rest_s += (1.0 + REST_PER_SECOND_PLAYED) * STEP_SECONDS;
    if let Some(stroke) = turn.rhythm.step(now, beat, &mut commons.rng) {
        commons.audience.on_stroke(&stroke);
        commons.events.push(CrowdEvent::Stroke(stroke));
    }
    people[turn.drummer].pose.gesture_loops = turn.rhythm.gesture_loops();
}

/// Everyone at a drum or waiting for one makes room for the visitor.
fn step_back(people: &mut [Person], commons: &mut Commons) {
    for (site, usage) in commons.plaza.sites.iter().zip(&mut commons.usage) {
        if site.drum.is_some() {
            (usage.tickets, usage.paused) = (Some(0), true);
        }
    }
    for person in people {
        let PersonActivity::PropVisit(mut visit) = person.activity else {
            continue;
        };
        let site = &commons.plaza.sites[visit.site];
        if site.drum.is_none() {
            continue;
        }
        let (drum, at) = (site.prop.at, commons.throng.position(person.index));
        let back =
            drum + (at - drum).normalize_or(Vec2::Y) * (STEP_BACK_M.max(at.distance(drum)) + 1.0);
        let room = commons
            .plaza
            .place(back)
            .filter(|place| place.region == person.region);
        let visit = &mut visit;
        PropUser {
            visit,
            person,
            commons,
        }
        .end();
        match room.filter(|place| !commons.plaza.upstages_a_drum(place.at)) {
            Some(place) => person.take_up(PersonActivity::Stroll { to: place.at }),
            None => roaming::move_on(person, commons),
        }
    }
}
