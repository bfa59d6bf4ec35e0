//! The band's beat and bar, and whom it follows.

use rand::RngExt;

use super::takes::{QUARTERS, ROCK, Take, gaussian, stroke};
use crate::config::Config;
use crate::model::{Micros, Ratings, Source, rng_for};
use crate::scoring::{Catalogue, Judge};

const RESTING: &str = "music.bpm = 96";

fn rock(bpm: f64) -> Take {
    Take::sixteenths(ROCK, bpm, 60.0)
}

fn taps(bpm: f64) -> Take {
    Take::sixteenths(QUARTERS, bpm, 60.0)
}

/// The furthest that the tempo strays from `bpm`, as a share of it.
fn stray(ratings: &[Ratings], bpm: f64) -> f64 {
    let shares = ratings.iter().map(|r| (r.beat.bpm() / bpm - 1.0).abs());
    shares.fold(0.0, f64::max)
}

/// From a moment to the band's nearest beat.
fn off_s(ratings: &[Ratings], seconds: f64) -> f64 {
    let beat = ratings[(seconds * 10.0) as usize].beat;
    let count = beat.count_at(Micros::from_seconds(seconds));
    (count - count.round()).abs() * 60.0 / beat.bpm()
}

fn came_in_s(ratings: &[Ratings]) -> Option<f64> {
    let first = ratings.iter().find(|it| !it.beat.is_waiting());
    first.map(|it| it.time.seconds())
}

#[test]
fn the_band_waits_and_comes_in_on_a_players_own_beat_within_a_few_strokes() {
    for (lines, bpm, start_s) in [
        (ROCK, 104.0, 0.2),
        (ROCK, 125.0, 1.1),
        (QUARTERS, 60.0, 0.7),
        (QUARTERS, 72.0, 0.5),
        (QUARTERS, 140.0, 0.0),
        (QUARTERS, 180.0, 0.3),
        (&["x."], 140.0, 0.4),
        (&["x.x.x..."], 81.0, 0.9),
    ] {
        let ratings = Take::sixteenths(lines, bpm, 30.0)
            .later(start_s)
            .show(RESTING, 30);
        let waited_s = came_in_s(&ratings).unwrap() - start_s;
        assert!(
            (120.0 / bpm..4.5).contains(&waited_s),
            "{waited_s} s at {bpm}"
        );
        let hunting = stray(&ratings[100..], bpm);
        assert!(hunting < 0.05, "{hunting} from {bpm}");
        for beat in (bpm / 10.0) as u32..(bpm / 2.2) as u32 {
            let off_s = off_s(&ratings, start_s + f64::from(beat) * 60.0 / bpm);
            assert!(off_s < 0.035, "beat {beat} is {off_s} s off at {bpm}");
        }
    }
}

#[test]
fn counts_never_run_backwards_and_once_the_band_is_in_they_never_jump() {
    let waltz = Take::accented("x..", 60.0 / 118.0, 20.0).later(40.1);
    let take = rock(135.0)
        .without(20.0, 60.0)
        .and(taps(80.0).without(20.0, 60.0).later(20.0))
        .and(waltz);
    let ratings = take.show(RESTING, 60);
    assert!(stray(&ratings[180..200], 135.0) < 0.04);
    let tempos: Vec<_> = ratings
        .iter()
        .step_by(10)
        .map(|it| it.beat.bpm().round())
        .collect();
    assert!(
        stray(&ratings[300..400], 80.0) < 0.04 && stray(&ratings[520..], 118.0) < 0.04,
        "{tempos:?}"
    );
    assert!(off_s(&ratings, 38.0) < 0.03 && ratings[590].beat.beats_in_bar() == 3);
    for [before, after] in ratings.array_windows() {
        let (then, now, time) = (before.beat, after.beat, after.time);
        let jumps = [
            now.count_at(time) - then.count_at(time),
            now.bar_at(time) - then.bar_at(time),
        ];
        assert!(
            jumps.iter().all(|jump| *jump > -1e-9),
            "{jumps:?} at {time:?}"
        );
        if !then.is_waiting() {
            assert!(
                jumps.iter().all(|jump| *jump < 1e-9),
                "{jumps:?} at {time:?}"
            );
        }
    }
}

