//! What `picture.calm` does to the sound, so that nothing is sudden or shrill.

use std::f32::consts::TAU;

use super::Bus;
use super::ramp::Ramp;
use crate::model::{Tap, TapKind};

/// Above this the sound falls away by 12 dB an octave.
const SHRILL_HZ: f32 = 3200.0;
/// Beyond the first velocity, a stroke grows only this much harder.
const FIRM: (f32, f32) = (64.0, 0.35);
/// What is left of the velocity of a guide's loudest signs.
const SIGNS: f32 = 0.6;
const SLIDE_SECONDS: f32 = 0.5;
const INAUDIBLE: f32 = 1e-9;

pub struct Calm {
    is_on: bool,
    share: Ramp,
    rate: f32,
    /// Two low-pass filters in a row for each channel.
    poles: Vec<[f32; 2]>,
}

impl Calm {
    pub fn new(is_on: bool, channels: usize, rate_hz: f32) -> Self {
        Self {
            is_on,
            share: Ramp::new(f32::from(is_on), SLIDE_SECONDS, rate_hz),
            rate: 1.0 - (-TAU * SHRILL_HZ / rate_hz).exp(),
            poles: vec![[0.0; 2]; channels],
        }
    }

    pub fn set(&mut self, is_on: bool) {
        self.is_on = is_on;
        self.share.aim(f32::from(is_on));
    }

    pub fn velocity(&self, struck: u8) -> u8 {
        let over = (f32::from(struck) - FIRM.0).max(0.0);
        struck - (over * (1.0 - FIRM.1) * f32::from(self.is_on)) as u8
    }

    pub fn tap(&self, tap: Tap) -> Tap {
        let is_loud = matches!(
            tap.kind,
            TapKind::Rally | TapKind::Halt | TapKind::Boom | TapKind::Chirp
        );
        let share = if is_loud && self.is_on { SIGNS } else { 1.0 };
        let velocity = (f32::from(self.velocity(tap.velocity)) * share) as u8;
        Tap { velocity, ..tap }
    }

    /// Takes the edge off the first `frames`.
    pub fn process(&mut self, buses: &mut [Bus], frames: usize) {
        for frame in 0..if self.share.is_shut() { 0 } else { frames } {
            let share = self.share.advance();
            for (bus, poles) in buses.iter_mut().zip(&mut self.poles) {
                let dulled = poles.iter_mut().fold(bus[frame], |sample, pole| {
                    *pole += (sample - *pole) * self.rate;
                    *pole *= f32::from(pole.abs() > INAUDIBLE);
                    *pole
                });
                bus[frame] += (dulled - bus[frame]) * share;
            }
        }
    }
}
