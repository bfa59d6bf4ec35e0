//! The real program in a real window, under a window manager.

use crate::rig::{self, Hall, SCREEN, free_port};

fn on_screen(hall: &Hall, script: &str) -> String {
    hall.on_screen(&["with-x.sh"], script)
}

fn numbers(printed: &str) -> Vec<f64> {
    printed
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

#[test]
fn keys_typed_into_the_fullscreen_window_bring_birds_into_the_picture() {
    let hall = Hall::new();
    // Nothing else in the air before the second drum is this green. A guide would keep other flocks out.
    hall.write(
        "green.toml",
        "guide.enabled = false\nscoring.heuristic = 'activity'
         stations = [{ at = [-10.5, -6], keys = ['A', 'S'] }, { at = [-3.5, -6], keys = ['D'], colour = '#00FF00' },
                     { at = [3.5, -6] }, { at = [10.5, -6], keys = ['K'] }]",
    );
    let printed = on_screen(
        &hall,
        r#"
        green() { shot now; convert now.png -crop 300x200+160+400 +repage -fx 'g > r + 0.3 && g > b + 0.3' -format '%[fx:mean*w*h]\n' info:; }
        open --fullscreen --config green.toml; await has_size 1024x768; green
        xdotool key --delay 0 a a a s; await traced '"stroke"' 4
        xdotool keydown k; later 2; xdotool keyup k
        for _ in $(seq 40); do xdotool key d; sleep .25; done
        green; xdotool key Escape; wait $SHOW; SHOW=
        "#,
    );
    let trace = hall.trace("trace.jsonl");
    let stations: Vec<_> = trace.strokes().iter().map(|stroke| stroke[0]).collect();
    assert_eq!(stations, [&[1, 1, 1, 1, 4][..], &[2; 40]].concat());
    assert_eq!(trace.numbers("ripple", "frames"), [1.0; 45]);
    let green = numbers(&printed);
    assert!(green[0] == 0.0 && green[1] > 200.0, "{green:?}");
}

#[test]
fn f11_switches_fullscreen_both_ways_and_the_keys_still_play() {
    let hall = Hall::new();
    on_screen(
        &hall,
        r#"
        is_windowed() { ! xprop -id "$(window)" _NET_WM_STATE | grep -q FULLSCREEN; }
        open --windowed; is_windowed
        for _ in 1 2; do
          xdotool key F11; await has_size 1024x768; await focused; later 1; is_windowed && exit 1
          xdotool key F11; await is_windowed; await focused; later 1
        done
        xdotool key h; await traced '"stroke"'; finish
        "#,
    );
    assert_eq!(hall.trace("trace.jsonl").strokes(), [[3, 36, 100]]);
}

#[test]
fn no_visitors_key_ends_a_kiosk_or_opens_anything_and_its_screen_stays_lit() {
    use x11rb::protocol::screensaver::ConnectionExt as _;
    let hall = Hall::new();
    let script = r#"
        open --kiosk 2> messages; xset s 1
        xdotool key Escape F11 F1 ctrl+q ctrl+c ctrl+s alt+s ctrl+alt+s Tab Return space alt+F4
        later 4; has_size 1024x768; echo $DISPLAY > ask; await test ! -e ask
        finish; sleep 3; echo $DISPLAY > ask; await test ! -e ask
    "#;
    let is_blank = || {
        let asked = || {
            std::fs::read_to_string(hall.path("ask"))
                .ok()
                .filter(|name| name.ends_with('\n'))
        };
        let mut looks =
            (0..1200).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(100)));
        let display = looks.find_map(|_| asked()).unwrap();
        let (connection, screen) = x11rb::connect(Some(display.trim())).unwrap();
        let root = x11rb::connection::Connection::setup(&connection).roots[screen].root;
        let state = connection
            .screensaver_query_info(root)
            .unwrap()
            .reply()
            .unwrap()
            .state;
        std::fs::remove_file(hall.path("ask")).unwrap();
        state == 1
    };
    std::thread::scope(|scope| {
        let looks = scope.spawn(|| [is_blank(), is_blank()]);
        on_screen(&hall, script);
        assert_eq!(looks.join().unwrap(), [false, true]);
    });
    assert!(!hall.read("messages").contains("set-up screen is open"));
}

#[test]
fn a_kiosk_waits_for_a_display_that_comes_up_late() {
    let hall = Hall::new();
    hall.script(
        &[],
        r#"
        number=$((300 + $$ % 500)); export DISPLAY=:$number
        worldtree --kiosk --quit-after 1 --trace trace.jsonl 2> messages & SHOW=$!
        await grep -q 'Waiting for it' messages
        Xvfb :$number -screen 0 320x240x24 -nolisten tcp & server=$!
        wait $SHOW || failed=yes; SHOW=; kill $server; [ -z "$failed" ]
        "#,
    );
    assert!(!hall.trace("trace.jsonl").events("status").is_empty());
}

