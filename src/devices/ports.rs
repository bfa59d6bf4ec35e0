//! MIDI ports and gamepads, which of them are no drums, and which the rules leave out.

use crate::config::{Config, MidiRule, Station};
use crate::model::{DrumTrouble, Fault, Source, StationId};
use crate::patchbay::{Instrument, Socket, is_for_instrument, name_contains};

/// One MIDI port or gamepad, as the system lists it now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Port {
    /// The system's address for the port, which a replug may change or reuse.
    pub id: String,
    pub name: String,
    pub socket: Option<Socket>,
    pub serial: Option<String>,
    pub is_gamepad: bool,
}

impl Port {
    pub fn as_instrument(&self, key: usize) -> Instrument {
        Instrument {
            key,
            source: if self.is_gamepad {
                Source::Gamepad
            } else {
                Source::Midi
            },
            name: self.name.clone(),
            socket: self.socket.clone(),
            serial: self.serial.clone(),
            station: None,
        }
    }

    pub fn fault_of_a_stray(&self) -> Fault {
        Fault::new(
            "it matches no station's midi rule, so it is silent",
            "learn it in the set-up screen under Pads, or ignore it there (midi.ignore)",
        )
        .about(format!("{} {:?}", self.kind(), self.name))
    }

    pub fn kind(&self) -> &'static str {
        if self.is_gamepad {
            "gamepad"
        } else {
            "MIDI device"
        }
    }
}

/// The ports that are no drums: those in `midi.ignore`, unless a rule names them.
pub struct Ignored {
    names: Vec<String>,
    rules: Vec<MidiRule>,
}

impl Ignored {
    pub fn by(config: &Config) -> Self {
        let rules = config.stations.iter().flat_map(|station| &station.midi);
        Self {
            names: config.midi.ignore.clone(),
            rules: rules.cloned().collect(),
        }
    }

    pub fn covers(&self, port: &str) -> bool {
        let is_named = |part: &String| !part.is_empty() && name_contains(port, part);
        // A rule for "MIDI" must not bring back "Midi Through".
        let is_overridden = |part: &String| {
            self.rules
                .iter()
                .filter_map(|rule| rule.port.as_ref())
                .any(|rule| is_named(rule) && name_contains(rule, part))
        };
        self.names
            .iter()
            .any(|part| is_named(part) && !is_overridden(part))
    }

    /// The ports that are neither ignored nor any station's. A device's spare ports do not count.
    pub fn strays<'a>(&self, ports: &'a [Port]) -> Vec<&'a Port> {
        let has_rule = |port: &Port| {
            let instrument = port.as_instrument(0);
            self.rules
                .iter()
                .any(|rule| is_for_instrument(rule, &instrument))
        };
        let is_claimed = |port: &Port| {
            let is_of_its_device = |other: &Port| {
                other == port || (port.socket.is_some() && other.socket == port.socket)
            };
            ports
                .iter()
                .any(|other| is_of_its_device(other) && has_rule(other))
        };
        let is_stray =
            |port: &&Port| !self.rules.is_empty() && !self.covers(&port.name) && !is_claimed(port);
        ports.iter().filter(is_stray).collect()
    }
}

/// A fault for each device that a station's rules name, and that is not among the `ports`.
pub fn missing_pads(stations: &[Station], ports: &[Port]) -> Vec<Fault> {
    let sockets =
        || (stations.iter().flat_map(|it| &it.midi)).filter_map(|it| it.socket.as_deref());
    // A pad stands in for one on another bus only if no other rule may mean it.
    let is_in_doubt = |socket: &Socket, wanted: &str| {
        !socket.is_called(wanted) && sockets().any(|other| other != wanted && socket.may_be(other))
    };
    let is_here = |rule: &MidiRule| {
        ports.iter().any(|port| {
            let sockets = port.socket.as_ref().zip(rule.socket.as_deref());
            is_for_instrument(rule, &port.as_instrument(0))
                && !sockets.is_some_and(|(socket, wanted)| is_in_doubt(socket, wanted))
        })
    };
    let mut faults = Vec::new();
    for (index, station) in stations
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.out_of_play)
    {
        for rule in station.midi.iter().filter(|rule| !is_here(rule)) {
            let marks = [
                ("", &rule.port),
                ("in socket ", &rule.socket),
                ("with serial ", &rule.serial),
            ];
            let marks = marks
                .into_iter()
                .filter_map(|(label, text)| Some(format!(" {label}{:?}", text.as_ref()?)));
            let fault = Fault::new(
                format!(
                    "the pads{} of {} are missing",
                    marks.collect::<String>(),
                    station.in_words(index)
                ),
                "switch them on, plug them into the socket they had, or learn them again in the set-up screen",
            ).at(DrumTrouble::Unplugged, [StationId::from_index(index)]);
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        }
    }
    faults
}
