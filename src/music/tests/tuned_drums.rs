//! `drum = "auto"`: a tune for one or two pads, and a kit for a kit.

use super::*;

/// The band is there, to give its chords, but cannot be heard.
fn studio() -> Studio {
    let mut studio = Studio::new("music.volume = 0.001\nsound.ambience = 0");
    studio.rate(100.0, &[0.5]);
    studio.left(0.1);
    studio
}

impl Studio {
    /// The note that a stroke sings, in the `gap_s` until the next.
    fn sing(&mut self, station: usize, (note, velocity): (u8, u8), gap_s: f64) -> i32 {
        self.strike(0.0, station, note, velocity);
        let [left, right] = self.record(gap_s).try_into().unwrap();
        let mono: Vec<_> = left
            .iter()
            .zip(right)
            .map(|(left, right)| left + right)
            .collect();
        loudest_note(&mono[2400..], 45..92)
    }

    /// How much of a stroke's sound is noise above the tuned drums' notes, in dB.
    fn sizzle_db(&mut self, note: u8, source: Source) -> f32 {
        let stroke = self.stroke(0.0, 1, note, 100);
        self.mixer.strike(&Stroke { source, ..stroke });
        share_db(during(&self.left(0.5), 0.03..0.2), 4000.0..2e4)
    }
}

#[test]
fn a_plain_beat_is_a_tune_in_the_band_s_chord_that_repeats_varies_and_comes_to_rest() {
    for station in 0..4 {
        let (mut studio, mut tune, mut rests) = (studio(), Vec::new(), 0);
        for stroke in 0..96 {
            let chord = studio.mixer.chord();
            let note = studio.sing(station, (38, 90), 0.6);
            assert!(chord.allows(note), "{station}: {note}");
            rests += usize::from(stroke % 16 == 15 && chord.pitch(0, note) == note);
            tune.push(note);
        }
        let figures: Vec<_> = tune.chunks(4).collect();
        let repeats = figures
            .chunks(4)
            .filter(|it| it[0][..2] == it[1][..2])
            .count();
        let notes: std::collections::BTreeSet<_> = tune.iter().collect();
        assert!(
            repeats >= 3 && rests >= 5 && notes.len() >= 6,
            "{repeats} {rests} {tune:?}"
        );
    }
}

#[test]
fn neighbours_differ_in_register() {
    let means = [0, 1, 2, 3].map(|station| {
        let mut studio = studio();
        (0..32)
            .map(|_| studio.sing(station, (38, 90), 0.4))
            .sum::<i32>()
            / 32
    });
    assert!(
        means.array_windows().all(|[a, b]| (a - b).abs() >= 5),
        "{means:?}"
    );
}

#[test]
fn an_accent_is_higher_and_quick_strokes_run_by_steps() {
    let fifth = |velocity| {
        let mut studio = studio();
        [70, 70, 70, 70, velocity].map(|it| studio.sing(2, (38, it), 0.5))[4]
    };
    assert!(fifth(125) > fifth(70) + 2);
    let mut studio = studio();
    let run = [(); 14].map(|()| studio.sing(3, (38, 90), 0.2));
    assert!(
        run[1..]
            .array_windows()
            .all(|[a, b]| (1..=5).contains(&(a - b).abs())),
        "{run:?}"
    );
}

#[test]
fn two_pads_are_always_low_and_high_and_a_rim_is_no_third() {
    for (low, high) in [
        ([36, 36], [38, 40]),
        ([45, 47], [48, 50]),
        ([61, 61], [60, 60]),
    ] {
        let mut studio = studio();
        let pair = |at: usize| {
            [low, high].map(|pad| studio.sing(1, (pad[at % 2], 60 + 30 * (at % 3) as u8), 0.4))
        };
        let pairs: Vec<_> = (0..24).map(pair).collect();
        let (highest_low, lowest_high) = (
            pairs.iter().map(|it| it[0]).max(),
            pairs.iter().map(|it| it[1]).min(),
        );
        assert!(highest_low < lowest_high, "{pairs:?}");
    }
}

#[test]
fn a_third_pad_brings_the_kit_within_a_bar_and_the_next_child_gets_the_tuned_drum_again() {
    let mut studio = studio();
    let bars = [36, 38, 42, 36, 38, 42, 36, 38].map(|note| studio.sizzle_db(note, Source::Midi));
    assert!(
        bars[1] < -27.0 && bars[2] > -6.0 && bars[4] > bars[1] + 10.0 && bars[7] > -15.0,
        "{bars:?}"
    );
    studio.left(10.0);
    assert!(studio.sizzle_db(38, Source::Midi) < -27.0);
}

#[test]
fn a_visitor_inherits_no_kit_from_the_demo() {
    let mut studio = studio();
    let kit = [36, 42, 38, 42, 36, 38].map(|note| studio.sizzle_db(note, Source::Demo));
    studio.left(2.0);
    assert!(kit[5] > -15.0 && studio.sizzle_db(38, Source::Midi) < -27.0);
}

#[test]
fn keys_and_touches_are_never_a_kit_and_nor_for_long_is_one_pad_that_sends_a_cymbal() {
    for source in [Source::Key, Source::Touch] {
        let mut studio = studio();
        assert!(
            [36, 38, 42, 46, 49]
                .iter()
                .all(|it| studio.sizzle_db(*it, source) < -27.0)
        );
    }
    let mut studio = studio();
    let strokes = [42; 8].map(|note| studio.sizzle_db(note, Source::Midi));
    assert!(strokes[0] > -20.0 && strokes[7] < -27.0, "{strokes:?}");
}

#[test]
fn a_tuned_drum_speaks_at_once_is_brighter_when_harder_and_is_never_twice_the_same() {
    for station in 0..4 {
        let first = |velocity| {
            let mut studio = Studio::new(NO_MUSIC);
            studio.strike(0.0, station, 38, velocity);
            studio.left(0.3)
        };
        let (soft, hard) = (first(40), first(120));
        assert!(peak(&hard[..48]) > 0.1 * peak(&hard), "{station}");
        assert!(
            share_db(&hard, 2000.0..2e4) > share_db(&soft, 2000.0..2e4) + 3.0,
            "{station}"
        );
        let mut studio = Studio::new(NO_MUSIC);
        let mut takes = [(); 8].map(|()| {
            studio.strike(0.0, station, 38, 90);
            peak(&studio.left(3.0)).to_bits()
        });
        takes.sort_unstable();
        assert!(takes.array_windows().all(|[a, b]| a != b));
    }
}