#[test]
fn a_kiosk_switches_on_a_late_projector_goes_to_the_named_one_and_misses_one_that_is_gone() {
    let hall = Hall::new();
    let rule = rig::repository("packaging/openbox.xml");
    let script = format!(
        r#"
        is_at() {{ xwininfo -id "$(window)" | grep -q "Absolute upper-left X: *$1$"; }}
        is_lit() {{ xrandr | grep -q "^$1 connected.*+"; }}
        xrandr --addmode DUMMY1 800x600; xrandr --output DUMMY0 --mode 800x600 --output DUMMY1 --mode 800x600
        xrandr --output DUMMY1 --off; xrandr | grep -q '^DUMMY1 connected'
        openbox --exit; sleep 1
        (sleep 2; exec openbox --sm-disable --config-file {rule:?}) > /dev/null 2>&1 &
        echo 'picture.monitor = "HDMI-9"' > hall.toml
        open --kiosk --config hall.toml 2> messages; await has_size 800x600; await is_lit DUMMY1; is_at 0
        await grep -q 'no projector or screen is connected to "HDMI-9", only to DUMMY0, DUMMY1' messages
        echo 'picture.monitor = "dummy1"' > hall.toml; await is_at 800
        xrandr --output DUMMY1 --off; await is_lit DUMMY1; await is_at 800
        await has_size "$(xrandr | grep -oP '^DUMMY1 connected \K[0-9x]+')"
        xdotool key a; await traced '"stroke"'; finish
        "#
    );
    hall.on_screen(&["with-xorg.sh"], &script);
    assert_eq!(hall.trace("trace.jsonl").strokes(), [[1, 36, 100]]);
}

#[test]
fn the_picture_spans_two_projectors_in_the_order_of_their_names_and_goes_back_to_one() {
    let hall = Hall::new();
    let script = r#"
        is_at() { xwininfo -id "$(window)" | grep -q "Absolute upper-left X: *$1$"; }
        stands_at() { xrandr | grep -q "^$1 connected.* 800x600+$2+0"; }
        xrandr --addmode DUMMY1 800x600; xrandr --output DUMMY0 --mode 800x600 --output DUMMY1 --mode 800x600
        echo 'picture.monitor = ["DUMMY1", "DUMMY0"]' > hall.toml
        open --kiosk --config hall.toml; await stands_at DUMMY0 800; await has_size 1600x600; stands_at DUMMY1 0; is_at 0
        later 2; import -window root -crop 800x600 -format '%[fx:mean]\n' info:
        xdotool key a; await traced '"stroke"'
        echo 'picture.monitor = "DUMMY0"' > hall.toml; await has_size 800x600; await is_at 800; finish
        "#;
    let halves = numbers(&hall.on_screen(&["with-xorg.sh"], script));
    assert!(
        halves.len() == 2 && halves.iter().all(|light| *light > 0.15),
        "{halves:?}"
    );
}

#[test]
fn outside_opening_hours_the_screen_is_dark_and_strokes_are_not_heard() {
    let hall = Hall::new();
    let in_two_days = "$(LC_ALL=C date -d '+2 days' +%a)";
    let printed = on_screen(
        &hall,
        &format!(
            r#"
            light() {{ shot now; convert now.png -format '%[fx:mean]\n' info:; }}
            echo "hours.open = [{{ days = ['{in_two_days}'], from = '10:00', to = '11:00' }}]" > hall.toml
            open --config hall.toml; later 5; xdotool key a; later 1; light
            echo 'version = 1' > hall.toml; await traced '"open":true'; later 5; xdotool key l; later 1; light; finish
            "#
        ),
    );
    let light = numbers(&printed);
    assert!(light[0] < 0.005 && light[1] > 0.05, "{light:?}");
    assert_eq!(hall.trace("trace.jsonl").strokes(), [[4, 48, 100]]);
}

