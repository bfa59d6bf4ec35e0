//! The core with files for devices, and with judge and mixer called in turn.

use crate::devices::midi_file::Playlist;
use crate::model::{Micros, Ratings, STEPS_PER_SECOND, Stroke};
use crate::music::{Feed, Mixer};
use crate::patchbay::Patchbay;
use crate::scoring::{Judge, RATE_EVERY};
use crate::show::core::{Core, Host, JudgeInput};
use crate::show::output::Destination;
use crate::show::trace::Event;
use crate::show::{Failure, Output, RunOptions, Settings};
use crate::world::World;

pub const SOUND_RATE_HZ: u32 = 48_000;
pub const SOUND_CHANNELS: usize = 2;
const SAMPLES_PER_STEP: usize = SOUND_CHANNELS * SOUND_RATE_HZ as usize / STEPS_PER_SECOND as usize;

pub struct OfflineRun {
    core: Core,
    host: OfflineHost,
    mixer: Mixer,
}

impl OfflineRun {
    /// What is played at time 0 has been heard.
    pub fn begin(
        settings: &Settings,
        options: &RunOptions,
        playlist: Playlist,
        trace: Option<Destination>,
    ) -> Result<Self, Failure> {
        let (config, seed, start) = (&settings.config, options.seed, options.start);
        let playlist = playlist.starting_at(start);
        let mut host = OfflineHost {
            start,
            judge: settings.judge(start)?,
            patchbay: Patchbay::new(config, playlist.reserved()),
            playlist,
            feed: Feed::default(),
            trace: trace.map(Destination::overwrite).transpose()?,
            failure: None,
            heard: Vec::new(),
        };
        Ok(Self {
            core: Core::begin(options.world(config), host.feed.clone(), &mut host),
            host,
            mixer: Mixer::new(
                config,
                &settings.recordings,
                SOUND_RATE_HZ,
                SOUND_CHANNELS,
                seed,
            ),
        })
    }

    pub fn step(&mut self) -> Result<(), Failure> {
        self.host.heard.clear();
        self.core.step(&mut self.host);
        self.host.failure.take().map_or(Ok(()), Err)
    }

    pub fn world(&self) -> &World {
        &self.core.world
    }

    /// The strokes of the last step, in order.
    pub fn heard(&self) -> &[Stroke] {
        &self.host.heard
    }

    /// The sound of the last step, interleaved. Ask after every step, or never.
    pub fn sound(&mut self) -> [f32; SAMPLES_PER_STEP] {
        let (world, mut samples) = (&self.core.world, [0.0; SAMPLES_PER_STEP]);
        self.host.feed.deliver_to(&mut self.mixer);
        self.mixer.render(
            &mut samples,
            world.start() + Micros::of_step(world.steps() - 1),
        );
        samples
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.host.failure.map_or(Ok(()), Err)?;
        self.host.trace.map_or(Ok(()), |mut trace| trace.flush())
    }
}

struct OfflineHost {
    start: Micros,
    playlist: Playlist,
    patchbay: Patchbay,
    feed: Feed,
    judge: Judge,
    trace: Option<Output>,
    failure: Option<Failure>,
    heard: Vec<Stroke>,
}

impl Host for OfflineHost {
    fn next_stroke(&mut self, until: Micros) -> Option<Stroke> {
        let mut inputs = std::iter::from_fn(|| self.playlist.due(until));
        let stroke = inputs.find_map(|input| self.patchbay.route(&input).ok())?;
        self.feed.strike(stroke);
        Some(stroke)
    }

    fn ratings(&mut self, now: Micros) -> Option<Ratings> {
        ((now - self.start).0 % RATE_EVERY.0 == 0).then(|| {
            self.patchbay.pass_time(now);
            self.judge.rate(now)
        })
    }

    fn tell_judge(&mut self, evidence: JudgeInput) {
        evidence.put_before(&mut self.judge);
    }

    fn heard(&mut self, stroke: &Stroke) {
        self.heard.push(*stroke);
    }

    fn trace(&mut self, time: Micros, event: Event) {
        if let (Some(trace), None) = (&mut self.trace, &self.failure) {
            self.failure = event.write(time - self.start, trace).err();
        }
    }
}
