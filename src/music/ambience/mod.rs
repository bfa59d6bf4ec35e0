//! The world as it is heard: wings, calls, the evening, and the crowd. It has no sharp attack, so
//! that it neither competes with a drum nor sets off a microphone.

mod evening;
mod people;
mod wash;
mod wings;

use rand::RngExt;

use self::evening::Evening;
use self::people::{Applause, Murmur};
use self::wash::{NoiseBand, TEND_FRAMES, Wash, follow};
use self::wings::WingNoise;
use super::harmony::Chord;
use super::panning::Panning;
use super::reverb::Reverb;
use super::voices::{Placement, Voices};
use super::{Bus, SLICE_FRAMES};
use crate::model::{Act, AmbienceLevels, Rng, Staging, rng_for};

const REVERB_SECONDS: f32 = 1.8;
const REVERB_LEVEL: f32 = 0.2;
/// The usual wait for the next call, in a nearly empty sky and in a full one.
const CALL_EVERY_SECONDS: (f32, f32) = (7.0, 2.2);
const FULL_SKY_WINGS: f32 = 150.0;
/// A finale is applauded in an empty plaza too.
const FINALE_CLAPPERS: f32 = 20.0;
/// What is left while a guide and a visitor listen to each other.
const LISTENING_LEVEL: f32 = 0.6;

pub struct Ambience {
    /// Unknown until the world first speaks.
    levels: Option<AmbienceLevels>,
    staging: Staging,
    level: f32,
    wings: WingNoise,
    evening: Evening,
    murmur: Murmur,
    applause: Applause,
    washes: [Wash; 7],
    until_tending: usize,
    calls: Voices<()>,
    until_call_s: f32,
    /// Which species called last.
    last_caller: usize,
    rng: Rng,
    rate_hz: f32,
}

impl Ambience {
    pub fn new(rate_hz: f32, seed: u64) -> Self {
        let mut rng = rng_for("ambience", seed);
        let reverb = Reverb::new(REVERB_SECONDS, REVERB_LEVEL, rate_hz);
        Self {
            levels: None,
            staging: Staging::default(),
            level: 0.0,
            wings: WingNoise::default(),
            evening: Evening::default(),
            murmur: Murmur::default(),
            applause: Applause::default(),
            washes: std::array::from_fn(|_| Wash::new(rate_hz, &mut rng)),
            until_tending: 0,
            calls: Voices::new(reverb, rate_hz, rng_for("call noise", seed)),
            until_call_s: 1.5,
            last_caller: usize::MAX,
            rng,
            rate_hz,
        }
    }

    pub fn on_stroke(&mut self, levels: AmbienceLevels) {
        self.levels = Some(levels);
    }

    pub fn set_staging(&mut self, staging: Staging) {
        self.staging = staging;
    }

    /// The next `frames`, in stereo.
    pub fn play(&mut self, stage: &Panning, chord: Chord, frames: usize) -> [Bus; 2] {
        let mut stereo = [[0.0; SLICE_FRAMES]; 2];
        let Some(levels) = self.levels else {
            return stereo;
        };
        let mut done = 0;
        while done < frames {
            if self.until_tending == 0 {
                self.until_tending = TEND_FRAMES;
                let seconds = TEND_FRAMES as f32 / self.rate_hz;
                self.tend_washes(&levels, stage, seconds);
                self.tend_calls(&levels, stage, chord, seconds);
            }
            let run = self.until_tending.min(frames - done);
            for wash in &mut self.washes {
                wash.add_to(&mut stereo, done..done + run);
            }
            (done, self.until_tending) = (done + run, self.until_tending - run);
        }
        self.calls.add_to(&mut stereo, frames);
        stereo
    }

    fn tend_washes(&mut self, levels: &AmbienceLevels, stage: &Panning, seconds: f32) {
        let (act, rng) = (self.staging.act(), &mut self.rng);
        let (level, lag_s) = match (act, self.staging.is_hushed) {
            (Some(Act::Breath), _) => (0.0, 0.15),
            (_, true) => (LISTENING_LEVEL, 0.6),
            (_, false) => (1.0, 0.6),
        };
        follow(&mut self.level, level, seconds, lag_s);
        let clappers = match act {
            Some(Act::Settling) => levels.clappers.max(FINALE_CLAPPERS),
            _ => levels.clappers,
        };
        let place = (
            stage.pan_of(levels.wings_x_m),
            stage.width_of(levels.wings_spread_m),
        );
        let bands = (self
            .wings
            .next(levels.wings, place, seconds, rng)
            .into_iter())
        .chain([self.evening.next(seconds, rng)])
        .chain(self.murmur.next(levels.talkers, seconds, rng))
        .chain(self.applause.next(clappers, seconds, rng));
        for (wash, bands) in self.washes.iter_mut().zip(bands) {
            wash.aim(bands.map(|band| NoiseBand {
                level: band.level * self.level,
                ..band
            }));
        }
    }

    fn tend_calls(&mut self, levels: &AmbienceLevels, stage: &Panning, chord: Chord, seconds: f32) {
        let is_hushed = self.staging.is_hushed
            || matches!(self.staging.act(), Some(Act::Gathering | Act::Breath));
        let Some(caller) = levels.caller.filter(|_| !is_hushed) else {
            return;
        };
        self.until_call_s -= seconds;
        // The species that called last gives the others a moment to answer.
        if self.until_call_s > -f32::from(caller.species == self.last_caller) {
            return;
        }
        let (seldom_s, often_s) = CALL_EVERY_SECONDS;
        let fullness = (levels.wings / FULL_SKY_WINGS).sqrt().min(1.0);
        self.until_call_s =
            (seldom_s + (often_s - seldom_s) * fullness) * self.rng.random_range(0.5..1.5);
        self.last_caller = caller.species;
        let place = Placement::Panned(stage.pan_of(caller.x_m));
        let level = self.level * self.rng.random_range(0.6..1.0);
        stage
            .throat_of(caller.species)
            .call(chord, &mut self.rng, |tone, late_s| {
                self.calls.start(
                    &tone.at_level(level),
                    place,
                    (),
                    (late_s * self.rate_hz) as usize,
                );
            });
    }
}
