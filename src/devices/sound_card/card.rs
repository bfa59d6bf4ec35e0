//! Finds sound cards by name, for playing or for listening.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait};
use cpal::{Device, Host};
use parking_lot::Mutex;

use super::names::{card_meant, card_renamed, is_exactly, is_worth_offering, rank};
use super::route::{AudioRoute, Backend, Direction, Review, no_answer};
use super::system;
use crate::devices::{Priority, Worker};
use crate::model::Fault;

/// The name that stands for the system's own choice.
const DEFAULT: &str = "default";
const POLL_EVERY: Duration = Duration::from_millis(500);

/// A device that may or may not open.
pub struct Card {
    /// The card's name, as `names` lists it.
    pub name: String,
    pub(super) direction: Direction,
    pub(super) route: AudioRoute,
}

impl Card {
    /// The best match for `wanted`: "default", an ALSA name, or part of a listed name.
    pub fn find(wanted: &str, direction: Direction) -> Result<Self, Fault> {
        let (name, route) = match wanted.trim().eq_ignore_ascii_case(DEFAULT) {
            true => (DEFAULT.to_owned(), default_route(direction)?),
            false => named_route(wanted, direction)?,
        };
        Ok(Self {
            name,
            direction,
            route,
        })
    }

    /// The names worth offering; `find` knows more. Opens no device.
    pub fn names(direction: Direction) -> Vec<String> {
        let cards = system::cards(direction);
        let others = system::host().map_or_else(|_| Vec::new(), |host| listed(&host, direction));
        let others = others.into_iter().map(|(name, _)| name);
        let of_cards = cards.iter().map(|card| card.name_among(&cards));
        of_cards
            .chain(others.filter(|name| is_worth_offering(name)))
            .collect()
    }

    /// Builds a stream, whose threads inherit real-time priority. Not on one of ALSA's plugins: there
    /// cpal can poll in a busy loop, which would starve the very thread that it waits for.
    pub fn build<T>(&self, build: impl FnOnce(&Device) -> T) -> T {
        match self.route.backend {
            Backend::Other => build(&self.route.device),
            _ => Priority::Sound.during(|| build(&self.route.device)),
        }
    }

    /// cpal serves PipeWire from a thread that is woken after the server has mixed, so each block waits
    /// for the next cycle, and cpal does not report that.
    pub fn is_a_cycle_late(&self) -> bool {
        self.route.backend == Backend::PipeWire
    }

    pub fn is_default(&self) -> bool {
        self.name == DEFAULT
    }

    /// Whether both lead to one device, however they are spelt.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let (own, others) = (&self.route, &other.route);
        self.name == other.name
            || (own.hardware.is_some() && own.hardware == others.hardware)
            || (own.endpoint_index.is_some() && own.endpoint_index == others.endpoint_index)
    }

    /// Why it would be silent.
    pub fn check(&self) -> Result<(), Fault> {
        self.monitor().review().fault.map_or(Ok(()), Err)
    }

    fn monitor(&self) -> system::StreamMonitor {
        system::StreamMonitor::of(&self.route, self.direction, self.is_default())
    }

    pub fn is_served(&self) -> bool {
        self.route.backend.server().is_some()
    }
}

impl Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}", self.name)?;
        if let Some(server) = self.route.backend.server() {
            write!(out, " through {server}")?;
        }
        if self.route.is_detour {
            write!(out, ", which holds the card")?;
        }
        Ok(())
    }
}

/// Follows what lies beyond a running stream: the server's choices, and the mixer. It has a thread
/// of its own, as a server may take long to answer.
pub struct ServerProbe {
    review: Arc<Mutex<Option<Review>>>,
    _thread: Worker,
}

impl ServerProbe {
    pub fn on(card: &Card) -> Self {
        let (review, mut monitor) = (Arc::<Mutex<_>>::default(), card.monitor());
        let posted = Arc::clone(&review);
        let thread = Worker::spawn("sound server", move |stop| {
            let mut pause = Duration::ZERO;
            while stop.continues_after(pause) {
                let review = monitor.review();
                (*posted.lock(), pause) = (Some(review), POLL_EVERY);
            }
        });
        Self {
            review,
            _thread: thread,
        }
    }

    /// `None` until the first look is done.
    pub fn review(&self) -> Option<Review> {
        self.review.lock().clone()
    }
}

fn default_route(direction: Direction) -> Result<AudioRoute, Fault> {
    if let Some(route) = system::served_default(direction)? {
        return Ok(route);
    }
    let host = system::host()?;
    let device = match direction {
        Direction::Input => host.default_input_device(),
        Direction::Output => host.default_output_device(),
    };
    system::route_to(device.ok_or_else(no_answer)?, direction)
}

fn named_route(wanted: &str, direction: Direction) -> Result<(String, AudioRoute), Fault> {
    let (listed, cards) = (
        listed(&system::host()?, direction),
        system::cards(direction),
    );
    let exactly = |wanted: &str| listed.iter().find(|(name, _)| is_exactly(name, wanted));
    let of_a_card = || {
        let card = card_meant(&cards, wanted).or_else(|| card_renamed(&cards, wanted))?;
        Some((card.name_among(&cards), exactly(&card.route)?.1.clone()))
    };
    let in_part = || {
        let ranked = listed
            .iter()
            .filter_map(|entry| Some((rank(&entry.0, wanted)?, entry)));
        ranked
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, entry)| entry.clone())
    };
    let (name, device) = (exactly(wanted).cloned().or_else(of_a_card).or_else(in_part))
        .ok_or_else(|| {
            Fault::new(
                "no device has that name",
                "plug it in where it was, or take a name from `worldtree devices`",
            )
        })?;
    Ok((name, system::route_to(device, direction)?))
}

fn listed(host: &Host, direction: Direction) -> Vec<(String, Device)> {
    let named = |device: Device| {
        let fits = match direction {
            Direction::Input => device.supports_input(),
            Direction::Output => device.supports_output(),
        };
        let description = device.description().ok().filter(|_| fits)?;
        let name = match description.driver() {
            // ALSA's bottomless pit keeps no time.
            Some("null") => return None,
            Some(route) if route != description.name() => {
                format!("{} [{route}]", description.name())
            }
            _ => description.name().to_owned(),
        };
        Some((name, device))
    };
    host.devices()
        .into_iter()
        .flatten()
        .filter_map(named)
        .collect()
}
