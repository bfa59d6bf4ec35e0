//! The picture at each quality level, live, and on drivers other than the usual one.

mod rig;

use rig::film::{Frame, NOBODY, brightest, difference, film, film_through, quartet, still, table};
use rig::{Hall, SCREEN};

const ODD: &str = r#"bash "$RIGS/with-odd-gl.sh""#;
const LEVELS: [&str; 4] = ["lowest", "low", "medium", "high"];

fn at(level: &str, config: &str) -> String {
    let picture = format!("[picture]\nquality = '{level}'\n");
    if config.contains("[picture]\n") {
        config.replace("[picture]\n", &picture)
    } else {
        format!("{config}{picture}")
    }
}

/// The screen, some seconds into a show that fills it. The log is in `messages`.
fn live(hall: &Hall, driver: &str, config: &str, arguments: &str, seconds: u32) -> Frame {
    hall.write("show.toml", config);
    let script = format!(
        r#"{SCREEN}open --fullscreen --config show.toml {arguments} 2> messages
        await has_size 1024x768; later {seconds}; import -window root png24:live.png; finish"#
    );
    hall.write("live.sh", format!("{}{script}", rig::PRELUDE));
    hall.script(&["with-x.sh"], &format!("{driver} bash live.sh"));
    Frame::read(&hall.path("live.png"))
}

#[test]
fn the_live_picture_without_a_graphics_card_is_as_sharp_as_a_film() {
    let hall = Hall::new();
    let players = quartet(&hall);
    let seen = live(&hall, "", "", players, 10);
    let now = hall
        .trace("trace.jsonl")
        .numbers("status", "t")
        .pop()
        .unwrap();
    let filmed = still(
        &hall,
        "",
        &format!("--size 1024x768 --from {now:.0} {players}"),
    );
    let kept = seen.fine_detail() / filmed.fine_detail();
    assert!((0.75..1.5).contains(&kept), "{kept}");
    // Also the right way up, and in the right colours.
    let [seen, filmed] = [seen, filmed].map(|frame| frame.part(0.0..0.1, 0.0..0.45));
    let apart = difference(&seen, &filmed);
    assert!(apart < 5.0, "{apart}");
}

#[test]
fn each_level_adds_to_the_one_below_and_all_are_sharp() {
    let hall = Hall::new();
    let arguments = format!("--size 640x360 --from 30 {}", quartet(&hall));
    let frames = LEVELS.map(|level| still(&hall, &at(level, ""), &arguments));
    for (pair, level) in frames.windows(2).zip(LEVELS) {
        let step = difference(&pair[0].pixels, &pair[1].pixels);
        let kept = pair[0].fine_detail() / frames[3].fine_detail();
        assert!(
            (0.5..8.0).contains(&step) && kept > 0.75,
            "{level}: {step}, {kept}"
        );
    }
}

#[test]
fn at_the_lowest_level_the_light_drifts_and_the_tree_answers() {
    let (hall, config) = (Hall::new(), at("lowest", NOBODY));
    let shot = |more: &str| still(&hall, &config, &format!("--size 480x270 {more}"));
    let silent = shot("--from 30");
    let sky = |frame: &Frame| frame.part(0.0..0.15, 0.2..0.5);
    assert!(difference(&sky(&silent), &sky(&shot("--from 400"))) > 10.0);

    hall.write("one.mid", rig::midi_file([(29.0, 38, 120)]));
    let one_bird = format!("{config}[flock]\nbirds = 1\nmax_birds = 1\n");
    let after = |more: &str| {
        film(
            &hall,
            &one_bird,
            &format!("--size 480x270 --from 29 --seconds 2 --fps 5 {more}"),
        )
    };
    let crown = |frame: &Frame| frame.part(0.25..0.75, 0.05..0.45);
    let lit = (after("").iter().zip(after("--play one.mid")))
        .map(|(quiet, struck)| difference(&crown(quiet), &crown(&struck)))
        .fold(0.0, f32::max);
    assert!(lit > 0.05, "{lit}");
    let flowering = still(
        &hall,
        &one_bird,
        &format!("--size 480x270 --from 30 {}", quartet(&hall)),
    );
    assert!(difference(&crown(&silent), &crown(&flowering)) > 10.0);
}

