//! The mix and the ambience of `simulate --sound`, as ffmpeg's `ebur128` measures them.

use crate::rig::{Hall, data, groove, midi_file};

const BAND_ALONE: &str =
    "sound = { drums = false, ambience = 0 }\nguide.enabled = false\nroost.enabled = false";
const AMBIENCE_ALONE: &str = "sound = { drums = false, ambience = 0.5 }\nmusic.source = 'none'\nguide.enabled = false\nroost.enabled = false";

fn simulate(hall: &Hall, settings: &str, seconds: &str, files: &[String]) {
    hall.write("show.toml", settings);
    let plays: Vec<String> = [2, 3, 1]
        .iter()
        .zip(files)
        .map(|(it, file)| format!("--play={it}={file}"))
        .collect();
    let mut command = vec![
        "simulate",
        "--config=show.toml",
        "--sound=out.wav",
        "--trace=trace.jsonl",
        "--seconds",
        seconds,
    ];
    command.extend(plays.iter().map(String::as_str));
    hall.run(&command);
}

fn lufs(hall: &Hall, settings: &str, files: &[String]) -> f64 {
    simulate(hall, settings, "40", files);
    let arguments = "-nostats -i out.wav -af ebur128 -f null -".split(' ');
    let log = hall
        .command("ffmpeg")
        .args(arguments)
        .output()
        .unwrap()
        .stderr;
    let log = String::from_utf8(log).unwrap();
    log.rsplit_once("I:")
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

fn visitor(name: &str) -> String {
    data(&format!("visitors/{name}.mid")).display().to_string()
}

#[test]
#[ignore = "reads outside data"]
fn one_volume_serves_an_empty_gallery_an_amateur_and_a_class() {
    let hall = Hall::new();
    let (amateur, class) = (
        [visitor("plain-beat")],
        ["mash-1", "mash-2", "mash-3"].map(visitor),
    );
    let [solo, nobody, mash, band, ambience] = [
        ("one amateur", "", &amateur[..]),
        ("nobody", "", &[]),
        ("a class", "", &class),
        ("the band under it", BAND_ALONE, &class),
        ("birds and plaza", AMBIENCE_ALONE, &amateur),
    ]
    .map(|(title, settings, files)| {
        let level = lufs(&hall, settings, files);
        println!("{title}: {level} LUFS");
        level
    });
    assert!((-25.0..=-19.0).contains(&solo) && nobody >= solo - 18.0 && mash <= solo + 7.0);
    assert!(band >= mash - 13.0 && (-45.0..solo - 12.0).contains(&ambience));
    for (title, file) in [
        ("a toddler", visitor("toddler")),
        ("a kit drummer", groove("funk_80")),
    ] {
        let level = lufs(&hall, "", &[file]);
        println!("{title}: {level} LUFS");
        assert!((level - solo).abs() < 4.5);
    }
}

#[test]
fn the_detector_finds_no_stroke_in_the_birds_and_plaza_of_a_whole_visit() {
    let hall = Hall::new();
    let groove = (0..320).map(|eighth| {
        (
            f64::from(eighth) * 0.3125,
            [36, 42, 38, 42][eighth as usize % 4],
            90 + eighth as u8 % 7,
        )
    });
    hall.write("groove.mid", midi_file(groove));
    simulate(
        &hall,
        &AMBIENCE_ALONE.replace("roost.enabled = false", ""),
        "130",
        &["groove.mid".to_owned(), "groove.mid".to_owned()],
    );
    assert!(hall.trace("trace.jsonl").events("finale").len() >= 2);
    let strokes = hall.run(&["onsets", "out.wav"]);
    assert_eq!(
        strokes
            .lines()
            .filter(|it| it.starts_with(char::is_numeric))
            .count(),
        0,
        "{strokes}"
    );
}
