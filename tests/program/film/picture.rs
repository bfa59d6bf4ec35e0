//! The picture, as `film` renders it.

use std::ops::Range;

use crate::rig::film::{NOBODY, brightest, difference, film, still, table};
use crate::rig::{Hall, Trace, midi_file};

#[test]
fn a_stroke_lights_the_flock_in_the_next_frame_and_a_loud_one_more() {
    let hall = Hall::new();
    let ring_after = |velocity: Option<u8>| {
        let beat = (0..24).map(|beat| (f64::from(beat) * 0.5, 38, 70));
        hall.write(
            "beat.mid",
            midi_file(beat.chain(velocity.map(|velocity| (11.901, 38, velocity)))),
        );
        let frames = film(
            &hall,
            NOBODY,
            "--from 11.9 --seconds 0.03 --fps 60 --size 640x360 --play 2=beat.mid",
        );
        frames[1].part(0.1..0.46, 0.1..0.76)
    };
    let [none, soft, loud] = [None, Some(20), Some(127)].map(ring_after);
    let [soft, loud] = [soft, loud].map(|ring| difference(&none, &ring));
    assert!(soft > 0.0 && loud > 2.0 * soft, "{soft}, {loud}");
}

#[test]
fn overlapping_birds_never_add_up_to_white() {
    let hall = Hall::new();
    hall.write(
        "beat.mid",
        midi_file((0..60).map(|eighth| (f64::from(eighth) * 0.3125, 38, 100))),
    );
    let species = "[[species]]\nname = 'swallow'\ncolour = '#8FE3FF'\n";
    for birds in [1400, 30_000] {
        let config = format!("{NOBODY}[flock]\nbirds = {birds}\nmax_birds = 40000\n{species}");
        let [empty, full] = ["", "--play 3=beat.mid"].map(|player| {
            let frame = still(
                &hall,
                &config,
                &format!("--from 17.6 --size 640x360 {player}"),
            );
            frame.part(0.0..1.0, 0.0..0.65)
        });
        let white = |pixels: &[[u8; 3]]| {
            pixels
                .iter()
                .filter(|pixel| pixel.iter().all(|level| *level > 240))
                .count()
        };
        assert!(difference(&empty, &full) > 3.0);
        assert!(
            white(&full) <= white(&empty) + 10,
            "{birds}: {}",
            white(&full)
        );
    }
}

#[test]
fn a_stroke_shows_at_its_own_drum_in_the_very_next_frame() {
    let hall = Hall::new();
    hall.write("one.mid", midi_file([(1.001, 38, 30)]));
    let arguments = "--from 1 --seconds 0.01 --fps 144 --size 480x270";
    let (silent, struck) = (
        film(&hall, NOBODY, arguments),
        film(&hall, NOBODY, &format!("{arguments} --play 1=one.mid")),
    );
    assert!(silent[0] == struck[0]);
    let change = |across: Range<f32>| {
        difference(
            &silent[1].part(across.clone(), 0.85..1.0),
            &struck[1].part(across, 0.85..1.0),
        )
    };
    assert!(change(0.09..0.2) > 4.0, "{}", change(0.09..0.2));
    assert!(change(0.8..0.91) < 0.1, "{}", change(0.8..0.91));
}

#[test]
fn a_moment_looks_the_same_at_any_frame_rate() {
    let hall = Hall::new();
    hall.write(
        "beat.mid",
        midi_file((0..20).map(|beat| (f64::from(beat) * 0.3125, 38, 100))),
    );
    let at = |fps: usize| {
        let arguments =
            format!("--from 5 --seconds 0.17 --fps {fps} --size 256x144 --play 2=beat.mid");
        film(&hall, "", &arguments).remove(fps / 6)
    };
    assert!(at(30) == at(144));
}

#[test]
fn motion_is_as_smooth_on_day_180_and_gentler_when_calm() {
    let hall = Hall::new();
    let motion = |config: &str, day: u32| {
        let frames = film(
            &hall,
            config,
            &format!("--start-day {day} --from 1 --seconds 0.3 --fps 30 --size 384x216"),
        );
        let crowns: Vec<_> = frames
            .iter()
            .map(|frame| frame.part(0.2..0.8, 0.05..0.4))
            .collect();
        crowns
            .windows(2)
            .map(|pair| difference(&pair[0], &pair[1]))
            .collect::<Vec<f32>>()
    };
    let (lively, calm) = (
        motion(NOBODY, 180),
        motion(&format!("{NOBODY}[picture]\ncalm = true"), 180),
    );
    let (least, most) = lively
        .iter()
        .fold((f32::MAX, 0.0f32), |(least, most), step| {
            (least.min(*step), most.max(*step))
        });
    assert!(least > 0.0 && most < 2.0 * least, "{lively:?}");
    assert!(
        calm.iter().all(|step| *step < 0.7 * least),
        "{calm:?} beside {lively:?}"
    );
}

