//! Every bird at every step, in worlds made at random.

use std::collections::BTreeMap;

use glam::{DVec3, Vec2, Vec3};
use rand::RngExt;

use super::*;
use crate::config::{Station, View};
use crate::flock::flight::{Flight, SteeringTarget};
use crate::flock::table::Place;
use crate::model::{Rng, rng_for};

const RATE: f64 = STEPS_PER_SECOND as f64;

/// Checks a path as someone with the five-decimal table would.
pub(super) fn assert_graceful(
    positions: impl Iterator<Item = Vec3>,
    rolls: impl Iterator<Item = f32>,
) {
    let rates = |values: &[DVec3]| -> Vec<DVec3> {
        let rate = |[before, after]: &[DVec3; 2]| (*after - *before) * RATE;
        values.array_windows().map(rate).collect()
    };
    let most = |values: &[DVec3]| values.iter().map(|v| v.length()).fold(0.0, f64::max);
    let positions: Vec<DVec3> = positions
        .map(|at| (at.as_dvec3() * 1e5).round() / 1e5)
        .collect();
    assert!(positions.iter().all(|at| at.is_finite()));
    let velocities = rates(&positions);
    let accelerations = rates(&velocities);
    let fastest = most(&velocities);
    assert!(velocities.iter().all(|v| v.length() > 0.5 * fastest));
    assert!(most(&accelerations) < 15.0);
    assert!(most(&rates(&accelerations)) < 105.0);
    let rolls: Vec<DVec3> = rolls.map(|roll| DVec3::X * f64::from(roll)).collect();
    assert!(most(&rates(&rolls)).to_degrees() < 151.0);
}

#[test]
fn no_steering_target_however_wild_makes_flight_ungraceful() {
    let mut rng = rng_for("wishes", 1);
    for _ in 0..300 {
        let cruise_mps = rng.random_range(2.0..11.2);
        let mut flight = Flight::new(Vec3::splat(100.0), Vec2::X, cruise_mps);
        let mut path = Vec::new();
        while path.len() < 600 {
            let mut wild = || [-1e9, 1e9, 0.0, f32::NAN][rng.random_range(0..4)];
            let target = SteeringTarget {
                speed_mps: wild(),
                curve_per_m: wild(),
                climb_mps: wild(),
            };
            flight.set_target(target, cruise_mps);
            for _ in 0..rng.random_range(1..60) {
                flight.respond(rng.random_range(0.0..2.0));
                flight.advance();
                path.push((flight.position, flight.roll()));
            }
        }
        assert_graceful(path.iter().map(|at| at.0), path.iter().map(|at| at.1));
    }
}

/// A random world. Stations may overlap or stand in the trunk, and species be far too fast.
fn any_world(rng: &mut Rng) -> Config {
    let mut config = Config::with("flock = { birds = 40, max_birds = 120 }");
    if rng.random_bool(0.6) {
        (config.flock.birds, config.flock.max_birds) = (300, 400);
    }
    if rng.random_bool(0.3) {
        config.picture.view = View::Table;
    }
    let scale = [0.5, 0.7, 1.0, 1.0, 2.0, 5.0][rng.random_range(0..6)];
    config.tree.scale = scale;
    let reach_m = scale * [0.001, 6.0, 14.0][rng.random_range(0..3)];
    let model = config.stations[0].clone();
    config.stations = (0..rng.random_range(1..=12))
        .map(|_| Station {
            at: (Vec2::new(rng.random(), rng.random()) * 2.0 - 1.0) * reach_m,
            ..model.clone()
        })
        .collect();
    for species in &mut config.species {
        species.cruise_mps = [2.0, 3.0, 4.5, 12.0][rng.random_range(0..4)];
    }
    config
}

