//! Hears drum strokes in sound. Pure: samples and their times go in, strokes come out.
//! Imports only `model` and `config`.
//!
//! `spectrum` cuts each microphone into frames, and `detector` finds the attacks in them, helped
//! by `rise`, `soundscape`, `timbre` and `reflection_filter`. `listener` joins the microphones and tells each detector
//! what to discount: the speakers (`echo`), the next drum (`bleed`) and the room (`calibration`).

#[cfg(feature = "bench")]
pub mod bench;
mod bleed;
mod calibration;
mod decibels;
mod detector;
mod echo;
mod listener;
mod opening;
mod pending_onsets;
mod reflection_filter;
mod rise;
mod soundscape;
mod spectrum;
mod timbre;
mod tuning;
mod velocity;
mod waveform;

#[cfg(test)]
mod tests;

pub use calibration::CalibrationProgress;
pub use listener::Listener;
