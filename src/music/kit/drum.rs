//! Which drum a stroke is on. A kit's notes are General MIDI's, and what Roland and Alesis add.

use super::tuned::TunedDrum;
use super::{metal, skins, wood};
use crate::config::BuiltInDrum;
use crate::model::StationId;
use crate::music::tone::{Tone, pitch_hz};

/// D, E, G and A belong to every key that the band plays in, so tuned drums never clash with it.
const TUNING: [i32; 4] = [2, 4, 7, 9];
/// Rungs on the ladder of those notes, which has four to the octave.
const E2: u8 = 13;
const D3: u8 = 16;
const D4: u8 = 20;
const D5: u8 = 24;
/// Notes with no drum of their own go round this many rungs.
const TONGUE_RUNGS: u8 = 10;
/// Neighbouring pairs of stations are tuned apart, so that players can tell their own drum.
const RUNGS_BY_PAIR: [u8; 3] = [0, 1, 2];
const SNARES_HZ: [f32; 3] = [196.0, 220.0, 165.0];

const CHOKE_SECONDS: f32 = 0.045;
/// A stick that lands on a ringing skin stops most of the stroke before.
const RESTRIKE_SECONDS: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drum {
    Kick,
    Snare,
    Rimshot,
    CrossStick,
    Clap,
    /// The tuned drums carry their rung.
    Tom(u8),
    Hand(u8),
    Tongue(u8),
    Block(u8),
    Bell(u8),
    Djembe,
    Taiko,
    Frame,
    /// With the MIDI note of its bar.
    Marimba(i32),
    /// A station's own drum, with its MIDI note and how long it sings.
    Tuned(i32, f32),
    /// How far it is open, from 0 to 1.
    Hat(f32),
    HatFoot,
    /// A cymbal carries its size: 1 is the usual one.
    Crash(f32),
    Ride(f32),
    RideBell,
    Tambourine,
    Shaker,
    /// How long it is left to ring, in seconds.
    Triangle(f32),
}

impl Drum {
    /// `next_bar` is asked only of a marimba.
    pub fn of(chosen: BuiltInDrum, note: u8, next_bar: impl FnOnce() -> i32) -> Self {
        match chosen {
            BuiltInDrum::Auto | BuiltInDrum::Kit => Self::for_note(note),
            BuiltInDrum::Djembe => Self::Djembe,
            BuiltInDrum::Taiko => Self::Taiko,
            BuiltInDrum::FrameDrum => Self::Frame,
            BuiltInDrum::Marimba => Self::Marimba(next_bar()),
            BuiltInDrum::Conga => Self::Hand(D3 + 2),
            BuiltInDrum::Snare => Self::Snare,
            BuiltInDrum::Woodblock => Self::Block(D5 + 1),
            BuiltInDrum::Cowbell => Self::Bell(D5),
        }
    }

    fn for_note(note: u8) -> Self {
        match note {
            35 | 36 => Self::Kick,
            37 => Self::CrossStick,
            38 => Self::Snare,
            39 => Self::Clap,
            40 => Self::Rimshot,
            41 => Self::Tom(E2),
            43 | 58 => Self::Tom(E2 + 1),
            45 => Self::Tom(E2 + 2),
            47 => Self::Tom(D3),
            48 => Self::Tom(D3 + 1),
            50 => Self::Tom(D3 + 2),
            42 => Self::Hat(0.0),
            22 => Self::Hat(0.1),
            23 => Self::Hat(0.45),
            21 => Self::Hat(0.7),
            46 => Self::Hat(0.9),
            26 => Self::Hat(1.0),
            44 => Self::HatFoot,
            49 => Self::Crash(1.0),
            55 => Self::Crash(0.8),
            57 => Self::Crash(1.15),
            52 => Self::Crash(1.3),
            51 => Self::Ride(1.0),
            59 => Self::Ride(1.15),
            53 => Self::RideBell,
            54 => Self::Tambourine,
            56 => Self::Bell(D5),
            60 => Self::Hand(D4 + 3),
            61 => Self::Hand(D4 + 1),
            62 => Self::Hand(D4),
            63 => Self::Hand(D3 + 3),
            64 => Self::Hand(D3 + 1),
            65 => Self::Tom(D4),
            66 => Self::Tom(D3 + 3),
            67 => Self::Bell(D5 + 3),
            68 => Self::Bell(D5 + 1),
            69 | 70 | 73 | 74 | 82 => Self::Shaker,
            75 => Self::Block(D5 + 7),
            76 => Self::Block(D5 + 3),
            77 => Self::Block(D5 + 1),
            80 => Self::Triangle(0.25),
            81 => Self::Triangle(2.5),
            _ => Self::Tongue(D3 + note % TONGUE_RUNGS),
        }
    }