#[test]
fn the_band_finds_the_downbeat_and_counts_a_waltz_in_three() {
    const WALTZ: &[&str] = &["x...........", "....x...x...", "x.x."];
    for (name, take, bpm, beats) in [
        (
            "rock",
            Take::sixteenths(&["x.........x.....", "....x...", "x."], 112.0, 40.0),
            112.0,
            4,
        ),
        ("kit waltz", Take::sixteenths(WALTZ, 126.0, 40.0), 126.0, 3),
        (
            "accented waltz",
            Take::accented("x..", 60.0 / 140.0, 40.0),
            140.0,
            3,
        ),
        (
            "slow waltz",
            Take::accented("x..", 60.0 / 90.0, 40.0),
            90.0,
            3,
        ),
        (
            "accented four",
            Take::accented("x...", 60.0 / 118.0, 40.0),
            118.0,
            4,
        ),
    ] {
        // Whichever beat they begin on.
        for skipped in 0..beats {
            let beat_s = 60.0 / bpm;
            let ratings = take
                .clone()
                .without(-1.0, (f64::from(skipped) - 0.1) * beat_s)
                .show(RESTING, 30);
            for bar in 8..11 {
                let downbeat_s = f64::from(bar * beats) * beat_s;
                let beat = ratings[(downbeat_s * 10.0) as usize].beat;
                let bars = beat.bar_at(Micros::from_seconds(downbeat_s));
                assert!(
                    beat.beats_in_bar() == beats && (bars - bars.round()).abs() < 0.03,
                    "{name} from beat {skipped}: {beat:?}"
                );
            }
        }
    }
}

#[test]
fn a_plain_beat_is_counted_in_four_from_its_first_stroke() {
    let ratings = taps(110.0).later(1.3).show(RESTING, 30);
    for bar in 2..12 {
        let downbeat_s = 1.3 + f64::from(bar) * 240.0 / 110.0;
        let bars = ratings[(downbeat_s * 10.0) as usize]
            .beat
            .bar_at(Micros::from_seconds(downbeat_s));
        assert!((bars - bars.round()).abs() < 0.03, "bar {bar}: {bars}");
    }
}

#[test]
fn a_flailer_does_not_pull_the_band_off_a_steady_neighbour() {
    for (seed, hz) in [(0, 2.0), (1, 4.0), (2, 8.0)] {
        let flailer = Take::random(hz, 60.0, seed).at_station(2);
        let ratings = taps(116.0).later(2.0).and(flailer).show(RESTING, 40);
        assert!(stray(&ratings[80..], 116.0) < 0.04, "{hz} Hz");
    }
}

#[test]
fn of_two_who_disagree_the_band_stays_with_one_and_then_takes_the_other() {
    let first = taps(113.0).without(30.0, 60.0);
    let ratings = first
        .and(rock(138.0).later(3.0).at_station(1))
        .show(RESTING, 50);
    assert!(stray(&ratings[60..300], 113.0) < 0.04);
    assert!(stray(&ratings[380..], 138.0) < 0.04);
    assert!(ratings[60..].iter().all(|it| !it.beat.is_waiting()));
}

#[test]
fn a_player_whom_the_band_does_not_follow_has_a_beat_of_her_own_and_one_who_is_with_it_has_none() {
    let take = rock(100.0)
        .and(rock(138.0).later(3.0).at_station(1))
        .and(rock(100.0).later(4.8).at_station(2));
    for (settings, own) in [
        (RESTING, [false, true, false]),
        ("music.follow = false\nmusic.bpm = 80", [true; 3]),
    ] {
        for ratings in &take.show(settings, 30)[150..] {
            assert_eq!([0, 1, 2].map(|at| ratings.own_beats[at].is_some()), own);
            let hers = ratings.beats()[1];
            let ahead = hers.count_at(ratings.time) - (ratings.time.seconds() - 3.0) * 138.0 / 60.0;
            assert!((hers.bpm() - 138.0).abs() < 4.0 && (ahead - ahead.round()).abs() < 0.1);
        }
    }
}

