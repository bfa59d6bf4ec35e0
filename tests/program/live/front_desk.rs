//! Show control, health and the staff page of the real program, by curl and liblo.

use crate::rig::{Hall, VISITOR, free_port};
use serde_json::Value;

/// `desk` starts the show with the page on and these settings. `post` prints the status code.
const DESK: &str = r#"
url=http://127.0.0.1:$WEB
write() { printf '%s\n' "web.enabled = true" "web.listen = '127.0.0.1:$WEB'" "crowd.people = 0" \
  "osc.enabled = true" "osc.listen = '127.0.0.1:$PORT'" "osc.send_to = '127.0.0.1:$LIGHTS'" "$@" > hall.toml; }
curl() { command curl -q -s --noproxy '*' "$@"; }
healthy() { curl $url/health | grep -q -- "$1"; }
start() { show --no-window --config hall.toml 2>> log; await healthy open; }
desk() { write "$@"; start; }
post() { curl -o /dev/null -w '%{http_code} ' -X POST "${@:2}" "$url$1"; }
osc() { oscsend 127.0.0.1 $PORT "/worldtree/$1" "${@:2}"; }
"#;

pub fn at_the_desk(hall: &Hall, rigs: &[&str], script: &str) -> String {
    let web = free_port();
    let ports = format!("WEB={web} PORT={} LIGHTS={}\n", free_port(), free_port());
    hall.script(rigs, &[&ports, VISITOR, DESK, script].concat())
}

fn health(hall: &Hall, name: &str) -> Value {
    serde_json::from_str(&hall.read(name)).unwrap()
}

#[test]
fn a_mute_is_true_silence_within_a_second_and_outlasts_a_crash_with_the_volume_and_a_sleep() {
    let hall = Hall::new();
    let printed = at_the_desk(
        &hall,
        &["with-pulse.sh"],
        r#"
        sounds() {
          timeout 1.5 parec -d spk.monitor --raw --latency-msec=20 > heard & osc tap/1 f 1; wait $! || true
          [ -s heard ] && [ "$(tr -d '\0' < heard | wc -c)" -gt 0 ]
        }
        desk '# Hall 3'; await healthy '"faults":\[\]'; await sounds; curl -o /dev/null -w '%{http_code} ' $url/health
        post /mute; sleep 0.5; sounds && exit 1
        for step in 0.7 0.6 0.5 0.25; do osc volume f $step; done; await grep -q 'volume = 0.25' hall.toml
        kill -9 $SHOW; start; await traced speakers; sounds && exit 1
        osc mute i 0; await sounds
        osc sleep f 1; osc sleep f 0; await healthy '"open":false'; finish; start; curl $url/health > asleep
        post /wake; curl $url/health > awake; post '/volume?to=1.5'; post '/volume?to=nan'
        cp hall.toml good; echo broken >> hall.toml; osc volume f 0.1; await healthy 'not saved'
        sed 's/= 0.25/= 0.6/' good > hall.toml; await healthy '"volume":0.6'; finish; grep -q 'volume = 0.6' hall.toml
        "#,
    );
    assert_eq!(printed, "200 200 200 400 400 ");
    let [asleep, awake] = ["asleep", "awake"].map(|it| health(&hall, it));
    assert_eq!(
        [&asleep["open"], &awake["open"], &awake["muted"]],
        [false, true, false]
    );
    assert_eq!(awake["volume"], 0.25);
    assert!(hall.read("hall.toml").contains("# Hall 3"));
}

#[test]
fn a_control_that_cannot_be_saved_as_the_show_ends_is_logged() {
    let script = r#"
        desk; echo broken >> hall.toml; await traced '"applied":false'
        post '/volume?to=0.5'; finish; grep -c 'not saved.*The last change is lost' log
        "#;
    assert_eq!(at_the_desk(&Hall::new(), &[], script), "200 1\n");
}

