//! What earns merit, and what does not.

use super::takes::{QUARTERS, ROCK, Take, stroke};
use crate::config::Config;
use crate::model::Micros;
use crate::scoring::{Catalogue, Soloist};

fn rock() -> Take {
    Take::sixteenths(ROCK, 104.0, 30.0)
}

fn least(merits: &[f32]) -> f32 {
    merits.iter().copied().fold(1.0, f32::min)
}

#[test]
fn a_groove_beats_quarter_notes_which_beat_a_beginner_who_beats_chance() {
    let merits = [
        rock().merit(),
        Take::sixteenths(QUARTERS, 104.0, 30.0).merit(),
        Take::wobbling(0.6, 0.08, 30.0, 1).merit(),
        Take::random(4.0, 30.0, 1).merit(),
    ];
    let wanted = [0.85..1.0, 0.55..0.7, 0.35..0.52, 0.0..0.12];
    let fits = |(merit, range): (&f32, std::ops::Range<f32>)| range.contains(merit);
    assert!(merits.iter().zip(wanted).all(fits), "{merits:?}");
}

#[test]
fn flailing_earns_next_to_nothing_at_any_pace() {
    for hz in [1.0, 2.0, 4.0, 8.0, 14.0, 30.0, 200.0] {
        let merits = (0..5).map(|seed| Take::random(hz, 20.0, seed).merit());
        let mean = merits.sum::<f32>() / 5.0;
        assert!(mean < 0.12, "{mean} at {hz} strokes a second");
    }
}

#[test]
fn a_stuck_sensor_earns_nothing() {
    for hz in [5.0, 8.0, 12.0, 25.0, 30.0, 50.0, 1000.0] {
        let merit = Take::gaps(20.0, 0, |_| 1.0 / hz).merit();
        assert!(merit < 0.02, "{merit} at {hz} Hz");
    }
}

#[test]
fn a_fast_even_roll_does_not_beat_a_groove_with_one_hand_or_two() {
    for hz in [6.0, 8.0, 10.0, 13.0] {
        for hands in [&["x"][..], &["x.", ".x"]] {
            let merit = Take::steps(hands, 1.0 / hz, 20.0).merit();
            assert!(merit < 0.55, "{merit} at {hz} Hz with {hands:?}");
        }
    }
}

#[test]
fn swing_shuffle_odd_metres_and_one_pad_are_grooves_with_or_without_music() {
    let grooves: [(&str, &[&str], f64); 7] = [
        ("swing", &["x.....", "......", "x..x.x"], 3.0),
        ("light swing", &["x.........", ".....x....", "x..x."], 5.0),
        ("shuffle", &["x....xx.....", "...x..", "x.x"], 3.0),
        ("five four", &["x....x....", "..x.....x.", "x"], 2.0),
        ("seven eight", &["x...x..", "..x...x", "x"], 2.0),
        ("clave on one pad", &["x..x..x...x.x..."], 4.0),
        ("gallop on one pad", &["x.xx"], 4.0),
    ];
    for (name, lines, steps_per_beat) in grooves {
        let take = Take::steps(lines, 60.0 / 112.0 / steps_per_beat, 20.0);
        for bpm in [None, Some(112.0)] {
            let merit = take.merits("", bpm, 18)[180];
            assert!(merit > 0.75, "{name} earns {merit} at {bpm:?}");
        }
    }
}

#[test]
fn a_plain_instrument_costs_little() {
    const FRAME: i64 = 1_000_000 / 30;
    let one_pad = rock().each(|stroke| stroke.note = 60);
    let finger_pads = rock().each(|stroke| stroke.velocity = 127);
    let keys = (finger_pads.clone()).each(|stroke| stroke.time.0 = stroke.time.0 / FRAME * FRAME);
    let full = rock().merit();
    for (name, take) in [("one pad", one_pad), ("127", finger_pads), ("keys", keys)] {
        let merit = take.merit();
        assert!(merit > full - 0.1, "{name}: {merit} against {full}");
    }
}

#[test]
fn crosstalk_and_double_triggers_rate_like_the_clean_take() {
    for clean in [rock(), Take::sixteenths(QUARTERS, 104.0, 30.0)] {
        let echo = |after_s: f64, note: Option<u8>, nth: usize| {
            let some = Take(clean.0.iter().copied().step_by(nth).collect());
            some.later(after_s).each(|stroke| {
                stroke.note = note.unwrap_or(stroke.note);
                stroke.velocity /= 3;
            })
        };
        let dirty = (clean.clone().and(echo(0.004, Some(48), 2))).and(echo(0.028, None, 3));
        let (clean, dirty) = (clean.merit(), dirty.merit());
        assert!((clean - dirty).abs() < 0.03, "{clean} became {dirty}");
    }
}

