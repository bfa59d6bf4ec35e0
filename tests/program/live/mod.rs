//! Tests of the live show with no window, some on a sound server. They mostly wait, in real time.

mod alerts;
pub mod front_desk;
mod kept;
mod microphone;
mod one_show;
mod outputs;
mod own_drums;
mod own_heuristic;
mod servers;
mod slow_disks;
mod speakers;
mod unattended;
mod visit;
