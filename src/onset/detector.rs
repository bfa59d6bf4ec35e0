//! Finds attacks: moments at which many bands leap above all that they held just before.
//!
//! Everything is measured against the sound's own recent level, so gain does not matter.

use super::decibels;
use super::echo::Echo;
use super::scene::Scene;
use super::spectrum::{BANDS, Bands, Frame, HOP_SECONDS};
use super::timbre::{Timbre, Timbres};
use crate::model::Micros;

/// "Just before" starts this many frames back, clear of the attack itself,
const BEFORE_FROM: usize = 3;
/// and ends here, which spans the pulses of the deepest voice.
const BEFORE_UNTIL: usize = 8;
/// No band counts for more, so a whistle cannot pass for a broad attack.
const LARGEST_RISE_DB: f32 = 20.0;
/// Mean rises over the bands. This one is worth watching,
const STIRRING_DB: f32 = 0.8;
/// and this one is a stroke, for a sound of `ORDINARY_STRANGENESS`.
const STROKE_DB: f32 = 1.2;
const ORDINARY_STRANGENESS: f32 = 0.1;
/// A rise must last this long, which also lets its loudness show.
const CONFIRMING_FRAMES: u32 = 2;
/// A drum's attack is over by then. What rises for longer is swelling.
const ATTACK_FRAMES: u32 = 3;
/// Two attacks closer than about 35 ms are one stroke.
const RESTING_FRAMES: u32 = 12;
/// Fills the window and the history, so that the start of a stream is no attack.
const SETTLING_FRAMES: u32 = 12;
/// The echo's bound is generous, and a sum of bands that seldom peak together.
const CRACKLE_UNDER_ECHO_DB: f32 = 5.0;
/// A little above the rounding noise of 16 bits.
const QUIETEST_POWER: f32 = 1e-11;

/// What a band must pass before its rise counts, as shares of the usual power.
#[derive(Clone, Copy)]
struct Floor {
    of_its_own: f32,
    of_all_bands: f32,
}

/// Among drums a ghost note counts. Among voices only what stands out of them does.
const AMONG_DRUMS: Floor = Floor {
    of_its_own: 0.003,
    of_all_bands: 0.03,
};
const AMONG_VOICES: Floor = Floor {
    of_its_own: 1.0,
    of_all_bands: 3.0,
};

