//! The real program against a real ALSA sequencer and USB driver, in a virtual machine.

use crate::rig::{Hall, PRELUDE, Trace, groove, guest, repository};

/// The emulated processor is slow, and these tests are about the drums.
const LIGHT_SHOW: &str = "crowd.people = 0\nflock.birds = 20\nsound.device = 'none such'\n";

/// `plugged N` waits until the show has connected to a pad N times.
const PLUGGED: &str = r#"
plugged() { await traced 'DrumPad.*"connected":true' $1; }
"#;

/// Runs `script` in the guest, after the USB pad's rig, and returns what it printed.
fn in_the_guest(script: &str) -> String {
    in_the_guest_with("guest-usb-pad.sh", script)
}

fn in_the_guest_with(device: &str, script: &str) -> String {
    let device = std::fs::read_to_string(repository("scripts/rigs").join(device)).unwrap();
    let light = format!("cd /tmp; export HOME=/tmp; cat > light.toml <<'END'\n{LIGHT_SHOW}END\n");
    guest::run(&[&device, &light, PRELUDE, PLUGGED, script].concat())
}

/// Shell text that writes these bytes to a file in the guest.
fn carried(name: &str, bytes: &[u8]) -> String {
    let line = |chunk: &[u8]| {
        chunk
            .iter()
            .map(|byte| format!("\\{byte:03o}"))
            .collect::<String>()
    };
    bytes
        .chunks(64)
        .map(|chunk| format!("printf '{}' >> {name}\n", line(chunk)))
        .collect()
}

#[test]
#[ignore = "reads outside data"]
fn a_real_performance_comes_through_the_usb_pad_and_no_stroke_is_lost() {
    let performance = groove("25_hiphop");
    let script = carried("take.mid", &std::fs::read(&performance).unwrap())
        + r#"
        plug; show --no-window --config light.toml; await traced DrumPad
        aplaymidi -p f_midi take.mid
        later 1; finish; cat trace.jsonl
        "#;
    let live = Trace::of(&in_the_guest(&script));
    let offline = Trace::of(&Hall::new().run(&[
        "simulate",
        "--seconds",
        "44",
        "--trace",
        "-",
        "--play",
        &performance,
    ]));
    assert_eq!(offline.strokes().len(), 209);
    assert_eq!(live.strokes(), offline.strokes());
    assert!(
        live.events("status")
            .iter()
            .any(|status| status["circling"][1].as_u64() > Some(0))
    );
}

#[test]
fn a_pad_plugged_in_late_and_replugged_at_once_plays_again_at_its_old_station() {
    let printed = in_the_guest(
        r#"
        modprobe snd-virmidi index=3 midi_devs=1
        show --no-window --config light.toml; await traced 'Virtual'
        amidi -p hw:3,0 -S '99 24 50'; await traced '"note":36'
        for note in 26 27 28; do
          plug; plugged $((note - 25)); hit "99 $note 64"; await traced "\"note\":$((0x$note))"; unplug
        done
        plug; worldtree devices; plugged 4
        hit 'B9 04 40 FE F8 A9 31 7F C9 05 99 30 00 89 30 40 F0 41 10 99 16 7F 2A 01'
        await traced '"note":42'; finish; cat trace.jsonl
        "#,
    );
    let trace = Trace::of(&printed);
    let expected = [
        [2, 36, 80],
        [3, 38, 100],
        [3, 39, 100],
        [3, 40, 100],
        [3, 22, 127],
        [3, 42, 1],
    ];
    assert_eq!(trace.strokes(), expected);
    let of_the_pad = trace
        .events("device")
        .into_iter()
        .filter(|e| e["name"].as_str().unwrap().contains("DrumPad"));
    let states: Vec<_> = of_the_pad.map(|event| event["connected"] == true).collect();
    assert_eq!(states, [true, false, true, false, true, false, true]);
    let listed = |name: &str| {
        printed
            .lines()
            .find(|line| line.starts_with(&format!("  \"{name}")))
            .unwrap()
    };
    assert!(
        listed("DrumPad").contains("socket \"platform-dummy_hcd.0-usb-0:1\": one player"),
        "{printed}"
    );
    assert!(listed("Midi Through").contains("ignored"));
}

