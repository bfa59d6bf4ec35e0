//! Talking to lighting desks and other sensors.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, check_count, check_range};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OscSettings {
    pub enabled: bool,
    pub listen: String,
    pub send_to: Vec<String>,
    pub map: Vec<OscMapping>,
}

/// Something that happens in the show, and has one value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OscEvent {
    Stroke,
    Rating,
    Beat,
    Tempo,
    Blossom,
    Finale,
    Open,
    Faults,
    // The rest are moments, and send 1 as they come.
    FinaleBegins,
    FinaleEnds,
    Gathering,
    Breath,
    Flight,
    Settling,
    Lull,
    Hatch,
    Game,
    Rumble,
    Stop,
    Pulse,
    Round,
    GameWon,
    GameLost,
}

/// An event, as a desk wants to hear of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OscMapping {
    pub event: OscEvent,
    pub address: String,
    /// The station to report on. If unset, any station's stroke or the best rating is sent.
    pub station: Option<usize>,
    /// The numbers that are sent for the event's values 0 and 1.
    #[serde(default = "unit_range")]
    pub range: [f32; 2],
    /// Whether the value is sent as an integer.
    #[serde(default)]
    pub whole: bool,
}

fn unit_range() -> [f32; 2] {
    [0.0, 1.0]
}

impl OscMapping {
    fn check(&self, key: &str, station_count: usize) -> Result<(), Mistake> {
        let is_allowed = |letter: char| letter.is_ascii_graphic() && letter != '#';
        let address = &self.address;
        if !address.starts_with('/')
            || address.len() > 200
            || !address.chars().all(is_allowed)
            || address.starts_with("/worldtree/")
        {
            return Err(Mistake::new(
                format!("{key}.address"),
                format!("{address:?} is no address of a desk's"),
                "write one such as \"/eos/sub/1\", with no space, and not under /worldtree/",
            ));
        }
        if self.station.is_some()
            && !matches!(
                self.event,
                OscEvent::Stroke | OscEvent::Rating | OscEvent::Hatch
            )
        {
            return Err(Mistake::new(
                format!("{key}.station"),
                "only a stroke, a rating or a hatching has a station",
                "remove it",
            ));
        }
        check_range(
            format!("{key}.station"),
            self.station.unwrap_or(1),
            1..=station_count,
        )?;
        self.range
            .iter()
            .try_for_each(|end| check_range(format!("{key}.range"), *end, -1e6..=1e6))
    }
}

impl OscSettings {
    pub fn listen_address(&self) -> Option<SocketAddr> {
        address(&self.listen)
    }

    pub fn send_addresses(&self) -> Vec<SocketAddr> {
        self.send_to
            .iter()
            .filter_map(|text| address(text))
            .collect()
    }

    pub(super) fn check(&self, station_count: usize) -> Result<(), Mistake> {
        check_count("osc.map", self.map.len(), 0..=128)?;
        for (index, mapping) in self.map.iter().enumerate() {
            mapping.check(&format!("osc.map[{index}]"), station_count)?;
        }
        check_count("osc.send_to", self.send_to.len(), 0..=16)?;
        let listen = (!self.listen.is_empty()).then_some(("osc.listen", &self.listen));
        let send_to = self.send_to.iter().map(|text| ("osc.send_to", text));
        match send_to
            .chain(listen)
            .find(|(_, text)| address(text).is_none())
        {
            Some((key, text)) => Err(no_address(key, text, 9000)),
            None => Ok(()),
        }
    }
}

pub(super) fn no_address(key: &str, text: &str, usual_port: u16) -> Mistake {
    Mistake::new(
        key,
        format!("{text:?} is no address"),
        format!("write an IP address and a port, such as \"127.0.0.1:{usual_port}\""),
    )
}

/// Parses an address. Host names are not looked up, because that can hang for many seconds.
pub(super) fn address(text: &str) -> Option<SocketAddr> {
    let text = text.trim().to_lowercase();
    match text
        .strip_prefix("localhost:")
        .unwrap_or(&text)
        .parse::<u16>()
    {
        Ok(port) => Some((Ipv4Addr::LOCALHOST, port).into()),
        Err(_) => text.parse().ok(),
    }
}
