//! The devices of the live show, and which of them work.

use std::collections::BTreeMap;

use crossbeam_channel::{Receiver, Sender};

use super::report::MicReport;
use super::router::Router;
use crate::config::Config;
use crate::devices::gamepads::Gamepads;
use crate::devices::microphones::Microphones;
use crate::devices::midi::MidiPorts;
use crate::devices::osc::OscListener;
use crate::devices::speakers::Speakers;
use crate::devices::{Clock, DeviceEvent, DeviceKind, Inlet};
use crate::model::{Attendance, Micros, PlayedBlock, StationId};
use crate::patchbay::Input;
use crate::show::Settings;
use crate::upkeep::Faults;

/// Past this many, the devices that are gone are forgotten.
const MOST_LISTED: usize = 64;
/// Opening a sound card again leaves a gap, so that waits until nobody has played for this long.
const NOBODY_PLAYS: Micros = Micros::from_millis(20_000);

/// What a source of strokes is plugged into, at the start or after an edit.
pub struct Sockets {
    pub clock: Clock,
    pub inlet: Inlet,
    pub events: Sender<DeviceEvent>,
    pub played: Receiver<PlayedBlock>,
    pub faults: Faults,
}

impl Sockets {
    fn microphones(&self, config: &Config) -> Microphones {
        let inlet = self.inlet.clone();
        let on_stroke = move |stroke| inlet.offer(Input::Stroke(stroke));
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
        OscListener::start(config, self.clock, self.inlet.clone(), &self.faults)
    }
}

/// An old device must let go of its card or port before the new one starts, hence the options.
pub struct Equipment {
    pub speakers: Speakers,
    midi: MidiPorts,
    pub gamepads: Gamepads,
    microphones: Option<Microphones>,
    osc: Option<OscListener>,
    router: Option<Router>,
    sockets: Sockets,
    events: Receiver<DeviceEvent>,
    /// The last news of each device that was ever seen.
    listed: BTreeMap<(DeviceKind, String), DeviceEvent>,
}

impl Equipment {
    /// Plugs in MIDI, gamepads, microphones and OSC.
    pub fn start(
        config: &Config,
        speakers: Speakers,
        router: Router,
        sockets: Sockets,
        events: Receiver<DeviceEvent>,
    ) -> Self {
        let (inlet, told) = (sockets.inlet.clone(), sockets.events.clone());
        Self {
            speakers,
            gamepads: Gamepads::start(
                config,
                sockets.clock,
                inlet.clone(),
                told.clone(),
                &sockets.faults,
            ),
            midi: MidiPorts::start(config, sockets.clock, inlet, told, &sockets.faults),
            microphones: Some(sockets.microphones(config)),
            osc: Some(sockets.osc(config)),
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
        if !(old.stations.iter().map(|s| &s.mic)).eq(new.stations.iter().map(|s| &s.mic)) {
            self.microphones = None;
            self.listed
                .retain(|(kind, _), _| *kind != DeviceKind::Microphone);
            self.microphones = Some(self.sockets.microphones(new));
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
            self.listed.retain(|_, device| device.connected);
        }
        self.listed
            .insert((event.kind, event.name.clone()), event.clone());
        Some(event)
    }

    pub fn devices(&self) -> impl Iterator<Item = &DeviceEvent> {
        self.listed.values()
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
