//! MIDI devices through midir: every port is listened to, whenever it appears.

mod listener;
mod ports;
mod roster;
mod scanner;
#[cfg_attr(
    all(target_os = "linux", not(feature = "jack")),
    path = "system_alsa.rs"
)]
mod system;

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use super::{Clock, DeviceEvent, DeviceKind, Inlet, Latest, Worker};
use crate::config::Config;
use listener::Listener;
pub use ports::{Ignored, Port};
use roster::Roster;
pub use scanner::Scanner;

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// ALSA has 32 queues for the whole computer, and midir takes one for each port.
const MAX_PORTS: usize = 24;

/// Keeps every MIDI port connected until it is dropped.
pub struct MidiPorts {
    edits: Latest<Ignored>,
    _watcher: Worker,
}

impl MidiPorts {
    pub fn start(config: &Config, clock: Clock, inlet: Inlet, events: Sender<DeviceEvent>) -> Self {
        let (edits, edited) = Latest::channel();
        let ignored = Ignored::by(config);
        let watcher = Worker::spawn("midi", move |stop| {
            let mut watcher = Watcher {
                clock,
                inlet,
                events,
                edited,
                ignored,
                scanner: None,
                roster: Roster::default(),
                listeners: Vec::new(),
                complaints: Vec::new(),
            };
            watcher.look();
            while stop.continues_after(LOOK_EVERY) {
                watcher.look();
            }
        });
        Self {
            edits,
            _watcher: watcher,
        }
    }

    pub fn reconfigure(&self, config: &Config) {
        self.edits.post(Ignored::by(config));
    }
}

struct Watcher {
    clock: Clock,
    inlet: Inlet,
    events: Sender<DeviceEvent>,
    edited: Receiver<Ignored>,
    ignored: Ignored,
    scanner: Option<Scanner>,
    roster: Roster,
    listeners: Vec<Listener>,
    /// What was wrong at the last look, so that each fault is logged once.
    complaints: Vec<String>,
}

impl Watcher {
    fn look(&mut self) {
        if let Ok(ignored) = self.edited.try_recv() {
            self.ignored = ignored;
        }
        let complaints = match self.scanner.take().map_or_else(Scanner::open, Ok) {
            Ok(scanner) => {
                let complaints = self.reconcile(&scanner);
                self.scanner = scanner.kept_for_next_look();
                complaints
            }
            Err(complaint) => vec![format!("{complaint}. The keyboard still plays")],
        };
        for complaint in complaints.iter().filter(|c| !self.complaints.contains(c)) {
            log::warn!("{complaint}");
        }
        self.complaints = complaints;
    }

    fn reconcile(&mut self, scanner: &Scanner) -> Vec<String> {
        let mut ports = scanner.ports();
        ports.retain(|port| !self.ignored.covers(&port.name));
        let is_alive = |listener: &Listener| {
            ports
                .iter()
                .any(|port| listener.is_on(port) && scanner.still_feeds_us(port))
        };
        let lost: Vec<_> = self.listeners.extract_if(.., |l| !is_alive(l)).collect();
        for listener in lost {
            self.announce(&listener, false);
        }
        ports.retain(|port| !self.listeners.iter().any(|listener| listener.is_on(port)));
        let mut complaints = Vec::new();
        if self.listeners.len() + ports.len() > MAX_PORTS {
            ports.truncate(MAX_PORTS - self.listeners.len());
            complaints.push(format!(
                "only {MAX_PORTS} MIDI ports are heard; name the others in midi.ignore"
            ));
        }
        let in_use: Vec<usize> = self.listeners.iter().map(|l| l.instrument.key).collect();
        for (port, instrument) in ports.iter().zip(self.roster.recognise(&ports, &in_use)) {
            match Listener::connect(port, instrument, self.clock, self.inlet.clone()) {
                Ok(listener) => {
                    self.announce(&listener, true);
                    self.listeners.push(listener);
                }
                Err(cause) => complaints.push(format!(
                    "cannot listen to MIDI port {:?}: {cause}; close any program that holds it",
                    port.name
                )),
            }
        }
        complaints
    }

    fn announce(&self, listener: &Listener, connected: bool) {
        let name = self.roster.label(&listener.instrument);
        let state = if connected { "connected" } else { "is gone" };
        log::info!("MIDI device {name:?} {state}");
        drop(self.events.try_send(DeviceEvent {
            kind: DeviceKind::Midi,
            name,
            connected,
        }));
    }
}
