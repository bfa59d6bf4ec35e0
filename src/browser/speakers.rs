//! The instance in the AudioWorklet: the mixer. Once built, it never allocates.

use super::mail::{Mail, Outlet};
use crate::config::Config;
use crate::model::{Micros, PlayedBlock};
use crate::music::{Mix, Mixer, Recordings};

const FRAMES: usize = PlayedBlock::FRAMES;
/// The page's reading of the sound's clock jitters, so each block takes up this share of its error.
const PULL: f64 = 0.002;
/// A larger error means that the sound has paused, or moved to another device.
const JUMP: Micros = Micros::from_millis(40);

/// The page fills `captured`, and reads the rest.
#[repr(C)]
pub struct Samples {
    pub captured: [f32; FRAMES],
    /// Left and right in turn.
    pub played: [f32; 2 * FRAMES],
}

pub struct Speakers {
    pub samples: Samples,
    mixer: Mixer,
    rate_hz: u32,
    /// When the next block will be heard, in seconds.
    next_s: f64,
}

impl Speakers {
    pub fn new(rate_hz: u32, seed: u64) -> Self {
        Self {
            samples: Samples {
                captured: [0.0; FRAMES],
                played: [0.0; 2 * FRAMES],
            },
            mixer: Mixer::new(&Config::default(), &Recordings::default(), rate_hz, 2, seed),
            rate_hz,
            next_s: 0.0,
        }
    }

    pub fn receive(&mut self, mail: &Mail) {
        match mail {
            Mail::Stroke(stroke) => self.mixer.strike_now(stroke),
            Mail::Cue(cue) => self.mixer.take_cue(cue),
            Mail::Mix(mix) => self.remix(*mix),
            Mail::Block { .. } => {}
        }
    }

    /// Until the sound starts, settings slide unheard, so that the first stroke is as soft as she left it.
    fn remix(&mut self, mix: Mix) {
        self.mixer.remix(mix);
        let unheard = if self.next_s == 0.0 {
            self.rate_hz as usize / 4 / FRAMES
        } else {
            0
        };
        (0..unheard).for_each(|_| self.mixer.render(&mut self.samples.played, Micros::ZERO));
    }

    /// Mixes the block that will be heard at about `heard_at`. With a microphone, `round_trip` is
    /// how long before that its samples were captured.
    pub fn render(
        &mut self,
        heard_at: Micros,
        round_trip: Option<Micros>,
        outlet: &mut impl Outlet,
    ) {
        let error_s = heard_at.seconds() - self.next_s;
        self.next_s += error_s
            * if error_s.abs() > JUMP.seconds() {
                1.0
            } else {
                PULL
            };
        let heard_at = Micros::from_seconds(self.next_s);
        self.next_s += FRAMES as f64 / f64::from(self.rate_hz);
        let Samples { captured, played } = &mut self.samples;
        self.mixer.render(played, heard_at);
        if let Some(round_trip) = round_trip {
            outlet.send(Mail::Block {
                played: PlayedBlock {
                    heard_at,
                    rate_hz: self.rate_hz,
                    samples: std::array::from_fn(|at| played[2 * at].midpoint(played[2 * at + 1])),
                },
                captured_at: heard_at - round_trip,
                captured: *captured,
            });
        }
    }
}