#[test]
fn two_pads_of_one_model_are_two_players_and_rules_tell_them_apart_by_socket() {
    let printed = in_the_guest(
        r#"
        rmmod dummy_hcd; modprobe dummy_hcd num=2
        H=${G}2; mkdir -p $H/strings/0x409 $H/configs/c.1 $H/functions/midi.1
        echo 0x1d6b > $H/idVendor; echo 0x0104 > $H/idProduct; echo DrumPad > $H/strings/0x409/product
        echo 6 > $H/functions/midi.1/index; ln -s $H/functions/midi.1 $H/configs/c.1/
        pads() { [ "$(grep -c '^Client.*DrumPad' /proc/asound/seq/clients)" = $1 ]; }
        first() { echo dummy_udc.0 > $G/UDC; }; second() { echo dummy_udc.1 > $H/UDC; }
        both() { $1; await pads 1; $2; await pads 2; plugged $3; }
        play() { n=$(count '"stroke"'); hit '99 26 64'; await traced '"stroke"' $((n + 1))
                 amidi -p hw:6,0 -S '99 30 64'; await traced '"stroke"' $((n + 2)); }
        show --no-window --config light.toml; both first second 2; play
        unplug; echo > $H/UDC; await pads 0; both second first 4; play; finish; cat trace.jsonl
        echo 'stations = [{ at = [-9, -6], midi = [{ port = "DrumPad", socket = "2-1" }] },
                          { at = [9, -6], midi = [{ port = "DrumPad", socket = "1-1" }] }]' >> light.toml
        show --no-window --config light.toml; await traced DrumPad 2; play; finish; cat trace.jsonl
        "#,
    );
    let played: Vec<_> = Trace::of(&printed)
        .strokes()
        .iter()
        .map(|stroke| (stroke[1], stroke[0]))
        .collect();
    assert_eq!(
        played,
        [(38, 2), (48, 3), (38, 2), (48, 3), (38, 2), (48, 1)]
    );
}

#[test]
fn a_pad_that_no_rule_names_is_a_fault_until_it_has_one_or_is_ignored() {
    let printed = in_the_guest(
        r#"
        echo "stations = [{ at = [0, -6], midi = { port = 'f_midi' } }]" >> light.toml
        plug; show --no-window --config light.toml 2> messages; await traced DrumPad; finish
        grep -c 'DrumPad.*matches no station' messages | sed 's/^/logged /'
        worldtree doctor --config light.toml | grep ' MIDI ' || true
        echo "midi.ignore = ['DrumPad', 'Through']" >> light.toml
        worldtree doctor --config light.toml | grep ' MIDI ' || true
        "#,
    );
    let is_failed = |line: &str| line.starts_with("FAIL  MIDI") && line.contains("DrumPad");
    assert!(printed.lines().any(is_failed), "{printed}");
    assert!(
        printed.contains("logged 1") && printed.contains("ok    MIDI"),
        "{printed}"
    );
}

#[test]
fn ports_whose_names_are_cut_to_the_same_are_told_apart_and_a_module_on_two_cables_plays_once() {
    let printed = in_the_guest(
        r#"
        rm $G/configs/c.1/midi.0; echo 2 > $G/functions/midi.0/in_ports; echo 2 > $G/functions/midi.0/out_ports
        ln -s $G/functions/midi.0 $G/configs/c.1/; echo 'DrumPad with a name of many letters' > $G/strings/0x409/product
        modprobe snd-virmidi index=3 midi_devs=1; plug
        cp light.toml ruled.toml
        echo "stations = [{ at = [-9, -6], midi = { port = '[port 2]' } }, { at = [9, -6], midi = { port = '[port 1]' } }]" >> ruled.toml
        show --no-window --config ruled.toml; await traced DrumPad 2
        amidi -p hw:5,0,0 -S '99 26 64'; await traced '"stroke"' 1
        amidi -p hw:5,0,1 -S '99 27 64'; await traced '"stroke"' 2; finish; cat trace.jsonl
        show --no-window --config light.toml; await traced DrumPad 2; await traced Virtual
        aconnect "$(aconnect -i | sed -n 's/^client \([0-9]*\).*Virtual.*/\1/p')":0 f_midi:0
        play() { for velocity; do amidi -p hw:3,0 -S "99 $note $velocity"; later 1; done; }
        note=28; play 10 20 30 40; note=29; play 50 60 70; finish; cat trace.jsonl
        "#,
    );
    let mut strokes = Trace::of(&printed).strokes();
    // The emulator can delay the first twins too long for them to be known at once.
    strokes.retain(|stroke| stroke[1] != 40);
    let station = strokes[2][0];
    assert_eq!(strokes[..2], [[2, 38, 100], [1, 39, 100]]);
    assert_eq!(
        strokes[2..],
        [80, 96, 112].map(|velocity| [station, 41, velocity])
    );
}

