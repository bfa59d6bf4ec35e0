//! Whole visits, played into the live show over OSC.

use crate::offline::visit::simulate;
use crate::rig::{Hall, VISITOR, free_port};

#[test]
fn live_a_real_stroke_takes_over_from_the_demo_whose_strokes_and_echo_are_nobody_s() {
    let (hall, port) = (Hall::new(), free_port());
    let script = r#"
        settings "records.folder = 'records'"
        show --no-window --demo --config hall.toml --record visit.mid
        await traced '"answer"'; hit 4; before=$(count '"demo"'); later 8; finish
        echo $(($(count '"demo"') - before)); cut -d, -f2- records/statistics/*.csv"#;
    assert_eq!(
        hall.script(&[], &format!("PORT={port}{VISITOR}{script}")),
        "0\nstation,visits,playing_seconds,strokes,echoes,finales,hatchings,games\n\
         1,0,0.0,0,0,0,0,0\n2,0,0.0,0,0,0,0,0\n3,0,0.0,0,0,0,0,0\n4,1,0.0,1,0,0,0,0\n"
    );
    assert_eq!(
        simulate(&hall, "", "--seconds 30 --play visit.mid").strokes(),
        [[4, 38, 100]]
    );
}

#[test]
fn live_an_echo_and_a_finale_are_counted_and_sent_to_a_desk_through_an_edit_and_closing_time_and_its_season_is_kept()
 {
    let (hall, port, desk) = (Hall::new(), free_port(), free_port());
    // Two visitors: the first echoes one offer, and then both keep a groove until the finale.
    hall.write("visitors.py", format!(r#"
import json, socket, struct, time
out = socket.socket(type=socket.SOCK_DGRAM)
def hit(station, note=38):
    out.sendto(b"/worldtree/hit\0\0,ii\0" + struct.pack(">ii", station, note), ("127.0.0.1", {port}))
def play(times):
    start = time.monotonic() - times[0]
    for at in times:
        time.sleep(max(0, start + at - time.monotonic()))
        yield
def traced(text):
    return next((line for line in open("trace.jsonl") if text in line and line.endswith("\n")), None)
def wait_for(text):
    while not traced(text):
        time.sleep(0.1)
    return json.loads(traced(text))
for _ in play([0, 0.4, 0.8, 1.6]):
    hit(2)
times = wait_for('"copy":false')["times"]
time.sleep(times[-1] - times[0] + 1.5)
for _ in play(times):
    hit(2)
wait_for('"answer"')
for eighth, _ in enumerate(play([0.3 * it for it in range(400)])):
    for station in (2, 3):
        hit(station, [36, 42, 38, 42][eighth % 4])
    if traced('"begins"'):
        break
"#));
    let script = format!(
        r#"
        echo "osc = {{ enabled = true, listen = '{port}', send_to = ['{desk}'] }}
              records.folder = 'records'" > hall.toml
        timeout 200 oscdump -L {desk} > heard & desk=$!
        show --no-window --config hall.toml; later 1; timeout 150 python3 visitors.py
        await traced '"birds":6000'; echo 'flock.birds = 90' >> hall.toml; await traced '"applied":true'
        later 1; grep status trace.jsonl | tail -1 | grep -o '"birds":[0-9]*'
        day=$(LC_ALL=C date -d '3 days' +%a | tr A-Z a-z)
        echo "hours.open = [{{ days = ['$day'], from = '10:00', to = '11:00' }}]" >> hall.toml
        await traced '"ends"'; later 1; finish; kill $desk
        grep status trace.jsonl | tail -1 | grep -o '"birds":[0-9]*'
        grep -o 'finale i .' heard; grep -o -m1 'blossom f 1.0' heard; cut -d, -f2,6,7 records/statistics/*.csv
        show --no-window --config hall.toml; later 1; finish; grep -o -m1 '"season":"[a-z]*"' trace.jsonl"#
    );
    assert_eq!(
        hall.script(&[], &script),
        "\"birds\":6000\n\"birds\":0\nfinale i 1\nfinale i 0\nblossom f 1.0\n\
         station,echoes,finales\n1,0,0\n2,1,1\n3,0,0\n4,0,0\n\"season\":\"summer\"\n"
    );
}

#[test]
fn live_a_game_and_a_hatching_are_counted_and_the_roost_outlasts_a_kill() {
    let (hall, port) = (Hall::new(), free_port());
    // One keeps a beat, and two bang until the guides have led their game. Her egg may hatch before or after it.
    hall.write(
        "visitors.py",
        format!(
            r#"
import random, socket, struct, time
out = socket.socket(type=socket.SOCK_DGRAM)
for tick in range(4000):
    trace = open("trace.jsonl").read() if tick % 25 == 0 else trace
    if '"hatch"' in trace and '"won"' in trace:
        break
    banging = [station for station in (2, 3) if random.random() < 0.1 and '"won"' not in trace]
    for station in [1] * (tick % 25 == 0) + banging:
        time.sleep(random.uniform(0, 0.03) * (station == 1))
        out.sendto(b"/worldtree/hit\0\0,i\0\0" + struct.pack(">i", station), ("127.0.0.1", {port}))
    time.sleep(0.02)
"#
        ),
    );
    let script = r#"
        settings "records.folder = 'records'"
        show --no-window --config hall.toml; later 1; timeout 100 python3 visitors.py
        await grep -qs '^[^,]*,1,.*,1,1$' records/statistics/$(date +%F).csv; later 2; kill -9 $SHOW; wait
        cut -d, -f2,8,9 records/statistics/*.csv
        show --no-window --config hall.toml; later 1; finish; grep -o -m1 '"roost":[0-9]*' trace.jsonl"#;
    assert_eq!(
        hall.script(&[], &format!("PORT={port}{VISITOR}{script}")),
        "station,hatchings,games\n1,1,1\n2,0,0\n3,0,0\n4,0,0\n\"roost\":1\n"
    );
}
