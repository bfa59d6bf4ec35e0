//! Who comes to the plaza. A party that has left is replaced by one of the same size.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::plaza::FloorPoint;
use super::state::{Commons, Party, Person, PersonActivity, Pose};

/// Of every so many people, two are a pair.
const PEOPLE_PER_PAIR: usize = 6;
/// The share of pairs that are an adult and a child.
const WITH_A_CHILD: f64 = 0.45;
const ADULT_HEIGHT_M: Range<f32> = 1.55..1.9;
const CHILD_HEIGHT_M: Range<f32> = 1.0..1.35;
const PACE_MPS: Range<f32> = 0.95..1.4;
const PAIR_PACE_MPS: Range<f32> = 0.85..1.1;
const OUTING_SECONDS: Range<f32> = 120.0..400.0;
const BESIDE_M: f32 = 0.6;
/// Newcomers appear within this of a gate, and this far from anyone.
const GATEWAY_M: f32 = 0.7;
const ENTERING_ROOM_M: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub struct Arrivals {
    entered: u64,
}

impl Arrivals {
    /// The people who are there when the show begins, each part way through their outing.
    pub fn populate(&mut self, count: usize, commons: &mut Commons) -> Vec<Person> {
        let Some(&gate) = commons.plaza.gates.first() else {
            return Vec::new();
        };
        let mut places = commons.plaza.scatter(count * 2, &mut commons.rng);
        places.sort_by_key(|place| commons.plaza.upstages_a_drum(place.at));
        places.truncate(count);
        let mut people = Vec::with_capacity(count);
        for who in 0..count {
            let party = match who % PEOPLE_PER_PAIR {
                4 if who + 1 < count => Party::Leads(who + 1),
                5 => Party::Follows(who - 1),
                _ => Party::Alone,
            };
            let mut person = newcomer(who, party, *places.get(who).unwrap_or(&gate), commons);
            if let Some(place) = places.get(who) {
                self.admit(&mut person, place.at, commons);
                person.outing_s *= commons.rng.random_range(0.05..1.0);
                person.pose.presence = 1.0;
            }
            people.push(person);
        }
        for follower in &mut people {
            if let Party::Follows(leader) = follower.party
                && follower.is_present()
                && let Some(place) = room_near(places[leader], BESIDE_M, commons)
            {
                follower.region = place.region;
                let heading = commons.throng.walkers[leader].heading;
                commons.throng.enter(follower.index, place.at, heading);
            }
        }
        people
    }

    /// Lets someone in as number `who`, if a gate has room. A companion enters just after.
    pub fn replace(&mut self, who: usize, people: &mut [Person], commons: &mut Commons) {
        let party = people[who].party;
        let near = match party {
            Party::Follows(leader) => {
                let leader = &people[leader];
                let is_new = leader.is_present() && leader.id > people[who].id;
                let (at, region) = (leader.came_by, leader.region);
                is_new.then_some(FloorPoint { at, region })
            }
            _ => commons.plaza.gates.choose(&mut commons.rng).copied(),
        };
        let Some(gate) = near.filter(|gate| commons.throng.request_entry(gate.at)) else {
            return;
        };
        let reach_m = commons.rng.random_range(0.0..GATEWAY_M);
        if let Some(place) = room_near(gate, reach_m, commons) {
            people[who] = newcomer(who, party, gate, commons);
            self.admit(&mut people[who], place.at, commons);
            commons.throng.enter(who, place.at, (-place.at).to_angle());
            people[who].sated_s = 2.0;
        }
    }

    fn admit(&mut self, person: &mut Person, at: Vec2, commons: &mut Commons) {
        self.entered += 1;
        person.id = self.entered;
        person.activity = PersonActivity::Pause { left_s: 0.0 };
        let heading = commons.rng.random_range(-0.5..0.5) * TAU;
        commons.throng.enter(person.index, at, heading);
    }
}

fn newcomer(index: usize, party: Party, from: FloorPoint, commons: &mut Commons) -> Person {
    let rng = &mut commons.rng;
    let child = matches!(party, Party::Follows(_)) && rng.random_bool(WITH_A_CHILD);
    Person {
        index,
        id: 0,
        party,
        region: from.region,
        height_m: rng.random_range(if child {
            CHILD_HEIGHT_M
        } else {
            ADULT_HEIGHT_M
        }),
        pace_mps: rng.random_range(if party == Party::Alone {
            PACE_MPS
        } else {
            PAIR_PACE_MPS
        }),
        came_by: from.at,
        outing_s: rng.random_range(OUTING_SECONDS),
        sated_s: 0.0,
        still_s: 0.0,
        last_site: None,
        activity: PersonActivity::Away,
        pose: Pose::default(),
    }
}

/// Free floor at that distance from a place.
fn room_near(place: FloorPoint, distance_m: f32, commons: &mut Commons) -> Option<FloorPoint> {
    const TRIES: usize = 6;
    (0..TRIES).find_map(|_| {
        let way = Vec2::from_angle(commons.rng.random_range(0.0..TAU));
        let at = place.at + way * distance_m;
        let ground = &commons.plaza.ground;
        (ground.has_room(at, 0.25)
            && ground.is_clear(place.at, at)
            && commons
                .throng
                .nearest(at, ENTERING_ROOM_M, |_| true)
                .is_none())
        .then_some(FloorPoint { at, ..place })
    })
}
