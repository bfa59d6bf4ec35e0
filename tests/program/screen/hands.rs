//! Any keyboard, a mouse and fingers, in a real window.

use crate::rig::{Hall, PRELUDE, SCREEN};

const LIGHT: &str = "crowd.people = 0\npicture.quality = 'lowest'\n";

fn stations(hall: &Hall, source: &str) -> Vec<u64> {
    let trace = hall.trace("trace.jsonl");
    let strokes = trace
        .events("stroke")
        .into_iter()
        .filter(|it| it["source"] == source);
    strokes.map(|it| it["station"].as_u64().unwrap()).collect()
}

#[test]
fn keys_play_and_the_set_up_screen_opens_on_any_layout_and_after_the_focus_was_away() {
    let hall = Hall::new();
    let keys = "stations = [{ at = [-7, -6], keys = ['A'] }, { at = [0, -6], keys = ['4'] }, { at = [7, -6], keys = ['L'] }]";
    hall.write("hall.toml", [LIGHT, keys].concat());
    // Numbers are key codes: 38 is A on a US keyboard and 24 on a French one, 13 is 4, and 46 is L.
    let script = r#"
        said() { [ "$(grep -c "screen is $1" messages)" -ge "$2" ]; }
        open --config hall.toml --setup 2> messages; said open 1; xdotool key Escape
        times=1
        for layout in 'ru 38' 'gr 38' 'fr 24' 'ru,us 38' 'us,gr 38'; do
          setxkbmap -option '' -option grp:alt_shift_toggle ${layout% *}
          xdotool key ${layout#* } 13 46; await traced '"stroke"' $((3 * times))
          times=$((times + 1))
          xdotool keydown 37 keydown 64 keydown 50 key 39 keyup 50 keyup 64 keyup 37
          await said open $times; xdotool key Escape; await said closed $times
        done
        xdotool keydown 46; await traced '"stroke"' 16
        xmessage away & other=$!; is_away() { ! focused; }; await is_away
        xdotool keyup 46; kill $other; await focused
        xdotool key 46; await traced '"stroke"' 17; xdotool getwindowname "$(window)"; finish
        "#;
    let title = hall.on_screen(&["with-x.sh"], script);
    assert_eq!(title.trim(), "World Tree");
    assert_eq!(
        stations(&hall, "key"),
        [[1, 2, 3].repeat(5), vec![3, 3]].concat()
    );
}

#[test]
fn keys_fingers_and_the_full_screen_work_under_xwayland() {
    let hall = Hall::new();
    hall.write("hall.toml", LIGHT);
    let on_wayland = r#"
        key() { DISPLAY=$OUTER_DISPLAY xdotool key "$@"; }
        is_windowed() { ! has_size 1024x768; }
        open --config hall.toml; await has_size 1024x768; later 1
        key f j; await traced '"stroke"' 2
        printf '%s\n' {down,up}' '{'1 0.142','2 0.859'}' 0.846' > $TOUCH; await traced '"stroke"' 4
        key F11; await is_windowed; key F11; await has_size 1024x768; finish
        "#;
    hall.write("wayland.sh", [PRELUDE, SCREEN, on_wayland].concat());
    let rigs = "NOWM=1 $RIGS/with-xorg.sh $RIGS/with-wayland.sh bash wayland.sh";
    hall.script(&["with-vsync.sh"], rigs);
    assert_eq!(stations(&hall, "key"), [2, 3]);
    assert_eq!(stations(&hall, "touch"), [1, 4]);
}

#[test]
fn clicks_and_several_fingers_play_the_drums_of_wall_and_table_through_the_keystone() {
    let hall = Hall::new();
    let keystone = "picture.keystone = [[0.3, 0.1], [0.8, 0], [1, 0.7], [0.2, 0.8]]\n";
    let table =
        "picture.view = 'table'\nstations = [{ at = [-8, 0] }, { at = [0, -8] }, { at = [8, 0] }]";
    hall.write("hall.toml", LIGHT);
    hall.write("keystoned.toml", [LIGHT, keystone].concat());
    hall.write("table.toml", [LIGHT, table].concat());
    let script = r#"
        tap() { xdotool mousemove $1 $2 click ${3:-1}; }
        finger() { echo "$1 $2 $(awk "BEGIN { print $3 / 1024, $4 / 768 }")" > $TOUCH; }
        played() { await traced '"stroke"' $1; }
        become() { cp $1.toml hall.toml; await traced '"applied":true' $2; later 2; }
        open --kiosk --config hall.toml 2> messages; await has_size 1024x768; later 1
        tap 512 100; tap 512 100 3; tap 145 650; played 1
        finger down 1 390 650; finger down 2 635 650; finger down 3 880 650; played 4
        finger up 2 635 650; finger down 4 635 650; played 5
        finger up 1 390 650; finger up 3 880 650; finger up 4 635 650
        become keystoned 1; tap 145 650; finger down 5 867 448; finger up 5 867 448; played 6
        become table 2; tap 512 384; tap 512 663; tap 791 384; played 8
        xrandr --addmode DUMMY1 800x600; xrandr --output DUMMY1 --mode 800x600 --right-of DUMMY0
        later 2; finger down 6 791 384; finger up 6 791 384; played 9
        later 1; finish
        "#;
    hall.on_screen(&["with-xorg.sh"], script);
    assert_eq!(stations(&hall, "touch"), [1, 2, 3, 4, 3, 4, 2, 3, 3]);
    assert!(!hall.read("messages").contains("set-up screen is open"));
}