#[test]
fn a_constant_offset_from_the_music_is_forgiven() {
    let merit = |late_s: f64| rock().later(late_s).merits("", Some(104.0), 20)[200];
    for late_s in [-0.06, 0.04, 0.13] {
        assert!((merit(late_s) - merit(0.0)).abs() < 0.02, "{late_s} s late");
    }
}

#[test]
fn an_own_groove_is_rewarded_but_playing_along_more() {
    let [along, against] = [104.0, 87.0].map(|bpm| rock().merits("", Some(bpm), 20)[200]);
    assert!(against > 0.65 && along > against + 0.1, "{along} {against}");
}

#[test]
fn steady_playing_is_rewarded_within_four_seconds() {
    for bpm in [80.0, 104.0, 130.0] {
        for (lines, wanted) in [(QUARTERS, 0.25), (ROCK, 0.55)] {
            let merit = Take::sixteenths(lines, bpm, 5.0).merits("", None, 4)[40];
            assert!(merit > wanted, "{merit} for {lines:?} at {bpm}");
        }
    }
}

#[test]
fn a_fill_a_miss_or_a_bar_of_rest_keeps_most_of_the_merit() {
    let rest = rock().without(13.8, 16.1);
    let fill = rest.clone().and(Take::random(9.0, 2.2, 3).later(13.8));
    let miss = rock()
        .without(13.8, 14.3)
        .and(Take(vec![stroke(14.0, 38, 110)]));
    for (name, take) in [("rest", rest), ("fill", fill), ("miss", miss)] {
        let merit = least(&take.merits("", None, 25)[100..]);
        assert!(merit > 0.65, "a {name} leaves {merit}");
    }
}

#[test]
fn a_change_of_tempo_keeps_a_flock_and_is_soon_forgiven() {
    let faster = Take::sixteenths(ROCK, 127.0, 20.0).later(15.0);
    let merits = (rock().without(15.0, 30.0).and(faster)).merits("", None, 30);
    assert!(least(&merits[100..]) > 0.35, "{}", least(&merits[100..]));
    assert!(merits[260] > 0.8, "{}", merits[260]);
}

#[test]
fn a_drummer_who_starts_to_flail_soon_loses_the_merit() {
    for seed in 0..5 {
        let flailing = Take::random(7.0, 15.0, seed).later(15.0);
        let merits = (rock().without(15.0, 30.0).and(flailing)).merits("", None, 27);
        assert!(merits[215] < merits[150] / 2.0, "{}", merits[215]);
        assert!(merits[270] < 0.15, "{}", merits[270]);
    }
}

#[test]
fn silence_fades_every_heuristic_to_nothing_in_six_seconds() {
    for name in ["groove", "activity"] {
        let settings = format!("scoring.heuristic = {name:?}");
        let merits = rock().without(15.0, 30.0).merits(&settings, None, 22);
        assert!(merits[150] > 0.8 && merits[180] > 0.3, "{name}");
        assert_eq!(merits[210], 0.0, "{name}");
    }
}

#[test]
fn activity_rewards_any_stroke() {
    let merits = |take: Take| take.merits("scoring.heuristic = 'activity'", None, 10);
    assert!(merits(Take(vec![stroke(0.05, 38, 20)]))[1] > 0.25);
    assert!(merits(Take::random(6.0, 10.0, 0))[100] > 0.9);
}

#[test]
fn difficulty_tilts_the_scale() {
    let take = Take::wobbling(0.6, 0.08, 15.0, 2);
    let [generous, fair, strict] = [0.0, 0.5, 1.0]
        .map(|level| take.merits(&format!("scoring.difficulty = {level:?}"), None, 14)[140]);
    assert!(generous > fair + 0.15 && fair > strict + 0.15);
}

#[test]
fn a_rating_knows_nothing_of_the_future() {
    let [whole, cut] = [rock(), rock().without(9.0, 30.0)].map(|take| {
        let mut soloist =
            Soloist::new(&Config::default().scoring, &Catalogue::default(), None).unwrap();
        soloist.rate(Micros::ZERO);
        take.0.iter().for_each(|stroke| soloist.on_stroke(stroke));
        soloist.rate(Micros::from_seconds(9.0))
    });
    assert!(whole > 0.5 && whole == cut, "{whole} {cut}");
}

#[test]
fn an_unknown_heuristic_is_refused_with_the_nearest_name() {
    let mistake = Catalogue::default().maker_of("grove").unwrap_err();
    assert_eq!(mistake.key, "scoring.heuristic");
    assert!(mistake.remedy.starts_with("did you mean `groove`"));
}
