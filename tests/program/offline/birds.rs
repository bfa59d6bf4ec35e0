//! The birds, through the real program: drumming goes in, and `--birds` and `--trace` come out.

use std::collections::BTreeMap;
use std::process::Command;

use crate::rig::{self, Hall, Trace, groove, midi_file, repository, succeeded};
use glam::DVec3;

type Stroke = (f64, u8, u8);

const STEPS_PER_SECOND: f64 = 60.0;
/// Nobody strolls, or drums when the visitors stop, and no finale takes the flocks away.
const EMPTY_PLAZA: &str = "crowd.people = 0\nattract.after_seconds = 0\nfinale.enabled = false\n";
const DRUMMERS: [&str; 4] = ["funk_80", "rock_135", "jazz_105", "reggae_78"];

/// A bar of sixteenths at 100 bpm, again and again: `x` is a stroke, and `X` a lower one.
fn bars(pattern: &str, velocity: u8, seconds: f64) -> Vec<Stroke> {
    let slots = pattern.chars().cycle().zip(0..);
    slots
        .map(|(slot, index)| (slot, 0.15 * f64::from(index)))
        .take_while(|&(_, time)| time < seconds)
        .filter(|&(slot, _)| slot != '.')
        .map(|(slot, time)| (time, if slot == 'X' { 36 } else { 38 }, velocity))
        .collect()
}

fn beat(seconds: f64) -> Vec<Stroke> {
    bars("X.x.x.xXX.x.x..x", 85, seconds)
}

/// About seven strokes a second, at random.
fn flailing(from_s: f64, to_s: f64) -> Vec<Stroke> {
    use rand::{RngExt, SeedableRng};
    let mut chance = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let count = (7.0 * (to_s - from_s)) as usize;
    let mut times: Vec<f64> = (0..count)
        .map(|_| chance.random_range(from_s..to_s))
        .collect();
    times.sort_by(f64::total_cmp);
    times.into_iter().map(|time| (time, 38, 90)).collect()
}

struct Run {
    hall: Hall,
    trace: Trace,
}

/// Simulates `seconds` with a MIDI file at each of some stations.
fn simulate(config: &str, seconds: u32, players: &[(usize, Vec<u8>)], more: &[&str]) -> Run {
    let hall = Hall::new();
    hall.write("show.toml", config);
    let mut line = format!("simulate --config show.toml --seconds {seconds} --trace -");
    for (station, file) in players {
        hall.write(&format!("{station}.mid"), file);
        line += &format!(" --play {station}={station}.mid");
    }
    let arguments: Vec<&str> = line.split(' ').chain(more.iter().copied()).collect();
    let trace = Trace::of(&hall.run(&arguments));
    Run { hall, trace }
}

fn play(seconds: u32, players: &[(usize, Vec<u8>)]) -> Run {
    simulate(EMPTY_PLAZA, seconds, players, &[])
}

fn follow(seconds: u32, players: &[(usize, Vec<u8>)]) -> Run {
    simulate(EMPTY_PLAZA, seconds, players, &["--birds", "birds.csv"])
}

struct Row {
    time_s: f64,
    species: String,
    circling: bool,
    station: usize,
    at: DVec3,
    roll_deg: f64,
}

impl Run {
    fn mean(&self, from_s: f64, to_s: f64, of: impl Fn(&serde_json::Value) -> Option<f64>) -> f64 {
        let statuses = self.trace.events("status").into_iter();
        let within = statuses.filter(|line| (from_s..=to_s).contains(&line["t"].as_f64().unwrap()));
        let values: Vec<f64> = within.map(|line| of(line).unwrap()).collect();
        assert!(!values.is_empty());
        values.iter().sum::<f64>() / values.len() as f64
    }

    fn circling(&self, station: usize, from_s: f64, to_s: f64) -> f64 {
        self.mean(from_s, to_s, |line| line["circling"][station - 1].as_f64())
    }

    fn birds(&self, from_s: f64, to_s: f64) -> f64 {
        self.mean(from_s, to_s, |line| line["birds"].as_f64())
    }

