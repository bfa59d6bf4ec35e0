//! The judge, heard through made-up playing. `tests/program/offline/scoring.rs` has the real drummers.

mod families;
mod faults;
mod following;
mod merit;
mod show;
mod takes;
