//! Turns the network's belief in a stroke into an attack, unless it is a wall's echo, the show's
//! own sound or somebody else's drum.

use fearless_simd::{Level, dispatch};

use super::decibels;
use super::echo::EchoEstimate;
use super::features::FeatureMeter;
use super::history::History;
use super::network::{AGES, Network};
use super::reflection_filter::ReflectionFilter;
use super::rise::{Rise, mean_since};
use super::spectrum::{Bands, HOP_SECONDS, SpectrumFrame};
use super::walls::Walls;
use super::waveform::Waveform;
use crate::model::Micros;

/// The network must be this sure of a young stroke, and less with each frame, down to the second.
/// So a plain stroke is announced at once, and a doubtful one waits for what follows it.
const SURE: (f32, f32) = (0.95, 0.5);
const SURE_PER_FRAME: f32 = 0.05;
/// Of a sound that holds its level it must stay this sure.
const SURE_OF_HELD: f32 = 0.95;
/// A stroke is at least this many frames old when it is announced, which lets its loudness show.
const YOUNGEST: usize = 1;
/// Two attacks closer than about 30 ms are one stroke.
const RESTING_FRAMES: i32 = 10;
/// Fills the window and the history after a gap.
const SETTLING_FRAMES: i32 = 12;
/// A stroke's largest sample stands this far above the power that the speakers can have put into it.
const OVER_CRACKLE_DB: f32 = 9.0;
/// The show's own sound is usually this share of its bound. At least the second share of a frame is left.
const OWN_SOUND_SHARE: f32 = 0.3;
const OWN_SOUND_LEFT: f32 = 0.1;
/// How far a stroke must rise over an echo.
const OVER_WALLS_DB: f32 = 1.2;
const OVER_SPEAKERS_DB: f32 = 1.3;
/// A pop is at least this many times as high as what came before, and is over after so many frames.
const LEAP: f32 = 3.0;
const POP_FRAMES: usize = 4;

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

#[derive(Clone)]
struct Ear {
    meter: FeatureMeter,
    network: Network,
}

pub struct Detector {
    simd: Level,
    ear: Ear,
    /// As it was before the last leap in level, and the frames since. A pop must leave no mark on it.
    before_leap: Option<(Ear, usize)>,
    reflections: ReflectionFilter,
    history: History,
    /// A stroke may be this many frames old and no older, or it is one that has been announced.
    oldest: i32,
    walls: Walls,
}

impl Detector {
    pub fn new() -> Self {
        Self {
            simd: Level::new(),
            ear: Ear {
                meter: FeatureMeter::new(),
                network: Network::new(),
            },
            before_leap: None,
            reflections: ReflectionFilter::default(),
            history: History::default(),
            oldest: AGES as i32,
            walls: Walls::default(),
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
        // The network distrusts strokes amid music, so it hears little of the show's own.
        let own = &context.echo.likely;
        let unmusical = SpectrumFrame {
            power: std::array::from_fn(|band| {
                (frame.power[band] - OWN_SOUND_SHARE * own[band])
                    .max(OWN_SOUND_LEFT * frame.power[band])
            }),
            ..*frame
        };
        self.history.remember(frame);
        self.forget_pops(frame, context.waveform);
        let Ear { meter, network } = &mut self.ear;
        let chances = dispatch!(self.simd, _simd => network.process(&meter.process(&unmusical)));
        self.oldest = (self.oldest + 1).min(AGES as i32 - 1);
        let ages = YOUNGEST..(self.oldest + 1).max(0) as usize;
        let chance: f32 = ages.clone().map(|age| chances[age]).sum();
        if chance < SURE.1 {
            return None;
        }
        let age = ages.max_by(|a, b| chances[*a].total_cmp(&chances[*b]))?;
        let is_sure = chance >= SURE.0 - SURE_PER_FRAME * (age - YOUNGEST) as f32
            && (chance >= SURE_OF_HELD || !Rise::of(&self.history, age).is_held());
        let attack = is_sure.then(|| self.judge(frame, age, context))??;
        self.oldest = age as i32 - RESTING_FRAMES;
        Some(attack)
    }

    fn forget_pops(&mut self, frame: &SpectrumFrame, waveform: &Waveform) {
        let over = self.before_leap.take_if(|(_, frames)| {
            *frames += 1;
            *frames > POP_FRAMES
        });
        if let Some((ear, _)) = over
            && Rise::of(&self.history, POP_FRAMES).is_a_pop(waveform, frame.place)
        {
            self.ear = ear;
        }
        if self.before_leap.is_none() && frame.peak > LEAP * self.history.peak(1..AGES + 1) {
            self.before_leap = Some((self.ear.clone(), 0));
        }
    }

    fn judge(
        &mut self,
        frame: &SpectrumFrame,
        age: usize,
        context: &FrameContext<impl Fn() -> f32>,
    ) -> Option<Attack> {
        let rise = Rise::of(&self.history, age);
        let level_dbfs = rise.level_dbfs();
        // A speaker that crackles or rattles moves its sound to other bands, but adds none.
        let is_over_speakers = |echo: &Bands| {
            level_dbfs >= decibels::of_power(rise.power_within(echo)) + OVER_CRACKLE_DB
                && rise.is_over(echo, OVER_SPEAKERS_DB)
        };
        if level_dbfs < (context.gate_dbfs)()
            || !is_over_speakers(&context.echo.likely)
            || rise.is_a_pop(context.waveform, frame.place)
        {
            return None;
        }
        // Echoes are compared at the same point of their attack, however late the network was sure.
        let place = rise.place_at(2, frame.place);
        let reflection = self.reflections.explains(context.waveform, place);
        let is_new_wall = self.walls.learn(reflection, place);
        let echo = mean_since(age, |age| self.walls.echo(&self.history, age));
        if is_new_wall || !rise.is_over(&echo, OVER_WALLS_DB) {
            return None;
        }
        self.reflections.struck(place);
        let seconds = (age as f32 + 0.5) * HOP_SECONDS;
        Some(Attack {
            time: frame.ends_at - Micros::from_seconds(seconds.into()),
            level_dbfs,
            certain: is_over_speakers(&context.echo.at_most),
        })
    }
}