    /// Each bird's rows, by its id.
    fn paths(&self) -> BTreeMap<u64, Vec<Row>> {
        let table = self.hall.read("birds.csv");
        let mut lines = table.lines();
        let header = "time_s,id,species,state,station,x,y,z,roll_deg";
        assert_eq!(lines.next(), Some(header));
        let mut paths = BTreeMap::<u64, Vec<Row>>::new();
        for line in lines {
            let fields: Vec<&str> = line.split(',').collect();
            let number = |index: usize| fields[index].parse::<f64>().unwrap();
            paths.entry(number(1) as u64).or_default().push(Row {
                time_s: number(0),
                species: fields[2].to_owned(),
                circling: fields[3] == "circle",
                station: number(4) as usize,
                at: DVec3::new(number(5), number(6), number(7)),
                roll_deg: number(8),
            });
        }
        paths
    }

    /// The part of all birds born that are of `species`.
    fn share_of(&self, species: &str) -> f64 {
        let paths = self.paths();
        let kin = paths.values().filter(|path| path[0].species == species);
        kin.count() as f64 / paths.len() as f64
    }
}

fn rates(values: &[DVec3]) -> Vec<DVec3> {
    let rate = |[before, after]: &[DVec3; 2]| (*after - *before) * STEPS_PER_SECOND;
    values.array_windows().map(rate).collect()
}

fn assert_graceful(path: &[Row]) {
    let velocities = rates(&path.iter().map(|row| row.at).collect::<Vec<_>>());
    let mut speeds: Vec<f64> = velocities.iter().map(|v| v.length()).collect();
    speeds.sort_by(f64::total_cmp);
    assert!(speeds[0] >= 0.4 * speeds[speeds.len() / 2]);
    let accelerations = rates(&velocities);
    assert!(accelerations.iter().all(|a| a.length() <= 20.0));
    assert!(rates(&accelerations).iter().all(|j| j.length() <= 120.0));
    for [before, after] in path.array_windows() {
        assert!(((after.time_s - before.time_s) * STEPS_PER_SECOND - 1.0).abs() < 0.1);
        assert!((after.roll_deg - before.roll_deg).abs() * STEPS_PER_SECOND <= 180.0);
    }
}

#[test]
fn the_first_stroke_brings_a_bird_in_the_same_frame() {
    let paths = follow(25, &[(4, midi_file([(1.005, 38, 60)]))]).paths();
    let [path] = &paths.into_values().collect::<Vec<_>>()[..] else {
        panic!("one stroke, one bird");
    };
    assert!((1.0..1.005 + 1.0 / STEPS_PER_SECOND).contains(&path[0].time_s));
    assert_eq!(path[0].station, 4);
    assert!(path.iter().any(|row| row.circling));
    assert!(path[path.len() - 1].time_s < 20.0);
}

#[test]
fn two_players_share_birds_that_fly_gracefully_and_go_home_in_silence() {
    let run = follow(
        65,
        &[(1, midi_file(beat(25.0))), (3, midi_file(beat(25.0)))],
    );
    assert!(run.circling(1, 19.0, 20.0) > 200.0 && run.circling(3, 19.0, 20.0) > 200.0);
    assert_eq!(run.birds(64.0, 65.0), 0.0);

    let hollow = DVec3::new(0.0, -1.3, 3.0);
    for path in run.paths().values() {
        assert_graceful(path);
        let (first, last) = (&path[0], &path[path.len() - 1]);
        assert!(first.at.distance(hollow) < 0.6 && last.at.distance(hollow) < 0.6);
        assert!(first.station != 0 && last.station == 0);
        assert!(
            path.iter()
                .all(|row| row.at.z > 2.0 && row.at.truncate().length() > 1.29)
        );
    }
}

