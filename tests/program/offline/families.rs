//! What families and faulty pads get from the whole show, with the default settings.

use crate::rig::{Hall, Trace, midi_file};

type Strokes = Vec<(f64, u8, u8)>;

/// A number from -1 to 1 that depends only on `index`.
fn wobble(index: u32) -> f64 {
    f64::from(
        index
            .wrapping_mul(2_654_435_761)
            .rotate_left(13)
            .wrapping_mul(40_503)
            % 2001,
    ) / 1000.0
        - 1.0
}

fn steady(beat_s: f64, velocity: u8) -> Strokes {
    let times = (0..(60.0 / beat_s) as u32)
        .map(|beat| 1.0 + f64::from(beat) * beat_s + 0.025 * wobble(beat));
    times.map(|time| (time, 38, velocity)).collect()
}

/// The birds that circle at the second and third stations, four times a second.
fn circling(players: &[Strokes], seconds: u32) -> Vec<[u64; 2]> {
    let hall = Hall::new();
    let mut command = format!("worldtree simulate --seconds {seconds} --trace -");
    for (strokes, station) in players.iter().zip(2..) {
        hall.write(&format!("{station}.mid"), midi_file(strokes.clone()));
        command += &format!(" --play {station}={station}.mid");
    }
    let trace = Trace::of(&hall.script(&[], &command));
    let at_both = |status: &&serde_json::Value| {
        [1, 2].map(|index| status["circling"][index].as_u64().unwrap())
    };
    trace.events("status").iter().map(at_both).collect()
}

#[test]
fn a_toddler_holds_twenty_birds_beside_a_steady_parent() {
    let gaps = (0..).map(|index| {
        if index % 5 == 4 {
            2.5 + 1.5 * wobble(index)
        } else {
            0.33 + 0.1 * wobble(index)
        }
    });
    let times = gaps.scan(1.0, |time, gap| Some(std::mem::replace(time, *time + gap)));
    let toddler = times.take(100).map(|time| (time, 38, 60)).collect();
    let birds = circling(&[toddler, steady(0.55, 100)], 55);
    assert!(
        birds[80..].iter().all(|[toddler, _]| *toddler >= 20),
        "{birds:?}"
    );
}

#[test]
fn two_who_take_turns_hold_three_hundred_birds() {
    let turns = [0, 1].map(|turn| {
        let mut strokes = steady(0.6, 80);
        strokes.retain(|stroke| ((stroke.0 - 0.8) / 4.8) as u32 % 2 == turn);
        strokes
    });
    let birds = circling(&turns, 55);
    assert!(
        birds[120..].iter().all(|[one, other]| one + other >= 300),
        "{birds:?}"
    );
}

#[test]
fn a_swelling_roll_with_a_bang_brings_eighty_birds() {
    let roll = (0..80u8).map(|index| {
        (
            1.0 + 0.1 * f64::from(index) + 0.012 * wobble(index.into()),
            38,
            25 + index,
        )
    });
    let birds = circling(&[roll.chain([(9.2, 38, 127)]).collect()], 20);
    assert!(birds.iter().any(|[birds, _]| *birds >= 80), "{birds:?}");
}

#[test]
fn a_shaken_pad_wins_no_flock_whether_its_leak_comes_after_its_cause_or_before() {
    for after_s in [0.004, -0.001] {
        let player = steady(0.4, 110);
        let leak = player
            .iter()
            .map(|stroke| (stroke.0 + after_s, 48, 25))
            .collect();
        let birds = circling(&[player, leak], 25);
        assert!(
            birds.iter().all(|[_, empty]| *empty <= 1) && birds[100][0] > 100,
            "{birds:?}"
        );
    }
}

#[test]
fn a_stroke_every_three_seconds_holds_a_flock() {
    let times = (0..20).map(|at| 1.0 + 3.0 * f64::from(at) + 0.3 * wobble(at));
    let birds = circling(&[times.map(|time| (time, 38, 100)).collect()], 55);
    assert!(birds[72..].iter().all(|[slow, _]| *slow >= 40), "{birds:?}");
}

#[test]
fn a_flailer_who_takes_turns_with_a_good_player_costs_her_no_birds() {
    let is_hers = |stroke: &(f64, u8, u8)| (((stroke.0 - 0.8) / 4.8) as u32).is_multiple_of(2);
    let good: Strokes = steady(0.3, 80).into_iter().filter(is_hers).collect();
    let gaps = (0..400).map(|at| 0.3 + 0.25 * wobble(at));
    let times = gaps.scan(1.0, |time, gap| Some(std::mem::replace(time, *time + gap)));
    let flailer = times
        .map(|time| (time, 38, 90))
        .filter(|it| !is_hers(it))
        .collect();
    let mean = |players: &[Strokes]| {
        circling(players, 58)[80..]
            .iter()
            .map(|it| it[0])
            .sum::<u64>()
    };
    let (alone, beside) = (mean(std::slice::from_ref(&good)), mean(&[good, flailer]));
    assert!(alone > 5000 && 10 * beside > 9 * alone, "{alone} {beside}");
}
