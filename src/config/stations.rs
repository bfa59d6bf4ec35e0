//! The drums, and what feeds each.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, check_count, check_point, check_range};
use super::text::single_spaced;
use super::{Colour, DrumChoice, Mic, MidiRule, SoundSettings};
use crate::model::MAX_STATIONS;

/// Keys with a name. Every letter and digit can be played too.
const NAMED_KEYS: [&str; 22] = [
    "Space",
    "Enter",
    "Left",
    "Right",
    "Up",
    "Down",
    "Comma",
    "Period",
    "Slash",
    "Semicolon",
    "Apostrophe",
    "Minus",
    "Kp0",
    "Kp1",
    "Kp2",
    "Kp3",
    "Kp4",
    "Kp5",
    "Kp6",
    "Kp7",
    "Kp8",
    "Kp9",
];
/// Closer than this, two drums would stand in each other.
const MIN_APART_M: f32 = 1.2;

/// One player's place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Station {
    /// See `drum_ids.rs`.
    pub id: Option<usize>,
    /// What the venue calls it. Empty for no name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The venue's colour as `#RRGGBB`. If it is empty, the id picks one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub colour: String,
    pub at: Vec2,
    #[serde(default)]
    pub keys: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub midi: Vec<MidiRule>,
    pub mic: Option<Mic>,
    /// Whether the station's strokes sound. If unset, all do but a microphone's.
    pub voice: Option<bool>,
    #[serde(default, skip_serializing_if = "DrumChoice::is_auto")]
    pub drum: DrumChoice,
    /// The station's own output channel, from 1. If unset, it is panned across the first two.
    pub speaker: Option<u16>,
    /// How late the station's strokes arrive; taken off for scoring only.
    #[serde(default)]
    pub latency_ms: f32,
    /// The station's own difficulty. If unset, `scoring.difficulty` applies.
    pub difficulty: Option<f32>,
    /// The drum is broken, and waits for its repair.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub out_of_play: bool,
}

impl Station {
    pub const MAX_LATENCY_MS: f32 = 300.0;

    pub const LONGEST_NAME: usize = 40;

    /// Its number, and its name if it has one. `index` is its place in the list.
    pub fn number_and_name(&self, index: usize) -> String {
        match self.name.as_str() {
            "" => format!("{}", index + 1),
            name => format!("{} ({name})", index + 1),
        }
    }

    /// How a message names it. `index` is its place in the list.
    pub fn in_words(&self, index: usize) -> String {
        format!("station {}", self.number_and_name(index))
    }

    pub fn mic_in_play(&self) -> Option<&Mic> {
        self.mic.as_ref().filter(|_| !self.out_of_play)
    }

    /// Whether a stroke from a microphone, or else from any other source, sounds here.
    pub fn sounds(&self, is_from_mic: bool, sound: &SoundSettings) -> bool {
        self.voice.unwrap_or(sound.drums && !is_from_mic)
    }

    pub(super) fn normalise(&mut self) {
        self.name = single_spaced(&self.name);
        self.colour = self.colour.trim().to_owned();
        Colour::normalise(&mut self.colour);
        for key in &mut self.keys {
            let named = NAMED_KEYS
                .iter()
                .find(|name| name.eq_ignore_ascii_case(key));
            *key = named.map_or_else(|| key.to_uppercase(), |&name| name.to_owned());
        }
    }
}

/// Station indices, from the middle of the row outwards; of two as near, the left one first.
/// Those out of play come last.
pub fn middle_outwards(stations: &[Station]) -> Vec<usize> {
    let middle = stations.iter().map(|s| s.at).sum::<Vec2>() / stations.len() as f32;
    let mut order: Vec<usize> = (0..stations.len()).collect();
    let off = |station: &Station| (station.at.distance(middle) * 10.0).round() as i32;
    order.sort_by_key(|&index| (stations[index].out_of_play, off(&stations[index])));
    order
}

