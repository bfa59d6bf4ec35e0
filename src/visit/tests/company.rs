//! Guides beside other players.

use super::*;

fn beside_a_drummer() -> Gallery {
    let mut gallery = Gallery::new("finale.enabled = false");
    gallery.keep_a_beat(3, 90.0, 0.6);
    gallery.run(10.0);
    gallery
}

impl Gallery {
    /// How far a moment is from the nearest of these parts of the band's beat.
    fn off_the_beat(&self, time_s: f64, parts: f64) -> f64 {
        let count = parts * (self.ratings.beat).count_at(START + Micros::from_seconds(time_s));
        (count - count.round()).abs()
    }
}

#[test]
fn beside_a_drummer_the_guide_answers_softly_and_within_the_music_which_plays_on() {
    let mut gallery = beside_a_drummer();
    gallery.play(1, [0.0, 0.3, 0.9]);
    gallery.run_until(|it| it.calls().len() == 2 && it.guide(1).beckon > 0.0);
    assert!(gallery.is_listening(1) && !gallery.visit.staging().is_hushed);
    let calls = gallery.calls();
    assert!(calls[0].is_copy && !calls[1].is_copy);
    let in_music = calls[1].times_s.iter().chain(&calls[0].times_s[..1]);
    assert!({ in_music }.all(|it| gallery.off_the_beat(*it, 2.0) < 0.01));
    assert!((gallery.taps.iter()).all(|tap| tap.station.index() == 1 && tap.velocity < 75));
}

#[test]
fn two_who_begin_at_once_are_both_answered() {
    let mut gallery = Gallery::new("");
    gallery.play(0, PHRASE_S);
    gallery.play(2, PHRASE_S.map(|it| it + 0.5));
    gallery.run(8.0);
    assert_eq!(gallery.heard_s(TapKind::Call).len(), 10);
    assert!(gallery.visit.staging().is_hushed);
}

#[test]
fn two_who_take_turns_are_left_alone_also_beside_a_third() {
    for (wait_s, third_s) in [(0.5, 0.0), (1.2, 0.0), (2.5, 0.0), (1.2, 90.0)] {
        let mut gallery = Gallery::new("games.enabled = false");
        gallery.keep_a_beat(3, third_s, 0.0);
        for turn in 0..12 {
            gallery.play(
                turn % 2,
                PHRASE_S.map(|it| it + turn as f64 * (1.7 + wait_s)),
            );
        }
        gallery.run(90.0);
        // Nobody can know that the very first pause is a turn.
        let calls = gallery.calls();
        assert!(
            calls.iter().all(|it| it.at_s < 5.0 || it.station == 3),
            "{calls:?}"
        );
    }
}

#[test]
fn a_newcomer_is_shown_the_band_s_beat_unless_she_has_found_it() {
    for (gap_s, is_shown) in [(0.47, true), (0.625, false)] {
        let mut gallery = beside_a_drummer();
        gallery.play(
            0,
            (0..30).map(|it| gap_s * f64::from(it) + 0.02 * f64::from(it * it).sin()),
        );
        gallery.ratings.stations[0].merit = 0.4;
        gallery.run(14.0);
        let taps_s = gallery.heard_s(TapKind::Call);
        assert_eq!(taps_s.len(), 8 * usize::from(is_shown));
        assert!(
            taps_s
                .iter()
                .all(|it| gallery.off_the_beat(*it, 1.0) < 0.01)
        );
    }
}

#[test]
fn a_flailer_is_offered_a_slow_beat_three_times_and_her_strokes_do_not_end_it() {
    let mut gallery = Gallery::new("");
    gallery.flail(1, 200.0);
    gallery.run_until(|it| it.guide(1).beckon == 1.0);
    assert!(!gallery.is_listening(1));
    gallery.run(190.0);
    let calls = gallery.calls();
    assert!(calls.len() == 3 && calls[0].at_s < 8.0 && gallery.heard_s(TapKind::Call).len() == 24);
    assert!((calls[0].times_s.array_windows()).all(|[a, b]| (0.65..1.3).contains(&(b - a))));
}
