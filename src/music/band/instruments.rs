//! The band's instruments. All are soft and round, and leave the sharp attacks to the visitors.

use crate::config::BandInstrument;
use crate::music::tone::{Hiss, Tone, pitch_hz};

pub type Patch = fn(i32) -> Tone;

pub fn patch_of(instrument: BandInstrument) -> Patch {
    match instrument {
        BandInstrument::Celesta => celesta,
        BandInstrument::Clarinet => clarinet,
        BandInstrument::Dulcimer => dulcimer,
        BandInstrument::Flute => flute,
        BandInstrument::Glass => glass,
        BandInstrument::Guitar => guitar,
        BandInstrument::Harp => harp,
        BandInstrument::Kalimba => kalimba,
        BandInstrument::Marimba => marimba,
        BandInstrument::MusicBox => music_box,
        BandInstrument::Ocarina => ocarina,
        BandInstrument::SteelPan => steel_pan,
        BandInstrument::Vibraphone => vibraphone,
    }
}

/// A slow swell. Its partials come in pairs a little apart, so that it shimmers.
pub fn pad(pitch: i32, seconds: f32, detune: f32) -> Tone {
    let (flat, sharp) = (1.0 - detune, 1.0 + detune);
    let overtones = [
        (sharp, 1.0, 1.0),
        (flat, 0.35, 1.0),
        (2.0 * flat, 0.32, 0.85),
        (2.0 * sharp, -0.16, 0.85),
        (3.0 * sharp, 0.13, 0.7),
        (3.0 * flat, -0.07, 0.7),
        (4.0, 0.05, 0.6),
        (5.0 * flat, 0.02, 0.5),
    ];
    Tone::rising_in(0.25 * seconds).overtones(pitch_hz(pitch), 4.0 * seconds, &overtones)
}

/// From its overtones the ear finds its pitch, on speakers that cannot play that.
pub fn bass(pitch: i32, ring_s: f32) -> Tone {
    let overtones = [
        (1.0, 0.85, 1.0),
        (2.0, 0.6, 0.85),
        (3.0, -0.42, 0.7),
        (4.0, 0.24, 0.5),
        (5.0, -0.1, 0.35),
    ];
    Tone::rising_in(0.004).overtones(pitch_hz(pitch), ring_s, &overtones)
}

/// The pulse: a padded knock on hollow wood.
pub fn knock(pitch: i32) -> Tone {
    let overtones = [
        (1.0, 1.0, 1.0),
        (2.0, 0.25, 0.6),
        (4.0, -0.3, 0.4),
        (9.2, 0.1, 0.15),
    ];
    Tone::rising_in(0.0012)
        .overtones(pitch_hz(pitch), 0.17, &overtones)
        .bent(0.1, 0.008)
}

pub fn brush() -> Tone {
    Tone::rising_in(0.001).hiss(Hiss::new(5200.0, 1.1, 1.0, 0.13).rising(0.012))
}

/// A cymbal under soft mallets, which swells for about `rise_s`.
pub fn shimmer(rise_s: f32, ring_s: f32) -> Tone {
    Tone::rising_in(rise_s)
        .hiss(Hiss::new(6500.0, 0.9, 1.0, ring_s).rising(rise_s))
        .hiss(Hiss::new(3100.0, 1.6, 0.5, ring_s).rising(rise_s))
}

pub fn chime(pitch: i32) -> Tone {
    let overtones = [(1.0, 1.0, 1.0), (1.002, 0.4, 1.0), (2.76, -0.12, 0.3)];
    Tone::rising_in(0.003).overtones(pitch_hz(pitch), 4.5, &overtones)
}

fn kalimba(pitch: i32) -> Tone {
    let overtones = [(1.0, 1.0, 1.0), (2.0, 0.1, 0.5), (5.95, -0.1, 0.1)];
    Tone::rising_in(0.0015).overtones(pitch_hz(pitch), 1.6, &overtones)
}

fn harp(pitch: i32) -> Tone {
    let overtones = [
        (1.0, 0.8, 1.0),
        (2.0, -0.36, 0.6),
        (3.0, 0.17, 0.4),
        (4.0, -0.08, 0.28),
        (5.0, 0.04, 0.2),
    ];
    Tone::rising_in(0.002).overtones(pitch_hz(pitch), 2.2, &overtones)
}

