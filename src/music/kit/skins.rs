//! Drums with a skin. A harder stroke stretches it, so it starts sharp, and wakes more overtones.

use crate::music::tone::{Hiss, Overtone, Tone};

/// The modes of an ideal round membrane above its fundamental.
const MEMBRANE: [f32; 7] = [1.59, 2.14, 2.30, 2.65, 2.92, 3.50, 4.06];

/// Each overtone is `falloff` times as loud as the one below, and rings less long.
fn membrane(first_level: f32, falloff: f32, first_share: f32) -> [Overtone; 7] {
    std::array::from_fn(|mode| {
        // Alternate signs keep the modes from adding up to one spike.
        let level = first_level * (-falloff).powi(mode as i32);
        let share = first_share * MEMBRANE[0] / MEMBRANE[mode];
        (MEMBRANE[mode], level, share)
    })
}

pub fn kick(force: f32) -> Tone {
    const HZ: f32 = 55.0;
    Tone::rising_in(0.0004)
        .partial(HZ, 0.8, 0.42)
        // The knock is what small speakers can play.
        .overtones(
            HZ,
            0.42,
            &[
                (2.0, 0.19, 0.5),
                (3.1, 0.5, 0.75),
                (4.2, -0.26, 0.55),
                (5.3, 0.16, 0.35),
            ],
        )
        .bent(0.7 + 1.1 * force, 0.014)
        .hiss(Hiss::new(
            2000.0 + 1500.0 * force,
            0.7,
            0.03 + 0.11 * force,
            0.025,
        ))
        .hiss(Hiss::new(600.0, 0.8, 0.14, 0.06))
}

pub fn snare(hz: f32, force: f32) -> Tone {
    Tone::rising_in(0.0002)
        .partial(hz, 0.6, 0.28)
        .overtones(hz, 0.26, &membrane(0.2 + 0.12 * force, 0.72, 1.1))
        .bent(0.1 + 0.25 * force, 0.012)
        .hiss(Hiss::new(
            1800.0 + 900.0 * force,
            0.6,
            0.08 + 0.12 * force,
            0.035,
        ))
        // The wires answer a moment after the stick.
        .hiss(Hiss::new(3400.0 + 1000.0 * force, 0.55, 0.17, 0.24 + 0.1 * force).rising(0.002))
        .hiss(Hiss::new(8500.0, 0.9, 0.03 + 0.05 * force, 0.2).rising(0.002))
}

pub fn rimshot(hz: f32, force: f32) -> Tone {
    let rim = [(4.7, 0.17, 1.0), (7.3, -0.12, 0.7), (11.9, 0.08, 0.4)];
    snare(hz, force)
        .overtones(hz, 0.22, &rim)
        .hiss(Hiss::new(1500.0, 1.5, 0.1, 0.03))
        .at_level(0.95)
}

pub fn tom(hz: f32, force: f32) -> Tone {
    let ring_s = 1.7 * (110.0 / hz).sqrt();
    Tone::rising_in(0.0003)
        .partial(hz, 0.56, ring_s)
        .overtones(
            hz,
            ring_s,
            &membrane(0.2 + 0.14 * force, 0.5 + 0.25 * force, 0.25),
        )
        .bent(0.08 + 0.24 * force, 0.04)
        .hiss(Hiss::new(
            1700.0 + 1600.0 * force,
            0.7,
            0.03 + 0.1 * force,
            0.03,
        ))
        .hiss(Hiss::new(hz * 5.0, 0.8, 0.1, 0.14))
}

/// A conga or bongo: the air inside pulls the overtones towards harmony, and a hard stroke slaps.
pub fn hand_drum(hz: f32, force: f32) -> Tone {
    let ring_s = 0.42 * (220.0 / hz).sqrt();
    let edge = 0.5 + 0.7 * force;
    let overtones = [
        (1.5, 0.25 * edge, 0.5),
        (1.98, -0.2 * edge, 0.45),
        (2.44, 0.13 * edge, 0.3),
        (2.9, -0.1 * edge, 0.25),
        (3.9, 0.06 * edge, 0.2),
    ];
    Tone::rising_in(0.0004)
        .partial(hz, 0.7, ring_s)
        .overtones(hz, ring_s, &overtones)
        .bent(0.03 + 0.09 * force, 0.015)
        .hiss(Hiss::new(
            1200.0 + 1300.0 * force,
            0.8,
            0.03 + 0.16 * force * force,
            0.04,
        ))
}

/// One pad must give all three of its strokes: the open tone, the goblet's bass under it, and a slap
/// when it is hit hard.
pub fn djembe(hz: f32, force: f32) -> Tone {
    let slap = force * force;
    Tone::rising_in(0.0003)
        .partial(hz, 0.56 - 0.1 * slap, 0.4)
        .overtones(
            hz,
            0.4,
            &membrane(0.17 + 0.12 * slap, 0.62 + 0.25 * slap, 0.7),
        )
        .partial(hz / 4.0, 0.2 + 0.14 * force, 0.5)
        .bent(0.02 + 0.06 * force, 0.012)
        .hiss(Hiss::new(
            1500.0 + 1900.0 * force,
            0.7,
            0.025 + 0.15 * slap,
            0.06,
        ))
}

/// A thick hide on a great barrel, under heavy sticks. Its overtones carry it on small speakers.
pub fn taiko(hz: f32, force: f32) -> Tone {
    let barrel = [
        (1.52, -0.13, 0.6),
        (2.0, 0.34, 0.7),
        (2.66, -0.3, 0.6),
        (3.4, 0.2, 0.45),
        (4.6, -0.05 - 0.08 * force, 0.2),
    ];
    Tone::rising_in(0.0004)
        .partial(hz, 0.42, 1.15)
        .overtones(hz, 1.15, &barrel)
        .bent(0.06 + 0.2 * force, 0.03)
        .hiss(Hiss::new(
            1100.0 + 1300.0 * force,
            0.8,
            0.04 + 0.1 * force,
            0.03,
        ))
        .hiss(Hiss::new(330.0, 0.9, 0.1, 0.35))
}

/// A wide, thin skin with no shell to favour one mode, so that all of them ring on, over a faint buzz.
pub fn frame_drum(hz: f32, force: f32) -> Tone {
    Tone::rising_in(0.0004)
        .partial(hz, 0.46, 0.7)
        .overtones(
            hz,
            0.7,
            &membrane(0.26 + 0.08 * force, 0.68 + 0.14 * force, 1.25),
        )
        .bent(0.03 + 0.1 * force, 0.05)
        .hiss(Hiss::new(
            1000.0 + 1400.0 * force,
            0.7,
            0.03 + 0.07 * force,
            0.03,
        ))
        .hiss(Hiss::new(3800.0, 0.9, 0.004 + 0.022 * force, 0.45).rising(0.006))
}

/// Several hands, not quite together.
pub fn clap(force: f32) -> Tone {
    let hz = 1050.0 + 350.0 * force;
    Tone::rising_in(0.0002)
        .hiss(Hiss::new(hz, 0.8, 0.36, 0.035))
        .hiss(Hiss::new(hz * 1.25, 0.8, 0.3, 0.035).after(0.009))
        .hiss(Hiss::new(hz * 0.9, 0.8, 0.3, 0.04).after(0.019))
        .hiss(Hiss::new(hz * 1.3, 0.6, 0.17, 0.24).after(0.026))
}
