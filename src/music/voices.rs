//! All the voices of one ensemble, and the buses that they sound on.

use std::f32::consts::FRAC_PI_4;

use rand::RngExt;

use super::own_drum::TakeVoice;
use super::reverb::Reverb;
use super::tone::Tone;
use super::voice::Voice;
use super::{Bus, SLICE_FRAMES};
use crate::model::Rng;

/// Past this many, each new voice sends the quietest away.
const MOST_VOICES: usize = 64;
/// Room for those that are on their way out.
const MOST_LEAVING: usize = 32;
const LEAVE_SECONDS: f32 = 0.02;

/// Where a voice is heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// Between the first two channels, from -1 (left) to 1, and in the room.
    Panned(f32),
    /// Dry, on this channel alone.
    Channel(usize),
}

#[expect(
    clippy::large_enum_variant,
    reason = "the audio callback must not make a box"
)]
enum AnyVoice {
    Tone(Voice),
    Take(TakeVoice),
}

macro_rules! either {
    ($any:expr, $method:ident($($argument:expr),*)) => {
        match $any {
            AnyVoice::Tone(voice) => voice.$method($($argument),*),
            AnyVoice::Take(voice) => voice.$method($($argument),*),
        }
    };
}

struct Sounding<Tag> {
    voice: AnyVoice,
    tag: Tag,
    /// Channels, each with its gain.
    outputs: [(usize, f32); 2],
    reverb_gain: f32,
    wait_frames: usize,
    leaving: bool,
}

/// `Tag` says whose a voice is, so that it can be damped later.
pub struct Voices<Tag> {
    sounding: Vec<Sounding<Tag>>,
    reverb: Reverb,
    rate_hz: f32,
    noise: Rng,
}

impl<Tag: Copy> Voices<Tag> {
    pub fn new(reverb: Reverb, rate_hz: f32, noise: Rng) -> Self {
        Self {
            sounding: Vec::with_capacity(MOST_VOICES + MOST_LEAVING),
            reverb,
            rate_hz,
            noise,
        }
    }

    /// Starts `tone` that many frames into what is rendered next.
    pub fn start(&mut self, tone: &Tone, place: Placement, tag: Tag, wait_frames: usize) {
        let voice = Voice::new(tone, self.rate_hz, self.noise.random());
        self.add(AnyVoice::Tone(voice), place, tag, wait_frames);
    }

    pub fn start_take(&mut self, voice: TakeVoice, place: Placement, tag: Tag) {
        self.add(AnyVoice::Take(voice), place, tag, 0);
    }

    fn add(&mut self, voice: AnyVoice, place: Placement, tag: Tag, wait_frames: usize) {
        if !self.make_room() {
            return;
        }
        let (outputs, reverb_gain) = match place {
            Placement::Panned(pan) => {
                let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
                ([(0, left), (1, right)], 1.0)
            }
            Placement::Channel(channel) => ([(channel, 1.0), (channel, 0.0)], 0.0),
        };
        self.sounding.push(Sounding {
            voice,
            tag,
            outputs,
            reverb_gain,
            wait_frames,
            leaving: false,
        });
    }

    /// Damps each voice for whose tag `seconds` gives a time.
    pub fn damp(&mut self, seconds: impl Fn(Tag) -> Option<f32>) {
        for sounding in &mut self.sounding {
            if let Some(seconds) = seconds(sounding.tag) {
                either!(&mut sounding.voice, damp(seconds, self.rate_hz));
            }
        }
    }

    /// Adds the next `frames` to `buses`, of which there are at least two.
    pub fn add_to(&mut self, buses: &mut [Bus], frames: usize) {
        let mut reverb_send = [0.0; SLICE_FRAMES];
        let mut dry = [0.0; SLICE_FRAMES];
        for sounding in &mut self.sounding {
            let first = sounding.wait_frames.min(frames);
            sounding.wait_frames -= first;
            let dry = &mut dry[first..frames];
            either!(&mut sounding.voice, render(dry));
            for (channel, gain) in sounding.outputs {
                add(&mut buses[channel][first..], dry, gain);
            }
            add(&mut reverb_send[first..], dry, sounding.reverb_gain);
        }
        self.sounding
            .retain(|sounding| !either!(&sounding.voice, is_over()));
        self.reverb.add_to(buses, &reverb_send[..frames]);
    }

    /// Fades voices and never cuts one, which would click. In a flood the new voice is refused.
    fn make_room(&mut self) -> bool {
        if self.sounding.len() == MOST_VOICES + MOST_LEAVING {
            return false;
        }
        if self.sounding.iter().filter(|it| !it.leaving).count() >= MOST_VOICES {
            let staying = self.sounding.iter_mut().filter(|it| !it.leaving);
            let quietest = staying
                .map(|it| (either!(&it.voice, loudness()), it))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, quietest)) = quietest {
                quietest.leaving = true;
                either!(&mut quietest.voice, damp(LEAVE_SECONDS, self.rate_hz));
            }
        }
        true
    }
}

fn add(to: &mut [f32], from: &[f32], gain: f32) {
    for (to, from) in to.iter_mut().zip(from) {
        *to += from * gain;
    }
}
