//! A faulty pad earns nothing.

use rand::RngExt;

use super::takes::{QUARTERS, ROCK, Take};
use crate::model::rng_for;

/// Each `nth` stroke again: later, on a note, and at a share of its velocity.
fn echo(take: &Take, nth: usize, after_s: f64, note: u8, shares: [f64; 2]) -> Take {
    let mut rng = rng_for("echo", after_s.to_bits());
    let some = Take(take.0.iter().copied().step_by(nth).collect());
    some.later(after_s).loosened(0.003, 1).each(|it| {
        let share = rng.random_range(shares[0]..=shares[1]);
        (it.note, it.velocity) = (note, (f64::from(it.velocity) * share).max(1.0) as u8);
    })
}

#[test]
fn strays_bounces_stomps_and_chokes_move_a_rating_by_under_a_tenth() {
    for (seed, velocity) in [(0, 40), (1, 90), (2, 120)] {
        let novice = Take::sixteenths(QUARTERS, 100.0, 20.0).loosened(0.025, seed);
        let beginner = Take::wobbling(0.55, 0.08, 20.0, seed);
        let gallop = Take::sixteenths(&["x.xx"], 90.0, 20.0);
        for clean in [novice, beginner, gallop]
            .map(|take| take.each(|it| (it.note, it.velocity) = (44, velocity)))
        {
            let strays = Take::random(1.5, 20.0, seed);
            for (name, extra) in [
                ("strays", echo(&strays, 1, 0.0, 50, [0.01, 0.09])),
                ("strays on the pad", echo(&strays, 1, 0.0, 44, [0.01, 0.08])),
                (
                    "two bounces",
                    echo(&clean, 1, 0.055, 44, [0.5, 0.6]).and(echo(
                        &clean,
                        1,
                        0.105,
                        44,
                        [0.25, 0.35],
                    )),
                ),
                ("a quick bounce", echo(&clean, 1, 0.04, 44, [0.3, 0.6])),
                ("a slow bounce", echo(&clean, 1, 0.07, 44, [0.3, 0.6])),
                (
                    "a bounce now and then",
                    echo(&clean, 3, 0.055, 44, [0.4, 0.6]),
                ),
                (
                    "a stomp",
                    echo(&clean, 1, 0.012, 46, [0.4, 0.9]).and(echo(
                        &clean,
                        2,
                        0.028,
                        46,
                        [0.4, 0.9],
                    )),
                ),
                ("a late stomp", echo(&clean, 1, 0.056, 46, [0.5, 1.05])),
                (
                    "a choke",
                    echo(&clean, 4, 0.3, 55, [0.1, 0.3]).and(echo(
                        &clean,
                        4,
                        0.335,
                        55,
                        [0.1, 0.3],
                    )),
                ),
            ] {
                let (clean, dirty) = (clean.merit(), clean.clone().and(extra).merit());
                assert!(
                    (clean - dirty).abs() < 0.1,
                    "{name}: {clean} became {dirty}"
                );
            }
        }
    }
}

#[test]
fn a_leak_earns_nothing_from_its_first_stroke_but_a_soft_child_in_unison_does() {
    let parent = Take::sixteenths(&ROCK[..2], 104.0, 20.0);
    let beside = |other: Take| {
        parent
            .clone()
            .and(other.at_station(1).each(|it| it.velocity /= 4))
            .show("", 20)
    };
    for after_s in [-0.002, 0.0, 0.004] {
        let ratings = beside(parent.clone().later(after_s));
        assert!(
            ratings.iter().all(|it| it.stations[1].merit < 0.01),
            "{after_s}"
        );
        assert!(
            ratings[200].stations[0].merit > 0.7 && ratings[200].stations[0].style.together < 0.01
        );
    }
    let ratings = beside(parent.clone().loosened(0.015, 1));
    assert!(ratings[100..].iter().all(|it| it.stations[1].merit > 0.6));
}

#[test]
fn a_beginners_faint_strokes_still_count_where_they_keep_the_beat() {
    let firm = Take::wobbling(0.6, 0.06, 20.0, 4);
    let mut velocities = [100, 90, 110, 8, 95, 14, 6].into_iter().cycle();
    let uneven = firm
        .clone()
        .each(|it| it.velocity = velocities.next().unwrap());
    assert!(uneven.merit() > firm.merit() - 0.1);
}
