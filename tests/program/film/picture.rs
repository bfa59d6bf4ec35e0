//! The picture, as `film` renders it.

use std::ops::Range;

use crate::rig::film::{Frame, NOBODY, brightest, difference, film, still, table};
use crate::rig::flashes::{assert_few_flashes, flashing_share};
use crate::rig::{self, Hall, Trace, midi_file};

#[test]
fn the_flash_measure_catches_a_strobe_and_passes_a_slow_pulse() {
    let strobe = |frames_lit: usize, lit: [u8; 3]| {
        let frame = |index: usize| Frame {
            width: 24,
            pixels: vec![
                if (index / frames_lit).is_multiple_of(2) {
                    lit
                } else {
                    [20; 3]
                };
                24 * 24
            ],
        };
        flashing_share(&(0..30).map(frame).collect::<Vec<_>>())
    };
    assert_eq!(strobe(3, [130; 3]), 1.0);
    assert_eq!(strobe(3, [120, 0, 0]), 1.0);
    assert_eq!(strobe(6, [255; 3]), 0.0);
}

#[test]
fn no_drumming_makes_more_than_three_large_flashes_a_second() {
    // Everyone locks in and fills the sky, then hammers in unison, a second at each rate.
    const HAMMERING_FROM_S: f64 = 20.0;
    const RATES_HZ: [u32; 4] = [4, 7, 11, 200];
    let groove = (0..64).map(|eighth| {
        (
            f64::from(eighth) * 0.3125,
            [36, 42, 38, 42][eighth as usize % 4],
            [127, 70][eighth as usize % 2],
        )
    });
    let hammering = RATES_HZ.into_iter().zip(0..).flat_map(|(rate, second)| {
        (0..rate).map(move |hit| {
            (
                HAMMERING_FROM_S + f64::from(second) + f64::from(hit) / f64::from(rate),
                38,
                127,
            )
        })
    });
    let hall = Hall::new();
    hall.write("all.mid", midi_file(groove.chain(hammering)));
    for (view, config, stations) in [("wall", String::new(), 4), ("table", table(), 6)] {
        for playing in [1..=1, 2..=2, 2..=3, 1..=stations] {
            let players: String = playing
                .clone()
                .map(|station| format!(" --play {station}=all.mid"))
                .collect();
            let arguments = format!(
                "--from {} --seconds 6 --fps 30 --size 384x216{players}",
                HAMMERING_FROM_S - 2.0
            );
            let frames = film(&hall, &config, &arguments);
            assert_few_flashes(&frames, &format!("{view}, stations {playing:?}"));
        }
    }
}

#[test]
fn no_part_of_any_finale_sparkles_or_strobes_even_under_hammering() {
    let hall = Hall::new();
    let groove = |eighth: u32| {
        (
            f64::from(eighth) * 0.3125,
            [36, 42, 38, 42][eighth as usize % 4],
            110,
        )
    };
    hall.write("all.mid", midi_file((0..2700).map(groove)));
    let players = "--play 1=all.mid --play 2=all.mid --play 3=all.mid";
    for (view, config, numbers) in [("wall", String::new(), 0..4), ("table", table(), 0..1)] {
        hall.write("show.toml", &config);
        let command = format!("simulate --config show.toml --seconds 800 --trace - {players}");
        let trace = Trace::of(&hall.run(&command.split(' ').collect::<Vec<_>>()));
        for number in numbers {
            let begins = trace.numbers("finale", "t")[2 * number];
            // From the flight on, a second at each rate.
            let hammering = (10..26).flat_map(|second| {
                let rate = [4, 7, 11, 200][second as usize % 4];
                (0..rate).map(move |hit| {
                    (
                        begins + f64::from(second) + f64::from(hit) / f64::from(rate),
                        38,
                        127,
                    )
                })
            });
            hall.write("hammer.mid", midi_file(hammering));
            let (from, seconds) = if number == 0 {
                (begins, 32)
            } else {
                (begins + 12.0, 8)
            };
            let arguments = format!(
                "--from {from} --seconds {seconds} --size 384x216 {players} --play 2=hammer.mid"
            );
            assert_few_flashes(
                &film(&hall, &config, &arguments),
                &format!("{view}, finale {number}"),
            );
        }
    }
}

#[test]
fn neither_a_circle_game_nor_a_hatching_sparkles_or_strobes() {
    let hall = Hall::new();
    for (view, config) in [("wall", String::new()), ("table", table())] {
        hall.write("show.toml", &config);
        let trace = Trace::of(&hall.run(&[
            "simulate",
            "--config",
            "show.toml",
            "--demo",
            "--trace",
            "-",
        ]));
        let (hatches, won) = (
            trace.numbers("hatch", "t")[0],
            trace.numbers("game", "t")[1],
        );
        for (what, from, seconds) in [("hatching", hatches, 4), ("rumble", won - 4.0, 7)] {
            let arguments = format!("--demo --from {from} --seconds {seconds} --size 384x216");
            assert_few_flashes(
                &film(&hall, &config, &arguments),
                &format!("{view}, {what}"),
            );
        }
    }
}

#[test]
fn a_full_roost_that_joins_a_finale_does_not_sparkle() {
    let hall = Hall::new();
    // Child after child, at every drum.
    let stroke = |at: u32| {
        (
            f64::from(at / 44) * 28.5
                + f64::from(at % 44) * 0.5
                + 0.03 * f64::from(at * at).sin()
                + 0.5,
            38,
            90,
        )
    };
    hall.write("line.mid", midi_file((0..3000).map(stroke)));
    let players: String = (1..=4).map(|it| format!(" --play {it}=line.mid")).collect();
    hall.write(
        "show.toml",
        "crowd.people = 0\nflock = { birds = 1, max_birds = 1 }\nfinale.birds = 0",
    );
    let command = format!("simulate --config show.toml --seconds 1800 --trace -{players}");
    let trace = Trace::of(&hall.run(&command.split(' ').collect::<Vec<_>>()));
    let flights = trace
        .events("act")
        .into_iter()
        .filter(|it| it["name"] == "flight");
    let from = { flights }.next_back().unwrap()["t"].as_f64().unwrap() + 8.0;
    assert_eq!(trace.numbers("status", "roost")[4 * from as usize], 200.0);
    let arguments = format!("--from {from} --seconds 8 --size 384x216{players}");
    assert_few_flashes(
        &film(&hall, "crowd.people = 0", &arguments),
        "wall, a full roost",
    );
}

#[test]
fn a_murmuration_does_not_sparkle_or_strobe() {
    let config = std::fs::read_to_string(rig::repository("config/murmuration.toml")).unwrap();
    let hall = Hall::new();
    let stroke = |sixteenth: u32| {
        (
            f64::from(sixteenth) * 0.15,
            38,
            if sixteenth.is_multiple_of(4) { 127 } else { 90 },
        )
    };
    hall.write("beat.mid", midi_file((0..200).map(stroke)));
    // The reddest drum and the brightest.
    for station in [2, 4] {
        let frames = film(
            &hall,
            &config,
            &format!("--from 20 --seconds 3 --fps 30 --size 384x216 --play {station}=beat.mid"),
        );
        assert_few_flashes(&frames, &format!("murmuration, station {station}"));
    }
}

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
