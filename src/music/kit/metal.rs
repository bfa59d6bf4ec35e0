//! Cymbals and bells: crowds of unrelated partials over a wash of noise.

use crate::music::tone::{Hiss, Tone};

/// The modes of a plate.
struct Plate {
    modes: usize,
    lowest_hz: f32,
    highest_hz: f32,
    /// Where the modes are loudest; they fall away over about two octaves to each side.
    centre_hz: f32,
    /// The RMS of all together.
    level: f32,
    /// How long the lowest mode rings. The highest rings a third as long.
    ring_s: f32,
}

impl Plate {
    /// The modes are scattered by irrational steps: no pitch emerges, yet it is always one cymbal.
    fn tone(&self) -> Tone {
        let scatter = |mode: usize, step: f32| (mode as f32 * mode as f32 * step).fract();
        let mut tone = Tone::rising_in(0.0001);
        let mut power = 0.0;
        for mode in 0..self.modes {
            let height = (mode as f32 + scatter(mode, 0.618_034)) / self.modes as f32;
            // Modes lie closer together, by pitch, the higher they are.
            let hz = self.lowest_hz * (self.highest_hz / self.lowest_hz).powf(height.powf(0.7));
            let octaves = (hz / self.centre_hz).log2();
            let strength = (0.5 + scatter(mode, 0.414_214)) / (1.0 + 0.6 * octaves * octaves);
            let level = strength.copysign(scatter(mode, 0.732_051) - 0.5);
            tone = tone.partial(hz, level, self.ring_s / (1.0 + 2.0 * height));
            power += level * level / 2.0;
        }
        tone.at_level(self.level / power.sqrt())
    }
}

pub fn hi_hat(openness: f32, force: f32) -> Tone {
    // A hard stroke parts even closed cymbals for a moment.
    let ring_s = 0.17 + 0.16 * force * force + 1.6 * openness.powf(1.3);
    let plate = Plate {
        modes: 32,
        lowest_hz: 420.0,
        highest_hz: 13_000.0,
        centre_hz: 5500.0 + 1000.0 * force,
        level: 0.085 - 0.03 * openness,
        ring_s: ring_s * 1.8,
    };
    let sizzle = 0.135 - 0.055 * openness;
    plate
        .tone()
        .hiss(Hiss::new(4000.0 + 1500.0 * force, 0.8, 0.12, 0.02))
        .hiss(Hiss::new(7500.0 + 2000.0 * force, 1.0, sizzle, ring_s))
        .hiss(Hiss::new(4200.0, 1.2, 0.05 * openness, ring_s).rising(0.01))
}

pub fn hi_hat_foot(force: f32) -> Tone {
    let plate = Plate {
        modes: 16,
        lowest_hz: 380.0,
        highest_hz: 9000.0,
        centre_hz: 2500.0,
        level: 0.06,
        ring_s: 0.26,
    };
    plate
        .tone()
        .hiss(Hiss::new(5500.0 + 1500.0 * force, 1.0, 0.16, 0.2).rising(0.005))
        .hiss(Hiss::new(900.0, 1.0, 0.06, 0.04))
}

pub fn crash(size: f32, force: f32) -> Tone {
    let ring_s = 3.4 * size;
    let plate = Plate {
        modes: 48,
        lowest_hz: 290.0 / size,
        highest_hz: 9000.0 / size,
        centre_hz: (1300.0 + 1300.0 * force) / size,
        level: 0.09,
        ring_s: ring_s * 2.0,
    };
    // The energy climbs from low modes to high, so the top of a crash blooms after the stroke.
    let bloom = Hiss::new(6000.0 / size, 1.0, 0.012 + 0.035 * force, ring_s * 0.75);
    plate
        .tone()
        .hiss(Hiss::new(2400.0, 0.8, 0.08, 0.12).rising(0.004))
        .hiss(Hiss::new(3300.0 / size, 1.0, 0.04, ring_s).rising(0.012))
        .hiss(bloom.rising(0.05))
        .hiss(Hiss::new(600.0 / size, 1.2, 0.025, ring_s * 0.7).rising(0.008))
}

pub fn ride(size: f32, force: f32) -> Tone {
    let plate = Plate {
        modes: 40,
        lowest_hz: 340.0 / size,
        highest_hz: 12_000.0 / size,
        centre_hz: (4200.0 + 1500.0 * force) / size,
        level: 0.06,
        ring_s: 5.5,
    };
    plate
        .tone()
        .hiss(Hiss::new(7000.0 + 1500.0 * force, 1.0, 0.17, 0.06))
        .hiss(Hiss::new(6000.0 / size, 0.8, 0.012 + 0.014 * force, 3.2).rising(0.01))
}

pub fn ride_bell(force: f32) -> Tone {
    let bright = 0.6 + 0.5 * force;
    let overtones = [
        (2.13, -0.08, 0.9),
        (3.42, 0.12 * bright, 0.8),
        (3.45, -0.05 * bright, 0.8),
        (4.61, -0.09 * bright, 0.6),
        (6.27, 0.07 * bright, 0.45),
        (8.4, -0.05 * bright, 0.3),
        (11.3, 0.04 * bright, 0.2),
    ];
    Tone::rising_in(0.0001)
        .partial(784.0, 0.08, 2.2)
        .overtones(784.0, 2.2, &overtones)
        .hiss(Hiss::new(6000.0, 0.8, 0.08, 0.04))
        .hiss(Hiss::new(6500.0, 1.0, 0.012, 1.2))
}

pub fn cowbell(hz: f32, force: f32) -> Tone {
    let overtones = [
        (1.49, -0.24, 0.8),
        (2.56, 0.06 + 0.08 * force, 0.5),
        (3.71, -0.1 * force, 0.35),
        (5.2, 0.06 * force, 0.2),
    ];
    Tone::rising_in(0.0001)
        .partial(hz, 0.3, 0.4)
        .overtones(hz, 0.4, &overtones)
        .hiss(Hiss::new(3000.0, 0.8, 0.08, 0.015))
}

pub fn tambourine(force: f32) -> Tone {
    let plate = Plate {
        modes: 24,
        lowest_hz: 4200.0,
        highest_hz: 13_000.0,
        centre_hz: 6000.0 + 2500.0 * force,
        level: 0.14,
        ring_s: 0.55,
    };
    plate
        .tone()
        .hiss(Hiss::new(8000.0, 1.2, 0.16, 0.1))
        .hiss(Hiss::new(9000.0, 1.5, 0.1, 0.2).after(0.022))
        .hiss(Hiss::new(700.0, 1.0, 0.06, 0.04))
}

pub fn triangle(ring_s: f32, force: f32) -> Tone {
    let overtones = [
        (2.72, 0.09, 0.9),
        (3.9, -0.08, 0.8),
        (5.3, 0.04 + 0.05 * force, 0.7),
        (7.1, -0.06 * force, 0.5),
    ];
    Tone::rising_in(0.0001)
        .partial(1568.0, 0.09, ring_s)
        .overtones(1568.0, ring_s, &overtones)
        .hiss(Hiss::new(7000.0, 1.0, 0.04, 0.01))
}
