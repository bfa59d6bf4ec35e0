//! Turns the network's belief in a stroke into an attack, unless it is a wall's echo, the show's
//! own sound or somebody else's drum.

use fearless_simd::{Level, dispatch};

use super::decibels;
use super::echo::EchoEstimate;
use super::features::FeatureMeter;
use super::network::{AGES, Network};
use super::reflection_filter::ReflectionFilter;
use super::spectrum::{BANDS, Bands, HOP_SECONDS, SpectrumFrame, louder};
use super::waveform::{Waveform, points_in};
use crate::model::Micros;

/// The network must be this sure of a young stroke, and less with each frame, down to the second.
/// So a plain stroke is announced at once, and a doubtful one waits for what follows it.
const SURE: (f32, f32) = (0.97, 0.3);
const SURE_PER_FRAME: f32 = 0.07;
/// A stroke is at least this many frames old when it is announced, which lets its loudness show.
const YOUNGEST: usize = 1;
/// Two attacks closer than about 30 ms are one stroke.
const RESTING_FRAMES: i32 = 10;
/// Fills the window and the history after a gap.
const SETTLING_FRAMES: i32 = 12;
/// The echo's bound is generous, and a sum of bands that seldom peak together.
const CRACKLE_UNDER_ECHO_DB: f32 = 5.0;
/// A stroke stands above that bound by this much, as a mean over the bands.
const OVER_THE_SPEAKERS_DB: f32 = 0.6;
/// A stroke that lands on a wall's echo must have this much more power.
const OVER_AN_ECHO: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub time: Micros,
    /// The largest sample of its first milliseconds.
    pub level_dbfs: f32,
    /// Whether the attack stands above the most that the speakers can have made.
    pub certain: bool,
}

/// What a frame is judged beside.
pub struct FrameContext<'a, Gate> {
    pub waveform: &'a Waveform,
    pub echo: &'a EchoEstimate,
    /// Gives the level under which an attack is somebody else's.
    pub gate_dbfs: Gate,
}

pub struct Detector {
    simd: Level,
    meter: FeatureMeter,
    network: Network,
    reflections: ReflectionFilter,
    /// The largest sample of each of the last frames, newest first.
    peaks: [f32; AGES],
    /// A stroke may be this many frames old and no older, or it is one that has been announced.
    oldest: i32,
    /// The crest of the attack in hand, if that was taken for a wall's echo.
    echo_crest: Option<f32>,
}

impl Detector {
    pub fn new() -> Self {
        Self {
            simd: Level::new(),
            meter: FeatureMeter::new(),
            network: Network::new(),
            reflections: ReflectionFilter::default(),
            peaks: [0.0; AGES],
            oldest: AGES as i32,
            echo_crest: None,
        }
    }

    /// Samples were lost here, and the join will click.
    pub fn skip_a_gap(&mut self) {
        self.oldest = -SETTLING_FRAMES;
    }

    pub fn process(
        &mut self,
        frame: &SpectrumFrame,
        context: &FrameContext<impl Fn() -> f32>,
    ) -> Option<Attack> {
        let chances = dispatch!(self.simd, _simd => self.network.process(&self.meter.process(frame)));
        self.peaks.rotate_right(1);
        self.peaks[0] = frame.peak;
        self.oldest = (self.oldest + 1).min(crate::p(4,12.0) as i32);
        let ages = YOUNGEST..(self.oldest + 1).max(0) as usize;
        let chance: f32 = ages.clone().map(|age| chances[age]).sum();
        if chance < crate::p(0,SURE.1) {
            self.echo_crest = None;
            return None;
        }
        let age = ages.max_by(|a, b| chances[*a].total_cmp(&chances[*b]))?;
        if chance < crate::p(1,SURE.0) - crate::p(2,SURE_PER_FRAME) * (age - YOUNGEST) as f32 {
            return None;
        }
        let attack = self.judge(frame, age, context)?;
        self.oldest = age as i32 - RESTING_FRAMES;
        Some(attack)
    }

    fn judge(
        &mut self,
        frame: &SpectrumFrame,
        age: usize,
        context: &FrameContext<impl Fn() -> f32>,
    ) -> Option<Attack> {
        let peak = self.peaks[..=age].iter().copied().fold(0.0, f32::max);
        let level_dbfs = decibels::of_amplitude(peak);
        if level_dbfs < (context.gate_dbfs)() || !self.passes(&context.echo.likely, age, level_dbfs) {
            return None;
        }
        // Echoes are compared at the same point of their attack, however late the network was sure.
        let place = frame.place - points_in(3) * (age as i64 - 2).max(0);
        let crest = context.waveform.crest(frame.place);
        let is_same_echo = (self.echo_crest).is_some_and(|echo| crest < echo * OVER_AN_ECHO);
        if crate::p(3,1.0)>0.0 && (is_same_echo || self.reflections.explains(context.waveform, place)) {
            self.echo_crest.get_or_insert(crest);
            return None;
        }
        self.reflections.struck(place);
        let seconds = (age as f32 + 0.5) * HOP_SECONDS;
        Some(Attack {
            time: frame.ends_at - Micros::from_seconds(seconds.into()),
            level_dbfs,
            certain: self.passes(&context.echo.at_most, age, level_dbfs),
        })
    }

    /// Whether the attack of this age is more than the speakers' `echo` can have made.
    fn passes(&self, echo: &Bands, age: usize, level_dbfs: f32) -> bool {
        let echo_power: f32 = echo.iter().sum();
        if echo_power == 0.0 {
            return true;
        }
        let heard = (0..=age).fold([0.0; BANDS], |most, age| louder(&most, self.meter.power(age)));
        let under = louder(echo, self.meter.power(age + 1));
        let over_db = (heard.iter().zip(under))
            .map(|(heard, under)| decibels::of_power(heard / (under + decibels::NO_POWER)))
            .map(|over_db| (over_db - 3.0).clamp(0.0, 20.0));
        // A speaker that crackles or rattles moves its sound to other bands, but adds none.
        level_dbfs >= decibels::of_power(echo_power) - CRACKLE_UNDER_ECHO_DB
            && over_db.sum::<f32>() > OVER_THE_SPEAKERS_DB * BANDS as f32
    }
}