pub(super) fn check_stations(stations: &[Station]) -> Result<(), Mistake> {
    check_count("stations", stations.len(), 1..=MAX_STATIONS)?;
    for (index, station) in stations.iter().enumerate() {
        let key = format!("stations[{index}]");
        check_point(format!("{key}.at"), station.at)?;
        check_name(&format!("{key}.name"), &station.name)?;
        if !station.colour.trim().is_empty() {
            Colour::check(format!("{key}.colour"), &station.colour)?;
        }
        let too_near = |other: &Station| other.at.distance(station.at) < MIN_APART_M;
        if let Some(other) = stations[..index].iter().position(too_near) {
            return Err(Mistake::new(
                format!("{key}.at"),
                format!("it stands on station {}", other + 1),
                format!("keep drums {MIN_APART_M} m apart, or 6 m to give each flock clear air"),
            ));
        }
        check_range(
            format!("{key}.id"),
            station.id.unwrap_or(1),
            1..=MAX_STATIONS,
        )?;
        let has_its_id = |other: &Station| other.id.is_some() && other.id == station.id;
        if let Some(other) = stations[..index].iter().position(has_its_id) {
            return Err(Mistake::new(
                format!("{key}.id"),
                format!("station {} has the same id", other + 1),
                "remove this line, and the drum gets an id of its own",
            ));
        }
        let latency = -Station::MAX_LATENCY_MS..=Station::MAX_LATENCY_MS;
        check_range(format!("{key}.latency_ms"), station.latency_ms, latency)?;
        check_range(
            format!("{key}.difficulty"),
            station.difficulty.unwrap_or(0.0),
            0.0..=1.0,
        )?;
        check_range(
            format!("{key}.speaker"),
            station.speaker.unwrap_or(1),
            1..=64,
        )?;
        check_keys(&format!("{key}.keys"), station, &stations[..index])?;
        check_count(format!("{key}.midi"), station.midi.len(), 0..=128)?;
        for (number, rule) in station.midi.iter().enumerate() {
            rule.check(&format!("{key}.midi[{number}]"))?;
        }
        if let Some(mic) = &station.mic {
            check_mic(&format!("{key}.mic"), mic, &stations[..index])?;
        }
    }
    Ok(())
}

fn check_name(key: &str, name: &str) -> Result<(), Mistake> {
    let (letters, most) = (name.trim().chars().count(), Station::LONGEST_NAME);
    if letters > most {
        return Err(Mistake::new(
            key,
            format!("it has {letters} characters"),
            format!("shorten it to {most}"),
        ));
    }
    match name
        .chars()
        .find(|it| it.is_control() && !it.is_whitespace())
    {
        Some(it) => Err(Mistake::new(
            key,
            format!("{it:?} cannot be printed"),
            "remove that character",
        )),
        None => Ok(()),
    }
}

fn check_mic(key: &str, mic: &Mic, earlier: &[Station]) -> Result<(), Mistake> {
    mic.check(key)?;
    let is_same = |other: &Mic| other.is_same_input(mic);
    match earlier
        .iter()
        .position(|other| other.mic.as_ref().is_some_and(is_same))
    {
        Some(owner) => Err(Mistake::new(
            key,
            format!("station {} already listens to that input", owner + 1),
            "choose another channel or device",
        )),
        None => Ok(()),
    }
}

fn check_keys(key: &str, station: &Station, earlier: &[Station]) -> Result<(), Mistake> {
    check_count(key, station.keys.len(), 0..=16)?;
    for name in &station.keys {
        let is_same = |other: &str| other.eq_ignore_ascii_case(name);
        let is_plain = matches!(name.as_bytes(), [byte] if byte.is_ascii_alphanumeric());
        if !is_plain && !NAMED_KEYS.into_iter().any(is_same) {
            let mut mistake = Mistake::unknown(key, "keyboard key", name, &NAMED_KEYS);
            mistake.remedy += ", A to Z, 0 to 9";
            return Err(mistake);
        }
        let has_it = |other: &Station| other.keys.iter().any(|taken| is_same(taken));
        if let Some(owner) = earlier.iter().position(has_it) {
            let cause = format!("{name:?} already plays station {}", owner + 1);
            return Err(Mistake::new(
                key,
                cause,
                "give each station keys of its own",
            ));
        }
    }
    Ok(())
}
