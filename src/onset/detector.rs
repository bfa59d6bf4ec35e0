//! Turns the network's belief in a stroke into an attack, unless it is a wall's echo, the show's
//! own sound or somebody else's drum.

use fearless_simd::{Level, dispatch};

use super::decibels::{self, NO_POWER};
use super::echo::EchoEstimate;
use super::features::FeatureMeter;
use super::network::{AGES, Network};
use super::reflection_filter::ReflectionFilter;
use super::spectrum::{BANDS, Bands, HOP_SECONDS, SpectrumFrame, louder};
use super::walls::Walls;
use super::waveform::{Waveform, points_in};
use crate::model::Micros;

/// The network must be this sure of a young stroke, and less with each frame, down to the second.
/// So a plain stroke is announced at once, and a doubtful one waits for what follows it.
const SURE: (f32, f32) = (0.97, 0.5);
const SURE_PER_FRAME: f32 = 0.05;
/// A stroke is at least this many frames old when it is announced, which lets its loudness show.
const YOUNGEST: usize = 1;
/// Two attacks closer than about 30 ms are one stroke.
const RESTING_FRAMES: i32 = 10;
/// Fills the window and the history after a gap.
const SETTLING_FRAMES: i32 = 12;
/// A stroke's largest sample stands this far above the power of the speakers' bound.
const OVER_CRACKLE_DB: f32 = 3.0;
/// The show's own sound is usually this share of its bound. At least the second share of a frame is left.
const OWN_SOUND_SHARE: f32 = 0.3;
const OWN_SOUND_LEFT: f32 = 0.1;
/// Beside an echo, a stroke must keep this share of its rise, or one of these.
const LEFT_SHARE: f32 = 0.8;
const OVER_WALLS_DB: f32 = 1.2;
const OVER_SPEAKERS_DB: f32 = 1.3;
/// No band counts for more, so a rise must be broad.
const LARGEST_RISE_DB: f32 = 10.0;
/// What sounded before an attack goes on at about this share of its loudest.
const STILL_RINGING: f32 = 0.7;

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
    walls: Walls,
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
        let chances =
            dispatch!(self.simd, _simd => self.network.process(&self.meter.process(&unmusical)));
        self.walls.process(frame);
        self.peaks.rotate_right(1);
        self.peaks[0] = frame.peak;
        self.oldest = (self.oldest + 1).min(AGES as i32 - 1);
        let ages = YOUNGEST..(self.oldest + 1).max(0) as usize;
        let chance: f32 = ages.clone().map(|age| chances[age]).sum();
        if chance < SURE.1 {
            return None;
        }
        let age = ages.max_by(|a, b| chances[*a].total_cmp(&chances[*b]))?;
        if chance < SURE.0 - SURE_PER_FRAME * (age - YOUNGEST) as f32 {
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
        let rise = Rise::of(&self.walls, age);
        if level_dbfs < (context.gate_dbfs)()
            || !rise.is_over_speakers(&context.echo.likely, level_dbfs)
        {
            return None;
        }
        // Echoes are compared at the same point of their attack, however late the network was sure.
        let place = frame.place - points_in(3) * (age as i64 - 2).max(0);
        let reflection = self.reflections.explains(context.waveform, place);
        let is_new_wall = reflection.is_some_and(|it| !self.walls.learn(it, place));
        if is_new_wall
            || !rise.is_over(
                &mean((0..=age).map(|age| self.walls.echo(age))),
                OVER_WALLS_DB,
            )
        {
            return None;
        }
        self.reflections.struck(place);
        let seconds = (age as f32 + 0.5) * HOP_SECONDS;
        Some(Attack {
            time: frame.ends_at - Micros::from_seconds(seconds.into()),
            level_dbfs,
            certain: rise.is_over_speakers(&context.echo.at_most, level_dbfs),
        })
    }
}

/// The power of an attack so far, and of what was sounding before it.
struct Rise {
    heard: Bands,
    before: Bands,
}

impl Rise {
    fn of(walls: &Walls, age: usize) -> Self {
        let before =
            (age + 1..age + 4).fold([0.0; BANDS], |most, age| louder(&most, walls.heard(age)));
        Self {
            heard: mean((0..=age).map(|age| *walls.heard(age))),
            before: before.map(|power| power * STILL_RINGING),
        }
    }

    /// As a mean over the bands.
    fn decibels_over(&self, echo: &Bands) -> f32 {
        let over = |band: usize| self.heard[band] / (self.before[band] + echo[band] + NO_POWER);
        let each =
            (0..BANDS).map(|band| decibels::of_power(over(band)).clamp(0.0, LARGEST_RISE_DB));
        each.sum::<f32>() / BANDS as f32
    }

    /// Whether enough of it is left when `echo` is allowed for.
    fn is_over(&self, echo: &Bands, enough_db: f32) -> bool {
        self.decibels_over(echo) >= (LEFT_SHARE * self.decibels_over(&[0.0; BANDS])).min(enough_db)
    }

    fn is_over_speakers(&self, echo: &Bands, level_dbfs: f32) -> bool {
        // A speaker that crackles or rattles moves its sound to other bands, but adds none.
        level_dbfs >= decibels::of_power(echo.iter().sum()) + OVER_CRACKLE_DB
            && self.is_over(echo, OVER_SPEAKERS_DB)
    }
}

fn mean(powers: impl Iterator<Item = Bands>) -> Bands {
    let add = |(sum, count): (Bands, f32), it: Bands| {
        (
            std::array::from_fn(|band| sum[band] + it[band]),
            count + 1.0,
        )
    };
    let (sum, count) = powers.fold(([0.0; BANDS], 0.0), add);
    sum.map(|sum| sum / count)
}