#[test]
fn a_quarter_of_the_first_birds_circle_both_of_two_equal_players_within_45_seconds() {
    for stations in [[2, 3], [1, 2], [1, 4]] {
        let paths = follow(
            45,
            &stations.map(|station| (station, midi_file(beat(45.0)))),
        )
        .paths();
        let early = || paths.values().filter(|path| path[0].time_s <= 15.0);
        let circles = |path: &[Row], station| {
            path.iter()
                .any(|row| row.circling && row.station == station)
        };
        let shared = early().filter(|path| stations.iter().all(|&station| circles(path, station)));
        let share = shared.count() as f64 / early().count() as f64;
        println!("{stations:?}: {share:.2}");
        assert!(share >= 0.25, "{stations:?}: {share}");
    }
}

#[test]
fn neighbouring_flocks_leave_clear_air_between_them() {
    let run = follow(
        25,
        &[(2, midi_file(beat(25.0))), (3, midi_file(beat(25.0)))],
    );
    let paths = run.paths();
    let circling = || paths.values().flatten().filter(|row| row.circling);
    let side = |row: &Row| if row.station == 2 { -1.0 } else { 1.0 };
    let strays = circling().filter(|row| row.at.x * side(row) < 0.5).count();
    assert!(strays * 50 < circling().count(), "{strays}");
}

#[test]
fn the_flock_halves_when_a_drummer_starts_to_flail() {
    let run = play(
        50,
        &[(2, midi_file([beat(25.0), flailing(25.0, 50.0)].concat()))],
    );
    let before = run.circling(2, 24.0, 25.0);
    assert!(before > 250.0);
    assert!(run.circling(2, 36.5, 37.0) < 0.5 * before);
    assert!(run.birds(47.0, 50.0) < 0.15 * before);
}

#[test]
fn a_fill_or_a_missed_bar_does_not_scatter_the_flock() {
    let fill: Vec<Stroke> = (0..16)
        .map(|n| (24.0 + 0.1 * f64::from(n), 45, 100))
        .collect();
    for instead in [fill, flailing(24.0, 25.6), Vec::new()] {
        let (before, after): (Vec<Stroke>, Vec<Stroke>) =
            beat(40.0).iter().partition(|hit| hit.0 < 23.99);
        let after = after.into_iter().filter(|hit| hit.0 > 25.6).collect();
        let run = play(40, &[(2, midi_file([before, instead, after].concat()))]);
        let flock = run.circling(2, 23.0, 24.0);
        for second in (24..39).map(f64::from) {
            assert!(
                run.circling(2, second, second + 1.0) > 0.75 * flock,
                "{second}"
            );
        }
    }
}

#[test]
fn each_species_is_won_by_the_playing_it_likes() {
    let playing = [
        ("swallow", bars("x...", 75, 18.0)),
        ("finch", bars("X..x..x...x..x..", 75, 18.0)),
        ("egret", bars("X.x.x.xXX.x.x..x", 35, 18.0)),
        ("kite", bars("X.x.x.xXX.x.x..x", 122, 18.0)),
    ];
    let runs = playing
        .each_ref()
        .map(|(_, hits)| follow(18, &[(2, midi_file(hits.clone()))]));
    for (liked, (species, _)) in playing.iter().enumerate() {
        let mut shares = runs.each_ref().map(|run| run.share_of(species)).to_vec();
        let won = shares.remove(liked);
        assert!(won > 0.15, "{species}: {won}");
        assert!(
            shares.iter().all(|&other| other < won),
            "{species}: {won}, {shares:?}"
        );
        assert_eq!(runs[liked].share_of("quetzal"), 0.0);
    }
}

#[test]
fn the_rare_species_comes_only_to_players_who_lock_in() {
    let with =
        |other: Vec<Stroke>| follow(22, &[(2, midi_file(beat(22.0))), (3, midi_file(other))]);
    assert!(with(beat(22.0)).share_of("quetzal") > 0.005);
    let slower = beat(22.0)
        .into_iter()
        .map(|hit| (hit.0 * 1.17, hit.1, hit.2));
    assert_eq!(with(slower.collect()).share_of("quetzal"), 0.0);
}