#[test]
fn a_game_drum_is_hot_plugged_and_listed_and_two_pads_at_once_are_two_strokes() {
    let printed = in_the_guest_with(
        "guest-usb-gamepad.sh",
        r#"
        here() { await traced '"connected":true,"kind":"gamepad"' $1; }
        show --no-window --config light.toml
        plug_kit; here 1; worldtree devices; worldtree doctor --config light.toml || true
        press 0x404; press 0x00c; await traced '"source":"gamepad"' 3
        unplug_kit; plug_kit; here 2; press 0x400; await traced '"source":"gamepad"' 4
        echo 'stations = [{ at = [0, -6] }, { at = [7, -6], midi = [{ port = "gamedrum", notes = [36] }] }]' >> light.toml
        await traced '"applied":true'; later 1; press 0x011; await traced '"source":"gamepad"' 5
        later 1; finish; cat trace.jsonl
        "#,
    );
    let notes = [[2, 38], [2, 38], [2, 42], [2, 43], [2, 36]];
    assert_eq!(
        Trace::of(&printed).strokes(),
        notes.map(|[station, note]| [station, note, 100])
    );
    let has = |parts: [&str; 2]| {
        printed
            .lines()
            .any(|line| parts.iter().all(|it| line.contains(it)))
    };
    assert!(
        has([
            "\"GameDrum\", socket \"platform-dummy_hcd.1-usb-0:1\"",
            "one player"
        ]) && has(["ok    gamepads", "GameDrum"]),
        "{printed}"
    );
}

#[test]
fn strokes_that_overrun_the_sequencer_count_as_dropped() {
    let printed = in_the_guest(
        r#"
        modprobe snd-virmidi index=3 midi_devs=1
        show --no-window --config light.toml; await traced 'Virtual'
        kill -STOP $SHOW; amidi -p hw:3,0 -S "99 $(yes '26 40' | head -600 | xargs)"; kill -CONT $SHOW
        await traced '"dropped"'; finish; cat trace.jsonl
        "#,
    );
    let trace = Trace::of(&printed);
    assert!(trace.strokes().len() < 600 && trace.numbers("dropped", "strokes")[0] >= 1.0);
}

#[test]
fn a_socket_outlasts_another_order_of_the_usb_controllers() {
    let printed = in_the_guest(
        r#"
        plug; socket=$(worldtree devices | sed -n 's/.*DrumPad.*socket "\([^"]*\)".*/\1/p')
        unplug; rmmod dummy_hcd; modprobe vhci-hcd; modprobe dummy_hcd; plug; [ ! -e /sys/bus/usb/devices/1-1 ]
        for stored in "$socket" 1-1; do
          cp light.toml ruled.toml
          echo "stations = [{ at = [0, -6] }, { at = [7, -6], midi = [{ socket = '$stored' }] }]" >> ruled.toml
          show --no-window --config ruled.toml; await traced DrumPad; hit '99 26 64'; await traced '"stroke"'
          finish; cat trace.jsonl
        done
        "#,
    );
    assert_eq!(Trace::of(&printed).strokes(), [[2, 38, 100]; 2]);
}

#[test]
fn xbox_kits_play_each_hit_once_with_its_force_and_a_lamp_is_no_drum() {
    let printed = in_the_guest_with(
        "guest-usb-gamepad.sh",
        r#"
        modprobe uinput; mkfifo reports; keys='130 131 133 134 136 137 13a 13b 13c 13d 13e 2c0 2c1 2c2 2c3'
        echo 'stations = [{ at = [0, -6], midi = [{ port = "Kit" }] }]' >> light.toml
        sleep 300 | uinput-pad 26ce 01a2 'ASRock LED Controller' $keys &
        sleep 300 | uinput-pad 1234 0001 'Another Lamp' $keys &
        strike() { echo "$@" >&3; sleep .2; echo "$@" | sed 's/:[0-9a-f]*\( \|$\)/:0 /g' >&3; sleep .2; }
        for kit in '1bad 0003' '045e 02a1'; do
          uinput-pad $kit Kit $keys < reports & exec 3> reports
          show --no-window --config light.toml 2>> log; await traced '"Kit"'
          hat=; [ "$kit" != '045e 02a1' ] || hat=3:11:ffff
          strike 1:131:1 1:13e:1 3:0:4000; strike 1:133:1 1:13e:1; strike 1:134:1 1:137:1 1:2c2:1 $hat 3:1:1
          strike 1:13d:1; await traced '"stroke"' 4; later 3; cat .local/share/worldtree/state/*-faults.json; echo
          worldtree doctor --config light.toml | grep gamepads; finish; exec 3>&-; cat trace.jsonl
        done
        "#,
    );
    let kit = [[1, 38, 73], [1, 45, 127], [1, 42, 20], [1, 36, 100]];
    assert_eq!(Trace::of(&printed).strokes(), [kit, kit].concat());
    let faults = printed.lines().filter(|it| it.starts_with("[{"));
    assert_eq!(
        faults.filter(|it| !it.contains("Lamp")).count(),
        2,
        "{printed}"
    );
    assert!(
        printed.matches("ok    gamepads").count() == 2 && !printed.contains("ASRock"),
        "{printed}"
    );
}
