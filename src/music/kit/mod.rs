//! The drums that strokes sound on. No two strokes are quite alike.

mod drum;
mod guide;
mod mallet;
mod metal;
mod skins;
mod wood;

use rand::RngExt;

use self::drum::Drum;
use self::mallet::Mallet;
use super::harmony::Chord;
use super::own_drum::Sampler;
use super::reverb::Reverb;
use super::tone::Tone;
use super::voices::{Placement, Voices};
use super::{Bus, Recordings};
use crate::config::BuiltInDrum;
use crate::model::{MAX_STATIONS, Rng, StationId, Stroke, Tap, rng_for};

/// Before the automatic gain, one drummer's hardest stroke just reaches the limiter's knee.
const LEVEL: f32 = 0.62;
/// The softest stroke is about 30 dB under the hardest, and can still be heard.
const SOFTEST: f32 = 0.03;
const VELOCITY_CURVE: f32 = 1.25;
const REVERB_SECONDS: f32 = 0.9;
const REVERB_LEVEL: f32 = 0.07;
/// How much one stroke differs from the next, as a stick lands a little elsewhere each time.
const OVERTONE_SPREAD: f32 = 0.35;
const PITCH_SPREAD: f32 = 0.004;
const RING_SPREAD: f32 = 0.1;
const HISS_SPREAD: f32 = 0.08;

/// The drum that a voice is of, unless it is a guide's or a recording.
type Whose = Option<(StationId, Drum)>;

pub struct Kit {
    voices: Voices<Whose>,
    /// By station.
    samplers: [Option<Sampler>; MAX_STATIONS],
    mallets: [Mallet; MAX_STATIONS],
    rate_hz: f32,
    rng: Rng,
}

impl Kit {
    pub fn new(recordings: &Recordings, rate_hz: u32, seed: u64) -> Self {
        let samplers = (recordings.drums.each_ref())
            .map(|own| own.as_ref().map(|drum| Sampler::new(drum, rate_hz)));
        let rate_hz = rate_hz as f32;
        let reverb = Reverb::new(REVERB_SECONDS, REVERB_LEVEL, rate_hz);
        Self {
            voices: Voices::new(reverb, rate_hz, rng_for("kit noise", seed)),
            samplers,
            mallets: Default::default(),
            rate_hz,
            rng: rng_for("kit", seed),
        }
    }

    /// Sounds the stroke on the next frame: on the station's own drum if it has one, or else on `chosen`.
    pub fn play(
        &mut self,
        stroke: &Stroke,
        (chosen, chord): (BuiltInDrum, Chord),
        level: f32,
        place: Placement,
    ) {
        let station = stroke.station.index();
        if let Some(sampler) = &mut self.samplers[station] {
            let level = level * loudness(stroke.velocity);
            let voice = sampler.strike(stroke.note, force(stroke.velocity), level, &mut self.rng);
            return self.voices.start_take(voice, place, None);
        }
        let next_bar = || self.mallets[station].next_bar(chord, &mut self.rng);
        let drum = Drum::of(chosen, stroke.note, next_bar);
        self.voices.damp(|whose| {
            whose.and_then(|(station, ringing)| {
                drum.damps(ringing).filter(|_| station == stroke.station)
            })
        });
        let tone = drum.tone(force(stroke.velocity), stroke.station);
        let tone = self
            .varied(tone)
            .at_level(level * loudness(stroke.velocity));
        (self.voices).start(&tone, place, Some((stroke.station, drum)), 0);
    }

    /// Sounds a bird's tap, in a voice that is no visitor's drum.
    pub fn tap(&mut self, tap: &Tap, chord: Chord, level: f32, place: Placement) {
        guide::sound(tap.kind, force(tap.velocity), chord, |tone, late_s| {
            let tone = self.varied(tone).at_level(level * loudness(tap.velocity));
            (self.voices).start(&tone, place, None, (late_s * self.rate_hz) as usize);
        });
    }

    pub fn add_to(&mut self, buses: &mut [Bus], frames: usize) {
        self.voices.add_to(buses, frames);
    }

    fn varied(&mut self, mut tone: Tone) -> Tone {
        let mut about_one = |spread: f32| 1.0 + self.rng.random_range(-spread..spread);
        let (pitch, ring) = (about_one(PITCH_SPREAD), about_one(RING_SPREAD));
        for (index, partial) in tone.partials_mut().iter_mut().enumerate() {
            partial.hz *= pitch;
            partial.ring_s *= ring;
            // The fundamental carries the loudness, which is the player's to decide.
            if index > 0 {
                partial.level *= about_one(OVERTONE_SPREAD);
            }
        }
        for hiss in &mut tone.hisses {
            hiss.hz *= about_one(HISS_SPREAD);
            hiss.ring_s *= ring;
        }
        tone
    }
}

fn force(velocity: u8) -> f32 {
    f32::from(velocity.min(127)) / 127.0
}

fn loudness(velocity: u8) -> f32 {
    LEVEL * (SOFTEST + (1.0 - SOFTEST) * force(velocity).powf(VELOCITY_CURVE))
}