    /// Its sound when struck with `force`, from 0 to 1. Force changes the timbre here, not the level.
    pub fn tone(self, force: f32, station: StationId) -> Tone {
        let pair = station.index() / 2;
        let tuned = |rung: u8| rung_hz(rung + RUNGS_BY_PAIR[pair % RUNGS_BY_PAIR.len()]);
        let snare_hz = SNARES_HZ[pair % SNARES_HZ.len()];
        match self {
            Self::Kick => skins::kick(force),
            Self::Snare => skins::snare(snare_hz, force),
            Self::Rimshot => skins::rimshot(snare_hz, force),
            Self::Tom(rung) => skins::tom(tuned(rung), force),
            Self::Hand(rung) => skins::hand_drum(tuned(rung), force),
            Self::Djembe => skins::djembe(tuned(D4), force),
            Self::Taiko => skins::taiko(tuned(E2), force),
            Self::Frame => skins::frame_drum(tuned(D3), force),
            Self::Marimba(pitch) => wood::marimba(pitch_hz(pitch), force),
            Self::Tuned(pitch, sustain) => TunedDrum::of(station).tone(pitch, force, sustain),
            Self::Clap => skins::clap(force),
            Self::CrossStick => wood::cross_stick(force),
            Self::Tongue(rung) => wood::tongue_drum(tuned(rung), force),
            Self::Block(rung) => wood::block(tuned(rung), force),
            Self::Shaker => wood::shaker(force),
            Self::Bell(rung) => metal::cowbell(tuned(rung), force),
            Self::Hat(openness) => metal::hi_hat(openness, force),
            Self::HatFoot => metal::hi_hat_foot(force),
            Self::Crash(size) => metal::crash(size, force),
            Self::Ride(size) => metal::ride(size, force),
            Self::RideBell => metal::ride_bell(force),
            Self::Tambourine => metal::tambourine(force),
            Self::Triangle(ring_s) => metal::triangle(ring_s, force),
        }
    }

    /// How soon a stroke on this drum silences one that still rings at the same station.
    pub fn damps(self, ringing: Self) -> Option<f32> {
        match (self, ringing) {
            (Self::Hat(now), Self::Hat(before)) if now < 0.3 && before >= 0.3 => {
                Some(CHOKE_SECONDS)
            }
            (Self::HatFoot, Self::Hat(_)) | (Self::Triangle(_), Self::Triangle(_)) => {
                Some(CHOKE_SECONDS)
            }
            (Self::Djembe | Self::Taiko | Self::Frame | Self::Marimba(_), _)
            | (Self::Kick | Self::Tom(_) | Self::Hand(_) | Self::Tongue(_), _)
                if self == ringing =>
            {
                Some(RESTRIKE_SECONDS)
            }
            (Self::Tuned(now, _), Self::Tuned(before, _)) if now == before => {
                Some(RESTRIKE_SECONDS)
            }
            _ => None,
        }
    }
}

fn rung_hz(rung: u8) -> f32 {
    let (octave, step) = (i32::from(rung) / 4, usize::from(rung) % 4);
    pitch_hz(12 * octave + TUNING[step])
}
