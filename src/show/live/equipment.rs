//! The devices of the live show, and which of them work.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};

use super::report::MicReport;
use crate::config::Config;
use crate::devices::microphones::Microphones;
use crate::devices::osc::OscListener;
use crate::devices::ports::{Ignored, Port, missing_pads};
use crate::devices::speakers::Speakers;
use crate::devices::{Clock, InputQueue, PortWatch, Worker, gamepads, midi};
use crate::engine::{Command, DrumStatus};
use crate::model::{
    Attendance, Control, DeviceEvent, DeviceKind, DrumTrouble, Fault, Micros, PlayedBlock,
    StationId,
};
use crate::patchbay::{Input, has_rules};
use crate::show::Media;
use crate::upkeep::{Faults, sessions_file};
use crate::web::{self, SharedStatus};

/// Past this many, the devices that are gone are forgotten.
const MOST_LISTED: usize = 64;
/// Opening a sound card again leaves a gap, so that waits until nobody has played for this long.
const NOBODY_PLAYS: Micros = Micros::from_millis(20_000);

/// With no rule to say that it belongs, a device that has gone is missed for this long.
const MISSED_FOR: Micros = Micros::from_millis(12 * 3_600_000);

/// What a source of strokes or controls is plugged into, at the start or after an edit.
pub struct DeviceLinks {
    pub clock: Clock,
    pub input_queue: InputQueue,
    pub events: Sender<DeviceEvent>,
    pub played: Receiver<PlayedBlock>,
    pub faults: Faults,
    pub commands: Sender<Command>,
    pub shared_status: SharedStatus,
    pub config_path: PathBuf,
}

impl DeviceLinks {
    fn microphones(&self, config: &Config) -> Microphones {
        let input_queue = self.input_queue.clone();
        let on_stroke = move |stroke| input_queue.offer(Input::Stroke(stroke));
        Microphones::start(
            config,
            self.clock,
            self.played.clone(),
            self.events.clone(),
            &self.faults,
            on_stroke,
        )
    }

    fn osc(&self, config: &Config) -> OscListener {
        OscListener::start(
            config,
            self.clock,
            self.input_queue.clone(),
            self.control_sender(),
            &self.faults,
        )
    }

    fn web(&self, config: &Config) -> Option<Worker> {
        web::start(
            &config.web,
            sessions_file(&self.config_path),
            self.shared_status.clone(),
            self.control_sender(),
            &self.faults,
        )
    }

    pub fn send(&self, command: Command) {
        send(&self.commands, command);
    }

    fn control_sender(&self) -> impl Fn(Control) + Send + Sync + use<> {
        let commands = self.commands.clone();
        move |control| _ = send(&commands, Command::Control(control))
    }
}

/// Returns whether the engine's queue had room.
pub fn send(commands: &Sender<Command>, command: Command) -> bool {
    let outcome = commands.try_send(command);
    if outcome.as_ref().is_err_and(|error| error.is_full()) {
        log::warn!("commands come faster than the show can obey, so one is left out");
    }
    outcome.is_ok()
}

/// An old device must let go of its card or port before the new one starts, hence the options.
pub struct Equipment {
    pub speakers: Arc<Speakers>,
    pub links: DeviceLinks,
    pub events: Receiver<DeviceEvent>,
    /// What the devices are set up for.
    config: Arc<Config>,
    pub media: Media,
    midi: PortWatch,
    gamepads: PortWatch,
    microphones: Option<Microphones>,
    osc: Option<OscListener>,
    web: Option<Worker>,
    /// The last news of each device that was ever seen, and when it came.
    listed: BTreeMap<(DeviceKind, String), (DeviceEvent, Micros)>,
}

impl Equipment {
    /// Plugs in MIDI, gamepads, microphones, OSC and the staff page.
    pub fn start(
        config: &Arc<Config>,
        media: Media,
        speakers: Arc<Speakers>,
        links: DeviceLinks,
        events: Receiver<DeviceEvent>,
    ) -> Self {
        links.faults.excuse_those_out_of_play(config);
        let (input_queue, told) = (links.input_queue.clone(), links.events.clone());
        Self {
            speakers,
            gamepads: gamepads::watch(
                config,
                links.clock,
                input_queue.clone(),
                told.clone(),
                &links.faults,
            ),
            midi: midi::watch(config, links.clock, input_queue, told, &links.faults),
            microphones: Some(links.microphones(config)),
            osc: Some(links.osc(config)),
            web: links.web(config),
            config: Arc::clone(config),
            media,
            links,
            events,
            listed: BTreeMap::new(),
        }
    }

