//! What staff can make the show do, alike by OSC, HTTP, the set-up screen and `simulate`.

use super::StationId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Mute(bool),
    /// From 0 to 1.
    Volume(f32),
    /// Wakes the show, or sends it to sleep, whatever the hours say.
    Open(bool),
    InPlay(StationId, bool),
}

impl Control {
    /// The HTTP routes that are controls.
    pub const PATHS: [&str; 6] = ["/mute", "/unmute", "/sleep", "/wake", "/volume", "/station"];

    /// Reads an HTTP route and its query. The error is a sentence that says how to write it.
    pub fn from_request(
        path: &str,
        query: Option<&str>,
        station_count: usize,
    ) -> Result<Self, &'static str> {
        let parameter = |name| query_parameter(query, name).unwrap_or_default();
        match path {
            "/mute" | "/unmute" => Ok(Self::Mute(path == "/mute")),
            "/sleep" | "/wake" => Ok(Self::Open(path == "/wake")),
            "/volume" => (parameter("to").parse().ok())
                .filter(|volume| (0.0..=1.0).contains(volume))
                .map(Self::Volume)
                .ok_or("Give a volume from 0 to 1, as in /volume?to=0.5"),
            "/station" => (parameter("number").parse().ok())
                .and_then(|number| StationId::from_number(number, station_count))
                .zip(parameter("in_play").parse().ok())
                .map(|(station, in_play)| Self::InPlay(station, in_play))
                .ok_or("Name a station, as in /station?number=2&in_play=false"),
            _ => Err("Name /mute, /unmute, /sleep, /wake, /volume or /station"),
        }
    }
}

pub fn query_parameter(query: Option<&str>, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(query?.as_bytes());
    let (_, value) = pairs.find(|(key, _)| key == name)?;
    Some(value.into_owned())
}
