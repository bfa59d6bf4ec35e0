//! Presets, as `simulate` and `check` have them.

use crate::rig::Hall;

#[test]
fn a_preset_slides_to_its_own_track_and_volume_and_back_when_its_time_is_up() {
    let hall = Hall::new();
    hall.write(
        "hall.toml",
        "music = { track = 'day.wav', bpm = 120 }\nattract.after_seconds = 0\n\
        [[presets]]\nname = 'Gala'\nmusic = { track = 'night.wav', bpm = 90 }\nsound.volume = 0.4",
    );
    let printed = hall.script(&[], r#"
        sox -n -r 48000 day.wav synth 8 sine 300 gain -6; sox -n -r 48000 night.wav synth 8 sine 2000 gain -6
        worldtree simulate --config hall.toml --seconds 18 --sound out.wav --trace trace.jsonl \
          --control '6=/preset?name=gala&minutes=0.1'
        for at in 5 6.05 10 16; do for band in 200-400 1800-2200; do
          sox out.wav -n sinc -t 50 $band trim $at 0.1 stat 2>&1 | awk '/RMS +amp/ { print $3 }'
        done; done
        "#);
    let levels = Vec::from_iter(printed.lines().map(|it| it.parse::<f64>().unwrap()));
    let (day, night) = (
        |at: usize| levels[2 * at] / levels[0],
        |at: usize| levels[2 * at + 1] / levels[0],
    );
    assert!(
        night(0) < 0.02 && (0.5..0.95).contains(&day(1)) && night(1) < 0.3,
        "{levels:?}"
    );
    assert!(
        day(2) < 0.02 && (0.4..0.6).contains(&night(2)),
        "{levels:?}"
    );
    assert!(day(3) > 0.95 && night(3) < 0.02, "{levels:?}");
    let trace = hall.trace("trace.jsonl");
    let at = |second: usize| trace.events("status")[4 * second].clone();
    assert!(at(5)["preset"].is_null() && at(10)["preset"] == "Gala" && at(13)["preset"].is_null());
    assert_eq!([&at(10)["bpm"], &at(16)["bpm"]], [90.0, 120.0]);
}

#[test]
fn a_preset_that_names_a_device_the_hours_or_the_network_is_refused_at_its_line() {
    let hall = Hall::new();
    for (line, words) in [
        ("sound.device = 'USB'", "cannot change"),
        ("sound.buffer_frames = 64", "cannot change"),
        ("picture.monitor = 'HDMI-1'", "cannot change"),
        ("hours.open = []", "cannot change"),
        ("web.password = 'swordfish'", "cannot change"),
        (
            "alerts.url = 'https://example.org/swordfish'",
            "cannot change",
        ),
        ("stations = []", "cannot change"),
        ("sound.volum = 0.3", "did you mean `volume`"),
        ("sound.volume = 30", "out of range"),
        ("scoring.heuristic = 'luck'", "luck"),
        ("music.track = 'lost.wav'", "lost.wav"),
        (
            "when = { days = 'Tuesdy', from = '10:00', to = '11:00' }",
            "Tuesdy",
        ),
    ] {
        hall.write(
            "hall.toml",
            format!("[[presets]]\nname = 'Quiet hour'\n{line}"),
        );
        let message = hall.refusal(&["check", "--config", "hall.toml"]);
        assert!(
            message.contains("line 3: presets[#1].") && message.contains(words),
            "{message}"
        );
        assert!(!message.contains("swordfish"), "{message}");
    }
}
