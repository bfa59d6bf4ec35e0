//! The devices of the live show, and which of them work.

use std::collections::BTreeMap;

use crossbeam_channel::{Receiver, Sender};

use super::command::Command;
use super::report::MicReport;
use super::router::Router;
use crate::config::{Config, Station};
use crate::devices::microphones::Microphones;
use crate::devices::osc::OscListener;
use crate::devices::ports::{Ignored, Port, missing_pads};
use crate::devices::speakers::Speakers;
use crate::devices::{
    Clock, DeviceEvent, DeviceKind, InputQueue, PortWatch, Worker, gamepads, midi,
};
use crate::model::{Attendance, Control, Fault, Micros, PlayedBlock, StationId};
use crate::patchbay::{Input, has_rules};
use crate::show::Settings;
use crate::upkeep::Faults;
use crate::web::{self, SharedStatus};

/// Past this many, the devices that are gone are forgotten.
const MOST_LISTED: usize = 64;
/// Opening a sound card again leaves a gap, so that waits until nobody has played for this long.
const NOBODY_PLAYS: Micros = Micros::from_millis(20_000);

/// With no rule to say that it belongs, a device that has gone is missed for this long.
const MISSED_FOR: Micros = Micros::from_millis(12 * 3_600_000);

/// What a source of strokes or controls is plugged into, at the start or after an edit.
pub struct Sockets {
    pub clock: Clock,
    pub input_queue: InputQueue,
    pub events: Sender<DeviceEvent>,
    pub played: Receiver<PlayedBlock>,
    pub faults: Faults,
    pub commands: Sender<Command>,
    pub shared_status: SharedStatus,
}

impl Sockets {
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
            self.obeyer(),
            &self.faults,
        )
    }

    fn web(&self, config: &Config) -> Option<Worker> {
        web::start(
            &config.web,
            self.shared_status.clone(),
            self.obeyer(),
            &self.faults,
        )
    }

    fn obeyer(&self) -> impl Fn(Control) + Send + Sync + use<> {
        let commands = self.commands.clone();
        move |control| Command::Control(control).send_to(&commands)
    }
}

/// An old device must let go of its card or port before the new one starts, hence the options.
pub struct Equipment {
    pub speakers: Speakers,
    midi: PortWatch,
    gamepads: PortWatch,
    microphones: Option<Microphones>,
    osc: Option<OscListener>,
    web: Option<Worker>,
    router: Option<Router>,
    sockets: Sockets,
    events: Receiver<DeviceEvent>,
    /// The last news of each device that was ever seen, and when it came.
    listed: BTreeMap<(DeviceKind, String), (DeviceEvent, Micros)>,
}

impl Equipment {
    /// Plugs in MIDI, gamepads, microphones, OSC and the staff page.
    pub fn start(
        config: &Config,
        speakers: Speakers,
        router: Router,
        sockets: Sockets,
        events: Receiver<DeviceEvent>,
    ) -> Self {
        let (input_queue, told) = (sockets.input_queue.clone(), sockets.events.clone());
        Self {
            speakers,
            gamepads: gamepads::watch(
                config,
                sockets.clock,
                input_queue.clone(),
                told.clone(),
                &sockets.faults,
            ),
            midi: midi::watch(config, sockets.clock, input_queue, told, &sockets.faults),
            microphones: Some(sockets.microphones(config)),
            osc: Some(sockets.osc(config)),
            web: sockets.web(config),
            router: Some(router),
            sockets,
            events,
            listed: BTreeMap::new(),
        }
    }

    /// Disturbs only the devices whose settings differ.
    pub fn reconfigure(&mut self, old: &Config, new: &Config, settings: &Settings) {
        if let Some(router) = &self.router {
            router.reconfigure(new);
        }
        self.midi.reconfigure(new);
        self.gamepads.reconfigure(new);
        self.speakers.reconfigure(new, settings.recordings_for(new));
        if !(old.stations.iter().map(Station::mic_in_play))
            .eq(new.stations.iter().map(Station::mic_in_play))
        {
            self.microphones = None;
            self.listed
                .retain(|(kind, _), _| *kind != DeviceKind::Microphone);
            self.microphones = Some(self.sockets.microphones(new));
        }
        if old.web != new.web {
            self.web = None;
            self.web = self.sockets.web(new);
        }
        if old.osc != new.osc || old.stations.len() != new.stations.len() {
            self.osc = None;
            self.osc = Some(self.sockets.osc(new));
        }
    }

    pub fn attend(&self, attendance: &Attendance, now: Micros) {
        let has_visitor = attendance.has_visitor(now, NOBODY_PLAYS);
        self.speakers.set_has_visitor(has_visitor);
        self.microphones
            .iter()
            .for_each(|all| all.set_has_visitor(has_visitor));
    }

    /// Every stroke that was played until now has then been passed on, and no other will be.
    pub fn stop_routing(&mut self) {
        self.router = None;
    }

    /// The next device that has come or gone.
    pub fn news(&mut self) -> Option<DeviceEvent> {
        let event = self.events.try_recv().ok()?;
        if self.listed.len() >= MOST_LISTED {
            self.listed.retain(|_, (device, _)| device.connected);
        }
        self.listed.insert(
            (event.kind, event.name.clone()),
            (event.clone(), self.sockets.clock.now()),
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

    pub fn missing_pads(&self, config: &Config, now: Micros) -> Vec<Fault> {
        if has_rules(&config.stations) {
            return missing_pads(&config.stations, &self.ports());
        }
        let (ignored, mut resting) = (
            Ignored::by(config),
            config.stations.iter().filter(|it| it.out_of_play),
        );
        let gone = self.listed.values().filter(|(device, at)| {
            device.is_drum()
                && !device.connected
                && now - *at < MISSED_FOR
                && !ignored.covers(&device.name)
        });
        // Each station that is out of play accounts for one.
        let missed = gone.filter(|_| resting.next().is_none());
        missed
            .map(|(device, _)| {
                Fault::new(
                    format!("the drum {:?} has been unplugged", device.name),
                    "push its plugs back in, or take its station out of play",
                )
            })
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
