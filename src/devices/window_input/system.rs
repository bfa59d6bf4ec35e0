//! Windows and macOS, where macroquad already names each key by its place.

use super::events::InputEvents;
use crate::devices::display::Display;

pub enum System {}

impl System {
    pub fn attach(_display: &Display) -> Result<Option<Self>, Box<dyn std::error::Error>> {
        Ok(None)
    }

    pub fn read(&mut self, _events: &mut InputEvents) {}

    pub fn set_multi_touch(&self, _all: bool) {}

    pub fn printed_on(&self, _name: &str) -> Option<String> {
        None
    }
}
