//! The computer's keyboard as drum pads.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};

use crate::config::Station;
use crate::model::{Micros, Source, StationId, Stroke};

/// A low and a high drum first; neighbours get different pairs.
const NOTES: [[u8; 4]; 2] = [[36, 38, 42, 46], [45, 48, 51, 49]];
const VELOCITY: u8 = 100;

/// One press of a key.
#[derive(Clone, Copy)]
pub struct Tap {
    pub key: KeyCode,
    pub held: KeyMods,
}

/// Reads raw key events, because macroquad's own count three taps in a frame as one.
pub struct Keyboard {
    subscriber: usize,
    taps: Vec<Tap>,
}

impl Keyboard {
    /// Needs the window to be open.
    pub fn attach() -> Self {
        Self {
            subscriber: register_input_subscriber(),
            taps: Vec::new(),
        }
    }

    /// Every tap since the last frame, without auto-repeat.
    pub fn taps(&mut self) -> Vec<Tap> {
        repeat_all_miniquad_input(self, self.subscriber);
        // macroquad piles up typed characters until they are taken.
        macroquad::input::clear_input_queue();
        std::mem::take(&mut self.taps)
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, is_repeat: bool) {
        if !is_repeat {
            self.taps.push(Tap { key, held });
        }
    }
}

impl Tap {
    /// The stroke that it plays, if its key belongs to a station.
    pub fn stroke(self, stations: &[Station], time: Micros) -> Option<Stroke> {
        let name = format!("{:?}", self.key);
        let name = name.strip_prefix("Key").unwrap_or(&name);
        stations.iter().enumerate().find_map(|(index, station)| {
            let place = station
                .keys
                .iter()
                .position(|key| key.eq_ignore_ascii_case(name))?;
            let notes = NOTES[index % NOTES.len()];
            Some(Stroke {
                time,
                station: StationId::from_index(index),
                note: notes[place % notes.len()],
                velocity: VELOCITY,
                source: Source::Key,
            })
        })
    }
}