    /// Disturbs only the devices whose settings differ.
    pub fn reconfigure(&mut self, new: &Arc<Config>, media: Media) {
        let old = std::mem::replace(&mut self.config, Arc::clone(new));
        let old_media = std::mem::replace(&mut self.media, media);
        if Arc::ptr_eq(&old, new) && old_media.recordings.is_same(&self.media.recordings) {
            return;
        }
        self.links.faults.excuse_those_out_of_play(new);
        self.midi.reconfigure(new);
        self.gamepads.reconfigure(new);
        self.speakers
            .reconfigure(new, self.media.recordings.clone());
        (self.microphones.iter()).for_each(|all| all.note_those_in_play(new));
        if !(old.stations.iter().map(|it| &it.mic)).eq(new.stations.iter().map(|it| &it.mic)) {
            self.microphones = None;
            self.listed
                .retain(|(kind, _), _| *kind != DeviceKind::Microphone);
            self.microphones = Some(self.links.microphones(new));
        }
        if old.web != new.web {
            self.web = None;
            self.web = self.links.web(new);
        }
        if old.osc != new.osc || old.stations.len() != new.stations.len() {
            self.osc = None;
            self.osc = Some(self.links.osc(new));
        }
    }

    pub fn attend(&self, attendance: &Attendance, now: Micros) {
        let has_visitor = attendance.has_visitor(now, NOBODY_PLAYS);
        self.speakers.set_has_visitor(has_visitor);
        self.microphones
            .iter()
            .for_each(|all| all.set_has_visitor(has_visitor));
    }

    /// The next device that has come or gone.
    pub fn take_event(&mut self) -> Option<DeviceEvent> {
        let event = self.events.try_recv().ok()?;
        if self.listed.len() >= MOST_LISTED {
            self.listed.retain(|_, (device, _)| device.connected);
        }
        self.listed.insert(
            (event.kind, event.name.clone()),
            (event.clone(), self.links.clock.now()),
        );
        Some(event)
    }

    pub fn devices(&self) -> impl Iterator<Item = &DeviceEvent> {
        self.listed.values().map(|(device, _)| device)
    }

    /// The speakers and microphones that are there, and yet carry no sound.
    pub fn silent_devices(&self) -> Vec<DeviceEvent> {
        let is_silent = |device: &&DeviceEvent| match device.kind {
            DeviceKind::Speakers => self.speakers.is_unheard(),
            DeviceKind::Microphone => self.microphones.iter().any(|it| it.is_silent(&device.name)),
            DeviceKind::Midi | DeviceKind::Gamepad => false,
        };
        self.devices().filter(is_silent).cloned().collect()
    }

    pub fn ports(&self) -> Vec<Port> {
        [self.midi.ports(), self.gamepads.ports()].concat()
    }

    pub fn missing_pads(&self, drums: &[DrumStatus], now: Micros) -> Vec<Fault> {
        let config = &self.config;
        if has_rules(&config.stations) {
            return missing_pads(&config.stations, &self.ports());
        }
        let ignored = Ignored::by(config);
        let gone = self.listed.values().filter(|(device, at)| {
            device.is_drum()
                && !device.connected
                && now - *at < MISSED_FOR
                && !ignored.covers(&device.name)
        });
        let ports = self.ports();
        let stations_of = |name: &str| {
            let has_lost_it = |index: &usize| {
                drums[*index].instrument.as_ref().is_some_and(|last| {
                    let is_it =
                        |port: &Port| (&port.name, &port.socket) == (&last.name, &last.socket);
                    last.name == name && !ports.iter().any(is_it)
                })
            };
            Vec::from_iter(
                (0..config.stations.len())
                    .filter(has_lost_it)
                    .map(StationId::from_index),
            )
        };
        let faults = gone.map(|(device, _)| {
            Fault::new(
                format!("the drum {:?} has been unplugged", device.name),
                "push its plugs back in, or take its station out of play",
            )
            .at(DrumTrouble::Unplugged, stations_of(&device.name))
        });
        let faults = Vec::from_iter(faults);
        // Each station that is out of play accounts for one drum, be its station known or not.
        let is_named = |index| faults.iter().any(|it| it.trouble_at(index).is_some());
        let stations = config.stations.iter().enumerate();
        let mut resting = stations.filter(|(index, it)| it.out_of_play && !is_named(*index));
        faults
            .iter()
            .filter(|it| it.drums.is_some() || resting.next().is_none())
            .cloned()
            .collect()
    }

    pub fn calibrate(&self, station: StationId) {
        self.microphones
            .iter()
            .for_each(|all| all.calibrate(station));
    }

    pub fn microphone(&self, station: StationId) -> Option<MicReport> {
        self.microphones.as_ref().map(|all| MicReport {
            level: all.level(station),
            calibration: all.calibration(station),
        })
    }
}
