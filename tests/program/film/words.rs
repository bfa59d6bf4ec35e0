//! The venue's captions and logo, in the real picture.

use crate::rig::film::{NOBODY, difference, film, film_through, still, table};
use crate::rig::{Hall, midi_file};

#[test]
fn the_caption_gives_way_to_a_visitor() {
    let hall = Hall::new();
    hall.write("one.mid", midi_file([(1.0, 38, 100)]));
    let arguments = "--from 0.5 --seconds 4 --fps 0.5 --size 480x270 --play one.mid";
    let (plain, captioned) = (
        film(&hall, NOBODY, arguments),
        film(
            &hall,
            &format!("{NOBODY}[picture]\ncaption = \"Slå på tromma! Ударь в барабан!\""),
            arguments,
        ),
    );
    assert!(difference(&plain[0].pixels, &captioned[0].pixels) > 0.05);
    assert!(plain[1] == captioned[1]);
}

#[test]
fn captions_take_turns() {
    let hall = Hall::new();
    let frames = |caption: &str| {
        let config = format!("{NOBODY}[picture]\nquality = 'lowest'\ncaption = {caption}");
        film(
            &hall,
            &config,
            "--from 3 --seconds 15 --fps 0.14 --size 480x270",
        )
    };
    let [both, first, second] = [
        "['اضرب الطبل', '太鼓をたたこう']",
        "'اضرب الطبل'",
        "['太鼓をたたこう']",
    ]
    .map(frames);
    assert!(both[0] == first[0] && both[1] == second[1] && both[2] == first[2]);
    assert!(difference(&first[0].pixels, &second[0].pixels) > 0.02);
}

#[test]
fn a_missing_font_is_named_with_its_package_and_its_caption_is_left_out() {
    let hall = Hall::new();
    hall.write("none.conf", "<fontconfig><dir>/none</dir></fontconfig>");
    let config =
        |caption: &str| format!("{NOBODY}[picture]\nquality = 'lowest'\ncaption = {caption}");
    hall.write("hall.toml", config("[\n'Play',\n'太鼓',\n]"));
    let message = hall.script(
        &[],
        "! FONTCONFIG_FILE=$PWD/none.conf worldtree check --config hall.toml 2>&1",
    );
    assert!(
        ["line 7", "Noto Sans CJK", "apt install fonts-noto-cjk"]
            .iter()
            .all(|it| message.contains(it)),
        "{message}"
    );
    let frames = |caption| {
        let arguments = "--from 10 --seconds 1 --fps 1 --size 320x180";
        film_through(
            "FONTCONFIG_FILE=$PWD/none.conf",
            &hall,
            &config(caption),
            arguments,
        )
    };
    assert!(frames("['Play', '太鼓']") == frames("'Play'"));
}

#[test]
fn a_logo_stands_in_the_corner_of_a_wall_and_on_a_table_and_a_damaged_one_is_refused() {
    let hall = Hall::new();
    hall.script(
        &[],
        "convert -size 300x200 xc:lime crest.png; head -c 150 crest.png > torn.png",
    );
    let green = |pixels: &[[u8; 3]]| pixels.iter().filter(|it| **it == [0, 255, 0]).count();
    let logo = "[picture]\nquality = 'lowest'\nlogo = 'crest.png'\n";
    let wall = still(&hall, logo, "--size 480x270");
    assert_eq!(green(&wall.part(0.0..0.15, 0.0..0.2)), green(&wall.pixels));
    assert!(green(&wall.pixels) > 1400);
    assert!(
        green(
            &still(
                &hall,
                &table().replace("[picture]\n", logo),
                "--size 400x400"
            )
            .pixels
        ) > 1200
    );
    hall.write("hall.toml", logo.replace("crest", "torn"));
    let message = hall.refusal(&["check", "--config", "hall.toml"]);
    assert!(
        message.contains("line 3: picture.logo") && message.contains("cut short"),
        "{message}"
    );
}
