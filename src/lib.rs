//! A drum installation: play well, and birds fly out of the world tree to you.

// For WebAssembly only the parts with no device are compiled, and the browser does not call all of them.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

#[cfg(not(target_arch = "wasm32"))]
mod alerts;
// Elsewhere nothing calls it, but it is checked and tested.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod config;
mod crowd;
#[cfg(not(target_arch = "wasm32"))]
mod devices;
mod engine;
mod flock;
mod model;
mod music;
mod onset;
mod patchbay;
#[cfg(not(target_arch = "wasm32"))]
mod report;
mod scoring;
#[cfg(not(target_arch = "wasm32"))]
mod setup;
#[cfg(not(target_arch = "wasm32"))]
mod show;
mod stage;
#[cfg(not(target_arch = "wasm32"))]
mod upkeep;
mod visit;
#[cfg(not(target_arch = "wasm32"))]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;
mod world;

#[cfg(not(target_arch = "wasm32"))]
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
