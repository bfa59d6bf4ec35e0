//! The picture at each quality level, and on drivers other than the usual one.

use crate::rig::film::{Frame, NOBODY, difference, film, film_through, quartet, still, table};
use crate::rig::{self, Hall};

pub const ODD: &str = r#"bash "$RIGS/with-odd-gl.sh""#;
const LEVELS: [&str; 4] = ["lowest", "low", "medium", "high"];

pub fn at(level: &str, config: &str) -> String {
    let picture = format!("[picture]\nquality = '{level}'\n");
    if config.contains("[picture]\n") {
        config.replace("[picture]\n", &picture)
    } else {
        format!("{config}{picture}")
    }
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
    for (level, config, size, most) in [
        ("low", one_bird, "640x360", 0.25),
        ("high", one_bird, "641x361", 0.3),
        ("high", "", "640x360", 0.8),
        ("low", "", "300x533", 1.2),
        ("low", keystone, "640x360", 1.2),
        ("medium", &table(), "480x480", 1.2),
        ("low", &table(), "480x480", 1.2),
    ] {
        let arguments = format!(
            "--seconds 1 --fps 1 --size {size} --from 25 {}",
            quartet(&hall)
        );
        let [ours, theirs] = ["", &format!("GL_NAME=card {ODD}")]
            .map(|driver| film_through(driver, &hall, &at(level, config), &arguments).remove(0));
        let apart = difference(&ours.pixels, &theirs.pixels);
        assert!(apart > 0.0 && apart < most, "{level}, {size}: {apart}");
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