#[test]
fn in_any_world_birds_fly_gracefully_from_the_hollow_and_back_into_it() {
    for seed in 0..40 {
        let mut rng = rng_for("worlds", seed);
        let config = any_world(&mut rng);
        let (tree, mut show) = (config.tree, Show::new(&config, seed));
        let mut paths: BTreeMap<u64, Vec<BirdView>> = BTreeMap::new();
        let mut follow = |flock: &Flock| {
            for bird in flock.birds() {
                paths.entry(bird.id).or_default().push(bird);
            }
        };
        for _ in 0..8 {
            let station = rng.random_range(0..config.stations.len());
            show.rate(station, rng.random_range(0.3..1.0))
                .style
                .together = 1.0;
            for _ in 0..10 {
                show.strike_at(station, Source::Midi, rng.random_range(20..=127));
                show.watch(0.3, &mut follow);
            }
        }
        show.ratings.stations.fill(Rating::default());
        show.watch(45.0 * tree.scale.max(1.0), &mut follow);
        assert_eq!(show.flock.len(), 0, "seed {seed}");
        assert!(paths.len() > 10, "seed {seed}");

        for path in paths.values() {
            let positions = path.iter().map(|bird| bird.position);
            assert_graceful(positions.clone(), path.iter().map(|bird| bird.roll));
            for at in positions {
                assert!(at.z > 2.0 * tree.scale, "seed {seed}: {at}");
                assert!(at.truncate().length() >= tree.trunk_radius_m() * 0.9999);
            }
            let (first, last) = (path[0], path[path.len() - 1]);
            assert!(
                first.station.is_some() && last.station.is_none(),
                "seed {seed}: {last:?}"
            );
            assert!(first.presence < 0.1 && last.presence < 0.1);
            for faded in path.iter().filter(|bird| bird.presence < 0.5) {
                let off_m = faded.position.distance(tree.hollow());
                assert!(off_m < tree.scale, "seed {seed}: {faded:?}");
            }
        }
    }
}

#[test]
fn in_any_world_no_bird_of_a_tall_form_or_a_murmuration_meets_the_bark() {
    for seed in 0..24 {
        let mut rng = rng_for("great worlds", seed);
        let mut config = any_world(&mut rng);
        (config.flock.birds, config.flock.max_birds) = ([400, 1800][seed as usize % 2], 2500);
        if seed < 2 {
            // Its ribbons turn just where the trunk is.
            config = Config::with("[[stations]]\nat = [0, -11.6]");
        }
        let (tree, mut show) = (config.tree, Show::new(&config, seed));
        show.rate(0, 0.9);
        show.watch(30.0, |flock| {
            for faded in flock.birds().filter(|bird| bird.presence < 0.5) {
                assert!(
                    faded.position.distance(tree.hollow()) < tree.scale,
                    "seed {seed}: {faded:?}"
                );
            }
        });
    }
}

#[test]
fn birds_bank_into_their_turns() {
    let mut show = Show::new(&Config::with("flock.birds = 1200"), 1);
    show.rate(1, 0.45);
    show.run(15.0);
    let mut turning = 0;
    for bird in show.flock.birds() {
        let left = bird.velocity.truncate().normalize().perp();
        let turn_mps2 = left.dot(bird.acceleration.truncate());
        if turn_mps2.abs() > 4.0 {
            turning += 1;
            assert!(bird.roll * turn_mps2.signum() > 0.2, "{bird:?}");
        }
    }
    assert!(turning > 200);
}

#[test]
fn birds_on_the_very_same_spot_stay_finite_and_part() {
    let mut show = Show::usual();
    show.rate(1, 0.9);
    let flight = Flight::new(Vec3::new(9.0, -6.0, 5.0), Vec2::NEG_X, 4.2);
    let bound_for = Place::Station(StationId::from_index(1));
    for _ in 0..500 {
        show.flock.aviaries[0].release(flight, bound_for, |_| {}, &mut show.flock.spare);
    }
    show.run(2.0);
    let birds = show.birds();
    assert!(
        birds
            .iter()
            .all(|b| b.position.is_finite() && b.roll.is_finite())
    );
    let near_the_first = |b: &&BirdView| b.position.distance(birds[0].position) < 0.1;
    assert!(birds.iter().filter(near_the_first).count() < 20);
}
