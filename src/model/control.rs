//! What staff can make the show do, alike by OSC, HTTP, the set-up screen and `simulate`.

use serde::{Deserialize, Serialize};

use super::{CircleGame, Micros, StationId};

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// With no length of time, it lasts until the hours next change.
    Override(Override, Option<Micros>),
    /// From 0 to 1.
    Volume(f32),
    InPlay(StationId, bool),
    Workshop(Workshop),
}

/// A departure from the usual, which ends by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Override {
    /// Wakes the show, or sends it to sleep, whatever the hours say.
    Open(bool),
    Mute(bool),
    /// Keeps the finale and the circle games from beginning by themselves.
    Hold(bool),
    /// A preset by its name. An empty name goes back to the timetable.
    Preset(String),
}

/// What the leader of a workshop brings on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workshop {
    Restart,
    Finale,
    Game(CircleGame),
}

impl From<Override> for Control {
    fn from(what: Override) -> Self {
        Self::Override(what, None)
    }
}

impl Control {
    /// The HTTP routes that are controls.
    pub const PATHS: [&str; 11] = [
        "/mute", "/unmute", "/sleep", "/wake", "/volume", "/station", "/preset", "/restart",
        "/finale", "/hold", "/game",
    ];
    const MOST_MINUTES: f64 = 1440.0;

    /// Reads an HTTP route and its query. The error is a sentence that says how to write it.
    pub fn from_request(
        path: &str,
        query: Option<&str>,
        station_count: usize,
    ) -> Result<Self, &'static str> {
        let parameter = |name| {
            query_parameter(query, name)
                .unwrap_or_default()
                .trim()
                .to_lowercase()
        };
        let for_a_while = |what| match parameter("minutes").as_str() {
            "" => Ok(Self::Override(what, None)),
            typed => (typed.parse().ok())
                .filter(|minutes| *minutes > 0.0 && *minutes <= Self::MOST_MINUTES)
                .map(|minutes: f64| {
                    Self::Override(what, Some(Micros::from_seconds(60.0 * minutes)))
                })
                .ok_or("Give up to 1440 minutes, as in /mute?minutes=20"),
        };
        match path {
            "/mute" | "/unmute" => for_a_while(Override::Mute(path == "/mute")),
            "/sleep" | "/wake" => for_a_while(Override::Open(path == "/wake")),
            "/hold" => match parameter("on").as_str() {
                "" | "true" | "1" => for_a_while(Override::Hold(true)),
                "false" | "0" => for_a_while(Override::Hold(false)),
                _ => Err("Write /hold?on=true or /hold?on=false"),
            },
            "/preset" => (query_parameter(query, "name"))
                .ok_or("Name a preset, as in /preset?name=Quiet%20hour; an empty name is the timetable")
                .and_then(|name| for_a_while(Override::Preset(name.trim().to_owned()))),
            "/volume" => (parameter("to").parse().ok())
                .filter(|volume| (0.0..=1.0).contains(volume))
                .map(Self::Volume)
                .ok_or("Give a volume from 0 to 1, as in /volume?to=0.5"),
            "/station" => (parameter("number").parse().ok())
                .and_then(|number| StationId::from_number(number, station_count))
                .zip(parameter("in_play").parse().ok())
                .map(|(station, in_play)| Self::InPlay(station, in_play))
                .ok_or("Name a station, as in /station?number=2&in_play=false"),
            "/restart" => Ok(Self::Workshop(Workshop::Restart)),
            "/finale" => Ok(Self::Workshop(Workshop::Finale)),
            "/game" => CircleGame::named(&parameter("name"))
                .map(|game| Self::Workshop(Workshop::Game(game)))
                .ok_or("Name rumble, stop, pulse or round, as in /game?name=rumble"),
            _ => Err(
                "Name /mute, /unmute, /sleep, /wake, /volume, /station, /preset, /restart, /finale, /hold or /game",
            ),
        }
    }
}

pub fn query_parameter(query: Option<&str>, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(query?.as_bytes());
    let (_, value) = pairs.find(|(key, _)| key == name)?;
    Some(value.into_owned())
}
