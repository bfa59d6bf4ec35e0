//! Eggs, grades and the roost.

use super::*;
use crate::visit::{OwnBird, PERCHES};

const ALONE: &str = "finale.enabled = false";
/// The sixteenths of a bar on which one pad is struck.
const BEAT: &[u32] = &[0, 4, 8, 12];
const GROOVE: &[u32] = &[0, 3, 6, 10, 12, 13];

impl Gallery {
    fn hatched(&self) -> Vec<(f64, OwnBird)> {
        let hatch = |(at_s, news): &(f64, News)| match news {
            News::Hatch { bird, .. } => Some((*at_s, *bird)),
            _ => None,
        };
        self.news.iter().filter_map(hatch).collect()
    }

    /// Plays bars of 2.4 s, with timing that is off by `loose_ms` on the root mean square.
    fn play_bars(&mut self, bar: &[u32], bars: u32, loose_ms: f64, seed: u64) {
        let mut rng = rng_for("bars", seed);
        let mut miss_s = || (0..3).map(|_| rng.random_range(-0.001..0.001)).sum::<f64>() * loose_ms;
        let sixteenths = (0..bars).flat_map(|number| bar.iter().map(move |at| 16 * number + at));
        self.play(0, sixteenths.map(|it| 0.15 * f64::from(it + 1) + miss_s()));
        self.ratings.stations[0].merit = 0.5;
        self.run(2.4 * f64::from(bars));
    }

    fn grades(&self) -> Vec<u8> {
        self.hatched().iter().map(|it| it.1.grade).collect()
    }

    fn roost(&self) -> usize {
        self.visit.roost().unwrap().count()
    }
}

#[test]
fn a_beat_hatches_a_bird_in_about_twenty_seconds_which_sings_her_rhythm_and_roosts() {
    let mut gallery = Gallery::new(ALONE);
    gallery.play_bars(GROOVE, 14, 10.0, 1);
    let [(at_s, bird)] = gallery.hatched()[..] else {
        panic!("{:?}", gallery.hatched());
    };
    assert!((18.0..25.0).contains(&at_s) && gallery.roost() == 1);
    let sixteenths: Vec<_> = bird.gaps_s().map(|it| (it / 0.15).round() as u8).collect();
    assert!(
        [3, 3, 4, 2, 1, 3]
            .repeat(3)
            .windows(8)
            .any(|it| it == sixteenths)
    );
    let song = gallery
        .taps
        .iter()
        .filter(|it| matches!(it.kind, TapKind::Song(_)));
    let sung_s: Vec<_> = song.map(|it| since_start(it.time)).collect();
    assert_eq!(sung_s.len(), 9);
    assert!(
        (sung_s.array_windows().zip(bird.gaps_s())).all(|([a, b], gap_s)| (b
            - a
            - f64::from(gap_s))
        .abs()
            < 0.001)
    );
}

#[test]
fn phrases_and_slow_strokes_fill_an_egg_with_no_merit_and_flailing_does_not() {
    let wobble = |it: u32| 0.06 * f64::from(it * it).sin();
    let mut gallery = Gallery::new("games.enabled = false");
    gallery.play(
        0,
        (0..20).map(|it| 8.5 * f64::from(it / 4) + 0.4 * f64::from(it % 4) + wobble(it)),
    );
    gallery.play(1, (0..13).map(|it| 2.9 * f64::from(it) + 3.0 * wobble(it)));
    gallery.flail(2, 200.0);
    gallery.run(200.0);
    let drums: Vec<_> = gallery
        .hatched()
        .iter()
        .map(|it| (it.0 < 36.0, it.1.drum))
        .collect();
    assert!(
        drums.len() == 2 && drums.contains(&(true, 0)) && drums.contains(&(true, 1)),
        "{drums:?}"
    );
}

