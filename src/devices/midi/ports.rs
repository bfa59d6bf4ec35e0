//! MIDI ports, and which of them are no drums.

use crate::config::Config;
use crate::model::Source;
use crate::patchbay::Instrument;
use crate::patchbay::name_contains;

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

/// Tells this show's connections from those of another on the same computer.
pub(super) fn client_name() -> String {
    format!("worldtree {}", std::process::id())
}
