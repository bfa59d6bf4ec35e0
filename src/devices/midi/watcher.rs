//! The thread that connects each MIDI port as it appears, and lets go of those that are gone.

use std::time::Duration;

use crossbeam_channel::Sender;
use log::Level;

use super::listener::PortListener;
use super::scanner::Scanner;
use crate::config::Config;
use crate::devices::port_watch::{PortLists, PortWatch};
use crate::devices::ports::Port;
use crate::devices::retry::keep_trying;
use crate::devices::roster::Roster;
use crate::devices::{Clock, InputQueue, StopSignal};
use crate::model::{DeviceEvent, Fault};
use crate::upkeep::{Alarm, Faults};

const POLL_EVERY: Duration = Duration::from_millis(200);
/// ALSA has 32 queues for the whole computer, and midir takes one for each port.
const MAX_PORTS: usize = 24;

struct Watcher {
    clock: Clock,
    input_queue: InputQueue,
    lists: PortLists,
    roster: Roster,
    listeners: Vec<PortListener>,
}

pub fn watch(
    config: &Config,
    clock: Clock,
    input_queue: InputQueue,
    events: Sender<DeviceEvent>,
    faults: &Faults,
) -> PortWatch {
    let alarm = faults
        .alarm(Level::Warn, "The keyboard still plays")
        .unchecked("MIDI");
    PortWatch::spawn("midi", config, move |lists, stop| {
        let watcher = Watcher {
            clock,
            input_queue,
            lists,
            roster: Roster::new(events),
            listeners: Vec::new(),
        };
        watcher.run(&stop, &alarm);
    })
}

impl Watcher {
    fn run(mut self, stop: &StopSignal, alarm: &Alarm) {
        let mut has_warned = false;
        keep_trying(stop, alarm, || {
            let scanner = match Scanner::open() {
                // Linux loads it with the first MIDI device, so none is plugged in.
                Err(fault) if Scanner::is_unloaded() => {
                    if !std::mem::replace(&mut has_warned, true) {
                        log::warn!("{fault}. The keyboard still plays");
                    }
                    alarm.clear();
                    stop.continues_after(2 * POLL_EVERY);
                    return Ok(());
                }
                opened => opened?,
            };
            loop {
                alarm.set(self.reconcile(&scanner));
                if !stop.continues_after(POLL_EVERY) {
                    return Ok(());
                }
            }
        });
    }

    /// Connects new ports and drops lost ones. Returns a fault for each port that is not heard.
    fn reconcile(&mut self, scanner: &Scanner) -> Vec<Fault> {
        if let Ok(ignored) = self.lists.edited.try_recv() {
            self.lists.ignored = ignored;
        }
        let mut ports = scanner.ports();
        self.lists.found.lock().clone_from(&ports);
        ports.retain(|port| !self.lists.ignored.covers(&port.name));
        let strays = self.lists.ignored.strays(&ports).into_iter();
        let mut faults: Vec<_> = strays.map(Port::fault_of_a_stray).collect();
        let is_alive = |listener: &PortListener| {
            ports
                .iter()
                .any(|port| listener.is_on(port) && scanner.still_feeds_us(port))
        };
        let lost: Vec<_> = self.listeners.extract_if(.., |l| !is_alive(l)).collect();
        for listener in lost {
            self.roster.announce(&listener.instrument, false);
        }
        ports.retain(|port| !self.listeners.iter().any(|listener| listener.is_on(port)));
        if self.listeners.len() + ports.len() > MAX_PORTS {
            ports.truncate(MAX_PORTS - self.listeners.len());
            faults.push(Fault::new(
                format!("only {MAX_PORTS} MIDI ports are heard"),
                "name the others in midi.ignore",
            ));
        }
        let in_use: Vec<usize> = self.listeners.iter().map(|l| l.instrument.key).collect();
        for (port, instrument) in ports.iter().zip(self.roster.register(&ports, &in_use)) {
            match PortListener::connect(port, instrument, self.clock, self.input_queue.clone()) {
                Ok(listener) => {
                    self.roster.announce(&listener.instrument, true);
                    self.listeners.push(listener);
                }
                Err(fault) => {
                    faults.push(fault.about(format!("cannot listen to MIDI port {:?}", port.name)))
                }
            }
        }
        faults
    }
}
