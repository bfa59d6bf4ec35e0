//! Speakers and microphones on a desktop's sound server, in its own protocol.

use crate::rig::{self, Hall, midi_file};

/// `loudest CHANNELS` prints the channel, from 1, with the highest peak.
const HELPERS: &str = r#"
    MAP=front-left,front-right,rear-left,rear-right,front-center,lfe
    connected() { [ "$(grep "\"connected\":true,\"kind\":\"$1\"" trace.jsonl | wc -l)" -ge $2 ]; }
    listen() { parec -d spk.monitor --raw --format=s16le --latency-msec=20 --channels=$1 --channel-map=$(cut -d, -f-$1 <<< $MAP) | head -c $((88200 * $1)) > heard.raw; }
    loudest() { listen $1; python3 -c "
import array
sound = array.array('h', open('heard.raw', 'rb').read())
peaks = [max(sound[channel::$1]) for channel in range($1)]
print('channel', peaks.index(max(peaks)) + 1 if max(peaks) > 3000 else None)"; }
    hears() { local before=$(count '"source":"mic"'); paplay -d mic hits.wav; await traced '"source":"mic"' $((before + 2)); }
    held() { echo "$(ls /proc/$SHOW/task | wc -l) threads, $(ls /proc/$SHOW/fd | wc -l) files"; }
    sox -n -r 48000 hits.wav synth 0.2 whitenoise fade l 0 0.2 0.2 gain -6 pad 0.3 0.1 repeat 2
"#;

fn tapping_hall(speaker: u8) -> Hall {
    let hall = Hall::new();
    hall.write(
        "taps.mid",
        midi_file(
            (0..2400).map(|tap| (f64::from(tap) * 0.31 + 0.02 * f64::from(tap % 3), 37, 110)),
        ),
    );
    let stations = format!(
        "stations = [{{ at = [-3, -6], speaker = {speaker} }}, {{ at = [3, -6], mic = {{}} }}]"
    );
    hall.write(
        "show.toml",
        format!("{stations}\nmusic.source = 'none'\ncrowd.people = 0"),
    );
    hall
}

#[test]
fn pipewire_is_spoken_to_natively_and_found_again_after_each_restart_with_nothing_leaked() {
    let hall = tapping_hall(2);
    let script = r#"
        show --no-window --config show.toml --play 1=taps.mid 2>log
        back() { await connected speakers $1; await connected microphone $1; later 2; }
        back 1; loudest 2; hears; held > before
        for round in 2 3 4; do restart-pipewire $((round - 2)); back $round; done
        loudest 2; hears; held > after; finish"#;
    assert_eq!(
        hall.script(&["with-pipewire.sh"], &[HELPERS, script].concat()),
        "channel 2\nchannel 2\n"
    );
    assert_eq!(hall.read("before"), hall.read("after"));
    let log = hall.read("log");
    for part in [
        "speakers \"default\" through PipeWire",
        "microphone \"default\" through PipeWire",
    ] {
        assert!(log.matches(part).count() >= 4, "{log}");
    }
}

#[test]
fn a_pipewire_that_starts_after_the_show_is_found() {
    let hall = tapping_hall(1);
    let script = r#"
        restart-pipewire 4 & restart=$!; sleep 1; rm "$PIPEWIRE_RUNTIME_DIR/pipewire-0"
        show --no-window --config show.toml --play 1=taps.mid 2>log; wait $restart
        await grep -q 'speakers.*through PipeWire' log; await grep -q 'microphone.*through PipeWire' log
        loudest 2; finish"#;
    assert_eq!(
        hall.script(&["with-pipewire.sh"], &[HELPERS, script].concat()),
        "channel 1\n"
    );
}

#[test]
fn a_speaker_is_the_cards_own_channel_on_both_servers_and_one_that_it_lacks_fails_the_doctor() {
    let six_on_pulse = "pactl unload-module module-null-sink; pactl load-module module-null-sink sink_name=spk channels=6 channel_map=$MAP >/dev/null";
    let script = r#"
        show --no-window --config show.toml --play 1=taps.mid; await connected speakers 1; later 1; loudest 6; finish
        sed -i 's/speaker = 3/speaker = 7/; s/mic = {}/mic = { channel = 7 }/' show.toml
        worldtree doctor --config show.toml | grep -cE '^FAIL +(audio out .*has 6 channels|microphone .*no channel 7)'"#;
    let hall = tapping_hall(3);
    let printed = hall.script(
        &["with-pulse.sh"],
        &[HELPERS, six_on_pulse, script].concat(),
    );
    assert_eq!(printed, "channel 3\n2\n");
    let hall = tapping_hall(3);
    hall.write("inner.sh", [rig::PRELUDE, HELPERS, script].concat());
    let printed = hall.script(
        &[],
        "SPK_CHANNELS='FL FR RL RR FC LFE' bash $RIGS/with-pipewire.sh bash inner.sh",
    );
    assert_eq!(printed, "channel 3\n2\n");
}

#[test]
fn a_refusal_of_priority_is_logged_and_told_by_the_doctor_and_the_show_plays_on() {
    let hall = tapping_hall(1);
    let script = r#"
        lowly="prlimit --rtprio=0"; [ "$(id -u)" != 0 ] || lowly="$lowly setpriv --bounding-set -sys_nice"
        $lowly worldtree doctor --config show.toml | grep -c '^ok  *priority  *NOT GRANTED'
        $lowly worldtree --no-window --config show.toml --trace trace.jsonl --play 1=taps.mid 2>log & SHOW=$!
        await traced '"speakers"'; later 1; loudest 2; finish; grep -c 'priority is refused' log"#;
    assert_eq!(
        hall.script(&["with-pulse.sh"], &[HELPERS, script].concat()),
        "1\nchannel 1\n1\n"
    );
}

/// `faults` prints the running show's, and `plays_on` waits until its stream is on that sink.
const WATCHING: &str = r#"
    faults() { cat data/worldtree/state/*-faults.json; }
    has_fault() { faults | grep -q -- "$1"; }
    is_well() { ! faults | grep -q 'speakers\|gone'; }
    index_of() { pactl list short $1 | awk -v name=$2 '$2 == name { print $1 }'; }
    is_on() { [ "$(pactl list short $1 | cut -f2)" = "$(index_of $2 $3)" ]; }
    plays_on() { await is_on sink-inputs sinks $1; }
    plug() { USB=$(pactl load-module module-null-sink sink_name=usb); }
"#;

#[test]
fn after_a_glitch_speakers_and_microphone_return_to_their_card_and_meanwhile_it_is_a_fault() {
    let script = r#"
        plug; pactl set-default-sink usb; pactl set-default-source usb.monitor
        for named in '' usb; do
          PULSE_SINK=$named show --no-window --config show.toml --play 1=taps.mid 2>> log
          plays_on usb; await is_on source-outputs sources usb.monitor; await is_well
          pactl unload-module $USB; await has_fault 'has gone[^}]*speakers'; await has_fault 'has gone[^}]*microphone'
          later 2; pactl list short source-outputs | wc -l; pactl list short sink-inputs | wc -l
          plug; plays_on usb; await is_on source-outputs sources usb.monitor; await is_well
          [ -n "$named" ] || { pactl set-default-sink mic; plays_on mic; }
          finish; pactl set-default-source usb.monitor
        done
        pactl set-default-sink usb; echo 'kiosk.enabled = true' | cat show.toml <(echo) - > kiosk.toml
        show --no-window --config show.toml 2>> log; plays_on usb; finish; pactl unload-module $USB
        show --no-window --config kiosk.toml 2>> log; await has_fault 'has gone[^}]*speakers'
        plug; plays_on usb; await is_well; finish"#;
    for rig in ["with-pulse.sh", "with-pipewire.sh"] {
        let printed = tapping_hall(1).script(&[rig], &[HELPERS, WATCHING, script].concat());
        assert_eq!(printed, "0\n1\n0\n0\n", "{rig}");
    }
}

#[test]
fn an_output_that_is_muted_turned_down_or_a_dummy_is_a_fault_until_it_is_mended() {
    let script = r#"
        pactl set-sink-mute spk 1; worldtree doctor --config show.toml | grep -c '^FAIL  audio out.*muted'
        show --no-window --config show.toml 2> log; await has_fault 'set-sink-mute spk 0'
        pactl set-sink-mute spk 0; await is_well
        pactl set-sink-volume spk 2%; await has_fault 'turned right down'; pactl set-sink-volume spk 100%; await is_well
        # A stream that is opened again with a larger buffer is away for a moment.
        mute_stream() { pactl set-sink-input-mute "$(pactl list short sink-inputs | cut -f1)" $1; }
        await mute_stream 1; await has_fault 'the show is muted'
        await mute_stream 0; await is_well; finish
        if [ -n "$PULSE_PID" ]; then pactl unload-module module-null-sink; else pw-cli destroy spk; pw-cli destroy mic; fi > /dev/null
        has_dummy() { pactl info | grep -q 'Default Sink: auto_null'; }; await has_dummy
        show --no-window --config show.toml 2> log; await has_fault 'dummy[^}]*speakers'
        plug; plays_on usb; await is_well; finish"#;
    for rig in ["with-pulse.sh", "with-pipewire.sh"] {
        let printed = tapping_hall(1).script(&[rig], &[HELPERS, WATCHING, script].concat());
        assert_eq!(printed, "1\n", "{rig}");
    }
}

#[test]
fn the_audio_threads_keep_their_priority_beside_pipewires_own_module_for_it() {
    let script = r#"
        show --no-window --config show.toml 2> log; await connected speakers 1; await connected microphone 1
        grep -q module-rt /proc/$SHOW/maps
        chrt -f 10 true && want=FF || want=TS
        ps -L -o comm=,cls= -p $SHOW | grep '^pw_' | sort -u | sed "s/ *$want$/ as granted/"; finish"#;
    assert_eq!(
        tapping_hall(1).script(&["with-pipewire.sh"], &[HELPERS, script].concat()),
        "pw_in as granted\npw_out as granted\n"
    );
}
