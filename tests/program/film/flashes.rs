//! No playing, and no part of a visit, flashes over more of the picture than WCAG allows.

use crate::rig::film::{Frame, film, table};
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
            let hammering = (10..30).flat_map(|second| {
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
                (begins, 37)
            } else {
                (begins + 18.0, 9)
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
        for (what, from, seconds) in [("hatching", hatches, 12), ("rumble", won - 4.0, 7)] {
            let arguments = format!("--demo --from {from} --seconds {seconds} --size 384x216");
            assert_few_flashes(
                &film(&hall, &config, &arguments),
                &format!("{view}, {what}"),
            );
        }
    }
}

#[test]
#[ignore = "reads outside data"]
fn a_real_drummers_flock_does_not_sparkle_as_it_streams_in() {
    let take = rig::data("grooves/drummer2_session1_2_rock_102_beat_4-4.mid");
    let arguments = format!(
        "--play 2={} --from 6 --seconds 10 --size 384x216",
        take.display()
    );
    assert_few_flashes(&film(&Hall::new(), "", &arguments), "streaming in");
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