#[test]
fn steadiness_and_invention_each_raise_the_grade() {
    let grade = |bar, loose_ms, seed| {
        let mut gallery = Gallery::new(ALONE);
        gallery.play_bars(bar, 11, loose_ms, seed);
        gallery.grades()[0]
    };
    for seed in 0..4 {
        assert_eq!(
            [5.0, 20.0, 35.0].map(|ms| grade(GROOVE, ms, seed)),
            [4, 3, 2],
            "{seed}"
        );
        assert_eq!(
            [18.0, 45.0].map(|ms| grade(BEAT, ms, seed)),
            [2, 1],
            "{seed}"
        );
    }
}

#[test]
fn she_hatches_another_only_by_outdoing_herself_and_three_at_most() {
    for (bar, loose_ms) in [(BEAT, 25.0), (GROOVE, 11.0), (GROOVE, 26.0)] {
        let mut gallery = Gallery::new(ALONE);
        gallery.play_bars(bar, 100, loose_ms, 2);
        assert_eq!(gallery.grades().len(), 1, "{loose_ms}");
    }
    let mut gallery = Gallery::new(ALONE);
    for (bar, loose_ms) in [(BEAT, 45.0), (GROOVE, 40.0), (GROOVE, 14.0), (GROOVE, 4.0)] {
        gallery.play_bars(bar, 25, loose_ms, 3);
    }
    assert_eq!(gallery.grades(), [1, 2, 3]);
}

#[test]
fn the_next_visitor_gets_an_empty_egg_and_a_bird_of_her_own() {
    let mut gallery = Gallery::new(ALONE);
    for bars in [4, 4, 13, 13] {
        gallery.play_bars(BEAT, bars, 30.0, 4);
        gallery.run(10.0);
    }
    assert_eq!(gallery.roost(), 2);
}

#[test]
fn each_child_in_a_line_gets_a_bird_although_they_change_places_quickly() {
    let mut gallery = Gallery::new(ALONE);
    for child in 0..5 {
        gallery.play_bars(BEAT, 10, 30.0, child);
        gallery.run(6.0);
    }
    assert_eq!(gallery.roost(), 5);
}

#[test]
fn the_roost_is_bounded_and_its_oldest_bird_makes_way() {
    let mut gallery = Gallery::new("guide.enabled = false\nfinale.enabled = false");
    while gallery.hatched().len() <= PERCHES {
        (0..4).for_each(|station| gallery.keep_a_beat(station, 26.0, 0.5));
        gallery.run(40.0);
    }
    let birds = &gallery.visit.roost().unwrap().birds;
    assert_eq!((gallery.roost(), birds.len()), (PERCHES, PERCHES));
    assert_eq!(birds[0].perched.bird, gallery.hatched()[4].1);
}

#[test]
fn a_bird_in_the_roost_sings_now_and_then_but_only_in_attract_mode() {
    for (config, songs) in [("", 4..12), ("attract.after_seconds = 0", 0..1)] {
        let mut gallery = Gallery::new(config);
        gallery.play_bars(GROOVE, 12, 10.0, 5);
        gallery.run(600.0);
        let notes = gallery
            .taps
            .iter()
            .filter(|it| matches!(it.kind, TapKind::RoostSong(_)));
        assert!(songs.contains(&(notes.count() / 9)), "{config}");
    }
}

#[test]
fn nothing_hatches_when_switched_off_and_the_demo_s_bird_is_nobody_s_to_keep() {
    let mut gallery = Gallery::new("roost.enabled = false");
    gallery.play_bars(GROOVE, 14, 10.0, 6);
    assert!(gallery.hatched().is_empty() && gallery.visit.eggs()[0].shown == 0.0);

    let mut gallery = Gallery::new("");
    gallery.keep_a_beat(0, 30.0, 0.5);
    gallery
        .planned
        .iter_mut()
        .for_each(|it| it.source = Source::Demo);
    gallery.run(30.0);
    assert!(gallery.roost() == 1 && gallery.visit.roost_mut().to_keep().is_empty());
    gallery.visit.dismiss_demo();
    assert_eq!(gallery.roost(), 0);
}
