//! Turns the core by the clock, and obeys commands. None of this waits for a frame.

use std::sync::Arc;

use crossbeam_channel::Receiver;

use super::amendments::amend;
use super::command::Command;
use super::desks::Desks;
use super::doors::Doors;
use super::edits::rejected;
use super::equipment::Equipment;
use super::front_desk::FrontDesk;
use super::metronome::{Metronome, audition};
use super::report::{Glimpse, Report};
use super::wires::LiveWires;
use crate::config::Config;
use crate::devices::osc::OscSender;
use crate::devices::{Clock, DeviceEvent, Drops};
use crate::model::{Act, Control, Cue, Fault, Micros, StationId};
use crate::show::Settings;
use crate::show::core::Core;
use crate::show::trace::Event;
use crate::stage::{Exposure, Scene, Stage};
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
    pub wires: LiveWires,
    pub equipment: Equipment,
    pub commands: Receiver<Command>,
    pub faults: Faults,
    pub bad_edit: Alarm,
    pub doors: Doors,
    pub front_desk: FrontDesk,
    pub desks: Desks,
    pub metronome: Option<Metronome>,
    pub reported_drops: (Micros, Drops),
}

impl Runner {
    /// Brings the show up to the present, and returns when it next has something to do.
    pub fn turn(&mut self) -> Micros {
        self.obey_commands();
        let now = self.clock.now();
        while let Some(event) = self.equipment.news() {
            self.wires.tracer.note(now, Event::Device(event));
        }
        if let Some(open) = self.doors.turn(now, &self.config.hours) {
            self.core.world.is_open = open;
            self.equipment.speakers.set_open(open);
            self.wires.tracer.note(now, Event::Hours { open });
        }
        self.wires.admit_strokes();
        self.step_until(now);
        self.core.hear_until(ALL_STROKES, &mut self.wires);
        self.equipment.attend(&self.core.world.attendance, now);
        if let Some(click) = self.metronome.as_mut().and_then(|clicks| clicks.due(now)) {
            self.equipment.speakers.feed().strike(click);
        }
        if now - self.reported_drops.0 >= REPORT_DROPS_EVERY {
            self.report_drops(now);
        }
        self.attend_to_staff(now);
        let next_beat = self.desks.tell(&self.wires.osc, &self.core, now);
        self.core.world.next_time().min(next_beat)
    }

    /// Copies the world into `scene`, with every stroke that has been played.
    pub fn glimpse(&mut self, scene: &mut Scene) -> Glimpse {
        let time = self.clock.now();
        self.hear_all();
        if let Some(own) = &mut self.wires.scene {
            own.look_at(&self.core.world);
            scene.copy_from(own);
        }
        Glimpse {
            exposure: Exposure {
                time,
                // A step is taken only once all its strokes have been played.
                bodies_at: time - Micros::of_step(1),
                show_keys: !self.equipment.devices().any(DeviceEvent::is_working_drum),
                open: self.doors.are_open(),
                is_muted: self.doors.overrules.muted,
            },
            config: Arc::clone(&self.config),
            logo: self.settings.logo.clone(),
            routed: std::mem::take(&mut self.wires.unseen),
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
            is_muted: self.doors.overrules.muted,
            is_awake: self.doors.overrules.open.unwrap_or(self.doors.are_due_open),
            overruled: self.doors.overrules_in_words(&self.config.hours),
            devices: self.equipment.devices().cloned().collect(),
            silent_devices: self.equipment.silent_devices(),
            ports: self.equipment.ports(),
            latency: self.equipment.speakers.latency(),
            drops: self.wires.inlet.drops(),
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
        self.front_desk.clerk.finish();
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
            self.wires.osc.finale(false);
        }
        log::info!("worldtree ends");
        self.wires.scribe.finish()
    }

