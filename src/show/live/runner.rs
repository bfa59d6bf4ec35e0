//! Turns the core by the clock, and obeys commands. None of this waits for a frame.

use std::sync::Arc;

use crossbeam_channel::Receiver;

use super::amendments::amend;
use super::command::Command;
use super::edits::rejected;
use super::equipment::Equipment;
use super::front_desk::FrontDesk;
use super::host::LiveHost;
use super::metronome::{Metronome, audition};
use super::open_state::OpenState;
use super::osc_publisher::OscPublisher;
use super::report::{FrameSnapshot, Report};
use crate::config::Config;
use crate::devices::osc::OscSender;
use crate::devices::{Clock, DeviceEvent, Drops};
use crate::model::{Act, Control, Cue, Fault, Micros, StationId};
use crate::show::Settings;
use crate::show::core::Core;
use crate::show::trace::Event;
use crate::stage::{FrameParams, Scene, Stage};
use crate::upkeep::{Alarm, Condition, Faults};

/// The longest that one turn may spend on catching up, while a frame may be waiting.
const STEPPING_BUDGET: Micros = Micros::from_millis(15);
/// Further behind than this, the world slows down and lets the missed steps go.
const MAX_BEHIND: Micros = Micros::from_millis(1000);
const REPORT_DROPS_EVERY: Micros = Micros::from_millis(2000);
const ALL_STROKES: Micros = Micros(i64::MAX);

pub struct Runner {
    pub clock: Clock,
    pub seed: u64,
    pub settings: Arc<Settings>,
    pub config: Arc<Config>,
    pub core: Core,
    pub host: LiveHost,
    pub equipment: Equipment,
    pub commands: Receiver<Command>,
    pub faults: Faults,
    pub bad_edit: Alarm,
    pub open_state: OpenState,
    pub front_desk: FrontDesk,
    pub osc_publisher: OscPublisher,
    pub metronome: Option<Metronome>,
    pub reported_drops: (Micros, Drops),
}

impl Runner {
    /// Brings the show up to the present, and returns when it next has something to do.
    pub fn turn(&mut self) -> Micros {
        self.obey_commands();
        let now = self.clock.now();
        while let Some(event) = self.equipment.news() {
            self.host.tracer.note(now, Event::Device(event));
        }
        if let Some(open) = self.open_state.turn(now, &self.config.hours) {
            self.core.world.is_open = open;
            self.equipment.speakers.set_open(open);
            self.host.tracer.note(now, Event::Hours { open });
        }
        self.host.admit_strokes();
        self.step_until(now);
        self.core.hear_until(ALL_STROKES, &mut self.host);
        self.equipment.attend(&self.core.world.attendance, now);
        if let Some(click) = self.metronome.as_mut().and_then(|clicks| clicks.due(now)) {
            self.equipment.speakers.feed().strike(click);
        }
        if now - self.reported_drops.0 >= REPORT_DROPS_EVERY {
            self.report_drops(now);
        }
        self.attend_to_staff(now);
        let next_beat = self.osc_publisher.tell(&self.host.osc, &self.core, now);
        self.core.world.next_time().min(next_beat)
    }

    /// Copies the world into `scene`, with every stroke that has been played.
    pub fn snapshot(&mut self, scene: &mut Scene) -> FrameSnapshot {
        let time = self.clock.now();
        self.hear_all();
        if let Some(own) = &mut self.host.scene {
            own.look_at(&self.core.world);
            scene.copy_from(own);
        }
        FrameSnapshot {
            params: FrameParams {
                time,
                // A step is taken only once all its strokes have been played.
                bodies_at: time - Micros::of_step(1),
                show_keys: !self.equipment.devices().any(DeviceEvent::is_working_drum),
                open: self.open_state.are_open(),
                is_muted: self.open_state.overrides.muted,
            },
            config: Arc::clone(&self.config),
            logo: self.settings.logo.clone(),
            routed: std::mem::take(&mut self.host.unseen),
        }
    }

    /// It shows the effect of every command that was sent before it.
    pub fn report(&mut self) -> Report {
        self.obey_commands();
        let stations = 0..self.config.stations.len();
        let ratings = &self.core.world.ratings.stations[stations.clone()];
        Report {
            now: self.clock.now(),
            settings: Arc::clone(&self.settings),
            config: Arc::clone(&self.config),
            is_file_refused: self.bad_edit.is_raised(),
            faults: self.faults.present(),
            is_muted: self.open_state.overrides.muted,
            is_awake: self
                .open_state
                .overrides
                .open
                .unwrap_or(self.open_state.are_due_open),
            overruled: self.open_state.overrides_in_words(&self.config.hours),
            devices: self.equipment.devices().cloned().collect(),
            silent_devices: self.equipment.silent_devices(),
            ports: self.equipment.ports(),
            latency: self.equipment.speakers.latency(),
            drops: self.host.input_queue.drops(),
            merits: ratings.iter().map(|rating| rating.merit).collect(),
            microphones: stations
                .filter_map(|index| self.equipment.microphone(StationId::from_index(index)))
                .collect(),
        }
    }

    /// Stops the router first, so that every stroke that was played is also written down.
    pub fn finish(&mut self) -> Result<(), Fault> {
        self.obey_commands();
        self.attend_to_staff(self.clock.now());
        self.front_desk.settings_writer.finish();
        self.equipment.stop_routing();
        self.hear_all();
        self.report_drops(self.clock.now());
        if self
            .core
            .world
            .visit
            .staging()
            .act()
            .is_some_and(|act| act < Act::Lull)
        {
            self.host.osc.finale(false);
        }
        log::info!("worldtree ends");
        self.host.records.finish()
    }

