//! Wood and seeds.

use crate::music::tone::{Hiss, Tone};

pub fn cross_stick(force: f32) -> Tone {
    let overtones = [
        (0.45, 0.2, 1.2),
        (1.9, -0.25, 0.7),
        (3.4, 0.12 + 0.15 * force, 0.5),
    ];
    Tone::rising_in(0.0001)
        .partial(490.0, 0.4, 0.09)
        .overtones(490.0, 0.09, &overtones)
        .hiss(Hiss::new(2200.0 + 900.0 * force, 1.0, 0.14, 0.025))
}

pub fn block(hz: f32, force: f32) -> Tone {
    let overtones = [(1.47, -0.12, 0.6), (2.7, 0.05 + 0.14 * force, 0.4)];
    Tone::rising_in(0.0001)
        .partial(hz, 0.55, 0.13)
        .overtones(hz, 0.13, &overtones)
        .hiss(Hiss::new(2500.0, 0.8, 0.02 + 0.08 * force, 0.012))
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
        .hiss(Hiss::new(4500.0, 1.0, 0.1, 0.02))
        .hiss(Hiss::new(5500.0 + 2000.0 * force, 1.2, 0.36, 0.12).rising(0.008))
}