    fn attend_to_staff(&mut self, now: Micros) {
        self.equipment
            .speakers
            .set_muted(self.doors.overrules.muted);
        if self.front_desk.is_round_due(now) {
            let missing_pads = self.equipment.missing_pads(&self.config, now);
            self.front_desk.inspect(&self.config, missing_pads);
            let is_checking = self.faults.is_checking();
            let (is_open, fault_count) = (self.doors.are_open(), self.faults.present().len());
            if fault_count > 0 || !is_checking {
                self.wires.osc.health(is_open, fault_count);
            }
            let is_whole =
                fault_count == 0 && self.config.stations.iter().all(|it| !it.out_of_play);
            let condition = match (is_open, is_whole) {
                (false, _) => Condition::Closed,
                (true, true) => Condition::Well,
                (true, false) => Condition::OutOfOrder,
            };
            self.wires.scribe.tick(now, condition);
        }
        self.front_desk
            .tell(&self.doors, &self.config, &self.wires, now);
    }

    fn obey(&mut self, control: Control) {
        match control {
            Control::Mute(muted) => self
                .doors
                .overrule(&self.config.hours, |it| it.muted = muted),
            Control::Open(open) => self
                .doors
                .overrule(&self.config.hours, |it| it.open = Some(open)),
            Control::Volume(_) | Control::InPlay(..) => {
                self.front_desk.clerk.save(control, &self.settings.file);
                let mut new = Config::clone(&self.config);
                amend(&mut new, control);
                self.apply(new);
            }
        }
    }

    fn hear_all(&mut self) {
        self.wires.admit_strokes();
        self.core.hear_until(ALL_STROKES, &mut self.wires);
    }

    fn step_until(&mut self, now: Micros) {
        let world = &mut self.core.world;
        if now - world.time() > MAX_BEHIND {
            world.skip_to(now - STEPPING_BUDGET);
            self.wires.tracer.note(world.time(), Event::status(world));
        }
        while self.core.world.next_time() <= now {
            self.core.step(&mut self.wires);
            if let Some(scene) = &mut self.wires.scene {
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
                    self.apply(self.front_desk.clerk.amended(*config));
                }
                Command::SetUp(is_open) => {
                    self.hear_all();
                    self.doors.is_held_open = is_open;
                    self.wires.scribe.is_setting_up = is_open;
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
                let clerk = &self.front_desk.clerk;
                clerk.note_edit(&self.settings.config, &settings.config, &settings.file);
                let new = clerk.amended(settings.config.clone());
                self.settings = settings.into();
                self.apply(new);
            }
            Err(fault) => self.bad_edit.raise(rejected(fault)),
        }
        let applied = error.is_none();
        self.wires
            .tracer
            .note(self.clock.now(), Event::Config { applied, error });
    }

    /// Puts `new` in force, disturbing only the parts whose settings differ.
    fn apply(&mut self, new: Config) {
        let old = std::mem::replace(&mut self.config, Arc::new(new));
        let (new, wires) = (&*self.config, &mut self.wires);
        self.core.world.reconfigure(&old, new);
        self.equipment.reconfigure(&old, new, &self.settings);
        wires.scorer.reconfigure(new);
        wires.scribe.reconfigure(new);
        if old.hours != new.hours {
            (self.doors.overrules).reschedule(&new.hours, jiff::Timestamp::now());
        }
        if old.osc != new.osc {
            wires.osc = OscSender::open(&new.osc, &self.faults);
        }
        if let Some(scene) = wires
            .scene
            .as_mut()
            .filter(|_| Stage::is_outdated_by(&old, new))
        {
            *scene = Scene::new(new, self.seed);
        }
    }

    fn report_drops(&mut self, now: Micros) {
        let drops = self.wires.inlet.drops();
        if std::mem::replace(&mut self.reported_drops, (now, drops)).1 != drops {
            let Drops {
                strokes,
                osc_packets,
            } = drops;
            log::warn!(
                "dropped so far: {strokes} strokes in floods, {osc_packets} malformed OSC packets"
            );
            self.wires.tracer.note(now, Event::Dropped(drops));
        }
    }
}