    fn attend_to_staff(&mut self, now: Micros) {
        self.equipment
            .speakers
            .set_muted(self.open_state.overrides.muted);
        if self.front_desk.is_round_due(now) {
            let missing_pads = self.equipment.missing_pads(&self.config, now);
            self.front_desk.inspect(&self.config, missing_pads);
            let is_checking = self.faults.is_checking();
            let (is_open, fault_count) = (self.open_state.are_open(), self.faults.present().len());
            if fault_count > 0 || !is_checking {
                self.host.osc.health(is_open, fault_count);
            }
            let is_whole =
                fault_count == 0 && self.config.stations.iter().all(|it| !it.out_of_play);
            let condition = match (is_open, is_whole) {
                (false, _) => Condition::Closed,
                (true, true) => Condition::Well,
                (true, false) => Condition::OutOfOrder,
            };
            self.host.records.tick(now, condition);
        }
        self.front_desk
            .tell(&self.open_state, &self.config, &self.host, now);
    }

    fn obey(&mut self, control: Control) {
        match control {
            Control::Mute(muted) => self
                .open_state
                .overrule(&self.config.hours, |it| it.muted = muted),
            Control::Open(open) => self
                .open_state
                .overrule(&self.config.hours, |it| it.open = Some(open)),
            Control::Volume(_) | Control::InPlay(..) => {
                self.front_desk
                    .settings_writer
                    .save(control, &self.settings.file);
                let mut new = Config::clone(&self.config);
                amend(&mut new, control);
                self.apply(new);
            }
        }
    }

    fn hear_all(&mut self) {
        self.host.admit_strokes();
        self.core.hear_until(ALL_STROKES, &mut self.host);
    }

    fn step_until(&mut self, now: Micros) {
        let world = &mut self.core.world;
        if now - world.time() > MAX_BEHIND {
            world.skip_to(now - STEPPING_BUDGET);
            self.host.tracer.note(world.time(), Event::status(world));
        }
        while self.core.world.next_time() <= now {
            self.core.step(&mut self.host);
            if let Some(scene) = &mut self.host.scene {
                scene.follow(&self.core.world);
            }
            if self.clock.now() - now > STEPPING_BUDGET {
                break;
            }
        }
    }

    fn obey_commands(&mut self) {
        let waiting: Vec<_> = self.commands.try_iter().take(self.commands.len()).collect();
        for command in waiting {
            match command {
                Command::TakeEdit(edit) => self.take_edit(edit),
                Command::Control(control) => self.obey(control),
                Command::TryOut(mut config) => {
                    config.sound.volume = self.config.sound.volume;
                    self.apply(self.front_desk.settings_writer.amended(*config));
                }
                Command::SetUp(is_open) => {
                    self.hear_all();
                    self.open_state.is_held_open = is_open;
                    self.host.records.is_setting_up = is_open;
                }
                Command::Calibrate(station) => self.equipment.calibrate(station),
                Command::Hear(station) => {
                    let feed = self.equipment.speakers.feed();
                    audition(station, self.clock.now()).for_each(|stroke| feed.strike(stroke));
                }
                Command::TestTone(channel) => {
                    self.equipment.speakers.feed().cue(Cue::TestTone(channel))
                }
                Command::Click(metronome) => self.metronome = metronome,
            }
        }
    }

    fn take_edit(&mut self, edit: Result<Box<Settings>, Fault>) {
        let error = edit.as_ref().err().map(Fault::to_string);
        match edit {
            Ok(settings) => {
                log::info!("{}: the edit applies", settings.file.path.display());
                self.bad_edit.clear();
                let settings_writer = &self.front_desk.settings_writer;
                settings_writer.note_edit(&self.settings.config, &settings.config, &settings.file);
                let new = settings_writer.amended(settings.config.clone());
                self.settings = settings.into();
                self.apply(new);
            }
            Err(fault) => self.bad_edit.raise(rejected(fault)),
        }
        let applied = error.is_none();
        self.host
            .tracer
            .note(self.clock.now(), Event::Config { applied, error });
    }

    /// Puts `new` in force, disturbing only the parts whose settings differ.
    fn apply(&mut self, new: Config) {
        let old = std::mem::replace(&mut self.config, Arc::new(new));
        let (new, host) = (&*self.config, &mut self.host);
        self.core.world.reconfigure(&old, new);
        self.equipment.reconfigure(&old, new, &self.settings);
        host.scorer.reconfigure(new);
        host.records.reconfigure(new);
        if old.hours != new.hours {
            (self.open_state.overrides).reschedule(&new.hours, jiff::Timestamp::now());
        }
        if old.osc != new.osc {
            host.osc = OscSender::open(&new.osc, &self.faults);
        }
        if let Some(scene) = host
            .scene
            .as_mut()
            .filter(|_| Stage::is_outdated_by(&old, new))
        {
            *scene = Scene::new(new, self.seed);
        }
    }

    fn report_drops(&mut self, now: Micros) {
        let drops = self.host.input_queue.drops();
        if std::mem::replace(&mut self.reported_drops, (now, drops)).1 != drops {
            let Drops {
                strokes,
                osc_packets,
            } = drops;
            log::warn!(
                "dropped so far: {strokes} strokes in floods, {osc_packets} malformed OSC packets"
            );
            self.host.tracer.note(now, Event::Dropped(drops));
        }
    }
}
