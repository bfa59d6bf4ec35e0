//! The forms that flocks take, and how they share the sky.

use glam::{Vec2, Vec3};

use super::*;
use crate::flock::starlings::MurmurationMetrics;

const TABLE: &str = include_str!("../../../config/table.toml");

/// Where a station's birds are over ten seconds, soloists aside.
fn positions(show: &mut Show, station: usize) -> Vec<Vec3> {
    let mut positions = Vec::new();
    for _ in 0..10 {
        show.run(1.0);
        let birds = show.circling(station).into_iter();
        positions.extend(
            birds
                .filter(|bird| bird.limelight == 0.0)
                .map(|bird| bird.position),
        );
    }
    positions
}

fn alone(merit: f32) -> Vec<Vec3> {
    let mut show = Show::usual();
    show.rate(1, merit);
    show.run(25.0);
    positions(&mut show, 1)
}

/// The extent of the middle 90% of the positions, on each axis.
fn span(positions: &[Vec3]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| {
        let mut sorted: Vec<f32> = positions.iter().map(|at| at[axis]).collect();
        sorted.sort_by(f32::total_cmp);
        sorted[sorted.len() * 19 / 20] - sorted[sorted.len() / 20]
    }))
}

#[test]
fn a_flock_grows_from_a_ring_through_a_spiral_to_ribbons_behind_the_crown() {
    let [ring, spiral, ribbons] = [0.45, 0.53, 0.9].map(alone);
    let middle = ring.iter().sum::<Vec3>() / ring.len() as f32;
    let inside = ring
        .iter()
        .filter(|at| at.truncate().distance(middle.truncate()) < 1.2);
    assert!(inside.count() * 100 < ring.len());
    let [low, tall, wide] = [&ring, &spiral, &ribbons].map(|form| span(form));
    assert!(low.x < 6.0 && low.z < 3.5, "{low}");
    assert!(tall.x < 8.0 && tall.z > 7.0, "{tall}");
    assert!(wide.x > 16.0 && wide.z > 9.0, "{wide}");
    assert!(
        ribbons
            .iter()
            .any(|at| at.x.abs() < 1.0 && at.y > 3.0 && at.z > 14.0)
    );
    for form in [ring, spiral, ribbons] {
        assert!(
            form.iter()
                .any(|at| at.distance(Vec3::new(-3.5, -7.5, 4.0)) < 1.0)
        );
    }
}

#[test]
fn each_flock_keeps_to_its_own_share_of_the_wall_and_of_the_table() {
    for (text, players) in [
        ("", &[1, 2][..]),
        ("", &[0, 1, 2, 3]),
        (TABLE, &[0, 1]),
        (TABLE, &[0, 1, 2, 3, 4, 5]),
    ] {
        let config = Config::with(text);
        let mut show = Show::new(&config, 1);
        for &station in players {
            show.rate(station, 0.9);
        }
        show.run(30.0);
        for &station in players {
            // The wall is seen from 34 m, and the table from above.
            let seen = |at: Vec2| {
                if text.is_empty() {
                    Vec2::X * at.x / (at.y + 34.0)
                } else {
                    at.normalize()
                }
            };
            let is_own = |at: &&Vec3| {
                let off =
                    |other: usize| seen(at.truncate()).distance(seen(config.stations[other].at));
                players.iter().all(|&other| off(other) >= off(station))
            };
            let positions = positions(&mut show, station);
            let own = positions.iter().filter(is_own).count() as f32 / positions.len() as f32;
            assert!(own > 0.95, "station {station} of {players:?}: {own}");
        }
    }
}

#[test]
fn a_few_soloists_pass_close_to_the_viewer() {
    let mut show = Show::usual();
    show.rate(1, 0.9);
    let mut soloists = std::collections::BTreeSet::new();
    show.watch(60.0, |flock| {
        let near = flock
            .birds()
            .filter(|bird| bird.limelight > 0.9 && bird.position.y < -14.0);
        soloists.extend(near.map(|bird| bird.id));
    });
    assert!((4..=15).contains(&soloists.len()), "{soloists:?}");
}

#[test]
fn thousands_of_birds_fly_as_starlings_do() {
    let mut config = Config::with(include_str!("../../../config/murmuration.toml"));
    config.flock.birds = 5000;
    let mut show = Show::new(&config, 1);
    show.rate(1, 0.85);
    show.run(25.0);
    let looks: Vec<MurmurationMetrics> = (0..30)
        .map(|_| {
            show.run(1.0);
            MurmurationMetrics::of(&show.flock)
        })
        .collect();
    let usual = MurmurationMetrics::quantile(&looks, 0.5);
    assert!(
        usual.polarisation > 0.9 && usual.axes[1] > 4.0 && usual.correlation > 0.25,
        "{usual:?}"
    );
}