#[test]
fn two_who_take_alternate_strokes_are_both_on_the_bands_beat() {
    let ratings = taps(62.0)
        .and(taps(62.0).later(30.0 / 62.0).at_station(1))
        .show(RESTING, 20);
    assert!((14..40).all(|beat| off_s(&ratings, f64::from(beat) * 30.0 / 62.0) < 0.035));
}

#[test]
fn flailing_a_buzz_and_the_crowd_never_move_the_band() {
    let paces = [1.0, 1.5, 3.0, 6.0, 12.0].into_iter().zip(0..);
    let flailing = paces.map(|(hz, seed)| Take::random(hz, 60.0, seed));
    let buzzes = [5.5, 25.0].map(|hz| Take::gaps(60.0, 0, |_| 1.0 / hz));
    let mashing = Take::wobbling(0.19, 0.25, 60.0, 1).and(Take::wobbling(0.22, 0.25, 60.0, 2));
    let crowd = rock(120.0).each(|stroke| stroke.source = Source::Crowd);
    for (index, take) in flailing.chain(buzzes).chain([mashing, crowd]).enumerate() {
        assert_eq!(stray(&take.show(RESTING, 60), 96.0), 0.0, "take {index}");
    }
}

#[test]
fn a_track_or_a_band_told_not_to_follow_keeps_its_tempo_and_never_waits() {
    for setting in ["follow = false", "source = 'track'"] {
        let ratings = rock(120.0).show(&format!("{RESTING}\nmusic.{setting}"), 20);
        assert_eq!(stray(&ratings, 96.0), 0.0, "{setting}");
        assert!(ratings.iter().all(|it| !it.beat.is_waiting()), "{setting}");
        assert!(ratings[200].stations[0].merit > 0.65, "{setting}");
    }
}

#[test]
fn playing_at_a_fast_resting_tempo_does_not_halve_it() {
    let ratings = Take::sixteenths(QUARTERS, 220.0, 30.0).show("music.bpm = 220", 30);
    assert!(stray(&ratings, 220.0) < 0.05);
}

#[test]
fn the_band_plays_through_a_rest_and_when_left_alone_waits_at_its_own_tempo() {
    let ratings = rock(124.0)
        .without(15.0, 19.0)
        .without(30.0, 60.0)
        .show(RESTING, 50);
    assert!(ratings[60..330].iter().all(|it| !it.beat.is_waiting()));
    assert!(ratings[380..].iter().all(|it| it.beat.is_waiting()));
    assert_eq!(stray(&ratings[450..], 96.0), 0.0);
}

#[test]
fn the_band_goes_with_a_player_who_means_to_speed_up() {
    let mut gap_s: f64 = 0.65;
    let take = Take::gaps(50.0, 0, |_| {
        gap_s = (gap_s * 0.992).max(0.48);
        gap_s
    });
    let ratings = take.show(RESTING, 50);
    let late = take
        .0
        .iter()
        .map(|it| it.time.seconds())
        .filter(|time| *time > 38.0);
    assert!(
        late.map(|time| off_s(&ratings, time))
            .all(|off_s| off_s < 0.03)
    );
}

#[test]
fn a_sudden_change_of_tempo_is_followed_within_six_beats() {
    for (bpm, change) in [80.0, 100.0, 125.0]
        .into_iter()
        .flat_map(|bpm| [0.8, 0.9, 1.1, 1.2].map(|it| (bpm, it)))
    {
        for lines in [QUARTERS, ROCK] {
            let (changes_s, beat_s) = (24.0 * 60.0 / bpm, 60.0 / bpm / change);
            let before = Take::sixteenths(lines, bpm, changes_s - 0.05);
            let ratings = before
                .and(Take::sixteenths(lines, bpm * change, 20.0).later(changes_s))
                .show(RESTING, 40);
            let offs_s = (6..20).map(|beat| off_s(&ratings, changes_s + f64::from(beat) * beat_s));
            let offs_s: Vec<_> = offs_s.collect();
            assert!(
                offs_s.iter().all(|it| *it < 0.05),
                "{lines:?} at {bpm}, times {change}: {offs_s:.2?}"
            );
        }
    }
}

