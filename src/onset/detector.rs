//! Finds attacks: moments at which many bands leap above what they held just before.
//!
//! Everything is measured against the sound's own recent level, so gain does not matter.

use super::decibels;
use super::echo::EchoEstimate;
use super::opening::{self, Opening};
use super::pending_onsets::PendingOnsets;
use super::reflection_filter::ReflectionFilter;
use super::rise::{Floor, FrameHistory, Rise, RiseMeter};
use super::soundscape::Soundscape;
use super::spectrum::{Bands, HOP_SECONDS, SpectrumFrame};
use super::timbre::{Timbre, Timbres, vowel_power};
use super::tuning::Tuning;
use super::waveform::{ATTACK_POINTS, Waveform};
use crate::model::Micros;

/// A rise of this size begins a rising run.
const RISING_DB: f32 = 0.95;
/// A rise of this size is sudden.
const SUDDEN_DB: f32 = 1.15;
/// The timbre of a rise of this size is remembered even if it made no stroke.
const STRIKING_DB: f32 = 5.9;
/// No stroke rises by less than this, however familiar.
const LEAST_STROKE_DB: f32 = 0.7;
/// A sound this strange has an oddness of 1.
const ORDINARY_STRANGENESS: f32 = 0.1;
/// The rise that is needed goes with oddness to this power.
const ODDNESS_EXPONENT: f32 = 0.38;
/// Voices cast their full doubt on a sound this odd, and less on one that has been heard before.
const SUSPECT_ODDNESS: f32 = 2.7;
const SUSPECT_ODDNESS_AMONG_STICKS: f32 = 8.5;
/// A rise must last this long, which also lets its loudness show.
const CONFIRMING_FRAMES: u32 = 2;
/// A drum's attack is over after this many frames. What rises for longer is swelling.
const ATTACK_FRAMES: u32 = 3;
/// Even a cymbal has bloomed after this many frames.
const BLOOMING_FRAMES: u32 = 11;
/// Two attacks closer than about 35 ms are one stroke.
const RESTING_FRAMES: u32 = 12;
/// A snare's wires flare up after that, so the next rise must be this much larger,
const FLARE_SHARE: f32 = 0.55;
/// fading over this many frames.
const FLARE_FRAMES: f32 = 8.0;
/// Fills the window and the history, so that the start of a stream is no rise.
const SETTLING_FRAMES: u32 = 12;
/// The echo's bound is generous, and a sum of bands that seldom peak together.
const CRACKLE_UNDER_ECHO_DB: f32 = 5.0;
/// A stroke that lands on a wall's echo must have this much more power.
const OVER_AN_ECHO: f32 = 1.5;
/// An attack this odd may be a whine, if this many neighbouring bands have this share of it.
const WHINE_ODDNESS: f32 = 1.5;
const WHINE_BANDS: usize = 6;
const WHINE_SHARE: f32 = 0.87;
/// An attack is no whine if it falls to this share of its power.
const WHINE_FADED: f32 = 0.6;

/// Floors against all bands. Among drums a familiar ghost note counts,
const FAMILIAR_FLOOR_DB: f32 = -23.0;
/// a sound of ordinary strangeness has this floor, and a stranger one must be louder.
const ORDINARY_FLOOR_DB: f32 = -18.5;
/// Among voices only what stands out of them counts.
const AMONG_VOICES: Floor = Floor {
    of_its_own_db: 4.3,
    of_all_bands_db: 5.0,
};

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub time: Micros,
    /// The largest sample of its first milliseconds.
    pub level_dbfs: f32,
    /// Whether the attack stands above the most that the speakers can have made.
    pub certain: bool,
    /// Where it was recognised in the waveform.
    place: i64,
}

/// What a frame is judged beside.
pub struct FrameContext<'a, Gate> {
    pub waveform: &'a Waveform,
    pub echo: &'a EchoEstimate,
    /// Gives the level under which an attack is somebody else's.
    pub gate_dbfs: Gate,
}

impl<Gate: Fn() -> f32> FrameContext<'_, Gate> {
    fn admits(&self, level_dbfs: f32, echo: &Bands) -> bool {
        // A speaker that crackles or rattles moves its sound to other bands, but adds none.
        level_dbfs >= decibels::of_power(echo.iter().sum()) - CRACKLE_UNDER_ECHO_DB
            && level_dbfs >= (self.gate_dbfs)()
    }
}

/// A run of frames that all rose.
#[derive(Default)]
struct RisingRun {
    frames: u32,
    announced: bool,
    /// The run was taken for an echo, or is held back as a pending onset.
    doubted: bool,
    echo_crest: Option<f32>,
    /// The run was a pop, which must not be taken for the room's usual sound.
    popped: bool,
    steepest: Option<(f32, Timbre)>,
    vowel_power: f32,
}

