//! The engine's host with no clock: files stand in for devices, and judge and mixer are called in turn.

use jiff::{SignedDuration, Timestamp};

use crate::config::Hours;
use crate::devices::midi_file::Playlist;
use crate::engine::{Command, Effect, Engine, EngineSetup, Now, Routed};
use crate::model::{Micros, STEPS_PER_SECOND};
use crate::music::{Feed, Mix, Mixer, Recordings};
use crate::patchbay::Patchbay;
use crate::scoring::{Judge, RATE_EVERY};
use crate::show::output::Destination;
use crate::show::{Failure, Output, RunOptions, Settings};
use crate::world::World;

pub const SOUND_RATE_HZ: u32 = 48_000;
pub const SOUND_CHANNELS: usize = 2;
const SAMPLES_PER_STEP: usize = SOUND_CHANNELS * SOUND_RATE_HZ as usize / STEPS_PER_SECOND as usize;

pub struct OfflineRun {
    pub engine: Engine,
    playlist: Playlist,
    patchbay: Patchbay,
    judge: Judge,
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
        let (mut config, seed, start) = (settings.config.clone(), options.seed, options.start);
        // A run must not depend on when it is made.
        config.hours = Hours {
            open: Vec::new(),
            exceptions: Vec::new(),
            time_zone: "UTC".to_owned(),
        };
        config.presets.iter_mut().for_each(|it| it.when.clear());
        Ok(Self {
            judge: settings.judge(start)?,
            recordings: recordings.clone(),
            patchbay: Patchbay::new(&config, playlist.reserved()),
            playlist: playlist.starting_at(start),
            feed: Feed::default(),
            mixer: Mixer::new(&config, recordings, SOUND_RATE_HZ, SOUND_CHANNELS, seed),
            trace: trace.map(Destination::overwrite).transpose()?,
            engine: Engine::new(EngineSetup {
                config: config.into(),
                seed,
                start: at(start, start),
                overrides: Default::default(),
                roost: Default::default(),
                season: String::new(),
                is_demo: options.is_demo,
                has_scene,
            }),
        })
    }

    pub fn obey(&mut self, command: Command) -> Result<(), Failure> {
        let now = at(self.engine.next_step_time(), self.world().start());
        self.engine.obey(command, now);
        self.carry_out_effects()
    }

    pub fn step(&mut self) -> Result<(), Failure> {
        let time = self.engine.next_step_time();
        while let Some(input) = self.playlist.pop_due(time) {
            let routed = Routed::through(&mut self.patchbay, input, self.engine.is_open());
            if let Ok(stroke) = routed.outcome {
                self.feed.strike(stroke);
            }
            self.engine.on_input(&routed);
        }
        if (time - self.world().start()).0 % RATE_EVERY.0 == 0 {
            self.engine.listen();
            self.carry_out_effects()?;
            self.patchbay.pass_time(time);
            (self.judge).play_to(self.recordings.track_beat(self.engine.config().variant()));
            self.engine.on_ratings(self.judge.rate(time));
        }
        self.engine.step();
        self.engine.tick(at(time, self.world().start()));
        self.carry_out_effects()
    }

    pub fn world(&self) -> &World {
        self.engine.world()
    }

    /// Renders the sound of the last step, interleaved. Call it after every step but the first, or never.
    pub fn render_sound(&mut self) -> [f32; SAMPLES_PER_STEP] {
        let (world, mut samples) = (self.engine.world(), [0.0; SAMPLES_PER_STEP]);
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
        for effect in self.engine.take_effects() {
            match effect {
                Effect::Cue(cue) => self.feed.cue(cue),
                Effect::Sound(stroke) => self.feed.strike(stroke),
                Effect::Judge(input) => input.give_to(&mut self.judge),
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
                    self.judge.reconfigure(&config);
                    self.mixer.remix(Mix::of(&config));
                }
                // An offline run has no network and no microphone, and keeps nothing.
                Effect::Osc(_)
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

/// Offline the wall clock starts at 04:00, so an override with no length, and the roost, last a whole day.
fn at(time: Micros, start: Micros) -> Now {
    let wall_clock =
        Timestamp::UNIX_EPOCH + SignedDuration::from_hours(4) + (time - start).duration();
    Now { time, wall_clock }
}
