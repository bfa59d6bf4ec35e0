//! Sound where cpal's own word is enough: JACK, Windows and macOS.

use cpal::{Device, Host};

use super::names::Socketed;
use super::route::{Direction, Review, Route, Way, explain};
use crate::model::Fault;

pub fn host() -> Result<Host, Fault> {
    let is_ours =
        |id: &&cpal::HostId| id.name().eq_ignore_ascii_case("jack") == cfg!(feature = "jack");
    let id = cpal::ALL_HOSTS.iter().find(is_ours);
    let id =
        id.ok_or_else(|| Fault::new("this system has no sound", "install its audio drivers"))?;
    cpal::host_from_id(*id).map_err(|error| explain(&error))
}

pub fn cards(_: Direction) -> Vec<Socketed> {
    Vec::new()
}

pub fn keep_default_ends(_is_kiosk: bool) {}

pub fn served_default(_: Direction) -> Result<Option<Route>, Fault> {
    Ok(None)
}

pub fn route_to(device: Device, _: Direction) -> Result<Route, Fault> {
    Ok(Route::to(device, Way::Other))
}

/// Nothing is known here of what lies beyond a stream.
pub struct Reviewer;

impl Reviewer {
    pub fn of(_: &Route, _: Direction, _is_default: bool) -> Self {
        Self
    }

    pub fn review(&mut self) -> Review {
        Review::default()
    }
}
