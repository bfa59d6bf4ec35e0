//! Toddlers, turn-takers and players of one pad.

use rand::RngExt;

use super::takes::{QUARTERS, Take, stroke};
use crate::model::{Ratings, rng_for};

fn mean(ratings: &[Ratings], figure: impl Fn(&Ratings) -> f32) -> f32 {
    ratings.iter().map(figure).sum::<f32>() / ratings.len() as f32
}

#[test]
fn bursts_and_pauses_earn_something_unless_they_are_random() {
    for (seed, gap_s) in [(0, 0.22), (1, 0.3), (2, 0.36), (3, 0.5)] {
        let bursts = |within: fn(f64) -> f64| {
            let mut left = 4;
            let take = Take::gaps(60.0, seed, |rng| {
                left = if left == 0 {
                    rng.random_range(2..8)
                } else {
                    left - 1
                };
                if left == 0 {
                    rng.random_range(1.0..4.0)
                } else {
                    gap_s * within(rng.random())
                }
            });
            mean(&take.show("", 60)[150..], |it| it.stations[0].merit)
        };
        let (toddler, random) = (bursts(|it| 0.65 + 0.7 * it), bursts(|it| -(1.0 - it).ln()));
        assert!(
            toddler > 0.22 && random < 0.12,
            "{toddler}, {random} at {gap_s} s"
        );
    }
}

/// Station 0 has the first `turn_s` of `whole`, and so on by turns.
fn in_turns(whole: Take, turn_s: f64) -> Take {
    let turn = |index: usize| {
        let mut take = whole.clone().at_station(index);
        take.0
            .retain(|it| ((it.time.seconds() + 0.1) / turn_s) as usize % 2 == index);
        take.each(|it| it.velocity = [110, 35][index])
    };
    turn(0).and(turn(1))
}

#[test]
fn two_who_take_turns_are_together_and_keep_their_merit_through_each_others_turn() {
    for (bpm, beats) in [(100.0, 8.0), (72.0, 8.0), (120.0, 4.0), (110.0, 16.0)] {
        let whole = Take::sixteenths(&["x...x...x.x.x..."], bpm, 60.0).loosened(0.015, 1);
        let ratings = in_turns(whole, beats * 60.0 / bpm).show("", 58);
        for rating in ratings[300..].iter().flat_map(|it| &it.stations[..2]) {
            assert!(
                rating.merit > 0.5 && rating.style.together > 0.7,
                "{bpm}: {rating:?}"
            );
        }
        assert!(
            ratings[100..].iter().all(|it| !it.beat.is_waiting()),
            "{bpm}"
        );
    }
}

#[test]
fn taking_turns_at_flailing_wins_nothing_and_a_partner_who_leaves_keeps_nothing() {
    let ratings = in_turns(Take::random(5.0, 60.0, 3), 5.0).show("", 58);
    assert!(
        mean(&ratings[200..], |it| it.stations[0].merit
            + it.stations[0].style.together)
            < 0.15
    );

    let whole = Take::sixteenths(QUARTERS, 100.0, 70.0);
    let take = in_turns(whole.clone().without(28.7, 70.0), 4.8).and(whole.without(-1.0, 28.7));
    let [stays, left, ..] = take.show("", 48)[480].stations;
    assert!(
        stays.merit > 0.5 && stays.style.together < 0.1 && left.merit == 0.0,
        "{stays:?}, {left:?}"
    );
}

#[test]
fn a_roll_that_swells_to_a_bang_earns_a_flock_and_a_swelling_sensor_does_not() {
    for (hz, seconds) in [
        (6.0, 6.0),
        (10.0, 12.0),
        (12.0, 5.0),
        (8.0, 20.0),
        (19.0, 6.0),
    ] {
        let best = |roll: Take| {
            let swelling =
                roll.each(|it| it.velocity = (25.0 + 75.0 * it.time.seconds() / seconds) as u8);
            let take = swelling.and(Take(vec![stroke(seconds + 0.2, 38, 127)]));
            take.merits("", None, 24).into_iter().fold(0.0, f32::max)
        };
        let (played, stuck) = (
            best(Take::wobbling(1.0 / hz, 0.1, seconds, 1)),
            best(Take::gaps(seconds, 0, |_| 1.0 / hz)),
        );
        assert!(
            played > 0.65 && stuck < 0.05,
            "{played}, {stuck} at {hz} Hz"
        );
    }
}

#[test]
fn on_one_pad_accents_count_if_they_come_round_and_so_does_phrasing() {
    let mut rng = rng_for("phrases", 0);
    let even = Take::steps(&["x"], 0.15, 20.0);
    let unsteady = even
        .clone()
        .each(|it| it.velocity = rng.random_range(45..115));
    let accented = Take::accented("x..x..x.", 0.15, 20.0).merit();
    assert!(
        accented > 0.8 && unsteady.merit() < 0.65 && even.merit() < 0.55,
        "{accented}"
    );
    let phrased = Take::gaps(20.0, 0, |rng| 0.19 * f64::from(rng.random_range(1..4)));
    assert!(phrased.loosened(0.012, 0).merit() > 0.68);
}

#[test]
fn a_station_has_a_difficulty_of_its_own() {
    let take = Take::wobbling(0.6, 0.08, 15.0, 2);
    let three = take
        .clone()
        .and(take.clone().at_station(1))
        .and(take.at_station(2));
    let settings = "scoring.difficulty = 1\nstations = [\
        { at = [-7, -6], difficulty = 0 }, { at = [0, -6], difficulty = 0.5 }, { at = [7, -6] }]";
    let [easy, fair, strict, ..] = three.show(settings, 14)[140].stations.map(|it| it.merit);
    assert!((easy - fair.sqrt()).abs() < 1e-3 && (strict - fair * fair).abs() < 1e-3 && fair > 0.3);
}
