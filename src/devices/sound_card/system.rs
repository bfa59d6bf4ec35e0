//! Sound where cpal's own word is enough: JACK, Windows and macOS.

use cpal::{Device, Host};

use super::names::CardPort;
use super::route::{AudioRoute, Backend, Direction, Review, explain};
use crate::model::Fault;

pub fn host() -> Result<Host, Fault> {
    let is_ours =
        |id: &&cpal::HostId| id.name().eq_ignore_ascii_case("jack") == cfg!(feature = "jack");
    let id = cpal::ALL_HOSTS.iter().find(is_ours);
    let id =
        id.ok_or_else(|| Fault::new("this system has no sound", "install its audio drivers"))?;
    cpal::host_from_id(*id).map_err(|error| explain(&error))
}

pub fn cards(_: Direction) -> Vec<CardPort> {
    Vec::new()
}

pub fn keep_default_endpoints(_is_kiosk: bool) {}

pub fn served_default(_: Direction) -> Result<Option<AudioRoute>, Fault> {
    Ok(None)
}

pub fn route_to(device: Device, _: Direction) -> Result<AudioRoute, Fault> {
    Ok(AudioRoute::to(device, Backend::Other))
}

/// Nothing is known here of what lies beyond a stream.
pub struct StreamMonitor;

impl StreamMonitor {
    pub fn of(_: &AudioRoute, _: Direction, _is_default: bool) -> Self {
        Self
    }

    pub fn review(&mut self) -> Review {
        Review::default()
    }
}