#[test]
fn the_sky_has_no_bands() {
    let frame = still(&Hall::new(), NOBODY, "--size 1280x720");
    // Averaged along a row, a dithered gradient moves by a fraction of a level. A band's edge is a whole one.
    let row = |row: usize| {
        let mut blues: Vec<f32> = frame.pixels[row * frame.width..][1150..1278]
            .iter()
            .map(|pixel| f32::from(pixel[2]))
            .collect();
        // Without the stars.
        blues.sort_by(f32::total_cmp);
        (
            blues[..112].iter().sum::<f32>() / 112.0,
            blues[0] != blues[111],
        )
    };
    let rows: Vec<_> = (5..120).map(row).collect();
    assert!(rows[114].0 - rows[0].0 > 8.0);
    assert!(rows.iter().all(|(_, is_dithered)| *is_dithered));
    assert!(
        rows.windows(2)
            .all(|pair| (pair[1].0 - pair[0].0).abs() < 0.7)
    );
}

#[test]
fn the_picture_stays_between_its_keystone_corners() {
    let config = "[picture]\nkeystone = [[0.4, 0], [0.6, 0], [1, 0.8], [0, 0.8]]";
    let frame = still(&Hall::new(), config, "--size 320x180");
    for (across, down) in [
        (0.0..0.25, 0.0..0.2),
        (0.75..1.0, 0.0..0.2),
        (0.0..1.0, 0.81..1.0),
    ] {
        assert_eq!(brightest(&frame.part(across, down)), 0);
    }
    assert!(brightest(&frame.part(0.1..0.3, 0.5..0.78)) > 150);
}

#[test]
fn the_table_is_round_and_seats_three_to_twelve() {
    const RING_M: f32 = 10.5;
    const DISC_M: f32 = 13.5;
    let hall = Hall::new();
    let (table, places) = (table(), |count: u8| {
        (0..count).map(move |station| {
            (f32::from(station) / f32::from(count) * std::f32::consts::TAU).sin_cos()
        })
    });
    let config = |count: u8| {
        let stations = places(count).map(|(sin, cos)| {
            format!(
                "[[stations]]\nat = [{:.2}, {:.2}]\n",
                -RING_M * sin,
                -RING_M * cos
            )
        });
        stations.collect::<String>() + &table[table.find("[picture]").unwrap()..]
    };
    for count in 3..=12 {
        hall.write("table.toml", config(count));
        hall.run(&["check", "--config", "table.toml"]);
    }
    for count in [3, 12] {
        // With no guide on it, each drum has the beat's light.
        let frame = still(
            &hall,
            &format!("guide.enabled = false\n{}", config(count)),
            "--size 400x400",
        );
        assert_eq!(brightest(&frame.part(0.0..0.13, 0.0..0.13)), 0);
        for (sin, cos) in places(count) {
            let [x, y] = [-sin, cos].map(|share| 0.5 + share * RING_M / DISC_M / 2.0);
            assert!(brightest(&frame.part(x - 0.01..x + 0.01, y - 0.01..y + 0.01)) > 220);
        }
    }
}

#[test]
fn a_film_shows_the_same_moment_at_30_60_and_144_frames_a_second() {
    let hall = Hall::new();
    hall.write(
        "beat.mid",
        midi_file((0..40).map(|n| (f64::from(n) * 0.25, 38, 90))),
    );
    let script = r#"
        for fps in 30 60 144; do
          worldtree film --from 5 --seconds 0.2 --fps $fps --size 320x180 --play beat.mid --out $fps --trace $fps.jsonl
        done
    "#;
    hall.script(&["with-x.sh"], script);
    let frame = |fps: u32, number: u32| {
        std::fs::read(hall.path(&format!("{fps}/frame-{number:06}.png"))).unwrap()
    };
    assert!(frame(30, 5) == frame(60, 10) && frame(30, 5) == frame(144, 24));
    assert!(
        frame(144, 24) != frame(144, 25),
        "frames between two steps differ"
    );
    assert_eq!(std::fs::read_dir(hall.path("30")).unwrap().count(), 6);
    assert_eq!(
        Trace::of(&hall.read("30.jsonl")).0,
        Trace::of(&hall.read("144.jsonl")).0
    );
}
