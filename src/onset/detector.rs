//! Finds attacks: moments at which many bands leap above what they held just before.
//!
//! Everything is measured against the sound's own recent level, so gain does not matter.

use super::decibels;
use super::echo::Echo;
use super::rise::{Floor, History, Rise};
use super::soundscape::Soundscape;
use super::spectrum::{Bands, Frame, HOP_SECONDS};
use super::timbre::{Timbre, Timbres};
use crate::model::Micros;

/// Rises. This one is worth watching,
const STIRRING_DB: f32 = 0.9;
/// this one is a stroke, for a sound of `ORDINARY_STRANGENESS`,
const STROKE_DB: f32 = 1.0;
const ORDINARY_STRANGENESS: f32 = 0.1;
/// and this one is sudden, and its timbre is remembered, whatever made it.
const SUDDEN_DB: f32 = 2.0;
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

/// Among drums a ghost note counts. Among voices only what stands out of them does.
const AMONG_DRUMS: Floor = Floor {
    of_its_own_db: -33.0,
    of_all_bands_db: -24.0,
};
const AMONG_VOICES: Floor = Floor {
    of_its_own_db: 3.0,
    of_all_bands_db: 3.0,
};
/// A sound of ordinary strangeness has this floor, and a stranger one must be louder.
const ORDINARY_FLOOR_DB: f32 = -18.0;

/// `oddness` is 1 for a sound of ordinary strangeness, and `doubt` is the soundscape's.
fn floor_for(oddness: f32, doubt: f32) -> Floor {
    let between = |low: f32, high: f32| low + doubt * (high - low);
    let for_timbre_db = ORDINARY_FLOOR_DB + decibels::of_amplitude(oddness);
    Floor {
        of_its_own_db: between(AMONG_DRUMS.of_its_own_db, AMONG_VOICES.of_its_own_db),
        of_all_bands_db: between(
            for_timbre_db.max(AMONG_DRUMS.of_all_bands_db),
            AMONG_VOICES.of_all_bands_db,
        ),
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
    history: History,
    peaks: [f32; ATTACK_FRAMES as usize],
    soundscape: Soundscape,
    timbres: Timbres,
    stirring: Stirring,
    settling_frames: u32,
    resting_frames: u32,
}

impl Detector {
    pub fn new(bands_in_reach: usize) -> Self {
        Self {
            bands_in_reach,
            history: History::default(),
            peaks: [0.0; ATTACK_FRAMES as usize],
            soundscape: Soundscape::new(),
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
        self.history.remember(&frame.power);
        self.peaks.rotate_right(1);
        self.peaks[0] = frame.peak;
        let rise = self.history.rise().above(&echo.likely);
        let rise_db = if self.settling_frames > 0 {
            0.0
        } else {
            rise.decibels(self.usual(), AMONG_DRUMS)
        };
        self.settling_frames = self.settling_frames.saturating_sub(1);
        self.resting_frames = self.resting_frames.saturating_sub(1);

        let attack = if rise_db > STIRRING_DB {
            let ripe = self.stir(&rise, rise_db);
            ripe.and_then(|timbre| self.judge(frame.ends_at, &rise, &timbre, echo, gate_dbfs))
        } else {
            self.come_to_rest();
            None
        };
        if attack.is_some() {
            self.stirring.announced = true;
            self.resting_frames = RESTING_FRAMES + 1;
        }
        let attacking = rise_db > SUDDEN_DB && self.stirring.frames <= ATTACK_FRAMES;
        self.soundscape.hear(&frame.power, attacking);
        attack
    }

    fn usual(&self) -> &[f32] {
        &self.soundscape.usual()[..self.bands_in_reach]
    }

    /// Gives the rise's timbre, if it may be announced now.
    fn stir(&mut self, rise: &Rise, rise_db: f32) -> Option<Timbre> {
        let timbre = Timbre::of(&rise.now, &rise.before, self.soundscape.usual());
        let stirring = &mut self.stirring;
        stirring.frames = stirring.frames.saturating_add(1);
        if stirring
            .steepest
            .is_none_or(|(steepest_db, _)| rise_db > steepest_db)
        {
            stirring.steepest = Some((rise_db, timbre));
        }
        let ripe = stirring.frames >= CONFIRMING_FRAMES && !stirring.announced;
        (ripe && self.resting_frames == 0).then_some(timbre)
    }

    fn judge(
        &self,
        now: Micros,
        rise: &Rise,
        timbre: &Timbre,
        echo: &Echo,
        gate_dbfs: impl FnOnce() -> f32,
    ) -> Option<Attack> {
        let oddness = self.timbres.strangeness(timbre) / ORDINARY_STRANGENESS;
        let floor = floor_for(oddness, self.soundscape.doubt());
        let needed_db = (STROKE_DB * oddness.cbrt()).max(STIRRING_DB);
        let level_dbfs = decibels::of_amplitude(self.peaks.into_iter().fold(0.0, f32::max));
        let passes = |echo: &Bands| {
            // A speaker that crackles or rattles moves its sound to other bands, but adds none.
            level_dbfs >= decibels::of_power(echo.iter().sum()) - CRACKLE_UNDER_ECHO_DB
                && rise.above(echo).decibels(self.usual(), floor) > needed_db
        };
        let age_seconds = self.stirring.frames.min(ATTACK_FRAMES) as f32 * HOP_SECONDS;
        (passes(&echo.likely) && level_dbfs >= gate_dbfs()).then(|| Attack {
            time: now - Micros::from_seconds(age_seconds.into()),
            level_dbfs,
            certain: passes(&echo.at_most),
        })
    }

    fn come_to_rest(&mut self) {
        let Stirring {
            announced,
            steepest,
            ..
        } = std::mem::take(&mut self.stirring);
        if let Some((rise_db, timbre)) = steepest
            && (announced || rise_db > SUDDEN_DB)
        {
            self.timbres.remember(timbre);
        }
    }
}
