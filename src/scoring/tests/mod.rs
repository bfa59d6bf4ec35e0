//! The judge, heard through made-up playing. `tests/scoring.rs` has the real drummers.

mod following;
mod merit;
mod show;
mod takes;
