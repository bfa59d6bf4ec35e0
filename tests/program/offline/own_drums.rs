//! A station's `drum` as a venue's own files, through the real program.

use crate::rig::{Hall, midi_file};

/// `pip FILE HZ GAIN [SOX OPTIONS]` records a stroke after 0.3 s of silence.
pub const PIP: &str = r#"pip() { sox -n "${@:4}" "$1" synth 0.2 sine $2 fade l 0 0.2 0.2 gain $3 pad 0.3 0.2; }
"#;

pub fn choose(hall: &Hall, drum: &str) {
    let settings = "crowd.people = 0\nguide.enabled = false\nmusic.source = 'none'";
    hall.write(
        "show.toml",
        format!("{settings}\n[[stations]]\nat = [0, -6]\ndrum = '{drum}'"),
    );
}

/// For a soft stroke and a hard one: the milliseconds until it sounds, and its pitch in hundreds of hertz.
fn heard(hall: &Hall, drum: &str) -> [(usize, usize); 2] {
    choose(hall, drum);
    hall.write("two.mid", midi_file([(0.5, 42, 25), (1.5, 36, 120)]));
    hall.run(
        &"simulate --config show.toml --seconds 2 --play two.mid --sound out.wav"
            .split(' ')
            .collect::<Vec<_>>(),
    );
    let mut file = hound::WavReader::open(hall.path("out.wav")).unwrap();
    let left: Vec<i16> = file.samples().step_by(2).map(Result::unwrap).collect();
    [24_000, 72_000].map(|first| {
        let sound = &left[first..][..1440];
        let rises = sound[480..]
            .windows(2)
            .filter(|it| it[0] < 0 && it[1] >= 0)
            .count();
        (
            sound.iter().position(|it| it.abs() > 300).unwrap() / 48,
            rises.div_ceil(2),
        )
    })
}

#[test]
fn a_file_in_any_format_and_a_folder_as_a_mac_leaves_it_sound_on_the_stroke() {
    let hall = Hall::new();
    let script = r#"
        pip a.wav 1000 -6 -r 96000 -c 2 -b 24; pip b.flac 1000 -30 -r 22050; pip c.ogg 1000 -6 -r 48000
        pip d.mp3 1000 -6 -r 44100; pip e.aiff 1000 -6 -r 8000; sox a.wav opposed.wav remix 1 2v-1
        mkdir -p 'my drum/old'; cd 'my drum'; pip A.WAV 2000 -3 -t wav; pip b.flac 500 -20
        echo junk | tee ._A.WAV .DS_Store licence.txt Thumbs.db A.WAV.asd"#;
    hall.script(&[], &[PIP, script].concat());
    for file in ["a.wav", "b.flac", "c.ogg", "d.mp3", "e.aiff", "opposed.wav"] {
        assert_eq!(heard(&hall, file), [(0, 10); 2], "{file}");
    }
    assert_eq!(heard(&hall, "my drum"), [(0, 5), (0, 20)]);
    let message = hall.refusal(&[
        "simulate",
        "--config=show.toml",
        "--seconds=1",
        "--sound=my drum/A.WAV",
    ]);
    assert!(message.contains("a station's drum"), "{message}");
}

#[test]
fn a_missing_damaged_silent_or_oversized_one_is_a_config_error_that_names_it() {
    let hall = Hall::new();
    let script = r#"
        pip whole.wav 500 -6; head -c 30000 whole.wav > cut.wav; sox -D -n silent.wav trim 0 1
        sox -n -r 8000 long.flac synth 31 sine 200
        mkdir empty spoilt many heavy; cp whole.wav spoilt; echo junk > spoilt/bad.wav
        for n in $(seq 65); do ln whole.wav many/$n.wav; done
        sox -n -r 8000 gong.wav synth 29 sine 200; for n in $(seq 7); do ln gong.wav heavy/$n.wav; done"#;
    hall.script(&[], &[PIP, script].concat());
    for (drum, cause) in [
        ("djmbe", "did you mean `djembe`"),
        ("gone.wav", "No such file"),
        ("cut.wav", "cut short"),
        ("silent.wav", "only silence"),
        ("long.flac", "longer than 30 s"),
        ("empty", "no sound file"),
        ("spoilt", "bad.wav"),
        ("many", "more than 64"),
        ("heavy", "more than 180 s"),
    ] {
        choose(&hall, drum);
        let message = hall.refusal(&["check", "--config", "show.toml"]);
        for part in ["line 6", "stations[#1].drum", drum, cause] {
            assert!(message.contains(part), "{message}");
        }
    }
}
