//! The drums that strokes sound on. No two strokes are quite alike.

mod drum;
mod guide;
mod metal;
mod pads;
mod skins;
mod tune;
mod tuned;
mod wood;

use rand::RngExt;

use self::drum::Drum;
use self::pads::PadUse;
pub use self::pads::Pads;
use self::tune::Tune;
pub use self::tuned::TunedDrum;
use super::harmony::{Backing, Chord};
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
const REVERB_SECONDS: f32 = 1.3;
const REVERB_LEVEL: f32 = 0.09;
/// How much one stroke differs from the next, as a stick lands a little elsewhere each time.
const OVERTONE_SPREAD: f32 = 0.35;
const PITCH_SPREAD: f32 = 0.004;
const RING_SPREAD: f32 = 0.1;
const HISS_SPREAD: f32 = 0.08;

const LOWEST_BAR: i32 = 52;
/// The key of a curator's track is unknown, so over one a tuned drum hardly sings.
const SUSTAIN_OVER_A_TRACK: f32 = 0.3;

/// The drum that a voice is of, unless it is a guide's or a recording.
type Whose = Option<(StationId, Drum)>;

pub struct Kit {
    voices: Voices<Whose>,
    /// By station.
    samplers: [Option<Sampler>; MAX_STATIONS],
    pads: [Pads; MAX_STATIONS],
    tunes: [Tune; MAX_STATIONS],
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
            pads: Default::default(),
            tunes: Default::default(),
            rate_hz,
            rng: rng_for("kit", seed),
        }
    }

    /// Sounds the stroke on the next frame: on the station's own recordings if it has any, or else on
    /// `chosen`. Returns its pitch, if it is a note of a tune.
    pub fn play(
        &mut self,
        stroke: &Stroke,
        (chosen, backing): (BuiltInDrum, Backing),
        level: f32,
        place: Placement,
    ) -> Option<i32> {
        let station = stroke.station.index();
        if let Some(sampler) = &mut self.samplers[station] {
            let level = level * loudness(stroke.velocity);
            let voice = sampler.strike(stroke.note, force(stroke.velocity), level, &mut self.rng);
            self.voices.start_take(voice, place, None);
            return None;
        }
        let pad_use = self.pads[station].strike(stroke);
        let (kit_share, mut pitch) = (
            if chosen == BuiltInDrum::Auto {
                pad_use.kit_share
            } else {
                1.0
            },
            None,
        );
        let tune = &mut self.tunes[station];
        let mut sing = |pad_use: &PadUse, lowest| {
            let sung =
                *pitch.insert(tune.next_pitch(stroke, pad_use, lowest, backing, &mut self.rng));
            (
                sung,
                if backing.is_track {
                    SUSTAIN_OVER_A_TRACK
                } else {
                    tune.sustain()
                },
            )
        };
        let lowest = TunedDrum::of(stroke.station).lowest_pitch();
        let tuned = (kit_share < 1.0).then(|| sing(&pad_use, lowest));
        let tuned = tuned.map(|(pitch, sustain)| Drum::Tuned(pitch, sustain));
        let next_bar = || sing(&PadUse::ONE_PAD, LOWEST_BAR).0;
        let plain = (kit_share > 0.0).then(|| Drum::of(chosen, stroke.note, next_bar));
        for (drum, share) in [(tuned, 1.0 - kit_share), (plain, kit_share)] {
            drum.into_iter()
                .for_each(|it| self.sound(it, stroke, level * share.sqrt(), place));
        }
        pitch
    }

    fn sound(&mut self, drum: Drum, stroke: &Stroke, level: f32, place: Placement) {
        self.voices.damp(|whose| {
            let (station, ringing) = whose?;
            drum.damps(ringing).filter(|_| station == stroke.station)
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