#[test]
fn doctor_passes_what_works_and_gives_a_remedy_for_what_does_not() {
    let hall = Hall::new();
    hall.write("hall.toml", "records.folder = '/proc/none'");
    let script = r#"
        bash "$RIGS/with-pulse.sh" worldtree doctor || true
        env -u DISPLAY worldtree doctor --config hall.toml && exit 1
        __GLX_VENDOR_LIBRARY_NAME=none __EGL_VENDOR_LIBRARY_FILENAMES=none LIBGL_DRIVERS_PATH=/none worldtree doctor && exit 1
        true
    "#;
    let printed = hall.script(&["with-x.sh"], script);
    let has = |start: &str, part: &str| {
        printed
            .lines()
            .any(|line| line.starts_with(start) && line.contains(part))
    };
    assert!(
        has("ok    display", "1024x768")
            && has("ok    OpenGL       llvmpipe", "NO GRAPHICS CARD")
            && has("ok    audio out", ""),
        "{printed}"
    );
    assert!(
        has("FAIL  display", "desktop session") && has("FAIL  permissions", "chown"),
        "{printed}"
    );
    assert!(
        has("FAIL  OpenGL", "libgl1") && has("FAIL  audio out", ""),
        "{printed}"
    );
}

#[test]
fn a_kiosk_gives_the_monitor_the_mode_that_it_had_on_the_desktop_before_a_reboot() {
    let hall = Hall::new();
    let desktop = "xrandr --output DUMMY0 --mode 800x600; open; later 1; finish";
    let kiosk =
        "xrandr | grep -c '^DUMMY0.* 1024x768+'; open --kiosk; await has_size 800x600; finish";
    let printed = [desktop, kiosk].map(|it| hall.on_screen(&["with-xorg.sh"], it));
    assert_eq!(printed[1], "1\n");
}

#[test]
fn where_x11_cannot_hold_the_screen_saver_off_the_desktop_is_asked_also_if_it_starts_late() {
    let hall = Hall::new();
    let script = r#"
        dbus-monitor > calls & monitor=$!
        open 2> messages; await grep -q 'keep the screen from blanking' messages
        for round in 1 2; do
          dbus-test-tool echo --name=org.freedesktop.ScreenSaver & service=$!
          is_asked() { [ "$(grep -c member=Inhibit calls)" = $round ]; }; await is_asked; kill $service
          wait $service || true
        done
        cat data/worldtree/state/*-faults.json; finish; kill $monitor
    "#;
    hall.write("inner.sh", [rig::PRELUDE, SCREEN, script].concat());
    let faults = hall.script(
        &["with-vsync.sh"],
        "WITHOUT=MIT-SCREEN-SAVER bash $RIGS/with-x.sh dbus-run-session bash inner.sh",
    );
    assert!(
        faults.starts_with('[') && !faults.contains("blank"),
        "{faults}"
    );
}

#[test]
fn no_fence_of_the_software_renderer_is_freed_under_its_worker() {
    let script = r#"
        slowly() { LP_NUM_THREADS=2 bash $RIGS/with-slow-mesa.sh worldtree "$@"; }
        slowly --demo --setup --quit-after 6 2>&1; slowly film --demo --seconds 1 --size 160x90 --out frames 2>&1
    "#;
    // Frames are not paced here, since each one is a chance for the race.
    let printed = Hall::new().script(&["with-x.sh"], script);
    assert!(!printed.contains("freed"), "{printed}");
}

#[test]
fn while_the_display_gives_no_frame_strokes_osc_edits_and_hours_go_on() {
    let (hall, ours, desk) = (Hall::new(), free_port(), free_port());
    hall.write(
        "hall.toml",
        format!("osc = {{ enabled = true, listen = '{ours}', send_to = ['{desk}'] }}\n"),
    );
    let script = format!(
        r#"
        oscdump -L {desk} > heard & desk=$!
        trap 'kill -CONT $X_PID; kill -9 $SHOW $desk 2>/dev/null || true' EXIT
        heard() {{ [ "$(grep -c "$1" heard)" -ge $2 ]; }}
        open --config hall.toml; kill -STOP $X_PID; later 2

        oscsend 127.0.0.1 {ours} /worldtree/hit i 3; await heard 'stroke iii 3' 1
        await heard ratings $(($(grep -c ratings heard) + 10)); await heard beat $(($(grep -c beat heard) + 2))
        echo 'crowd.people = 0' >> hall.toml; await traced '"people":0'
        day=$(LC_ALL=C date -d '3 days' +%a | tr A-Z a-z)
        echo "hours.open = [{{ days = ['$day'], from = '10:00', to = '11:00' }}]" >> hall.toml
        await traced '"open":false'

        count ripple; kill -CONT $X_PID; await traced ripple; finish
        "#
    );
    let ripples_meanwhile = hall.on_screen(&["with-x.sh"], &script);
    assert_eq!(ripples_meanwhile, "0\n");
    assert_eq!(hall.trace("trace.jsonl").strokes(), [[3, 38, 100]]);
}
