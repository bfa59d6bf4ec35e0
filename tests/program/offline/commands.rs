//! The commands that need no device, run as a user runs them.

use crate::rig::{Hall, Trace, data, groove, midi_file, repository};

fn beat(count: u32) -> Vec<u8> {
    midi_file((0..count).map(|n| (f64::from(n) * 0.25, [36, 42, 38, 42][n as usize % 4], 90)))
}

#[test]
fn help_names_every_command_and_version_is_the_packages() {
    let hall = Hall::new();
    let help = hall.run(&["--help"]);
    for command in [
        "simulate", "film", "score", "onsets", "devices", "check", "doctor",
    ] {
        assert!(help.contains(command) && hall.run(&[command, "--help"]).contains("--config"));
    }
    assert!(hall.run(&["--version"]).contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn check_prints_settings_that_read_back_the_same_for_every_shipped_config() {
    let hall = Hall::new();
    for file in std::fs::read_dir(repository("config")).unwrap() {
        let printed = hall.run(&["check", "--config", file.unwrap().path().to_str().unwrap()]);
        hall.write("printed.toml", &printed);
        assert_eq!(hall.run(&["--config", "printed.toml", "check"]), printed);
    }
    assert!(hall.run(&["check"]).contains("volume = 0.8\n"));
}

#[test]
fn bad_input_is_refused_with_its_name_and_a_remedy() {
    let hall = Hall::new();
    hall.write("beat.mid", beat(4));
    hall.write("typo.toml", "[scoring]\nheuristic = \"grove\"");
    hall.write("huge.toml", "#".repeat(2 << 20));
    hall.write("many.toml", "crowd.people = 99999999");
    for (arguments, expected) in [
        (
            "check --config typo.toml",
            "typo.toml: line 2: scoring.heuristic",
        ),
        ("--no-window --config typo.toml", "did you mean `groove`"),
        ("check --config huge.toml", "1 MiB"),
        ("check --config many.toml", "line 1: crowd.people"),
        ("check --config absent.toml", "absent.toml: cannot read"),
        (
            "score beat.mid --heuristic activty",
            "did you mean `activity`",
        ),
        (
            "score typo.toml",
            "typo.toml: byte 0: this is not a MIDI file",
        ),
        ("score /dev/zero", "64 MiB"),
        ("simulate --seconds 1 --play 5=beat.mid", "no station 5"),
        ("simulate --seconds nan", "use a number from 0"),
        (
            "simulate --seconds 1 --birds /dev/full",
            "/dev/full: cannot write",
        ),
        ("film --seconds 1 --out x --size 0x0", "1920x1080"),
        ("--seed 3 simulate --seconds 1", "after it"),
        ("film --seconds 1 --out x", "no display"),
        ("--quit-after 1", "--no-window"),
    ] {
        let message = hall.refusal(&arguments.split(' ').collect::<Vec<_>>());
        assert!(message.contains(expected), "{arguments}: {message}");
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_does_not() {
    let hall = Hall::new();
    hall.write("beat.mid", beat(40));
    let outputs = |seed: &str| {
        let command =
            "simulate --seconds 6 --play beat.mid --birds b --crowd c --sound s --trace t --seed";
        hall.run(&command.split(' ').chain([seed]).collect::<Vec<_>>());
        ["b", "c", "s", "t"].map(|name| std::fs::read(hall.path(name)).unwrap())
    };
    let (first, again, other) = (outputs("5"), outputs("5"), outputs("6"));
    assert!(first == again);
    assert!(
        first
            .iter()
            .zip(&other)
            .all(|(first, other)| first != other)
    );
}

#[test]
fn the_exports_have_the_documented_shape_and_the_first_stroke_brings_a_bird_at_once() {
    let hall = Hall::new();
    hall.write("one.mid", midi_file([(1.0, 38, 90)]));
    let command = "simulate --seconds 2 --play 4=one.mid --birds b.csv --crowd c.txt --trace -";
    let trace = Trace::of(&hall.run(&command.split(' ').collect::<Vec<_>>()));
    assert_eq!(trace.strokes(), [[4, 38, 90]]);
    assert_eq!(
        trace.numbers("status", "t"),
        (0..=8).map(|n| f64::from(n) / 4.0).collect::<Vec<_>>()
    );
    let birds = hall.read("b.csv");
    let rows: Vec<_> = birds.lines().collect();
    assert_eq!(rows[0], "time_s,id,species,state,station,x,y,z,roll_deg");
    assert!(
        rows[1].starts_with("1.00000,") && rows[1].contains(",seek,4,"),
        "{}",
        rows[1]
    );
    let crowd = hall.read("c.txt");
    assert!(crowd.starts_with("# framerate: 10\n# id frame x/m y/m\n"));
    assert_eq!(crowd.lines().last().unwrap().split(' ').nth(1), Some("20"));
}

#[test]
fn score_has_ten_rows_a_second_from_the_past_only() {
    let hall = Hall::new();
    hall.write("short.mid", beat(41));
    hall.write("long.mid", beat(80));
    let (short, long) = (
        hall.run(&["score", "short.mid"]),
        hall.run(&["score", "long.mid"]),
    );
    assert!(short.starts_with("time_s,rating\n0.0,"));
    assert!(short.lines().take(102).eq(long.lines().take(102)));
    let rating = short
        .lines()
        .nth(101)
        .unwrap()
        .strip_prefix("10.0,")
        .unwrap();
    assert!(rating.parse::<f32>().unwrap() > 0.3);
}

#[test]
fn files_take_stations_as_devices_do_and_rules_split_their_pads() {
    let hall = Hall::new();
    hall.write(
        "a=b.mid",
        midi_file([(0.0, 38, 90), (0.1, 48, 90), (0.2, 45, 90), (0.3, 99, 90)]),
    );
    let stations = |more: &[&str]| {
        let base = [
            "simulate",
            "--seconds",
            "1",
            "--trace",
            "-",
            "--play",
            "a=b.mid",
        ];
        let strokes = Trace::of(&hall.run(&[&base, more].concat())).strokes();
        strokes.iter().map(|stroke| stroke[0]).collect::<Vec<_>>()
    };
    assert_eq!(stations(&[]), [2; 4]);
    assert_eq!(stations(&["--play", "2=a=b.mid"]), [3, 2].repeat(4));
    let four_pads = repository("config/four-pads.toml");
    assert_eq!(
        stations(&["--config", four_pads.to_str().unwrap()]),
        [1, 2, 3, 4]
    );
}

#[test]
fn a_file_with_no_notes_and_a_pad_with_no_rule_are_warned_of_and_the_run_goes_on() {
    let hall = Hall::new();
    hall.write("empty.mid", midi_file([]));
    hall.write("beat.mid", beat(8));
    hall.write(
        "hall.toml",
        "stations = { at = [0, -6], midi = { notes = [36, 38] } }",
    );
    let script = "HOME=$PWD worldtree simulate --seconds 2 --config=~/hall.toml \
                  --play 1=~/empty.mid --play beat.mid --trace - 2>&1";
    let printed = hall.script(&[], script);
    assert_eq!(Trace::of(&printed).strokes().len(), 4);
    for warning in ["empty.mid: it holds no notes", "note 42 on channel 10"] {
        assert_eq!(printed.matches(warning).count(), 1, "{printed}");
    }
}

#[test]
fn a_sound_file_of_which_much_is_left_unread_is_warned_of_but_not_one_with_a_cover() {
    let script = r#"
        sox -n -r 16000 a.wav synth 3 pinknoise; sox a.wav a.flac
        cat a.wav a.wav > joined.wav
        for format in flac mp3 m4a; do
          ffmpeg -v error -i a.wav -f lavfi -i color=s=300x300:d=0.04,noise=alls=99 \
            -map 0 -map 1 -c:v png -disposition:v attached_pic cover.$format
        done
        for file in a.* joined.* cover.*; do worldtree onsets $file 2>&1 > /dev/null; done | cut -d: -f2
    "#;
    assert_eq!(Hall::new().script(&[], script), " \"joined.wav\"\n");
}

#[test]
#[ignore = "reads outside data"]
fn the_conformance_files_play_as_their_readme_says() {
    let hall = Hall::new();
    hall.write("empty.toml", "crowd.people = 0\nflock.birds = 1");
    let table = std::fs::read_to_string(data("midi-files/expected.csv")).unwrap();
    for row in table.lines().skip(1) {
        let cells: Vec<_> = row.split(',').collect();
        let path = data("midi-files").join(cells[0]).display().to_string();
        let arguments = [
            "simulate",
            "--seconds",
            "140",
            "--config",
            "empty.toml",
            "--trace",
            "-",
            "--play",
            &path,
        ];
        if cells[0].contains("type-2") || cells[0].contains("not-a-midi") {
            assert!(hall.refusal(&arguments).contains(cells[0]));
            continue;
        }
        let (count, last) = match cells[0] {
            // These have drums among other instruments.
            "test-control-00-20-bank-select.mid" => ("4", "4.5"),
            "test-sysex-gs-40-1x-15-drum-part-change.mid" => ("4", "4.5"),
            _ if cells[1].is_empty() => ("8", "3.5"),
            _ => (cells[1], cells[2]),
        };
        let times = Trace::of(&hall.run(&arguments)).numbers("stroke", "t");
        assert_eq!(times.len().to_string(), count, "{row}");
        let error = times
            .last()
            .map_or(0.0, |time| time - last.parse::<f64>().unwrap());
        assert!(error.abs() < 2e-6, "{row}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn day_180_runs_as_day_one_does() {
    let (hall, drummer) = (Hall::new(), groove("funk_80"));
    let outputs = |day: &str| {
        let command = "simulate --seconds 20 --birds b.csv --trace - --start-day".split(' ');
        let trace =
            Trace::of(&hall.run(&command.chain([day, "--play", &drummer]).collect::<Vec<_>>()));
        (hall.read("b.csv"), trace.numbers("status", "beat"))
    };
    let (first, late) = (outputs("0"), outputs("180"));
    assert!(first.0.lines().count() > 50_000 && first.0 == late.0);
    assert_eq!(first.1, late.1);
}