pub struct Detector {
    tuning: Tuning,
    bands_in_reach: usize,
    rise_meter: RiseMeter,
    history: FrameHistory,
    peaks: [f32; ATTACK_FRAMES as usize],
    soundscape: Soundscape,
    /// What `soundscape` goes back to if the rising run turns out to be a pop.
    soundscape_before_run: Soundscape,
    timbres: Timbres,
    reflections: ReflectionFilter,
    run: RisingRun,
    opening: Option<Opening>,
    pending: Option<PendingOnsets<(Attack, Option<Timbre>)>>,
    settling_frames: u32,
    frames_since_stroke: u32,
}

impl Detector {
    pub fn new(bands_in_reach: usize, tuning: Tuning) -> Self {
        Self {
            tuning,
            bands_in_reach,
            rise_meter: RiseMeter::new(bands_in_reach, &tuning),
            history: FrameHistory::default(),
            peaks: [0.0; ATTACK_FRAMES as usize],
            soundscape: Soundscape::new(),
            soundscape_before_run: Soundscape::new(),
            timbres: Timbres::default(),
            reflections: ReflectionFilter::default(),
            run: RisingRun::default(),
            opening: Some(Opening::default()),
            pending: None,
            settling_frames: SETTLING_FRAMES,
            frames_since_stroke: u32::MAX,
        }
    }

    /// Samples were lost here, and the join will click.
    pub fn skip_a_gap(&mut self) {
        (self.opening, self.pending) = (None, None);
        self.settling_frames = SETTLING_FRAMES;
    }

    pub fn process(
        &mut self,
        frame: &SpectrumFrame,
        context: &FrameContext<impl Fn() -> f32>,
    ) -> Option<Attack> {
        self.history.remember(&frame.power);
        self.peaks.rotate_right(1);
        self.peaks[0] = frame.peak;
        self.frames_since_stroke = self.frames_since_stroke.saturating_add(1);
        let rise = self.history.rise();
        let rise_db = if self.settling_frames > 0 {
            self.settle(frame, context);
            0.0
        } else {
            self.rise_meter.decibels(
                &rise,
                &context.echo.likely,
                &self.floor(FAMILIAR_FLOOR_DB, 0.0),
            )
        };

        let mut attack = self.confirm_pending(&rise.now);
        if rise_db <= RISING_DB {
            self.end_run();
        } else if let Some(timbre) = self
            .extend_run(&rise.above(&context.echo.likely), rise_db)
            .filter(|_| attack.is_none())
        {
            attack = self.judge(frame, &rise, timbre, context);
        }
        if let Some(attack) = attack {
            self.reflections.struck(attack.place);
            let age_seconds = (frame.ends_at - attack.time).seconds() as f32;
            self.frames_since_stroke =
                ((age_seconds / HOP_SECONDS) as u32).saturating_sub(ATTACK_FRAMES);
            self.pending = None;
        }
        self.timbres.process(&rise.now);
        let attacking = rise_db > SUDDEN_DB && self.run.frames <= ATTACK_FRAMES;
        self.soundscape.process(&frame.power, attacking);
        attack
    }

    fn settle(&mut self, frame: &SpectrumFrame, context: &FrameContext<impl Fn() -> f32>) {
        self.settling_frames -= 1;
        self.opening.iter_mut().for_each(|it| it.process(frame));
        let Some(opening) = self.opening.take_if(|_| self.settling_frames == 0) else {
            return;
        };
        let attack = Attack {
            time: opening.time,
            level_dbfs: decibels::of_amplitude(opening.peak),
            certain: false,
            place: frame.place,
        };
        if context.waveform.is_a_pop(0, frame.place) {
            self.soundscape = Soundscape::new();
        } else if context.admits(attack.level_dbfs, &context.echo.likely) {
            let (bands, faded) = (opening::STEADY_BANDS, opening::FADED);
            self.pending = Some(PendingOnsets::of(
                (attack, None),
                bands,
                &opening.loudest,
                faded,
            ));
        }
    }

    fn confirm_pending(&mut self, power: &Bands) -> Option<Attack> {
        let (attack, timbre) = PendingOnsets::watch(&mut self.pending, power)?;
        timbre.into_iter().for_each(|it| self.timbres.remember(it));
        if self.run.doubted {
            (self.run.announced, self.run.steepest) = (true, None);
        }
        Some(attack)
    }

    /// `doubt` goes from 0 among drums to 1 among voices.
    fn floor(&self, of_all_bands_db: f32, doubt: f32) -> Bands {
        let between = |low: f32, high: f32| low + doubt * (high - low);
        let floor = Floor {
            of_its_own_db: between(self.tuning.floor_db, AMONG_VOICES.of_its_own_db),
            of_all_bands_db: between(of_all_bands_db, AMONG_VOICES.of_all_bands_db),
        };
        floor.under(self.soundscape.usual(), self.bands_in_reach)
    }

