//! An engine and its judge, called in turn, so that the same strokes always tell the same story.

use jiff::{SignedDuration, Timestamp};

use super::{Command, Effect, Engine, EngineSetup, Now};
use crate::config::{Config, Hours};
use crate::model::{Micros, TrackBeat};
use crate::scoring::{Judge, RATE_EVERY};

/// What a lockstep starts from. It keeps nothing from an earlier run.
pub struct LockstepSetup {
    pub config: Config,
    pub judge: Judge,
    pub seed: u64,
    pub start: Micros,
    pub is_demo: bool,
    pub has_scene: bool,
}

/// It has no calendar: no opening hours, and no timetable of presets.
pub struct Lockstep {
    pub engine: Engine,
    judge: Judge,
    /// Those that are left for the host.
    effects: Vec<Effect>,
}

impl Lockstep {
    /// The first step hears what is played at the start, and moves nothing.
    pub fn new(setup: LockstepSetup) -> Self {
        let mut config = setup.config;
        config.hours = Hours {
            open: Vec::new(),
            exceptions: Vec::new(),
            time_zone: "UTC".to_owned(),
        };
        config.presets.iter_mut().for_each(|it| it.when.clear());
        Self {
            engine: Engine::new(EngineSetup {
                config: config.into(),
                seed: setup.seed,
                start: at(setup.start, setup.start),
                overrides: Default::default(),
                roost: Default::default(),
                season: String::new(),
                is_demo: setup.is_demo,
                has_scene: setup.has_scene,
            }),
            judge: setup.judge,
            effects: Vec::new(),
        }
    }

    pub fn obey(&mut self, command: Command) {
        self.engine.obey(command, self.next_now());
    }

    /// Whether the judge speaks in the next step.
    pub fn is_rating_due(&self) -> bool {
        (self.engine.next_step_time() - self.engine.world().start()).0 % RATE_EVERY.0 == 0
    }

    /// `track` is the beat of the track that is played, if one is.
    pub fn step(&mut self, track: Option<TrackBeat>) {
        let now = self.next_now();
        if self.is_rating_due() {
            self.engine.listen();
            self.tell_the_judge();
            self.judge.play_to(track);
            self.engine.on_ratings(self.judge.rate(now.time));
        }
        self.engine.step();
        self.engine.tick(now);
    }

    /// Hands over the effects that have come about, in order, but for those of the judge.
    pub fn take_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.tell_the_judge();
        self.effects.drain(..)
    }

    fn tell_the_judge(&mut self) {
        for effect in self.engine.take_effects() {
            if let Effect::Reconfigure(config) = &effect {
                self.judge.reconfigure(config);
            }
            match effect {
                Effect::Judge(input) => input.give_to(&mut self.judge),
                other => self.effects.push(other),
            }
        }
    }

    fn next_now(&self) -> Now {
        at(self.engine.next_step_time(), self.engine.world().start())
    }
}

/// The wall clock starts at 04:00, so an override with no length, and the roost, last a whole day.
fn at(time: Micros, start: Micros) -> Now {
    let wall_clock =
        Timestamp::UNIX_EPOCH + SignedDuration::from_hours(4) + (time - start).duration();
    Now { time, wall_clock }
}
