//! A drum installation: play well, and birds fly out of the world tree to you.

mod config;
mod crowd;
mod devices;
mod flock;
mod model;
mod music;
mod onset;
mod scoring;
mod stage;