#[test]
fn taps_play_and_desks_hear_their_own_addresses_and_a_heartbeat_asleep_too() {
    let hall = Hall::new();
    at_the_desk(
        &hall,
        &[],
        r#"
        timeout 100 oscdump -L $LIGHTS > heard & lights=$!
        desk 'osc.map = [{ event = "stroke", station = 2, address = "/eos/sub/2", range = [0, 100], whole = true },' \
          '{ event = "open", address = "/house/open" }, { event = "rating", address = "/best" }]'
        await grep -q 'health ii 1 1' heard
        osc tap/2 f 0.5; osc tap/2 f 0; osc tap/1 T; osc tap/1 F; osc tap/9 f 1; osc tap/2 f 2; await traced '"stroke"' 2
        post '/station?number=2&in_play=false'; osc tap/2 f 1; osc tap/3 i 1; await traced '"stroke"' 3
        osc sleep; await grep -q 'health ii 0 1' heard; await grep -q 'open f 0' heard; finish; kill $lights
        "#,
    );
    let (trace, heard) = (hall.trace("trace.jsonl"), hall.read("heard"));
    assert_eq!(trace.strokes(), [[2, 38, 64], [1, 38, 127], [3, 38, 127]]);
    assert_eq!(trace.numbers("dropped", "osc_packets").last(), Some(&2.0));
    assert!(
        heard.matches("/eos/sub/2").count() == 1
            && heard.contains("/eos/sub/2 i 50")
            && heard.contains("/best f"),
        "{heard}"
    );
    let saved: toml::Table = hall
        .run(&["check", "--config", "hall.toml"])
        .parse()
        .unwrap();
    assert_eq!(saved["stations"][1]["out_of_play"].as_bool(), Some(true));
    assert_eq!(saved["stations"][1]["keys"][0].as_str(), Some("D"));
}

#[test]
fn health_and_doctor_name_each_fault_and_a_port_in_use_is_one() {
    let hall = Hall::new();
    let printed = at_the_desk(
        &hall,
        &[],
        r#"
        mkdir -p records/statistics; day=$(date +%F)
        printf '%s\n' date,station,visits,playing_seconds,strokes $day,1,40,900,4000 $day,2,30,700,3000 > records/statistics/$day.csv
        write "records.folder = 'records'" 'stations = [{ at = [-7, -6], midi = [{ port = "TD-17" }] },' \
          '{ at = [0, -6], mic = { device = "Nonesuch" } }, { at = [7, -6] }]'
        python3 -m http.server --bind 127.0.0.1 $WEB > /dev/null 2>&1 & other=$!; await curl -o /dev/null $url
        show --no-window --config hall.toml 2> log; await grep -q 'staff page cannot listen' log; hit 1
        worldtree doctor --config hall.toml > doctor 2>&1 || true
        kill $other; await healthy TD-17; echo 'volume = 3' >> hall.toml; await healthy hall.toml
        post /sleep; curl -o asleep -w '%{http_code}' $url/health
        post /wake > /dev/null; await healthy '"open":true'; hit 3; is_mended() { ! healthy 'not been played'; }; await is_mended; finish
        "#,
    );
    assert_eq!(printed, "200 503");
    let (faults, doctor) = (
        health(&hall, "asleep")["faults"].clone(),
        hall.read("doctor"),
    );
    let faults: Vec<_> = faults
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.as_str().unwrap())
        .collect();
    for parts in [
        ["\"TD-17\"", "station 1"],
        ["Nonesuch", "station 2"],
        ["station 3", "not been played today"],
        ["speakers", "default"],
    ] {
        let names_it = |line: &&str| parts.iter().all(|part| line.contains(part));
        assert!(faults.iter().any(names_it), "{parts:?}: {faults:#?}");
        assert!(
            doctor.lines().any(|line| names_it(&line)),
            "{parts:?}: {doctor}"
        );
    }
    assert!(
        faults.len() == 5 && doctor.contains("staff page cannot listen"),
        "{faults:#?}{doctor}"
    );
}