#[test]
fn our_raster_and_a_graphics_card_paint_the_same_picture_in_every_view() {
    let hall = Hall::new();
    let keystone = "[picture]\nkeystone = [[0.2, 0], [0.9, 0.1], [1, 0.9], [0, 1]]\n";
    // Only birds differ by much: at their edges, and in the shading of wings.
    let one_bird = "[flock]\nbirds = 1\nmax_birds = 1\n";
    for (config, size, most) in [
        (one_bird, "640x360", 0.2),
        ("", "300x533", 1.2),
        (keystone, "640x360", 1.2),
        (&table(), "480x480", 1.2),
    ] {
        let arguments = format!(
            "--seconds 1 --fps 1 --size {size} --from 25 {}",
            quartet(&hall)
        );
        let [ours, theirs] = ["", &format!("GL_NAME=card {ODD}")]
            .map(|driver| film_through(driver, &hall, &at("low", config), &arguments).remove(0));
        let apart = difference(&ours.pixels, &theirs.pixels);
        assert!(apart > 0.0 && apart < most, "{size}: {apart}");
    }
}

#[test]
fn another_implementation_draws_the_same_frame() {
    let hall = Hall::new();
    let arguments = format!(
        "--seconds 1 --fps 1 --size 320x180 --from 20 {}",
        quartet(&hall)
    );
    for level in ["lowest", "high"] {
        let [usual, other] = ["", "GALLIUM_DRIVER=softpipe"]
            .map(|driver| film_through(driver, &hall, &at(level, ""), &arguments).remove(0));
        let apart = difference(&usual.pixels, &other.pixels);
        assert!(apart > 0.0 && apart < 2.0, "{level}: {apart}");
    }
}

#[test]
fn a_window_too_large_for_the_driver_is_stretched_and_not_black() {
    // The first limit is asked for, and the second shows only as a broken framebuffer.
    for (quirk, cause) in [
        ("GL_LARGEST=1024", "limit is 1024"),
        ("GL_MEMORY=1100", "it answers"),
    ] {
        let hall = Hall::new();
        let script = format!(
            r#"{SCREEN}open --fullscreen 2> messages; await has_size 1400x300
            await grep -q 'stretched' messages; later 2; import -window root png24:live.png; finish
            worldtree film --size 1400x300 --seconds 1 --out out 2> refusal && exit 1; true"#
        );
        hall.write("live.sh", format!("{}{script}", rig::PRELUDE));
        let rigs = format!(r#"SIZE=1400x300 {quirk} bash "$RIGS/with-x.sh" {ODD} bash live.sh"#);
        hall.script(&[], &rigs);
        let frame = Frame::read(&hall.path("live.png"));
        for across in [0.0..0.05, 0.95..1.0] {
            assert!(brightest(&frame.part(across, 0.0..1.0)) > 100, "{quirk}");
        }
        for text in ["messages", "refusal"].map(|name| hall.read(name)) {
            assert!(text.contains(cause), "{text}");
        }
    }
}

#[test]
fn no_buffer_is_filled_while_a_frame_may_still_read_it() {
    let hall = Hall::new();
    let driver = format!("GL_NAME=card GL_STALLS=1 {ODD}");
    live(&hall, &driver, &at("medium", ""), quartet(&hall), 3);
    let count = |word: &str| hall.read("messages").matches(word).count();
    assert!(count("odd-gl: fill") > 30);
    assert_eq!(count("odd-gl: stall"), 0);
}

#[test]
fn doctor_gives_the_version_and_fails_a_driver_that_is_too_old_or_draws_black() {
    let verdict = |driver: &str| {
        let script = format!("{driver} worldtree doctor | grep OpenGL");
        Hall::new().script(&["with-x.sh"], &script)
    };
    let card = verdict(&format!(
        "GL_NAME=card MESA_GL_VERSION_OVERRIDE=3.1COMPAT {ODD}"
    ));
    assert!(
        card.starts_with("ok    OpenGL       card, version 3.1") && !card.contains("NO GRAPHICS"),
        "{card}"
    );
    let black = verdict(&format!("GL_BLANK=1 {ODD}"));
    assert!(
        black.starts_with("FAIL") && black.contains("100% black"),
        "{black}"
    );
    let old = verdict("MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120");
    assert!(old.starts_with("FAIL") && old.contains("2.1"), "{old}");
}
