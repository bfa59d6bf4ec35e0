//! The CPU time of the whole crowd step while everyone walks, for `scripts/bench.sh crowd`.

use glam::Vec2;
use rand::seq::IndexedRandom;

use super::Crowd;
use super::state::{Party, PersonActivity};
use crate::config::Config;
use crate::model::{Attendance, Micros, Ratings, STEPS_PER_SECOND, rng_for};

const PEOPLE_PER_M2: f32 = 0.5;
const WARM_UP_SECONDS: i64 = 1;
const TIMED_SECONDS: i64 = 3;

/// Arguments: people and seed. Prints CPU seconds per simulated second, and the mean speed.
pub fn run(args: &[String], cpu_ns: fn() -> f64) {
    let number = |index: usize| args.get(index).and_then(|text| text.parse::<usize>().ok());
    let (people, seed) = (number(0).unwrap_or(1000), number(1).unwrap_or(0) as u64);
    let mut crowd = bound_for_the_corners(people, seed);
    let ratings = Ratings::silent(Micros::ZERO, 96.0);
    let mut events = Vec::new();
    let mut steps = 0..;
    let mut advance = |crowd: &mut Crowd, seconds: i64| {
        for step in steps.by_ref().take((seconds * STEPS_PER_SECOND) as usize) {
            crowd.step(
                Micros::of_step(step),
                &ratings,
                &Attendance::default(),
                &mut events,
            );
        }
    };
    advance(&mut crowd, WARM_UP_SECONDS);
    let start = cpu_ns();
    advance(&mut crowd, TIMED_SECONDS);
    let spent_s = (cpu_ns() - start) / 1e9;
    let speeds = crowd.people().map(|person| person.velocity.length());
    let mean_mps = speeds.sum::<f32>() / people as f32;
    println!("{} {mean_mps}", spent_s / TIMED_SECONDS as f64);
}

/// The default tree, drums and props, in a square that people cross to its four corners.
fn bound_for_the_corners(people: usize, seed: u64) -> Crowd {
    let half_m = (people as f32 / PEOPLE_PER_M2).sqrt() / 2.0;
    let square = |half_m: f32| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|it| Vec2::from(it) * half_m)
    };
    let corners = square(half_m - 1.0);
    let mut config = Config::default();
    config.crowd.people = people;
    config.plaza.outline = square(half_m).to_vec();
    config.plaza.gates = corners.to_vec();
    let mut crowd = Crowd::new(&config, seed);
    let mut rng = rng_for("corners", seed);
    for person in &mut crowd.people {
        if !matches!(person.party, Party::Follows(_)) {
            let to = *corners.choose(&mut rng).expect("there are four");
            person.take_up(PersonActivity::Stroll { to });
        }
        // Standing is cheaper than walking, so nobody may stop for a prop or a chat.
        person.sated_s = f32::INFINITY;
    }
    crowd
}