impl Floor {
    fn for_doubt(doubt: f32) -> Self {
        let between = |low: f32, high: f32| low * (high / low).powf(doubt);
        Self {
            of_its_own: between(AMONG_DRUMS.of_its_own, AMONG_VOICES.of_its_own),
            of_all_bands: between(AMONG_DRUMS.of_all_bands, AMONG_VOICES.of_all_bands),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub time: Micros,
    /// The largest sample of its first milliseconds.
    pub level_dbfs: f32,
    /// It stands above the most that the speakers can have made.
    pub certain: bool,
}

/// A run of frames that all rose.
#[derive(Default)]
struct Stirring {
    frames: u32,
    announced: bool,
    steepest: Option<(f32, Timbre)>,
}

pub struct Detector {
    bands_in_reach: usize,
    last_power: Bands,
    /// Newest first, each the mean of two frames.
    history: [Bands; BEFORE_UNTIL],
    peaks: [f32; ATTACK_FRAMES as usize],
    scene: Scene,
    timbres: Timbres,
    stirring: Stirring,
    settling_frames: u32,
    resting_frames: u32,
}

impl Detector {
    pub fn new(bands_in_reach: usize) -> Self {
        Self {
            bands_in_reach,
            last_power: [0.0; BANDS],
            history: [[0.0; BANDS]; BEFORE_UNTIL],
            peaks: [0.0; ATTACK_FRAMES as usize],
            scene: Scene::new(),
            timbres: Timbres::default(),
            stirring: Stirring::default(),
            settling_frames: SETTLING_FRAMES,
            resting_frames: 0,
        }
    }

    /// Samples were lost here, and the join will click.
    pub fn skip_a_gap(&mut self) {
        self.settling_frames = SETTLING_FRAMES;
    }

    /// Takes the next frame. An attack under `gate_dbfs` is somebody else's.
    pub fn hear(
        &mut self,
        frame: &Frame,
        echo: &Echo,
        gate_dbfs: impl FnOnce() -> f32,
    ) -> Option<Attack> {
        self.remember(frame);
        let mut before = echo.likely;
        for earlier in &self.history[BEFORE_FROM..] {
            before = std::array::from_fn(|band| before[band].max(earlier[band]));
        }
        let rise_db = if self.settling_frames > 0 {
            0.0
        } else {
            self.rise_db(&before, AMONG_DRUMS)
        };
        self.settling_frames = self.settling_frames.saturating_sub(1);
        self.resting_frames = self.resting_frames.saturating_sub(1);

        let attack = if rise_db > STIRRING_DB {
            let gate_dbfs = || gate_dbfs().max(crackle_dbfs(&echo.likely));
            self.stir(frame.ends_at, &before, &echo.at_most, rise_db, gate_dbfs)
        } else {
            self.come_to_rest();
            None
        };
        let attacking = rise_db > STROKE_DB && self.stirring.frames <= ATTACK_FRAMES;
        self.scene.hear(&frame.power, attacking);
        attack
    }

    fn remember(&mut self, frame: &Frame) {
        self.history.copy_within(..BEFORE_UNTIL - 1, 1);
        self.history[0] =
            std::array::from_fn(|band| 0.5 * (frame.power[band] + self.last_power[band]));
        self.last_power = frame.power;
        self.peaks.rotate_right(1);
        self.peaks[0] = frame.peak;
    }

    /// The mean over the bands of how far each has risen.
    fn rise_db(&self, before: &Bands, floor: Floor) -> f32 {
        let usual = &self.scene.usual()[..self.bands_in_reach];
        let count = usual.len() as f32;
        // A mean of amplitudes, or a booming bass would hide the slap on top of it.
        let overall = (usual.iter().map(|power| power.sqrt()).sum::<f32>() / count).powi(2);
        let bands = self.history[0].iter().zip(before).zip(usual);
        let rises =
            bands
                .filter(|((now, before), _)| now > before)
                .map(|((now, before), usual)| {
                    let floor =
                        floor.of_its_own * usual + floor.of_all_bands * overall + QUIETEST_POWER;
                    decibels::of_power((now + floor) / (before + floor)).min(LARGEST_RISE_DB)
                });
        rises.sum::<f32>() / count
    }

    fn stir(
        &mut self,
        now: Micros,
        before: &Bands,
        loudest_echo: &Bands,
        rise_db: f32,
        gate_dbfs: impl FnOnce() -> f32,
    ) -> Option<Attack> {
        let timbre = Timbre::of(&self.history[0], before, self.scene.usual());
        let stirring = &mut self.stirring;
        stirring.frames = stirring.frames.saturating_add(1);
        if stirring
            .steepest
            .is_none_or(|(steepest_db, _)| rise_db > steepest_db)
        {
            stirring.steepest = Some((rise_db, timbre));
        }
        if stirring.announced || stirring.frames < CONFIRMING_FRAMES || self.resting_frames > 0 {
            return None;
        }

        let needed_db =
            STROKE_DB * (self.timbres.strangeness(&timbre) / ORDINARY_STRANGENESS).sqrt();
        let floor = Floor::for_doubt(self.scene.doubt());
        let trusted_db = self.rise_db(before, floor);
        let level_dbfs = decibels::of_amplitude(self.peaks.into_iter().fold(0.0, f32::max));
        if trusted_db <= needed_db.max(STIRRING_DB) || level_dbfs < gate_dbfs() {
            return None;
        }
        self.stirring.announced = true;
        self.resting_frames = RESTING_FRAMES + 1;
        let age_seconds = self.stirring.frames.min(ATTACK_FRAMES) as f32 * HOP_SECONDS;
        let cautious = std::array::from_fn(|band| before[band].max(loudest_echo[band]));
        Some(Attack {
            time: now - Micros::from_seconds(age_seconds.into()),
            level_dbfs,
            certain: self.rise_db(&cautious, floor) > STROKE_DB
                && level_dbfs > crackle_dbfs(loudest_echo),
        })
    }

    fn come_to_rest(&mut self) {
        let Stirring {
            announced,
            steepest,
            ..
        } = std::mem::take(&mut self.stirring);
        if let Some((rise_db, timbre)) = steepest
            && (announced || rise_db > STROKE_DB)
        {
            self.timbres.remember(timbre);
        }
    }
}

/// A speaker that crackles or rattles moves its sound to other bands, but adds none.
fn crackle_dbfs(echo: &Bands) -> f32 {
    decibels::of_power(echo.iter().sum()) - CRACKLE_UNDER_ECHO_DB
}
