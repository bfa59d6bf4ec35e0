//! Attract mode: with nobody playing, people queue for the drums and take turns.
//!
//! One person plays at a time, and a long rest follows each turn. A drum serves a few people,
//! and then the line forms at another.

use glam::Vec2;
use rand::seq::IteratorRandom;

use super::person::{Activity, Party, Person};
use super::rhythm::Rhythm;
use super::scene::Scene;
use super::visit::{Visit, Visitor};
use super::{CrowdEvent, outing};
use crate::config::AttractSettings;
use crate::model::{Beat, Chance, Micros, STEP_SECONDS, StationId};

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

#[derive(Clone, Debug)]
struct Turn {
    drummer: usize,
    rhythm: Rhythm,
    left_s: f32,
}

#[derive(Clone, Debug)]
pub struct Attract {
    after: Option<Micros>,
    /// The last real stroke, or else the first step.
    quiet_since: Option<Micros>,
    interrupted: bool,
    /// The sites of the drums that have a line, the one being served first.
    open: Vec<usize>,
    last_opened: Option<usize>,
    open_s: f32,
    turn: Option<Turn>,
    rest_s: f32,
    invite_in_s: f32,
}

impl Attract {
    pub fn new(settings: &AttractSettings) -> Self {
        let after_s = settings.after_seconds;
        Self {
            after: (after_s > 0.0).then(|| Micros::from_seconds(after_s)),
            quiet_since: None,
            interrupted: false,
            open: Vec::new(),
            last_opened: None,
            open_s: 0.0,
            turn: None,
            rest_s: 0.0,
            invite_in_s: 0.0,
        }
    }

    pub fn hear_a_visitor(&mut self) {
        self.interrupted = true;
    }

    pub fn begin_turn(&mut self, drummer: usize, at: StationId, left_s: f32, chance: &mut Chance) {
        self.turn = Some(Turn {
            drummer,
            rhythm: Rhythm::new(at, chance),
            left_s,
        });
    }
}

pub fn step(now: Micros, beat: &Beat, people: &mut [Person], scene: &mut Scene) {
    let attract = &mut scene.attract;
    attract.rest_s = (attract.rest_s - STEP_SECONDS).max(0.0);
    let quiet_since = *attract.quiet_since.get_or_insert(now);
    if std::mem::take(&mut attract.interrupted) {
        (attract.quiet_since, attract.turn) = (Some(now), None);
        if !std::mem::take(&mut attract.open).is_empty() {
            step_back(people, scene);
        }
    } else if attract
        .after
        .is_some_and(|after| now - quiet_since >= after)
    {
        open_and_close_lines(people, scene);
        invite(people, scene);
        play(now, beat, people, scene);
    }
}

fn open_and_close_lines(people: &[Person], scene: &mut Scene) {
    let (attract, usage) = (&mut scene.attract, &mut scene.usage);
    attract.open_s += STEP_SECONDS;
    if attract.open_s > UNWANTED_SECONDS {
        attract
            .open
            .iter()
            .for_each(|&site| usage[site].tickets = Some(0));
    }
    let tickets = |site: usize| usage[site].tickets.unwrap_or(0);
    attract
        .open
        .retain(|&site| tickets(site) + usage[site].visitors > 0);
    let to_come = |&site: &usize| tickets(site) + usage[site].line.len();
    if attract.open.iter().map(to_come).sum::<usize>() <= 1 {
        let sites = &scene.plaza.sites;
        let drums = || {
            let playable =
                |&site: &usize| sites[site].drum.is_some() && !sites[site].line.is_empty();
            (0..sites.len())
                .filter(playable)
                .filter(|site| !attract.open.contains(site))
        };
        let fresh = drums().filter(|&site| Some(site) != attract.last_opened);
        if let Some(site) = fresh.choose(&mut scene.chance).or_else(|| drums().next()) {
            usage[site].tickets = Some(TURNS_AT_ONE_DRUM.min(people.len().div_ceil(3)));
            attract.open.push(site);
            (attract.last_opened, attract.open_s) = (Some(site), 0.0);
        }
    }
    let in_use = attract
        .open
        .iter()
        .any(|&site| !usage[site].holds.is_empty());
    let waited_at = attract
        .open
        .iter()
        .find(|&&site| !usage[site].line.is_empty());
    let next = waited_at.filter(|_| !in_use && attract.rest_s <= WALKING_UP_SECONDS);
    for site in &attract.open {
        usage[*site].paused = Some(site) != next;
    }
}

