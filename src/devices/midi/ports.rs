//! The list of MIDI ports.

use midir::{MidiInput, MidiInputPort};

use super::system::System;
use crate::config::Config;
use crate::devices::Instrument;
use crate::devices::patchbay::name_contains;
use crate::model::Source;

/// One MIDI port, as the system lists it now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Port {
    /// The system's address for it, which a replug may change or reuse.
    pub id: String,
    pub name: String,
    pub socket: Option<String>,
    pub serial: Option<String>,
}

impl Port {
    pub fn as_instrument(&self, key: usize) -> Instrument {
        Instrument {
            key,
            source: Source::Midi,
            name: self.name.clone(),
            socket: self.socket.clone(),
            serial: self.serial.clone(),
            station: None,
        }
    }
}

/// The ports that are no drums: those in `midi.ignore`, unless a rule names them.
pub struct Ignored {
    names: Vec<String>,
    wanted: Vec<String>,
}

impl Ignored {
    pub fn by(config: &Config) -> Self {
        let rules = config.stations.iter().flat_map(|station| &station.midi);
        Self {
            names: config.midi.ignore.clone(),
            wanted: rules.filter_map(|rule| rule.port.clone()).collect(),
        }
    }

    pub fn covers(&self, port: &str) -> bool {
        let is_named = |part: &String| !part.is_empty() && name_contains(port, part);
        // A rule for "MIDI" must not bring back "Midi Through".
        let is_overruled = |part: &String| {
            self.wanted
                .iter()
                .any(|rule| is_named(rule) && name_contains(rule, part))
        };
        self.names
            .iter()
            .any(|part| is_named(part) && !is_overruled(part))
    }
}

/// A connection to the MIDI system, for listing only.
pub struct Scanner {
    input: MidiInput,
    system: System,
}

impl Scanner {
    pub fn open() -> Result<Self, String> {
        let system = System::open()?;
        let input = MidiInput::new("worldtree ports")
            .map_err(|error| format!("no MIDI system: {error}; start it or install its driver"))?;
        Ok(Self { input, system })
    }

    pub fn ports(&self) -> Vec<Port> {
        let describe = |port: &MidiInputPort| {
            let id = port.id();
            let name = self.input.port_name(port).ok()?;
            Some(self.system.describe(Port {
                id,
                name,
                ..Port::default()
            }))
        };
        self.input.ports().iter().filter_map(describe).collect()
    }

    /// After a quick replug a port can look the same while our connection to it is dead.
    pub(super) fn still_feeds_us(&self, port: &Port) -> bool {
        self.system.still_feeds_us(port)
    }

    /// On macOS an old client's list goes stale.
    pub(super) fn kept_for_next_look(self) -> Option<Self> {
        (!cfg!(target_os = "macos")).then_some(self)
    }
}

/// Tells this show's connections from those of another on the same computer.
pub(super) fn client_name() -> String {
    format!("worldtree {}", std::process::id())
}
