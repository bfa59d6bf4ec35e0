//! The real program against the kernel's own sound cards, in a virtual machine.

use crate::rig::{PRELUDE, guest};

/// `settings` writes a show that the emulated processor can play. `say` marks what a test reads.
const HELPERS: &str = r#"
    cd /tmp; export HOME=/tmp
    settings() { printf '%s\n' 'crowd.people = 0' 'music.source = "none"' "$@" > show.toml; }
    say() { sed 's/^/said /'; }
    examine() { worldtree doctor --config show.toml | grep -E '^[a-zA-Z]+ +(audio out|microphone)' | say; }
    has_period() { grep -q "period_size: $2" /proc/asound/$1/sub0/hw_params; }
"#;

/// What the guest said.
fn in_the_guest(script: &str) -> Vec<String> {
    guest::run(&[PRELUDE, HELPERS, script].concat())
        .lines()
        .filter_map(|line| Some(line.strip_prefix("said ")?.to_owned()))
        .collect()
}

fn assert_said(said: &[String], parts: &[&str]) {
    let fits = |(line, parts): (&String, &&str)| parts.split('…').all(|part| line.contains(part));
    assert!(
        said.len() == parts.len() && said.iter().zip(parts).all(fits),
        "{said:#?}"
    );
}

#[test]
fn a_card_is_found_by_name_with_a_channel_for_each_speaker_and_after_a_replug() {
    let script = r#"
        modprobe snd-aloop
        settings 'sound = { device = "loopback", buffer_frames = 2048 }' 'stations = [{ at = [0, -6], speaker = 4 }]'
        show --no-window --config show.toml; driver=/sys/bus/platform/drivers/snd_aloop
        await traced '"speakers"' 1; echo snd_aloop.0 > $driver/unbind
        await traced '"speakers"' 2; echo snd_aloop.0 > $driver/bind
        await traced '"speakers"' 3; grep -E 'channels|period_size' /proc/asound/Loopback/pcm0p/sub0/hw_params | say"#;
    assert_said(&in_the_guest(script), &["channels: 4", "period_size: 2048"]);
}

#[test]
fn channels_that_a_card_lacks_fail_the_doctor_and_like_cards_keep_their_names_in_any_order() {
    let script = r#"
        modprobe snd-dummy enable=1,1 index=0,1
        settings 'sound.device = "dummy"' 'stations = [{ at = [0, -6], speaker = 3, mic = { device = "dummy", channel = 3 } }]'
        examine; worldtree devices | grep -m2 'Dummy PCM' | say
        settings 'sound = { device = "Dummy, Dummy PCM [socket snd_dummy.1]", buffer_frames = 2048 }'
        for order in 0,1 1,0; do
            rmmod snd-dummy; modprobe snd-dummy enable=1,1 index=$order
            show --no-window --config show.toml; await traced '"speakers"'
            grep -l period_size /proc/asound/card?/pcm0p/sub0/hw_params | say; finish
        done"#;
    let expected = [
        "FAIL…has 2 channels",
        "FAIL…no channel 3",
        "[socket snd_dummy.0]",
        "[socket snd_dummy.1]",
        "card1",
        "card0",
    ];
    assert_said(&in_the_guest(script), &expected);
}

#[test]
fn speakers_and_microphone_of_one_card_share_a_period_and_both_have_real_time_priority() {
    let script = r#"
        modprobe snd-dummy
        settings 'stations = [{ at = [0, -6], mic = { device = "dummy" } }]' '[sound]' 'device = "dummy"' 'buffer_frames = 2048'
        show --no-window --config show.toml
        both() { has_period Dummy/pcm0p $1 && has_period Dummy/pcm0c $1; }
        await both 2048; sed -i s/2048/4096/ show.toml; await both 4096; later 2
        cat /proc/$SHOW/task/*/stat | awk '$41 == 1 { print $2 }' | sort | say; finish"#;
    assert_said(
        &in_the_guest(script),
        &[
            "cpal_alsa_in",
            "cpal_alsa_out",
            "gamepads",
            "microphone",
            "router",
        ],
    );
}

#[test]
fn a_card_that_the_sound_server_holds_is_played_through_it_and_any_other_holder_is_named() {
    let script = r#"
        modprobe snd-dummy pcm_substreams=1; settings 'sound = { device = "dummy", buffer_frames = 2048 }'
        is_held() { grep -q owner_pid /proc/asound/Dummy/pcm0p/sub0/status; }
        aplay -q -D hw:Dummy /dev/zero & other=$!; await is_held; examine; kill $other; wait $other || true
        pulseaudio -n -p /bin --exit-idle-time=-1 --disable-shm --realtime=no --use-pid-file=no \
            -L 'module-native-protocol-unix socket=/tmp/pulse auth-anonymous=1' -L 'module-alsa-sink device=hw:Dummy' 2>/dev/null &
        await is_held; examine
        export PULSE_SERVER=unix:/tmp/pulse
        show --no-window --config show.toml 2>log; await grep -q 'sounds after' log; grep -m1 'sounds after' log | say"#;
    let expected = [
        "FAIL…held by \"aplay\"…close",
        "FAIL…held by \"pulseaudio\"…login",
        "Dummy PCM\" through PulseAudio, which holds the card",
    ];
    assert_said(&in_the_guest(script), &expected);
}

#[test]
fn two_spellings_of_one_card_share_it_and_a_mixer_that_is_turned_down_is_a_fault() {
    let script = r#"
        modprobe snd-dummy pcm_substreams=1
        settings 'stations = [{ at = [0, -6], mic = { device = "dummy" } },' \
            '{ at = [7, -6], mic = { device = "hw:CARD=Dummy,DEV=0", channel = 2 } }]' \
            'sound = { device = "dummy", buffer_frames = 2048 }'
        show --no-window --config show.toml 2> log
        await grep -q "station 1's.*is silent" log; await grep -q "station 2's.*is silent" log
        grep -c 'listening to' log | say; grep -c 'busy\|another name\|Master' log | say
        amixer -q -D hw:0 set Master 0%; await grep -q Master log; grep Master log | say; finish"#;
    assert_said(
        &in_the_guest(script),
        &["1", "0", "Master control is muted…amixer -c 0"],
    );
}
