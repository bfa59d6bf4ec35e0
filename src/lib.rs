//! A drum installation: play well, and birds fly out of the world tree to you.

mod cli;
mod config;
mod crowd;
mod devices;
mod engine;
mod flock;
mod model;
mod music;
mod onset;
mod patchbay;
mod report;
mod scoring;
mod setup;
mod show;
mod stage;
mod upkeep;
mod visit;
mod web;
mod window;
mod world;

pub use cli::{run, run_with};
pub use model::{Beat, Micros, Source, StationId, Stroke};
pub use scoring::{Heuristic, Playing};

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Keeps the example in the manual compiling.
#[cfg(doctest)]
#[doc = include_str!("../docs/scoring.md")]
struct ScoringPage;
