//! The list of MIDI ports.

use midir::{MidiInput, MidiInputPort};

use super::ports::Port;
use super::system::System;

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