#[test]
fn a_few_birds_come_to_the_crowds_drumming() {
    let run = simulate(
        "attract.after_seconds = 5\ncrowd.people = 25",
        120,
        &[],
        &[],
    );
    let most = run
        .trace
        .numbers("status", "birds")
        .into_iter()
        .fold(0.0, f64::max);
    assert!((3.0..=60.0).contains(&most), "{most}");
}

#[test]
fn good_playing_raises_a_murmuration_of_tens_of_thousands() {
    let config = std::fs::read_to_string(repository("config/murmuration.toml")).unwrap();
    let run = simulate(&config, 16, &[(2, midi_file(beat(16.0)))], &[]);
    assert!(run.birds(15.5, 16.0) > 20_000.0);
}

/// A real drummer's file, and a function that gives it spoilt in one of `spoil.py`'s ways.
fn drummer(name: &str) -> (Vec<u8>, impl Fn(&str) -> Vec<u8>) {
    let (hall, real) = (Hall::new(), std::fs::read(groove(name)).unwrap());
    hall.write("take.mid", &real);
    let mut spoil = Command::new("python3");
    spoil
        .arg("-B")
        .arg(repository("scripts/judges/spoil.py"))
        .arg(hall.path("take.mid"));
    succeeded(spoil.arg(hall.path("")).arg("--fit").output().unwrap());
    let spoilt = move |kind: &str| std::fs::read(hall.path(&format!("take.{kind}.mid"))).unwrap();
    (real, spoilt)
}

#[test]
#[ignore = "reads outside data"]
fn a_real_drummer_holds_hundreds_a_beginner_some_and_flailing_hardly_any() {
    for name in DRUMMERS {
        let (real, spoilt) = drummer(name);
        let held = |file| play(30, &[(2, file)]).circling(2, 19.0, 30.0);
        let flock = held(real);
        assert!(flock > 250.0, "{name}: {flock}");
        for (kind, allowed) in [
            ("poisson", 0.0..0.15),
            ("mash", 0.0..0.15),
            ("beginner", 0.15..0.6),
        ] {
            let part = held(spoilt(kind)) / flock;
            assert!(allowed.contains(&part), "{name}, {kind}: {part}");
        }
    }
}

#[test]
#[ignore = "reads outside data"]
fn a_drummers_flock_takes_the_sky_in_skeins_and_swings_with_the_bar_and_a_childs_is_smaller() {
    let child = rig::data("people/children/age7-0.mid");
    // Debian's own Python is the one that has its numpy.
    let mut judge = Command::new("/usr/bin/python3");
    judge
        .arg("-B")
        .arg(repository("scripts/judges/judge_flight.py"));
    judge
        .arg(env!("CARGO_BIN_EXE_worldtree"))
        .arg(groove("funk_80"))
        .arg(child);
    let report: serde_json::Value =
        serde_json::from_str(&succeeded(judge.output().unwrap())).unwrap();
    let figure = |path: &str| report.pointer(path).unwrap().as_f64().unwrap();
    let [across, up, childs_across, childs_up] = [
        "/drummer/span_m/0",
        "/drummer/span_m/1",
        "/child/span_m/0",
        "/child/span_m/1",
    ]
    .map(figure);
    assert!(
        across >= 12.0 && up >= 6.5 && childs_across * childs_up <= 0.5 * across * up,
        "{report}"
    );
    assert!(
        figure("/drummer/order") >= 0.9 && figure("/drummer/own_kind") >= 0.5,
        "{report}"
    );
    for bpm in [104, 140] {
        let [sway, stray] = ["sway_m", "stray_m"].map(|name| figure(&format!("/{bpm} bpm/{name}")));
        assert!(sway >= 0.3 && sway >= 3.0 * stray, "{report}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn a_real_drummer_keeps_the_birds_from_a_flailing_neighbour() {
    for name in DRUMMERS {
        let (real, spoilt) = drummer(name);
        let run = play(30, &[(2, real), (3, spoilt("poisson"))]);
        for second in (15..30).map(f64::from) {
            let [theirs, others] = [2, 3].map(|at| run.circling(at, second, second + 1.0));
            assert!(theirs >= 0.85 * (theirs + others), "{name} at {second} s");
        }
    }
}