/// Sends over whoever is free and nearest.
fn invite(people: &mut [Person], scene: &mut Scene) {
    scene.attract.invite_in_s -= STEP_SECONDS;
    if scene.attract.invite_in_s > 0.0 {
        return;
    }
    scene.attract.invite_in_s = INVITE_EVERY_SECONDS;
    let short_of_people = |&&site: &&usize| {
        let usage = &scene.usage[site];
        let on_their_way = usage.visitors - usage.line.len() - usage.holds.len();
        Some(on_their_way) < usage.tickets && usage.end_of_line(&scene.plaza.sites[site]).is_some()
    };
    let Some(&index) = scene.attract.open.iter().find(short_of_people) else {
        return;
    };
    let site = &scene.plaza.sites[index];
    let reluctance = |person: &Person| {
        let distance_m = scene.throng.position(person.index).distance(site.line[0]);
        distance_m + 10.0 * f32::from(person.party != Party::Alone || person.sated_s > 0.0)
    };
    let willing = people.iter_mut().filter(|person| {
        let follows = matches!(person.party, Party::Follows(_));
        person.is_free() && !follows && Some(person.region) == site.region
    });
    if let Some(person) = willing.min_by(|a, b| reluctance(a).total_cmp(&reluctance(b))) {
        person.take_up(Activity::Visit(Visit::begin(index, scene)));
    }
}

fn play(now: Micros, beat: &Beat, people: &mut [Person], scene: &mut Scene) {
    let attract = &mut scene.attract;
    attract.turn.take_if(|turn| turn.left_s <= 0.0);
    let Some(turn) = &mut attract.turn else {
        return;
    };
    turn.left_s -= STEP_SECONDS;
    attract.rest_s += (1.0 + REST_PER_SECOND_PLAYED) * STEP_SECONDS;
    if let Some(stroke) = turn.rhythm.step(now, beat, &mut scene.chance) {
        scene.audience.hear(&stroke);
        scene.events.push(CrowdEvent::Stroke(stroke));
    }
    people[turn.drummer].pose.gesture_loops = turn.rhythm.gesture_loops();
}

/// Everyone at a drum or waiting for one makes room for the visitor.
fn step_back(people: &mut [Person], scene: &mut Scene) {
    for (site, usage) in scene.plaza.sites.iter().zip(&mut scene.usage) {
        if site.drum.is_some() {
            (usage.tickets, usage.paused) = (Some(0), true);
        }
    }
    for person in people {
        let Activity::Visit(mut visit) = person.activity else {
            continue;
        };
        let site = &scene.plaza.sites[visit.site];
        if site.drum.is_none() {
            continue;
        }
        let (drum, at) = (site.prop.at, scene.throng.position(person.index));
        let back =
            drum + (at - drum).normalize_or(Vec2::Y) * (STEP_BACK_M.max(at.distance(drum)) + 1.0);
        let room = scene
            .plaza
            .place(back)
            .filter(|place| place.region == person.region);
        let visit = &mut visit;
        Visitor {
            visit,
            person,
            scene,
        }
        .end();
        match room.filter(|place| !scene.plaza.upstages_a_drum(place.at)) {
            Some(place) => person.take_up(Activity::Stroll { to: place.at }),
            None => outing::move_on(person, scene),
        }
    }
}
