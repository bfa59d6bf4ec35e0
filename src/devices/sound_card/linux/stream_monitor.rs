//! What a running stream does not tell: that it is muted, plays to nowhere, or belongs elsewhere.

use super::hardware::silencing_control;
use super::pulse::{Connection, Endpoint, ServerInfo};
use super::server::{default_endpoint, served_default};
use crate::devices::sound_card::route::{AudioRoute, Direction, Review};
use crate::model::Fault;

/// Looking for a server that may never come is dearer than asking one.
const LOOKS_FOR_EACH_SEARCH: u32 = 4;

pub struct StreamMonitor {
    direction: Direction,
    is_default: bool,
    is_served: bool,
    card: Option<i32>,
    endpoint_index: Option<u32>,
    connection: Option<Connection>,
    looks: u32,
}

impl StreamMonitor {
    pub fn of(route: &AudioRoute, direction: Direction, is_default: bool) -> Self {
        let is_served = route.backend.server().is_some();
        Self {
            direction,
            is_default: is_default || (is_served && !route.is_detour),
            is_served,
            card: route.hardware.map(|(card, _)| card),
            endpoint_index: route.endpoint_index,
            connection: None,
            looks: 0,
        }
    }

    pub fn review(&mut self) -> Review {
        self.looks = self.looks.wrapping_add(1);
        match self.is_served {
            true => self.ask_the_server().unwrap_or_default(),
            false => Review {
                is_outdated: self.is_default
                    && self.looks.is_multiple_of(LOOKS_FOR_EACH_SEARCH)
                    && matches!(served_default(self.direction), Ok(Some(_))),
                fault: self.mixer_fault(),
            },
        }
    }

    fn ask_the_server(&mut self) -> Option<Review> {
        let mut connection = self
            .connection
            .take()
            .or_else(|| Connection::begin().ok())?;
        let server_info = ServerInfo::take(&mut connection, self.direction)?;
        self.connection = Some(connection);
        let (endpoint, stands_in) = match self.is_default {
            true => default_endpoint(&server_info, self.direction).unwrap_or_default(),
            false => (
                server_info
                    .endpoints
                    .iter()
                    .find(|it| Some(it.index) == self.endpoint_index),
                None,
            ),
        };
        Some(Review {
            is_outdated: endpoint.map(|it| it.index) != self.endpoint_index,
            fault: stands_in.or_else(|| self.silence_of(endpoint?, &server_info)),
        })
    }

    fn silence_of(&self, endpoint: &Endpoint, server_info: &ServerInfo) -> Option<Fault> {
        let kind = if self.direction == Direction::Output {
            "sink"
        } else {
            "source"
        };
        let name = endpoint.name.to_string_lossy();
        let quoted = shlex::try_quote(&name).unwrap_or_default();
        if endpoint.is_dummy() {
            let cause = "the sound server has no card, and only a dummy that leads nowhere";
            Some(Fault::new(cause, "plug the audio interface in"))
        } else if endpoint.is_muted {
            Some(Fault::new(
                format!("{name:?} is muted or turned right down in the computer's sound settings"),
                format!(
                    "change that there, or run `pactl set-{kind}-mute {quoted} 0; pactl set-{kind}-volume {quoted} 100%`"
                ),
            ))
        } else {
            server_info.is_show_muted.then(|| {
                Fault::new(
                    "the show is muted or turned right down in the computer's sound settings",
                    "change that in their list of applications, or with `pactl set-sink-input-mute`",
                )
            })
        }
    }

    fn mixer_fault(&self) -> Option<Fault> {
        let card = self.card.filter(|_| self.direction == Direction::Output)?;
        let control = silencing_control(card)?;
        Some(Fault::new(
            format!("the card's {control} control is muted or turned right down"),
            format!("run `amixer -c {card} set {control} 90% unmute; sudo alsactl store`"),
        ))
    }
}
