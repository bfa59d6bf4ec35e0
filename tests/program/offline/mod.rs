//! Tests that need no rig and wait for no clock, so they may run on whatever processor time is left.

mod birds;
mod commands;
mod controls;
mod crowd;
mod families;
mod mix;
pub mod onsets;
pub mod outputs;
pub mod own_drums;
mod presets;
mod report;
mod scoring;
pub mod sound;
mod stored;
mod touring;
pub mod visit;
mod workshop;
