//! Hears drum strokes in sound. Pure: samples and their times go in, strokes come out.
//! Imports only `model` and `config`.
//!
//! `spectrum` cuts each microphone into frames, `features` describes them, a small `network` tells whether
//! a stroke began, and `detector` announces it. `listener` joins the microphones and tells each detector
//! what to discount: the speakers (`echo`), the next drum (`bleed`) and the room (`calibration`).
//! `track_beat` listens to a whole recording instead.

#[cfg(feature = "bench")]
pub mod bench;
mod bleed;
mod calibration;
mod decibels;
mod detector;
mod echo;
mod familiarity;
mod features;
mod growth;
mod history;
mod listener;
mod network;
mod reflection_filter;
mod rise;
mod spectrum;
mod track_beat;
mod velocity;
mod walls;
mod waveform;

#[cfg(test)]
mod tests;

pub use calibration::CalibrationProgress;
pub use listener::Listener;
pub use track_beat::{Hints, track_beat};
