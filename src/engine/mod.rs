//! The whole show with no device, file, thread or clock in it. Time, strokes, ratings and
//! [`Command`]s go in, and [`Effect`]s come out for a host to carry out.
//! Imports the pure parts, `world`, and the stage's `Scene`.

mod command;
mod config_state;
mod core;
mod effect;
mod event;
mod lockstep;
mod merge;
mod metronome;
mod now;
mod open_state;
mod osc_schedule;
mod preset_state;
mod roost_day;
mod routed;
mod staff_overrides;
mod status;
#[cfg(test)]
mod tests;
mod workshop;

use std::sync::Arc;

use self::core::Core;
use crate::config::{Config, Season};
use crate::model::{Act, Control, Cue, MAX_STATIONS, Micros, Override, Ratings, SeasonId, Stroke};
use crate::stage::Scene;
use crate::world::World;
pub use command::{Command, Edit};
use config_state::ConfigState;
pub use effect::{Effect, JudgeInput, OscMessage, Record};
pub use event::Event;
pub use lockstep::{Lockstep, LockstepSetup};
pub use merge::merge;
pub use metronome::Metronome;
pub use now::Now;
use open_state::OpenState;
use osc_schedule::OscSchedule;
use preset_state::PresetState;
use roost_day::RoostDay;
pub use roost_day::SavedRoost;
pub use routed::Routed;
pub use staff_overrides::StaffOverrides;
pub use status::{DrumStatus, EngineStatus};
pub use workshop::Obstacles;

/// Further behind than this, the world slows down and lets the missed steps go.
const MAX_BEHIND: Micros = Micros::from_millis(1000);

/// What an engine starts from.
pub struct EngineSetup {
    pub config: Arc<Config>,
    pub seed: u64,
    pub start: Now,
    /// The overrides that an earlier run left.
    pub overrides: StaffOverrides,
    /// The own birds that an earlier run left.
    pub roost: SavedRoost,
    /// The name of the season that an earlier run left, if one did.
    pub season: String,
    pub is_demo: bool,
    /// Whether anybody will draw the scene.
    pub has_scene: bool,
}

pub struct Engine {
    core: Core,
    config: ConfigState,
    preset: PresetState,
    /// The wanted config under the preset, and changed for as long as a metronome plays.
    in_force: Arc<Config>,
    open_state: OpenState,
    roost_day: RoostDay,
    saved_season: SeasonId,
    metronome: Option<Metronome>,
    osc_schedule: OscSchedule,
    drums: [DrumStatus; MAX_STATIONS],
    effects: Vec<Effect>,
}

impl Engine {
    pub fn new(setup: EngineSetup) -> Self {
        let open_state = OpenState::new(&setup.config.hours, setup.overrides, setup.start);
        let mut preset = PresetState::default();
        preset.follow(&setup.config, &open_state.overrides, setup.start);
        let in_force = preset.over(&setup.config);
        let mut core = Core::new(&in_force, setup.seed, setup.start.time);
        if setup.is_demo {
            core.world.begin_demo(&in_force);
        }
        let saved_season = Season::named(&setup.season).unwrap_or_default();
        core.world.visit.resume(&in_force, saved_season);
        core.world.is_open = open_state.is_open();
        core.scene = (setup.has_scene).then(|| Scene::new(&in_force, setup.seed));
        let roost = core.world.visit.roost_mut();
        Self {
            roost_day: RoostDay::new(setup.roost, roost, &setup.config.hours, setup.start),
            core,
            config: ConfigState::new(Arc::clone(&setup.config)),
            preset,
            in_force,
            drums: Default::default(),
            open_state,
            saved_season,
            metronome: None,
            osc_schedule: OscSchedule::default(),
            effects: Vec::new(),
        }
    }

    /// Queues a stroke. The world hears it in the step in which it was played.
    pub fn on_stroke(&mut self, stroke: Stroke) {
        self.core.unheard.push_back(stroke);
    }

    /// Takes what the patchbay has made of an input.
    pub fn on_input(&mut self, routed: &Routed) {
        if let Some(station) = routed.station() {
            let drum = &mut self.drums[station.index()];
            drum.strokes += 1;
            if let Some(hit) = &routed.hit {
                drum.instrument = Some(Arc::clone(&hit.instrument));
            }
        }
        if let Ok(stroke) = routed.outcome {
            self.on_stroke(stroke);
        }
        if let Some(run) = routed.newly_muted {
            // The strokes that are struck off must first have been counted.
            self.hear_all();
            self.effects.push(Effect::Record(Record::Stuck(run)));
        }
    }