#[test]
fn a_jig_on_one_drum_is_played_in_compound_time_and_nothing_else_is() {
    for bpm in [65.0, 70.0, 84.0, 100.0, 115.0] {
        let ratings = Take::accented("x..", 20.0 / bpm, 30.0)
            .later(0.5)
            .show(RESTING, 30);
        assert!(
            stray(&ratings[100..], bpm) < 0.05,
            "{bpm}: {:?}",
            ratings[200].beat
        );
        assert!(ratings[100..].iter().all(|it| it.beat.is_compound));
        assert!((12..25).all(|beat| off_s(&ratings, 0.5 + f64::from(beat) * 60.0 / bpm) < 0.035));
    }
    for take in [rock(100.0), taps(190.0), Take::accented("x..", 0.5, 30.0)] {
        assert!(take.show(RESTING, 30).iter().all(|it| !it.beat.is_compound));
    }
}

#[test]
fn a_slow_groove_is_not_counted_double() {
    for bpm in [58.0, 66.0, 76.0] {
        assert!(
            stray(&rock(bpm).show(RESTING, 30)[120..], bpm) < 0.05,
            "{bpm}"
        );
    }
}

/// The tempo of each of five minutes, as a share of the first strokes'. The player aims `early_s`
/// before the band's beat, and mends so much of each miss in phase and in tempo.
fn played_along(beat_s: f64, early_s: f64, [phase, tempo]: [f64; 2], seed: u64) -> Vec<f64> {
    let mut judge =
        Judge::new(&Config::with(RESTING), &Catalogue::default(), Micros::ZERO).unwrap();
    let (mut rng, mut beat) = (rng_for("along", seed), judge.rate(Micros::ZERO).beat);
    let (mut due_s, mut own_s, mut taps) = (1.0, beat_s, vec![0.0; 5]);
    for now in (1..3000).map(|tick| Micros::from_millis(tick * 100)) {
        if due_s + 0.05 <= now.seconds() {
            let tap = stroke(
                due_s + 0.012 * gaussian(&mut rng),
                38,
                rng.random_range(70..110),
            );
            let count = beat.count_at(tap.time);
            let miss_s = f64::from(!beat.is_waiting())
                * ((count - count.round()) * 60.0 / beat.bpm() + early_s);
            judge.on_stroke(&tap);
            taps[due_s as usize / 60] += beat_s / 60.0;
            own_s -= tempo * miss_s;
            due_s += own_s - phase * miss_s + 0.008 * gaussian(&mut rng);
        }
        beat = judge.rate(now).beat;
    }
    taps
}

#[test]
fn someone_who_taps_early_and_follows_the_band_does_not_run_away_with_it() {
    let players = [
        (0.6, 0.01, [0.5, 0.2]),
        (0.8, 0.02, [0.3, 0.1]),
        (0.6, 0.03, [0.5, 0.2]),
        (0.5, 0.03, [0.5, 0.0]),
        (0.45, 0.03, [1.0, 0.5]),
        (0.55, 0.02, [0.7, 0.3]),
        (0.6, -0.02, [0.5, 0.2]),
    ];
    // Even one who is far too early is not met for ever.
    let minutes = played_along(0.6, 0.055, [0.8, 0.3], 0);
    println!("far too early: {minutes:.2?}");
    assert!(minutes[4] < 1.25, "{minutes:?}");
    for ((beat_s, early_s, mending), seed) in players.into_iter().cycle().zip(0..21) {
        let minutes = played_along(beat_s, early_s, mending, seed);
        println!("{early_s} s early, mending {mending:?}: {minutes:.2?}");
        assert!(
            minutes.iter().all(|share| (share - 1.0).abs() < 0.1),
            "{minutes:?}"
        );
    }
}
