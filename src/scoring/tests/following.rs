//! The band's beat, and whom it follows.

use super::takes::{QUARTERS, ROCK, Take, stroke};
use crate::config::Config;
use crate::model::{Micros, Ratings, Source};
use crate::scoring::{Catalogue, Judge};

const RESTING: &str = "music.bpm = 96";

fn rock(bpm: f64) -> Take {
    Take::sixteenths(ROCK, bpm, 60.0)
}

/// The furthest that the tempo strays from `bpm`, as a share of it.
fn stray(ratings: &[Ratings], bpm: f64) -> f64 {
    let shares = ratings.iter().map(|r| (r.beat.bpm() / bpm - 1.0).abs());
    shares.fold(0.0, f64::max)
}

#[test]
fn the_band_takes_a_lone_players_tempo_and_phase_and_holds_them() {
    for (lines, bpm, start_s) in [
        (ROCK, 84.0, 0.3),
        (ROCK, 96.0, 0.2),
        (ROCK, 125.0, 1.1),
        (QUARTERS, 72.0, 0.5),
        (QUARTERS, 140.0, 0.0),
    ] {
        let take = Take::sixteenths(lines, bpm, 60.0).later(start_s);
        let ratings = take.show(RESTING, 55);
        let hunting = stray(&ratings[280..], bpm);
        assert!(hunting < 0.01, "{hunting} from {bpm}");
        let their_beat = Micros::from_seconds(start_s + (50.0 * bpm / 60.0).round() * 60.0 / bpm);
        let count = ratings[500].beat.count_at(their_beat);
        let off_s = (count - count.round()) * 60.0 / bpm;
        assert!(off_s.abs() < 0.03, "{off_s} s off at {bpm}");
    }
}

#[test]
fn the_count_never_jumps_and_the_tempo_eases() {
    let take = rock(135.0).without(25.0, 60.0).and(rock(80.0).later(25.0));
    let ratings = take.show(RESTING, 60);
    assert!(stray(&ratings[240..250], 135.0) < 0.04 && stray(&ratings[550..], 80.0) < 0.04);
    for [before, after] in ratings.array_windows() {
        let jump = after.beat.count_at(after.time) - before.beat.count_at(after.time);
        assert!(jump.abs() < 1e-9, "{jump} beats at {:?}", after.time);
        assert!(stray(&[*after], before.beat.bpm()) < 0.015);
    }
}

#[test]
fn a_group_that_agrees_is_followed_even_beside_a_flailer() {
    let partner = Take::sixteenths(QUARTERS, 116.0, 60.0).at_station(1);
    let flailer = Take::random(8.0, 60.0, 0).at_station(2);
    let ratings = rock(116.0).and(partner).and(flailer).show(RESTING, 35);
    assert!(stray(&ratings[280..], 116.0) < 0.01);
}

#[test]
fn two_who_disagree_do_not_pull_the_band_about() {
    let ratings = rock(113.0).and(rock(131.0).at_station(1)).show(RESTING, 50);
    assert!(stray(&ratings[100..], ratings[100].beat.bpm()) < 0.01);
}

#[test]
fn flailing_a_buzz_and_the_crowd_never_move_the_band() {
    let flailing = [1.5, 3.0, 6.0, 12.0].map(|hz| Take::random(hz, 60.0, 7));
    let buzzes = [5.5, 25.0].map(|hz| Take::gaps(60.0, 0, |_| 1.0 / hz));
    let crowd = rock(120.0).each(|stroke| stroke.source = Source::Crowd);
    for (index, take) in flailing.iter().chain(&buzzes).chain([&crowd]).enumerate() {
        assert_eq!(stray(&take.show(RESTING, 60), 96.0), 0.0, "take {index}");
    }
}

#[test]
fn a_track_or_a_band_told_not_to_follow_keeps_its_tempo() {
    for setting in ["follow = false", "source = 'track'"] {
        let ratings = rock(120.0).show(&format!("{RESTING}\nmusic.{setting}"), 20);
        assert_eq!(stray(&ratings, 96.0), 0.0, "{setting}");
        assert!(ratings[200].stations[0].merit > 0.65, "{setting}");
    }
}

#[test]
fn playing_along_does_not_halve_a_fast_band() {
    let ratings = Take::sixteenths(QUARTERS, 220.0, 30.0).show("music.bpm = 220", 30);
    assert!(stray(&ratings, 220.0) < 0.02);
}

#[test]
fn left_alone_the_band_waits_and_then_drifts_home() {
    let ratings = rock(124.0).without(30.0, 60.0).show(RESTING, 90);
    assert!(stray(&ratings[300..400], 124.0) < 0.01);
    assert!(stray(&ratings[850..], 96.0) < 0.001);
    for [before, after] in ratings[400..].array_windows() {
        assert!(stray(&[*after], before.beat.bpm()) < 0.001);
    }
}

#[test]
fn someone_who_plays_along_early_or_late_does_not_run_away_with_the_band() {
    for late_s in [-0.06, -0.025, 0.0, 0.05] {
        let mut judge =
            Judge::new(&Config::with(RESTING), &Catalogue::default(), Micros::ZERO).unwrap();
        let tap = Take(vec![stroke(0.0, 38, 90)]);
        let mut played = 0;
        let mut beat = judge.rate(Micros::ZERO).beat;
        for tick in 1..1800 {
            let now = Micros::from_millis(tick * 100);
            let beats_to_go = (played + 1) as f64 - beat.count_at(now);
            let due_s = now.seconds() + beats_to_go * 60.0 / beat.bpm() + late_s;
            if due_s <= now.seconds() {
                played += 1;
                judge.hear(&tap.clone().loosened(0.015, played).later(due_s).0[0]);
            }
            beat = judge.rate(now).beat;
        }
        let bpm = beat.bpm();
        assert!((bpm / 96.0 - 1.0).abs() < 0.02, "{bpm} for {late_s} s late");
    }
}