    pub fn on_ratings(&mut self, ratings: Ratings) {
        self.core.world.take_ratings(ratings);
    }

    /// The time that the next step reaches. The first step stays at the start.
    pub fn next_step_time(&self) -> Micros {
        self.core.next_time()
    }

    /// Hears the strokes of the next step early, for a host whose judge rates them before it.
    pub fn listen(&mut self) {
        self.core.listen(&mut self.effects);
    }

    pub fn step(&mut self) {
        self.core.step(&mut self.effects);
    }

    /// Hears every queued stroke, so that its ripple and first bird need not wait for a step.
    pub fn hear_all(&mut self) {
        self.core.hear_until(Micros(i64::MAX), &mut self.effects);
    }

    /// Gives up on the steps before `time`, if the computer is too far behind to catch up with them.
    pub fn skip_if_behind(&mut self, time: Micros) {
        let world = &mut self.core.world;
        if time - world.time() <= MAX_BEHIND {
            return;
        }
        world.skip_to(time);
        (self.effects).push(Effect::Trace(world.time(), Event::status(world)));
    }

    /// Does what falls due between steps. Returns when the engine next needs a tick or a step.
    pub fn tick(&mut self, now: Now) -> Micros {
        self.follow_hours(now);
        (self.effects).extend(self.config.save_due(now.time).map(Effect::SaveConfig));
        let roost = self.core.world.visit.roost_mut();
        let unsaved = self.roost_day.tick(roost, &self.in_force.hours, now);
        self.effects.extend(unsaved.map(Effect::SaveRoost));
        self.save_season();
        let click = self.metronome.as_mut().and_then(|it| it.due(now.time));
        self.effects.extend(click.map(Effect::Sound));
        let next_beat = (self.osc_schedule).tick(&self.core.world, now.time, &mut self.effects);
        self.next_step_time().min(next_beat)
    }

    pub fn obey(&mut self, command: Command, now: Now) {
        let time = now.time;
        match command {
            Command::Control(control) => self.obey_staff(control, now),
            Command::Edit(Edit { before, after }) => {
                (self.config).change(time, |it| *it = merge(&before, &after, it));
            }
            Command::FileChanged(file) => {
                let error = file.as_ref().err().map(ToString::to_string);
                let applied = error.is_none();
                (self.effects).push(Effect::Trace(time, Event::Config { applied, error }));
                file.into_iter()
                    .for_each(|it| self.config.on_file(it, time));
            }
            Command::DiscardUnsaved => self.config.discard_unsaved(),
            Command::Saved(outcome) => self.config.on_saved(outcome, time),
            Command::SetUp(is_open) => {
                self.hear_all();
                self.core.is_setting_up = is_open;
                self.open_state.is_forced_open = is_open;
                self.config.save_soon(time);
            }
            Command::Health {
                faults,
                is_checking,
            } => self.report_health(faults, is_checking, now),
            Command::Calibrate(station) => self.effects.push(Effect::Calibrate(station)),
            Command::Audition(station) => {
                (self.effects).extend(metronome::audition(station, time).map(Effect::Sound));
            }
            Command::Click => self.effects.push(Effect::Cue(Cue::Click)),
            Command::TestTone(channel) => self.effects.push(Effect::Cue(Cue::TestTone(channel))),
            Command::Metronome(metronome) => self.metronome = metronome,
            Command::Demo => self.core.begin_demo(&self.in_force, &mut self.effects),
        }
        self.put_config_in_force(now);
        self.follow_hours(now);
    }

    fn obey_staff(&mut self, control: Control, now: Now) {
        match control {
            Control::Override(mut what, length) => {
                if let Override::Preset(name) = &mut what
                    && !name.is_empty()
                {
                    let Some(index) = self.in_force.preset_called(name) else {
                        return log::warn!("no preset is called {name:?}, so nothing changes");
                    };
                    name.clone_from(&self.in_force.presets[index].name);
                }
                (self.open_state).set_override(what, length, &self.in_force.hours, now);
            }
            Control::Volume(volume) => {
                if !self.preset.takes_volume(volume, &self.config.wanted) {
                    self.config.change(now.time, |it| it.sound.volume = volume);
                }
            }
            Control::InPlay(station, in_play) => self.config.change(now.time, |it| {
                if let Some(station) = it.stations.get_mut(station.index()) {
                    station.out_of_play = !in_play;
                }
            }),
            Control::Workshop(workshop) => match self.obstacles().to(workshop) {
                Some(obstacle) => log::warn!("a workshop's control is left out. {obstacle}"),
                None => self.core.lead(workshop, &mut self.effects),
            },
        }
    }