#[test]
fn other_sites_wrong_passwords_and_unruly_requests_are_refused_and_the_password_stays_secret() {
    let hall = Hall::new();
    let printed = at_the_desk(
        &hall,
        &[],
        r#"
        desk
        post /mute -H 'Origin: http://other.example'; post /mute -H 'Origin: null'; post /mute -H 'Sec-Fetch-Site: cross-site'
        post /mute -H "Host: other.example:$WEB" -H "Origin: http://other.example:$WEB"; post /mute -X GET
        post /mute -H 'Content-Length: 99999999'; post /mute -H "X-Large: $(printf %020000d 0)"; healthy '"muted":false'; echo
        for _ in $(seq 100); do exec {slow}<> /dev/tcp/127.0.0.1/$WEB; printf 'GET / HT' >&$slow; done
        post /unmute -H "Origin: $url"; echo
        write "web.password = 'blåbær7'"; is_locked() { [ "$(post /unmute)" = '401 ' ]; }; await is_locked; await healthy open
        post /status -X GET; post /report -X GET; post /mute -H 'Authorization: Bearer blåbær7'; echo
        guesses=(); for n in $(seq 20); do post /wake -H "Authorization: Bearer $n" >> guessed & guesses+=($!); done; wait "${guesses[@]}"
        worldtree check --config hall.toml >> log 2>&1
        for slip in 'web.password = blåbær7' $'[web]\npasword = "blåbær7' 'web.password = ["blåbær7"]' 'web = "blåbær7"'; do
          echo "$slip" > slip.toml; worldtree check --config slip.toml >> log 2>&1 && exit 1
        done
        finish; cat data/worldtree/logs/* trace.jsonl >> log
        "#,
    );
    assert_eq!(
        printed,
        "403 403 403 403 405 413 431 \n200 \n401 401 200 \n"
    );
    assert!(
        hall.read("guessed").contains("429") && !hall.read("log").contains("blåbær7"),
        "{}",
        hall.read("log")
    );
    hall.write(
        "open.toml",
        "[web]\nenabled = true\nlisten = '0.0.0.0:9080'",
    );
    assert!(
        hall.refusal(&["check", "--config", "open.toml"])
            .contains("line 3: web.listen")
    );
}

#[test]
fn health_is_never_green_before_the_devices_are_tried_with_nothing_in_play_or_with_scoring_frozen()
{
    let hall = Hall::new();
    // Only a parent may be sure of the right to stop one thread of a process.
    hall.write("freeze.py", r#"
import ctypes, glob, os, signal, subprocess, sys, time
show = subprocess.Popen(sys.argv[1:])
signal.signal(signal.SIGTERM, lambda *_: (show.kill(), sys.exit()))
while not os.path.exists("freeze"):
    time.sleep(0.1)
for path in glob.glob(f"/proc/{show.pid}/task/*"):
    if open(path + "/comm").read() == "scoring\n":
        for seize_or_interrupt in 0x4206, 0x4207:
            assert ctypes.CDLL(None).ptrace(seize_or_interrupt, int(os.path.basename(path)), None, None) == 0
signal.pause()
"#);
    let printed = at_the_desk(
        &hall,
        &["with-pulse.sh"],
        r#"
        code() { curl -o /dev/null -w '%{http_code}\n' $url/health; }
        write 'stations = [{ at = [0, -6], midi = [{ port = "TD-17" }] }]'
        worldtree --no-window --config hall.toml 2> log & SHOW=$!
        until healthy TD-17; do code || true; done | grep -c 200 || true; finish
        write 'stations = [{ at = [0, -6] }]'
        python3 freeze.py worldtree --no-window --config hall.toml 2> log & parent=$!; trap 'kill $parent' EXIT
        await healthy '"faults":\[\]'; post '/station?number=1&in_play=false'; await healthy 'every station'
        post '/station?number=1&in_play=true'; await healthy '"faults":\[\]'
        touch freeze; await healthy 'scoring) has frozen'; code
        "#,
    );
    assert_eq!(printed, "0\n200 200 503\n");
}

#[test]
fn a_preset_opens_no_device_anew_and_a_workshop_is_cued_on_a_desk_and_counted_apart() {
    let hall = Hall::new();
    let printed = at_the_desk(
        &hall,
        &["with-pulse.sh"],
        r#"
        timeout 200 oscdump -L $LIGHTS > heard & lights=$!
        sox -n gala.wav synth 4 sine 300
        desk 'finale.birds = 100' 'presets = [{ name = "Gala night", sound.volume = 0.3, music = { track = "gala.wav", bpm = 120 } }]' \
          'osc.map = [{ event = "finale_begins", address = "/go/1" }, { event = "finale_ends", address = "/go/2" },' \
          '{ event = "breath", address = "/go/3" }, { event = "round", address = "/go/4" }]'
        await healthy '"faults":\[\]'; cp hall.toml before; stream() { pactl list short sink-inputs | cut -f1; }; stream > stream
        osc preset s 'gala night'; await healthy '"volume":0.3'; post '/volume?to=0.5'; post '/preset?name=Tea'
        later 2; post '/preset?name='; healthy '"volume":0.8'; later 1; stream | cmp - stream; cmp before hall.toml
        osc game s round; await grep -q '/go/4 f 1' heard; osc finale/start; await grep -q '/go/3 f 1' heard
        post '/game?name=stop'; osc restart f 1; await grep -q '/go/2 f 1' heard
        post '/preset?name=Gala+night'; finish; start; healthy '"volume":0.3'
        curl $url/report > report; curl $url/report.csv > days; finish; kill $lights
        "#,
    );
    assert_eq!(printed, "200 400 200 409 200 ");
    let heard = hall.read("heard");
    for once in [
        "/go/1",
        "/go/2",
        "/go/3",
        "/go/4",
        r#"act s "gathering""#,
        r#"circle ss "round" "begins""#,
    ] {
        assert_eq!(heard.matches(once).count(), 1, "{once}");
    }
    let days = hall.read("days");
    assert!(
        days.contains(",0,0,0,0,0,0,0,1,1,") && days.contains("min Gala night"),
        "{days}"
    );
    assert!(hall.read("report").contains("Brought on by staff"));
}

#[test]
fn a_session_outlasts_a_restart_but_not_a_sign_out_or_another_password_and_serves_no_other_site() {
    let printed = at_the_desk(
        &Hall::new(),
        &[],
        r#"
        sign_in() { post /login -c $1 -H 'Authorization: Bearer one'; }
        desk "web.password = 'one'"; sign_in phone; sign_in tablet; finish; start
        post /mute -b phone; post /mute -b phone -H 'Origin: http://127.0.0.1:1'; post /mute -b phone -H 'Sec-Fetch-Site: same-site'
        post /mute -b phone -X OPTIONS -H 'Origin: http://other.example'
        post /logout -b phone; post /mute -b phone; post /mute -b tablet
        write "web.password = 'two'"; is_out() { [ "$(post /mute -b tablet)" = '401 ' ]; }; await is_out; finish
        desk "web.password = 'one'"; post /mute -b tablet; finish
        "#,
    );
    assert_eq!(printed, "200 200 200 403 403 405 200 401 200 401 ");
}

#[test]
fn a_microphone_that_is_out_of_play_is_no_fault_and_its_strokes_light_its_tile_and_nothing_else() {
    let hall = Hall::new();
    at_the_desk(
        &hall,
        &["with-pulse.sh"],
        r#"
        sox -n -r 48000 hit.wav synth 0.2 whitenoise fade l 0 0.2 0.2 gain -6 pad 0 0.4 repeat 7
        status() { curl $url/status | grep -q -- "$1"; }
        desk 'stations = [{ at = [0, -6], mic = {} }, { at = [6, -6] }]'; await status 'is not being heard'
        post '/station?number=1&in_play=false'; await healthy '"faults":\[\]'
        paplay -d mic hit.wav; await status '"strokes":[1-9]'; finish
        "#,
    );
    assert!(hall.trace("trace.jsonl").strokes().is_empty());
}
