//! The world's step in a finale, beside the busiest step without one: a fine drummer at every drum.

use super::World;
use crate::config::Config;
use crate::model::{
    Act, Micros, Ratings, STEP_SECONDS, STEPS_PER_SECOND, Source, StationId, Stroke,
};

const SECONDS: i64 = 240;
const STEPS_BETWEEN_STROKES: i64 = 10;

/// The last line is `frames X`: the part of a frame that 99 in 100 steps of a usual finale stay within.
pub fn run(wall_ns: fn() -> f64) {
    println!("ms per step by the wall clock; a frame has 16.7");
    println!("{:24}  mean   99th  worst  mean over the peer's", "");
    let peer = steps_ms("finale.enabled = false", wall_ns);
    let usual = steps_ms("", wall_ns);
    let great = steps_ms("finale.birds = 50000", wall_ns);
    let mean = |steps: &[f64]| steps.iter().sum::<f64>() / steps.len() as f64;
    let high = |steps: &[f64]| steps[steps.len() * 99 / 100];
    for (name, steps) in [
        ("no finale", &peer),
        ("finale", &usual),
        ("finale of 50,000 birds", &great),
    ] {
        let (worst, ratio) = (steps[steps.len() - 1], mean(steps) / mean(&peer));
        println!(
            "{name:24} {:5.2} {:6.2} {worst:6.2} {ratio:21.1}",
            mean(steps),
            high(steps)
        );
    }
    println!("frames {:.2}", high(&usual) / 1e3 / f64::from(STEP_SECONDS));
}

/// In rising order: the steps of every flight, or with no finale those after the flocks have come.
fn steps_ms(config: &str, wall_ns: fn() -> f64) -> Vec<f64> {
    let config = Config::with(config);
    let mut world = World::new(&config, 1, Micros::ZERO);
    let mut ratings = Ratings::silent(Micros::ZERO, config.music.resting_bpm());
    let stations = 0..config.stations.len();
    ratings.stations[stations.clone()]
        .iter_mut()
        .for_each(|it| it.merit = 0.9);
    let mut steps = Vec::new();
    for step in 0..SECONDS * STEPS_PER_SECOND {
        ratings.time = world.time();
        world.take_ratings(ratings);
        for index in stations
            .clone()
            .filter(|_| step % STEPS_BETWEEN_STROKES == 0)
        {
            world.on_stroke(&Stroke {
                time: world.time(),
                station: StationId::from_index(index),
                note: [38, 42][(step / STEPS_BETWEEN_STROKES % 2) as usize],
                velocity: 100,
                source: Source::File,
            });
        }
        let start_ns = wall_ns();
        world.step();
        let took_ms = (wall_ns() - start_ns) / 1e6;
        world.take_cues().for_each(drop);
        let is_timed = match config.finale.enabled {
            true => world.visit.staging().act() == Some(Act::Flight),
            false => step > 30 * STEPS_PER_SECOND,
        };
        steps.extend(is_timed.then_some(took_ms));
    }
    steps.sort_by(f64::total_cmp);
    steps
}
