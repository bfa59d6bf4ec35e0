//! The mixer's share of a core, with twelve stations hammering in a finale.

use rand::RngExt;

use super::{Mixer, Recordings};
use crate::config::Config;
use crate::model::{
    Act, AmbienceLevels, Caller, Cue, Finale, MAX_STATIONS, Micros, Ratings, Source, Staging,
    StationId, Stroke, rng_for,
};

const RATE_HZ: u32 = 48_000;
const BUFFER_FRAMES: usize = 128;
const BUFFER_S: f64 = BUFFER_FRAMES as f64 / RATE_HZ as f64;
const SECONDS: f64 = 30.0;
const STROKES_PER_SECOND: f64 = 12.0;
/// Each buffer counts with its least time in so many equal runs, which leaves out the machine's interruptions.
const RUNS: usize = 3;
const KIT: &[u8] = &[36, 38, 42, 46, 49, 51, 45, 57];

/// The last line is `share X worst Y`: of a core, and of one buffer's time, for the costlier drums.
pub fn run(wall_ns: fn() -> f64) {
    println!(
        "{:22}  % of a core  worst buffer, % of its time",
        "12 stations in a finale"
    );
    let mut most = [0.0_f64; 2];
    for (name, notes) in [("one pad each", &[38][..]), ("whole kits", KIT)] {
        let runs = [(); RUNS].map(|()| buffer_shares(notes, wall_ns));
        let least = |at: usize| runs.iter().map(|run| run[at]).fold(f64::MAX, f64::min);
        let shares: Vec<_> = (0..runs[0].len()).map(least).collect();
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        let worst = shares.into_iter().fold(0.0, f64::max);
        println!("{name:23} {:12.1} {:28.1}", 100.0 * mean, 100.0 * worst);
        most = [most[0].max(mean), most[1].max(worst)];
    }
    println!("share {:.3} worst {:.3}", most[0], most[1]);
}

fn buffer_shares(notes: &[u8], wall_ns: fn() -> f64) -> Vec<f64> {
    let drum = |at: usize| format!("[[stations]]\nat = [{}, -9]\n", 3 * at as i32 - 16);
    let config = Config::with(&(0..MAX_STATIONS).map(drum).collect::<String>());
    let mut mixer = Mixer::new(&config, &Recordings::default(), RATE_HZ, 2, 1);
    let mut ratings = Ratings::silent(Micros::ZERO, 120.0);
    ratings.stations.iter_mut().for_each(|it| it.merit = 0.9);
    mixer.follow(&ratings);
    mixer.take_cue(&Cue::AmbienceLevels(AmbienceLevels {
        wings: 2000.0,
        caller: Some(Caller {
            species: 0,
            x_m: 0.0,
        }),
        talkers: 30.0,
        clappers: 30.0,
        ..AmbienceLevels::default()
    }));
    let (mut rng, mut buffer) = (rng_for("hammering", 1), [0.0; 2 * BUFFER_FRAMES]);
    let timed = |number: usize| {
        let now_s = number as f64 * BUFFER_S;
        let now = Micros::from_seconds(now_s);
        let began_ns = wall_ns();
        let act = [Act::Gathering, Act::Flight, Act::Flight, Act::Settling]
            [(4.0 * now_s / SECONDS) as usize];
        let finale = Some(Finale {
            act,
            since: now,
            number: 0,
        });
        mixer.take_cue(&Cue::Staging(Staging {
            finale,
            ..Staging::default()
        }));
        for station in (0..MAX_STATIONS).map(StationId::from_index) {
            if rng.random_bool(STROKES_PER_SECOND * BUFFER_S) {
                let (note, velocity) = (
                    notes[rng.random_range(0..notes.len())],
                    rng.random_range(100..128),
                );
                mixer.strike(&Stroke {
                    time: now,
                    station,
                    note,
                    velocity,
                    source: Source::Midi,
                });
            }
        }
        mixer.render(std::hint::black_box(&mut buffer), now);
        (wall_ns() - began_ns) / 1e9 / BUFFER_S
    };
    (0..(SECONDS / BUFFER_S) as usize).map(timed).collect()
}
