use rand::RngExt;

use super::*;
use crate::model::{Performer, rng_for};

const PLAIN: &str = "guide.enabled = false\nfinale.enabled = false";

fn seconds_to_flower(merits: &[f32], together: f32) -> f64 {
    let mut gallery = Gallery::new(PLAIN);
    for (station, merit) in merits.iter().enumerate() {
        gallery.keep_a_beat(station, 200.0, *merit);
        gallery.ratings.stations[station].style.together = together;
    }
    gallery.run_until(|it| it.blossom() == 1.0)
}

#[test]
fn blossom_grows_for_a_lone_player_and_faster_for_a_better_one_and_together() {
    let [child, drummer] = [0.44, 0.8].map(|merit| seconds_to_flower(&[merit], 0.0));
    let [apart, locked] = [0.0, 0.9].map(|bond| seconds_to_flower(&[0.8; 2], bond));
    assert!((45.0..75.0).contains(&drummer) && (drummer + 10.0..90.0).contains(&child));
    assert!(locked < apart && apart < 0.85 * drummer);
    assert!(seconds_to_flower(&[1.0; 4], 1.0) > 35.0);
}

#[test]
fn blossom_waits_some_minutes_for_the_next_visitor_and_then_ebbs() {
    let mut gallery = Gallery::new(PLAIN);
    gallery.keep_a_beat(0, 40.0, 0.8);
    gallery.run(45.0);
    let grown = gallery.blossom();
    gallery.run(300.0);
    assert!(grown > 0.5 && gallery.blossom() == grown);
    assert!((60.0..190.0).contains(&gallery.run_until(|it| it.blossom() == 0.0)));
}

#[test]
fn a_full_house_spends_under_a_fifth_of_its_time_in_finales() {
    let mut gallery = Gallery::new("guide.enabled = false");
    (0..4).for_each(|station| gallery.keep_a_beat(station, 1500.0, 0.9));
    gallery.run(300.0);
    let in_finale = |_: &u32| {
        gallery.step();
        gallery.act().is_some()
    };
    let share = (0..72_000).filter(in_finale).count() as f64 / 72_000.0;
    assert!((0.1..0.2).contains(&share), "{share}");
}

#[test]
fn a_pad_stuck_at_any_rate_grows_nothing_however_well_it_is_rated() {
    let mut rng = rng_for("stuck", 1);
    for rate_hz in [0.45, 0.7, 1.0, 2.0, 2.7, 4.0, 9.0, 11.8, 16.6, 25.0, 60.0] {
        for jitter_s in [1e-6, 0.006] {
            let mut gallery = Gallery::new("");
            let firings = 1..(300.0 * rate_hz) as u32;
            gallery.play(
                0,
                firings.map(|it| f64::from(it) / rate_hz + rng.random_range(-jitter_s..jitter_s)),
            );
            gallery.ratings.stations[0].merit = 0.7;
            // Nobody can know what the first three strokes are.
            gallery.run(10.0);
            let at_first = gallery.blossom();
            gallery.run(280.0);
            assert!(
                gallery.blossom() < at_first + 0.05
                    && gallery.news.iter().all(|(at_s, _)| *at_s < 7.0),
                "{rate_hz} {jitter_s}"
            );
        }
    }
}

#[test]
fn the_crowd_grows_nothing() {
    let mut gallery = Gallery::new("");
    gallery.keep_a_beat(0, 100.0, 0.9);
    gallery
        .planned
        .iter_mut()
        .for_each(|it| it.source = Source::Crowd);
    gallery.ratings.stations[0].performer = Performer::Crowd;
    gallery.run(90.0);
    assert_eq!(gallery.blossom(), 0.0);
}

#[test]
fn nor_does_one_that_bounces_misses_firings_or_sends_head_and_rim() {
    for (second_note, after_s, misses) in [
        (38, 0.08, 0.0),
        (38, 0.14, 0.0),
        (40, 0.001, 0.0),
        (38, 0.0, 0.15),
    ] {
        let (mut gallery, mut rng) = (Gallery::new(""), rng_for("misses", 1));
        let firings: Vec<_> = (1..600).filter(|_| !rng.random_bool(misses)).collect();
        gallery.play(0, firings.iter().map(|it| 0.5 * f64::from(*it) + after_s));
        gallery
            .planned
            .iter_mut()
            .for_each(|it| it.note = second_note);
        gallery.play(0, firings.iter().map(|it| 0.5 * f64::from(*it)));
        gallery.ratings.stations[0].merit = 0.7;
        gallery.run(290.0);
        assert!(gallery.blossom() < 0.05, "{second_note} {after_s} {misses}");
    }
}

#[test]
fn a_very_tight_drummer_on_one_pad_is_no_stuck_pad() {
    let (mut gallery, mut rng) = (Gallery::new(PLAIN), rng_for("tight", 1));
    gallery.play(
        0,
        (1..300).map(|it| 0.5 * f64::from(it) + rng.random_range(-0.009..0.009)),
    );
    gallery
        .planned
        .iter_mut()
        .for_each(|it| it.velocity = rng.random_range(80..100));
    gallery.ratings.stations[0].merit = 0.8;
    assert!(gallery.run_until(|it| it.blossom() == 1.0) < 80.0);
}

#[test]
fn what_the_demo_grew_withers_when_a_visitor_takes_over() {
    let mut gallery = Gallery::new("");
    gallery.keep_a_beat(0, 45.0, 0.9);
    gallery.run(45.0);
    gallery.visit.dismiss_demo();
    assert!(gallery.blossom() > 0.9 && gallery.run_until(|it| it.blossom() == 0.0) < 8.0);
}