    /// Gives the rise's timbre, if it may be announced now.
    fn extend_run(&mut self, rise: &Rise, rise_db: f32) -> Option<Timbre> {
        let timbre = Timbre::of(&rise.fresh(), self.soundscape.usual());
        let run = &mut self.run;
        if run.frames == 0 {
            self.soundscape_before_run.clone_from(&self.soundscape);
        }
        run.frames = run.frames.saturating_add(1);
        if run
            .steepest
            .is_none_or(|(steepest_db, _)| rise_db > steepest_db)
        {
            run.steepest = Some((rise_db, timbre));
        }
        if run.frames <= BLOOMING_FRAMES {
            run.vowel_power = run.vowel_power.max(vowel_power(&rise.now));
        }
        let ripe = run.frames >= CONFIRMING_FRAMES && !run.announced;
        (ripe && self.frames_since_stroke > RESTING_FRAMES).then_some(timbre)
    }

    /// The floor for a sound this odd, and the rise that it needs above that.
    fn demands(&self, oddness: f32) -> (Bands, f32) {
        let suspect = if self.soundscape.has_sticks() {
            SUSPECT_ODDNESS_AMONG_STICKS
        } else {
            SUSPECT_ODDNESS
        };
        let doubt = self.soundscape.doubt() * (oddness / suspect).powi(2).min(1.0);
        let floor_db = (ORDINARY_FLOOR_DB + decibels::of_amplitude(oddness)).max(FAMILIAR_FLOOR_DB);
        let needed_db =
            (self.tuning.stroke_db * oddness.powf(ODDNESS_EXPONENT)).max(LEAST_STROKE_DB);
        let rested_frames = (self.frames_since_stroke - RESTING_FRAMES) as f32;
        let flare = FLARE_SHARE * (-rested_frames / FLARE_FRAMES).exp();
        (self.floor(floor_db, doubt), needed_db * (1.0 + flare))
    }

    fn judge(
        &mut self,
        frame: &SpectrumFrame,
        rise: &Rise,
        timbre: Timbre,
        context: &FrameContext<impl Fn() -> f32>,
    ) -> Option<Attack> {
        let attack_start = frame.place - ATTACK_POINTS;
        if context.waveform.is_a_pop(attack_start, frame.place) && !rise.is_a_boom() {
            self.run.popped = true;
            return None;
        }
        let trusting = self.soundscape.has_drums_alone();
        let oddness = self.timbres.strangeness(&timbre, trusting) / ORDINARY_STRANGENESS;
        let (floor, needed_db) = self.demands(oddness);
        let level_dbfs = decibels::of_amplitude(self.peaks.into_iter().fold(0.0, f32::max));
        let passes = |echo: &Bands| {
            self.rise_meter.decibels(rise, echo, &floor) > needed_db
                && context.admits(level_dbfs, echo)
        };
        if !passes(&context.echo.likely) {
            return None;
        }
        let age_seconds = self.run.frames.min(ATTACK_FRAMES) as f32 * HOP_SECONDS;
        let attack = Attack {
            time: frame.ends_at - Micros::from_seconds(age_seconds.into()),
            level_dbfs,
            certain: passes(&context.echo.at_most),
            place: frame.place,
        };
        let fresh = rise.fresh();
        let crest = context.waveform.crest(frame.place);
        let is_same_echo = (self.run.echo_crest).is_some_and(|echo| crest < echo * OVER_AN_ECHO);
        if is_same_echo || self.reflections.explains(context.waveform, frame.place) {
            self.run.echo_crest.get_or_insert(crest);
            self.run.doubted = true;
        } else if oddness <= WHINE_ODDNESS || !is_narrow(&fresh) {
            self.run.announced = true;
        } else if !self.run.doubted && self.pending.is_none() {
            self.run.doubted = true;
            let held = (attack, Some(timbre));
            self.pending = Some(PendingOnsets::of(held, fresh, &rise.now, WHINE_FADED));
        }
        self.run.announced.then_some(attack)
    }

    fn end_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        if run.popped && !run.announced {
            self.soundscape.clone_from(&self.soundscape_before_run);
        } else if let Some((rise_db, timbre)) = run.steepest
            && (run.announced || (rise_db > STRIKING_DB && !run.doubted))
        {
            self.timbres.offer(timbre, run.vowel_power);
        }
    }
}

fn is_narrow(power: &Bands) -> bool {
    let least = WHINE_SHARE * power.iter().sum::<f32>();
    power
        .windows(WHINE_BANDS)
        .any(|bands| bands.iter().sum::<f32>() > least)
}
