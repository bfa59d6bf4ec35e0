//! MIDI systems that tell no more than midir does: Windows, macOS and JACK.

use crate::devices::ports::Port;
use crate::model::Fault;

pub struct System;

impl System {
    pub fn open() -> Result<Self, Fault> {
        Ok(Self)
    }

    pub fn describe(&self, ports: Vec<Port>) -> Vec<Port> {
        ports
    }

    /// Here an unplug shows only as a port that leaves the list.
    pub fn still_feeds_us(&self, _port: &Port) -> bool {
        true
    }
}
