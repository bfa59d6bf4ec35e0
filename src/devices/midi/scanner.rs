//! The list of MIDI ports.

use midir::{MidiInput, MidiInputPort};

use super::system::System;
use crate::devices::ports::Port;
use crate::model::Fault;

/// A connection to the MIDI system, for listing only.
pub struct Scanner {
    input: MidiInput,
    system: System,
}

impl Scanner {
    pub fn open() -> Result<Self, Fault> {
        #[cfg(target_os = "macos")]
        super::run_loop::keep_ports_fresh();
        let system = System::open()?;
        let input = MidiInput::new("worldtree ports").map_err(|error| {
            Fault::new(error, "start it or install its driver").about("no MIDI system")
        })?;
        Ok(Self { input, system })
    }

    pub fn is_unloaded() -> bool {
        cfg!(all(target_os = "linux", not(feature = "jack")))
            && !std::path::Path::new("/dev/snd/seq").exists()
    }

    pub fn ports(&self) -> Vec<Port> {
        let describe = |port: &MidiInputPort| {
            let id = port.id();
            let name = self.input.port_name(port).ok()?;
            Some(Port {
                id,
                name,
                ..Port::default()
            })
        };
        self.system
            .describe(self.input.ports().iter().filter_map(describe).collect())
    }

    /// After a quick replug a port can look the same while our connection to it is dead.
    pub(super) fn still_feeds_us(&self, port: &Port) -> bool {
        self.system.still_feeds_us(port)
    }
}