    fn obstacles(&self) -> Obstacles {
        Obstacles::of(&self.core.world, &self.in_force)
    }

    /// Ends the show: every stroke is counted, and what is unsaved goes to be saved.
    pub fn finish(&mut self) {
        self.hear_all();
        (self.effects).extend(self.config.last_save().map(Effect::SaveConfig));
        let unsaved = self.roost_day.unsaved(self.core.world.visit.roost_mut());
        self.effects.extend(unsaved.map(Effect::SaveRoost));
        self.save_season();
        let act = self.core.world.visit.staging().act();
        if act.is_some_and(Act::holds_the_stage) {
            self.effects.push(Effect::Osc(OscMessage::Finale(false)));
        }
    }

    /// Hands over the effects that have come about, in order.
    pub fn take_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.effects.drain(..)
    }

    /// Brings the scene up to date with the world, and with the strokes that were played by `time`.
    pub fn update_scene(&mut self, time: Micros) -> Option<&Scene> {
        self.core.update_scene(time)
    }

    pub fn world(&self) -> &World {
        &self.core.world
    }

    /// The config in force. Each change gives a new `Arc`.
    pub fn config(&self) -> &Arc<Config> {
        &self.in_force
    }

    pub fn is_open(&self) -> bool {
        self.open_state.is_open()
    }

    pub fn is_muted(&self) -> bool {
        self.open_state.overrides.is_muted()
    }

    pub fn status(&self, now: Now) -> EngineStatus {
        let overrides = &self.open_state.overrides;
        EngineStatus {
            config: Arc::clone(&self.config.wanted),
            in_force: Arc::clone(&self.in_force),
            is_saving: self.config.is_saving(),
            save_fault: self.config.save_fault.clone(),
            is_open: self.is_open(),
            is_due_open: self.open_state.is_due_open,
            is_awake: overrides.open().unwrap_or(self.open_state.is_due_open),
            overrides: overrides.clone(),
            overruled: overrides.in_words(&self.in_force.hours, now.wall_clock),
            ratings: self.core.world.ratings,
            attendance: self.core.world.attendance,
            act: self.core.world.visit.staging().act(),
            game: self.core.world.visit.game(),
            obstacles: self.obstacles(),
            drums: self.drums.clone(),
        }
    }

    fn save_season(&mut self) {
        let due = self.core.world.visit.season_due();
        if std::mem::replace(&mut self.saved_season, due) != due {
            self.effects.push(Effect::SaveSeason(&Season::of(due).name));
        }
    }

    /// Returns whether the preset has changed. The choice of one that is gone ends here.
    fn follow_preset(&mut self, now: Now) -> bool {
        let (wanted, chosen) = (&self.config.wanted, self.open_state.overrides.preset());
        if chosen.is_some_and(|name| wanted.preset_called(name).is_none()) {
            (self.open_state).set_override(
                Override::Preset(String::new()),
                None,
                &wanted.hours,
                now,
            );
        }
        (self.preset).follow(wanted, &self.open_state.overrides, now)
    }

    fn put_config_in_force(&mut self, now: Now) {
        self.follow_preset(now);
        let mut new = self.preset.over(&self.config.wanted);
        if let Some(metronome) = &self.metronome {
            new = metronome.make_room_in(&new).into();
        }
        if Arc::ptr_eq(&new, &self.in_force) || new == self.in_force {
            return;
        }
        let old = std::mem::replace(&mut self.in_force, Arc::clone(&new));
        self.core.reconfigure(&old, &new);
        if old.hours != new.hours {
            self.open_state.reschedule(&new.hours, now);
        }
        self.effects.push(Effect::Reconfigure(new));
    }

    fn follow_hours(&mut self, now: Now) {
        let has_read_the_clock =
            (self.open_state).tick(&self.in_force.hours, now, &mut self.effects);
        if has_read_the_clock && self.follow_preset(now) {
            self.put_config_in_force(now);
        }
        self.core.world.visit.is_held = self.open_state.overrides.is_held();
        self.core.world.is_open = self.is_open();
    }

    fn report_health(&mut self, faults: usize, is_checking: bool, now: Now) {
        let is_open = self.is_open();
        if faults > 0 || !is_checking {
            (self.effects).push(Effect::Osc(OscMessage::Health { is_open, faults }));
        }
        self.effects.push(Effect::Record(Record::Tick {
            now,
            is_open: is_open && !self.core.is_setting_up,
            is_well: faults == 0 && self.in_force.stations.iter().all(|it| !it.out_of_play),
        }));
    }
}
