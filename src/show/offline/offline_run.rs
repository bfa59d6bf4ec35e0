//! The engine's host with no clock: files stand in for devices, and judge and mixer are called in turn.

use crate::devices::midi_file::Playlist;
use crate::engine::{Command, Effect, Engine, Lockstep, LockstepSetup, Routed};
use crate::model::{Micros, STEPS_PER_SECOND};
use crate::music::{Feed, Mix, Mixer, Recordings};
use crate::patchbay::Patchbay;
use crate::show::output::Destination;
use crate::show::{Failure, Output, RunOptions, Settings};
use crate::world::World;

pub const SOUND_RATE_HZ: u32 = 48_000;
pub const SOUND_CHANNELS: usize = 2;
const SAMPLES_PER_STEP: usize = SOUND_CHANNELS * SOUND_RATE_HZ as usize / STEPS_PER_SECOND as usize;

pub struct OfflineRun {
    lockstep: Lockstep,
    playlist: Playlist,
    patchbay: Patchbay,
    recordings: Recordings,
    feed: Feed,
    mixer: Mixer,
    trace: Option<Output>,
}

impl OfflineRun {
    /// The first step hears what is played at time 0, and moves nothing.
    pub fn new(
        settings: &Settings,
        recordings: &Recordings,
        options: &RunOptions,
        playlist: Playlist,
        trace: Option<Destination>,
        has_scene: bool,
    ) -> Result<Self, Failure> {
        let (config, seed, start) = (&settings.config, options.seed, options.start);
        Ok(Self {
            lockstep: Lockstep::new(LockstepSetup {
                config: config.clone(),
                judge: settings.judge(start)?,
                seed,
                start,
                is_demo: options.is_demo,
                has_scene,
            }),
            recordings: recordings.clone(),
            patchbay: Patchbay::new(config, playlist.reserved()),
            playlist: playlist.starting_at(start),
            feed: Feed::default(),
            mixer: Mixer::new(config, recordings, SOUND_RATE_HZ, SOUND_CHANNELS, seed),
            trace: trace.map(Destination::overwrite).transpose()?,
        })
    }

    pub fn obey(&mut self, command: Command) -> Result<(), Failure> {
        self.lockstep.obey(command);
        self.carry_out_effects()
    }

    pub fn step(&mut self) -> Result<(), Failure> {
        let engine = &mut self.lockstep.engine;
        let time = engine.next_step_time();
        while let Some(input) = self.playlist.pop_due(time) {
            let routed = Routed::through(&mut self.patchbay, input, engine.is_open());
            if let Ok(stroke) = routed.outcome {
                self.feed.strike(stroke);
            }
            engine.on_input(&routed);
        }
        let track = self.recordings.track_beat(engine.config().variant());
        if self.lockstep.is_rating_due() {
            self.patchbay.pass_time(time);
        }
        self.lockstep.step(track);
        self.carry_out_effects()
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.lockstep.engine
    }

    pub fn world(&self) -> &World {
        self.lockstep.engine.world()
    }

    /// Renders the sound of the last step, interleaved. Call it after every step but the first, or never.
    pub fn render_sound(&mut self) -> [f32; SAMPLES_PER_STEP] {
        let (world, mut samples) = (self.lockstep.engine.world(), [0.0; SAMPLES_PER_STEP]);
        self.feed.deliver_to(&mut self.mixer);
        (self.mixer).render(
            &mut samples,
            world.start() + Micros::of_step(world.steps() - 1),
        );
        samples
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.trace.map_or(Ok(()), |mut trace| trace.flush())
    }

    fn carry_out_effects(&mut self) -> Result<(), Failure> {
        let start = self.world().start();
        for effect in self.lockstep.take_effects() {
            match effect {
                Effect::Cue(cue) => self.feed.cue(cue),
                Effect::Sound(stroke) => self.feed.strike(stroke),
                Effect::Trace(time, event) => {
                    if let Some(trace) = &mut self.trace {
                        trace.line(event.to_line(time - start))?;
                    }
                }
                Effect::Gate { is_open, is_muted } => {
                    self.mixer.set_open(is_open);
                    self.mixer.set_muted(is_muted);
                }
                Effect::Reconfigure(config) => {
                    self.patchbay.reconfigure(&config);
                    self.mixer.remix(Mix::of(&config));
                }
                // An offline run has no network and no microphone, and keeps nothing.
                Effect::Osc(_)
                | Effect::Judge(_)
                | Effect::Calibrate(_)
                | Effect::Record(_)
                | Effect::SaveConfig(_)
                | Effect::SaveOverrides(_)
                | Effect::SaveRoost(_)
                | Effect::SaveSeason(_) => {}
            }
        }
        Ok(())
    }
}
