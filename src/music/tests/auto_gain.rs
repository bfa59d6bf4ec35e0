//! One volume for a shy child and a class.

use super::*;

/// The level of each beat, as every pad in `stations` is hit so many times in it.
fn beats(
    studio: &mut Studio,
    count: usize,
    (stations, hits): (usize, u8),
    velocity: u8,
) -> Vec<f32> {
    let beat = |_| {
        for (station, hit) in (0..stations).flat_map(|it| (0..hits).map(move |hit| (it, hit))) {
            studio.strike(
                0.5 * f64::from(hit) / f64::from(hits),
                station,
                38,
                velocity,
            );
        }
        rms_db(&studio.record(0.5).concat())
    };
    (0..count).map(beat).collect()
}

fn mean(levels: &[f32]) -> f32 {
    levels.iter().sum::<f32>() / levels.len() as f32
}

#[test]
fn a_shy_child_comes_up_and_a_class_goes_down_slowly_and_each_keeps_its_place() {
    let [shy, usual, class] = [((1, 1), 35), ((1, 1), 85), ((3, 4), 110)]
        .map(|(pads, velocity)| beats(&mut Studio::new(KITS), 60, pads, velocity));
    let change = |levels: &[f32]| mean(&levels[50..]) - mean(&levels[..2]);
    assert!(
        change(&shy) > 3.0 && change(&class) < -3.0,
        "{} {}",
        change(&shy),
        change(&class)
    );
    let [shy_db, usual_db, class_db] = [&shy, &usual, &class].map(|it| mean(&it[50..]));
    assert!(shy_db + 3.0 < usual_db && usual_db + 3.0 < class_db);
    for levels in [&shy, &usual, &class] {
        // No two strokes are quite alike, so levels are compared by the second.
        let seconds: Vec<f32> = levels.chunks(2).map(mean).collect();
        assert!(
            seconds.windows(2).all(|it| (it[1] - it[0]).abs() < 2.0),
            "{seconds:?}"
        );
        assert!(
            seconds[20..]
                .iter()
                .all(|it| (it - seconds[29]).abs() < 1.2),
            "{seconds:?}"
        );
    }
}

#[test]
fn accents_stand_out_as_far_after_any_playing_and_the_next_visitor_starts_afresh() {
    let [soft, hard] =
        [40, 100].map(|velocity| beats(&mut Studio::new(KITS), 1, (1, 1), velocity)[0]);
    for (pads, velocity) in [((1, 1), 20), ((3, 4), 120)] {
        let mut studio = Studio::new(KITS);
        beats(&mut studio, 40, pads, velocity);
        studio.left(1.0);
        let [then_soft, then_hard] =
            [40, 100].map(|velocity| beats(&mut studio, 1, (1, 1), velocity)[0]);
        assert!(
            then_hard - then_soft > hard - soft - 2.5,
            "{then_soft} {then_hard}"
        );
        studio.left(30.0);
        assert!((beats(&mut studio, 1, (1, 1), 100)[0] - hard).abs() < 1.0);
    }
}

#[test]
fn the_band_holds_its_own_under_a_class_also_on_drums_that_make_their_own_sound() {
    let [one, class] = [(1, 1), (3, 4)].map(|pads| {
        let mut studio = Studio::new("sound.drums = false");
        studio.rate(96.0, &[]);
        mean(&beats(&mut studio, 40, pads, 110)[20..])
    });
    assert!(class > one + 2.0 && class > -30.0, "{one} {class}");
}
