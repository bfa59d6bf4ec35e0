//! The live picture, on the usual driver and on others.

use crate::film::drivers::{ODD, at};
use crate::rig::film::{Frame, brightest, difference, quartet, still};
use crate::rig::{self, Hall, SCREEN};

/// The screen, some seconds into a show that fills it. The log is in `messages`.
fn live(hall: &Hall, driver: &str, config: &str, arguments: &str, seconds: u32) -> Frame {
    hall.write("show.toml", config);
    let script = format!(
        r#"{SCREEN}open --fullscreen --config show.toml {arguments} 2> messages
        await has_size 1024x768; later {seconds}; import -window root png24:live.png; finish"#
    );
    hall.write("live.sh", format!("{}{script}", rig::PRELUDE));
    hall.on_screen(&["with-x.sh"], &format!("{driver} bash live.sh"));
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
fn new_scenery_comes_over_many_frames_and_is_that_of_a_fresh_start() {
    let hall = Hall::new();
    let wanted = at("lowest", "tree.seed = 8\n");
    hall.write("wanted.toml", &wanted);
    hall.write(
        "hall.toml",
        at(
            "medium",
            "stations = [{ at = [0, -6] }]\n[picture]\nview = 'table'\n",
        ),
    );
    // The keys are those of a station that the old scenery lacks. The table's corners are black.
    let script = format!(
        r#"{SCREEN}open --fullscreen --config hall.toml 2> messages; await has_size 1024x768; drawn 5
        is_wall() {{ import -window root png24:live.png; convert live.png -crop 20x20+0+0 -format '%[fx:mean>0.02]' info: | grep -q 1; }}
        cp wanted.toml hall.toml; await grep -q 'edit applies' messages; before=$(frames); xdotool key k l
        await is_wall; echo $(($(frames) - before)); finish"#
    );
    let frames: u32 = hall
        .on_screen(&["with-x.sh"], &script)
        .trim()
        .parse()
        .unwrap();
    assert!(frames > 8, "{frames}");
    let crown = |frame: Frame| frame.part(0.25..0.75, 0.25..0.5);
    let seen = crown(Frame::read(&hall.path("live.png")));
    let [same, other] = [wanted, at("lowest", "")].map(|config| {
        difference(
            &seen,
            &crown(still(&hall, &config, "--size 1024x768 --from 8")),
        )
    });
    assert!(same < 0.3 * other, "{same}, {other}");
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
        hall.script(&["with-vsync.sh"], &rigs);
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
