//! The judge's share of a core with a busy player at every station, for `scripts/bench.sh scoring`.

use rand::RngExt;

use super::{Catalogue, Judge, RATE_EVERY};
use crate::config::Config;
use crate::model::{MAX_STATIONS, Micros, Source, StationId, Stroke, rng_for};

const SECONDS: i64 = 60;
const ROUNDS: usize = 5;
/// Sixteenths at 110 a minute, for kick, snare and hi-hat.
const STEP_S: f64 = 15.0 / 110.0;
const GROOVE: [(u8, &[u8]); 3] = [
    (36, b"x.....x.x..x...."),
    (38, b"....x..x.x..x..x"),
    (42, b"x"),
];

pub fn run(cpu_ns: fn() -> f64) {
    let mut worst = 0.0;
    for (name, looseness_s) in [("drummers", 0.012), ("flailers", 0.3)] {
        for stations in [1, MAX_STATIONS] {
            let strokes = strokes(stations, looseness_s);
            let rounds = (0..ROUNDS).map(|_| percent_of_a_core(&strokes, cpu_ns));
            let percent = rounds.fold(f64::MAX, f64::min);
            let rate_hz = strokes.len() / stations / SECONDS as usize;
            println!(
                "{stations:2} {name}, {rate_hz} strokes a second each: {percent:.2}% of a core"
            );
            worst = percent.max(worst);
        }
    }
    println!("percent {worst:.2}");
}

fn strokes(stations: usize, looseness_s: f64) -> Vec<Stroke> {
    let (mut rng, mut strokes) = (rng_for("bench", 1), Vec::new());
    for step in 0..(SECONDS as f64 / STEP_S) as usize {
        let notes = GROOVE
            .iter()
            .filter(|(_, line)| line[step % line.len()] == b'x');
        for (note, station) in
            notes.flat_map(|(note, _)| (0..stations).map(move |station| (*note, station)))
        {
            strokes.push(Stroke {
                time: Micros::from_seconds(
                    step as f64 * STEP_S + rng.random_range(-looseness_s..looseness_s),
                ),
                station: StationId::from_index(station),
                note,
                velocity: rng.random_range(60..120),
                source: Source::Midi,
            });
        }
    }
    strokes.sort_by_key(|stroke| stroke.time);
    strokes
}

fn percent_of_a_core(strokes: &[Stroke], cpu_ns: fn() -> f64) -> f64 {
    let mut config = Config::default();
    config
        .stations
        .resize(MAX_STATIONS, config.stations[0].clone());
    let mut judge =
        Judge::new(&config, &Catalogue::default(), Micros::ZERO).expect("the defaults are sound");
    let (mut strokes, start) = (strokes.iter().peekable(), cpu_ns());
    for now in (0..SECONDS * 1_000_000)
        .step_by(RATE_EVERY.0 as usize)
        .map(Micros)
    {
        while let Some(stroke) = strokes.next_if(|stroke| stroke.time <= now) {
            judge.on_stroke(stroke);
        }
        std::hint::black_box(judge.rate(now));
    }
    100.0 * (cpu_ns() - start) / 1e9 / SECONDS as f64
}
