//! The year and the finale, and a venue's own names and colours, as `film` renders them.

use crate::rig::film::{Frame, NOBODY, difference, film, still, table};
use crate::rig::{Hall, Trace, midi_file};

const SEASONS: [&str; 4] = ["spring", "summer", "autumn", "winter"];

fn grey(frame: &Frame) -> f32 {
    let grey = |[red, green, blue]: &[u8; 3]| {
        0.299 * f32::from(*red) + 0.587 * f32::from(*green) + 0.114 * f32::from(*blue)
    };
    frame.pixels.iter().map(grey).sum::<f32>() / frame.pixels.len() as f32
}

fn demo(hall: &Hall, config: &str) -> Trace {
    hall.write("show.toml", config);
    Trace::of(&hall.run(&[
        "simulate",
        "--config",
        "show.toml",
        "--demo",
        "--trace",
        "-",
    ]))
}

#[test]
fn any_two_seasons_differ_all_over_the_picture() {
    let hall = Hall::new();
    for (view, config) in [("wall", "[picture]\n".to_owned()), ("table", table())] {
        let frames = SEASONS.map(|season| {
            let held = config.replace("[picture]\n", &format!("[picture]\nseason = '{season}'\n"));
            still(&hall, &held, "--size 192x192")
        });
        for (one, other) in (0..4).flat_map(|one| (0..one).map(move |other| (one, other))) {
            for down in [0.15..0.5, 0.5..0.85] {
                let [a, b] = [one, other].map(|at| frames[at].part(0.1..0.9, down.clone()));
                assert!(difference(&a, &b) > 12.0, "{view}: {one} and {other}");
            }
        }
    }
}

#[test]
fn the_finale_is_the_brightest_part_of_a_visit_in_every_season() {
    let hall = Hall::new();
    let flight = demo(&hall, "").numbers("act", "t")[2];
    for season in SEASONS {
        let config = format!("picture = {{ season = '{season}', quality = 'lowest' }}");
        let greys = Vec::from_iter(
            film(
                &hall,
                &config,
                "--demo --seconds 96 --fps 0.5 --size 192x108",
            )
            .iter()
            .map(grey),
        );
        let (before, from_then) = greys.split_at(flight as usize / 2);
        let most = |greys: &[f32]| greys.iter().copied().fold(0.0, f32::max);
        assert!(
            most(&from_then[..10]) > 1.1 * most(before).max(most(&from_then[11..])),
            "{season}: {greys:?}"
        );
    }
}

#[test]
fn a_finale_settles_into_the_next_season_and_nothing_pops() {
    let hall = Hall::new();
    let config = "picture.quality = 'lowest'";
    let trace = demo(&hall, config);
    let settling = trace.numbers("act", "t")[3];
    let season_at = |time: f64| trace.events("status")[(4.0 * time) as usize]["season"].clone();
    assert_eq!(
        [season_at(settling), season_at(settling + 8.0)],
        SEASONS[..2]
    );
    let frames = film(
        &hall,
        config,
        &format!(
            "--demo --from {} --seconds 10 --fps 10 --size 192x108",
            settling - 1.0
        ),
    );
    // The sky beside the tree, where no bird flies.
    let skies = Vec::from_iter(frames.iter().map(|frame| frame.part(0.0..0.06, 0.3..0.6)));
    let whole = difference(&skies[0], &skies[skies.len() - 1]);
    assert!(
        whole > 25.0
            && skies
                .array_windows()
                .all(|[a, b]| difference(a, b) < 0.06 * whole),
        "{whole}"
    );
}

#[test]
fn a_stations_own_colour_is_worn_by_its_birds_and_its_name_stands_before_its_drum() {
    let hall = Hall::new();
    hall.write(
        "beat.mid",
        midi_file((0..40).map(|beat| (f64::from(beat) * 0.5, 38, 90))),
    );
    let [plain, coloured, named] =
        ["", ", colour = '#20E020'", ", name = \"Toddlers' drum\""].map(|own| {
            let config = format!("stations = [{{ at = [-7, -6]{own} }}]\n{NOBODY}");
            still(&hall, &config, "--from 14 --play 1=beat.mid --size 480x270")
        });
    let greens = |frame: &Frame| {
        let is_green = |[red, green, blue]: &&[u8; 3]| *green > 150 && *green - 50 > *red.max(blue);
        frame
            .part(0.0..0.5, 0.0..0.72)
            .iter()
            .filter(is_green)
            .count()
    };
    assert!(
        greens(&plain) == 0 && greens(&coloured) > 300,
        "{}",
        greens(&coloured)
    );
    let change = |down: std::ops::Range<f32>| {
        difference(
            &plain.part(0.15..0.35, down.clone()),
            &named.part(0.15..0.35, down),
        )
    };
    assert!(change(0.95..1.0) > 3.0 && change(0.0..0.88) == 0.0);
}

#[test]
fn each_sound_has_a_drum_that_looks_unlike_the_others() {
    let hall = Hall::new();
    let drums = ["auto", "kit", "djembe", "taiko", "frame drum", "marimba", "conga", "snare", "woodblock", "cowbell"].map(|drum| {
        let config = format!("stations = [{{ at = [0, -6], drum = '{drum}' }}]\nguide.enabled = false\npicture.quality = 'lowest'\n{NOBODY}");
        (drum, still(&hall, &config, "--size 480x270").part(0.46..0.54, 0.86..0.95))
    });
    for (index, (name, pixels)) in drums.iter().enumerate() {
        for (other, others) in &drums[..index] {
            assert!(difference(pixels, others) > 2.0, "{name} and {other}");
        }
    }
}