fn marimba(pitch: i32) -> Tone {
    let overtones = [(1.0, 1.2, 1.0), (4.0, -0.22, 0.25), (9.9, 0.03, 0.08)];
    Tone::rising_in(0.0015).overtones(pitch_hz(pitch), 1.0, &overtones)
}

fn vibraphone(pitch: i32) -> Tone {
    // A weaker twin 4 Hz away beats against the note, as the instrument's fans do.
    let hz = pitch_hz(pitch);
    Tone::rising_in(0.002)
        .overtones(hz, 2.6, &[(1.0, 0.85, 1.0), (4.0, -0.1, 0.25)])
        .partial(hz + 4.0, 0.15, 2.6)
}

fn flute(pitch: i32) -> Tone {
    let hz = pitch_hz(pitch);
    let overtones = [(1.0, 1.25, 1.0), (2.0, -0.25, 0.9), (3.0, 0.1, 0.7)];
    Tone::rising_in(0.03)
        .overtones(hz, 1.7, &overtones)
        .hiss(Hiss::new(2.0 * hz, 3.0, 0.06, 0.5).rising(0.02))
}

/// Nylon strings, plucked near the sound hole.
fn guitar(pitch: i32) -> Tone {
    let overtones = [
        (1.0, 0.78, 1.0),
        (2.0, 0.5, 0.7),
        (3.0, -0.3, 0.45),
        (4.0, 0.1, 0.3),
        (6.0, -0.08, 0.16),
        (7.0, 0.04, 0.1),
    ];
    Tone::rising_in(0.002).overtones(pitch_hz(pitch), 1.7, &overtones)
}

/// Its octave is nearly as strong as its note, and beats a little.
fn steel_pan(pitch: i32) -> Tone {
    let overtones = [
        (1.0, 0.85, 1.0),
        (2.0, -0.5, 0.8),
        (2.008, 0.16, 0.8),
        (3.0, 0.2, 0.45),
        (4.01, -0.08, 0.3),
    ];
    Tone::rising_in(0.005).overtones(pitch_hz(pitch), 1.3, &overtones)
}

fn ocarina(pitch: i32) -> Tone {
    let hz = pitch_hz(pitch);
    Tone::rising_in(0.02)
        .overtones(hz, 1.5, &[(1.0, 1.3, 1.0), (3.0, 0.04, 0.7)])
        .bent(-0.02, 0.04)
        .hiss(Hiss::new(hz, 6.0, 0.05, 0.6).rising(0.015))
}

/// Each note has two wire strings, which are never quite in tune.
fn dulcimer(pitch: i32) -> Tone {
    let overtones = [
        (1.0, 0.5, 1.0),
        (1.003, 0.25, 1.0),
        (2.0, -0.3, 0.75),
        (2.005, -0.14, 0.75),
        (3.0, 0.22, 0.5),
        (4.01, -0.13, 0.35),
        (5.0, 0.08, 0.25),
    ];
    Tone::rising_in(0.0015).overtones(pitch_hz(pitch), 2.3, &overtones)
}

/// A stopped pipe has only the odd overtones.
fn clarinet(pitch: i32) -> Tone {
    let overtones = [
        (1.0, 1.1, 1.0),
        (3.0, -0.42, 0.9),
        (5.0, 0.16, 0.7),
        (7.0, -0.05, 0.5),
    ];
    Tone::rising_in(0.025).overtones(pitch_hz(pitch), 1.8, &overtones)
}

fn music_box(pitch: i32) -> Tone {
    let overtones = [
        (1.0, 0.6, 1.0),
        (2.0, 0.6, 0.9),
        (6.27, -0.13, 0.2),
        (12.5, 0.04, 0.08),
    ];
    Tone::rising_in(0.001).overtones(pitch_hz(pitch), 2.2, &overtones)
}

/// A wet finger on the rim of a glass.
fn glass(pitch: i32) -> Tone {
    let hz = pitch_hz(pitch);
    Tone::rising_in(0.05)
        .overtones(
            hz,
            3.2,
            &[(1.0, 0.8, 1.0), (2.0, 0.1, 0.8), (3.0, -0.03, 0.6)],
        )
        .partial(hz + 2.5, 0.2, 3.2)
}

pub fn celesta(pitch: i32) -> Tone {
    let overtones = [
        (1.0, 0.95, 1.0),
        (2.0, -0.2, 0.5),
        (3.0, 0.05, 0.3),
        (6.1, 0.03, 0.1),
    ];
    Tone::rising_in(0.0015).overtones(pitch_hz(pitch), 2.0, &overtones)
}
