//! Wood and seeds.

use crate::music::tone::{Hiss, Tone};

/// Stick, rim and shell all ring, and the wires answer faintly.
pub fn cross_stick(force: f32) -> Tone {
    let overtones = [
        (0.45, 0.12, 1.2),
        (1.9, -0.2, 0.9),
        (2.7, 0.14, 0.9),
        (3.4, 0.08 + 0.1 * force, 0.8),
        (4.9, -0.1, 0.7),
        (6.6, 0.07, 0.6),
    ];
    Tone::rising_in(0.0001)
        .partial(490.0, 0.22, 0.15)
        .overtones(490.0, 0.15, &overtones)
        .hiss(Hiss::new(2000.0 + 700.0 * force, 1.0, 0.13, 0.06))
        .hiss(Hiss::new(3600.0, 0.7, 0.025, 0.2).rising(0.002))
}

pub fn block(hz: f32, force: f32) -> Tone {
    let edge = 0.7 + 0.4 * force;
    let overtones = [
        (1.47, -0.22, 0.9),
        (2.2, 0.2 * edge, 0.8),
        (2.7, -0.2 * edge, 0.8),
        (3.9, 0.15 * edge, 0.6),
        (5.3, -0.1 * edge, 0.5),
        (7.4, 0.07 * edge, 0.4),
    ];
    Tone::rising_in(0.0001)
        .partial(hz, 0.3, 0.18)
        .overtones(hz, 0.18, &overtones)
        .hiss(Hiss::new(3500.0, 0.8, 0.04 + 0.06 * force, 0.03))
}

/// A slit drum, for pads that send notes of their own: any run of them makes a tune.
pub fn tongue_drum(hz: f32, force: f32) -> Tone {
    let ring_s = 0.7 * (220.0 / hz).sqrt();
    let overtones = [
        (2.0, 0.14, 0.6),
        (3.93, -0.06 - 0.2 * force, 0.25),
        (6.3, 0.12 * force, 0.12),
    ];
    Tone::rising_in(0.0003)
        .partial(hz, 0.62, ring_s)
        .overtones(hz, ring_s, &overtones)
        .hiss(Hiss::new(
            900.0 + 1200.0 * force,
            0.7,
            0.04 + 0.07 * force,
            0.025,
        ))
}

/// Rosewood over a tube. A bar is carved so that its overtones lie two octaves, and a tenth more, above it.
pub fn marimba(hz: f32, force: f32) -> Tone {
    let ring_s = (262.0 / hz).sqrt();
    let overtones = [(4.0, -0.08 - 0.22 * force, 0.3), (10.08, 0.1 * force, 0.1)];
    Tone::rising_in(0.0003)
        .partial(hz, 0.52, ring_s)
        .overtones(hz, ring_s, &overtones)
        .hiss(Hiss::new(
            1000.0 + 1500.0 * force,
            0.7,
            0.02 + 0.05 * force,
            0.015,
        ))
}

pub fn shaker(force: f32) -> Tone {
    Tone::rising_in(0.0002)
        .hiss(Hiss::new(5000.0, 1.0, 0.07, 0.03))
        .hiss(Hiss::new(8000.0 + 1500.0 * force, 0.9, 0.3, 0.24).rising(0.02))
}
