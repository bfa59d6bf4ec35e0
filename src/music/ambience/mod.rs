//! The world as it is heard: wings, calls, the evening, and the crowd. It is made of single events
//! with silence between. None has a sharp attack, so that none competes with a drum or sets off a microphone.

mod evening;
mod event;
mod people;
mod wings;

use rand::RngExt;

use self::event::Schedule;
use super::harmony::Chord;
use super::panning::Panning;
use super::reverb::Reverb;
use super::tone::Tone;
use super::voices::{Placement, Voices};
use super::{Bus, Mix, SLICE_FRAMES};
use crate::model::{Act, AmbienceLevels, Rng, Staging, rng_for};

const REVERB_SECONDS: f32 = 1.8;
const REVERB_LEVEL: f32 = 0.2;
/// The usual wait for the next call, in a nearly empty sky and in a full one.
const CALL_EVERY_SECONDS: (f32, f32) = (7.0, 2.2);
const FULL_SKY_WINGS: f32 = 150.0;
const EVENING_EVERY_SECONDS: f32 = 6.0;
/// A finale is applauded in an empty plaza too.
const FINALE_CLAPPERS: f32 = 20.0;
/// What is left while a guide and a visitor listen to each other, and of applause in a calm show.
const LISTENING_LEVEL: f32 = 0.6;
const CALM_APPLAUSE: f32 = 0.4;
const BREATH_SECONDS: f32 = 0.4;
/// Events begin at these intervals, whatever the size of the sound card's buffer.
const TEND_FRAMES: usize = 128;

pub struct Ambience {
    /// Unknown until the world first speaks.
    levels: Option<AmbienceLevels>,
    staging: Staging,
    /// For calls, wings, the evening, talk and claps.
    schedules: [Schedule; 5],
    until_tending: usize,
    voices: Voices<()>,
    rng: Rng,
    rate_hz: f32,
}

impl Ambience {
    pub fn new(rate_hz: f32, seed: u64) -> Self {
        let reverb = Reverb::new(REVERB_SECONDS, REVERB_LEVEL, rate_hz);
        Self {
            levels: None,
            staging: Staging::default(),
            schedules: [0.7, 0.5, 0.6, 0.0, 0.0].map(|waited| Schedule { waited }),
            until_tending: 0,
            voices: Voices::new(reverb, rate_hz, rng_for("ambience noise", seed)),
            rng: rng_for("ambience", seed),
            rate_hz,
        }
    }

    pub fn follow(&mut self, levels: AmbienceLevels) {
        self.levels = Some(levels);
    }

    pub fn set_staging(&mut self, staging: Staging) {
        self.staging = staging;
        if staging.act() == Some(Act::Breath) {
            self.voices.damp(|()| Some(BREATH_SECONDS));
        }
    }

    /// The next `frames`, in stereo.
    pub fn play(&mut self, mix: &Mix, chord: Chord, frames: usize) -> [Bus; 2] {
        let mut stereo = [[0.0; SLICE_FRAMES]; 2];
        if self.until_tending < frames {
            if let Some(levels) = self
                .levels
                .filter(|_| self.staging.act() != Some(Act::Breath))
            {
                self.begin_events(&levels, &mix.panning, mix.is_calm, chord);
            }
            self.until_tending += TEND_FRAMES;
        }
        self.until_tending -= frames;
        self.voices.add_to(&mut stereo, frames);
        stereo
    }

    fn begin_events(
        &mut self,
        levels: &AmbienceLevels,
        stage: &Panning,
        is_calm: bool,
        chord: Chord,
    ) {
        let (act, rng, seconds) = (
            self.staging.act(),
            &mut self.rng,
            TEND_FRAMES as f32 / self.rate_hz,
        );
        let level = if self.staging.is_hushed {
            LISTENING_LEVEL
        } else {
            1.0
        };
        let play = &mut |tone: Tone, pan: f32, late_s: f32| {
            let wait_frames = self.until_tending + (late_s * self.rate_hz) as usize;
            let place = Placement::Panned(pan.clamp(-1.0, 1.0));
            self.voices
                .start(&tone.at_level(level), place, (), wait_frames);
        };
        let [calls, wings, evening, talk, claps] = &mut self.schedules;

        let may_call = !self.staging.is_hushed && act != Some(Act::Gathering);
        let fullness = (levels.wings / FULL_SKY_WINGS).sqrt().min(1.0);
        let every_s =
            CALL_EVERY_SECONDS.0 + (CALL_EVERY_SECONDS.1 - CALL_EVERY_SECONDS.0) * fullness;
        if let Some(caller) = levels.caller.filter(|_| may_call)
            && calls.is_due(every_s.recip(), seconds, rng)
        {
            let (pan, level) = (stage.pan_of(caller.x_m), rng.random_range(0.6..1.0));
            let throat = stage.throat_of(caller.species);
            throat.call(chord, rng, |tone, late_s| {
                play(tone.at_level(level), pan, late_s)
            });
        }
        if wings.is_due(wings::passes_per_second(levels.wings), seconds, rng) {
            let pan = stage
                .pan_of(levels.wings_x_m + levels.wings_spread_m * rng.random_range(-1.0..1.0));
            wings::pass(levels.wings, pan, chord, rng, play);
        }
        if evening.is_due(EVENING_EVERY_SECONDS.recip(), seconds, rng) {
            evening::stir(chord, rng, play);
        }
        if talk.is_due(people::words_per_second(levels.talkers), seconds, rng) {
            people::say(chord, rng, play);
        }
        let clappers = levels
            .clappers
            .max(FINALE_CLAPPERS * f32::from(act == Some(Act::Settling)));
        if claps.is_due(people::claps_per_second(clappers), seconds, rng) {
            people::clap(if is_calm { CALM_APPLAUSE } else { 1.0 }, rng, play);
        }
    }
}
