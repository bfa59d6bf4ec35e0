//! One `Tone` as it sounds.

use std::array;
use std::f32::consts::TAU;

use wide::{f32x4, f32x8};

use super::noise::{HIGHEST_SHARE, Noise};
use super::tone::{MOST_PARTIALS, Partial, Tone, decay_per_frame};

const LANES: usize = 8;
/// Pitch bends and late hisses move on after this many frames.
const TEND_FRAMES: usize = 32;
/// Below -100 dB a level becomes zero, long before it can turn denormal and slow.
const INAUDIBLE: f32 = 1e-5;

pub struct Voice {
    modes: [Modes; MOST_PARTIALS / LANES],
    /// How many of `modes` still ring.
    ringing: usize,
    hisses: Option<Hisses>,
    /// How far the partials are from having risen: 1 at first.
    unrisen: f32,
    rise_decay: f32,
    bend: f32,
    bend_decay: f32,
    gain: f32,
    damping: f32,
    until_tending: usize,
}

impl Voice {
    pub fn new(tone: &Tone, rate_hz: f32, noise_seed: [u32; 4]) -> Self {
        let mut modes = [Modes::default(); MOST_PARTIALS / LANES];
        let highest_hz = HIGHEST_SHARE * rate_hz / (1.0 + tone.bend);
        for (modes, partials) in modes.iter_mut().zip(tone.partials().chunks(LANES)) {
            *modes = Modes::new(partials, highest_hz, rate_hz);
        }
        Self {
            modes,
            ringing: tone.partials().len().div_ceil(LANES),
            hisses: tone
                .has_hiss()
                .then(|| Hisses::new(tone, rate_hz, noise_seed)),
            unrisen: 1.0,
            rise_decay: (-1.0 / (tone.rise_s * rate_hz)).exp(),
            bend: tone.bend,
            bend_decay: (-(TEND_FRAMES as f32) / (tone.bend_s * rate_hz)).exp(),
            gain: 1.0,
            damping: 1.0,
            until_tending: 0,
        }
    }

    /// Lays a hand on it, so that it is gone within `seconds`.
    pub fn damp(&mut self, seconds: f32, rate_hz: f32) {
        self.damping = self.damping.min(decay_per_frame(seconds, rate_hz));
    }

    /// Roughly the highest peak still to come.
    pub fn loudness(&self) -> f32 {
        let ringing = self.modes[..self.ringing].iter().map(Modes::loudness);
        let hissing = self.hisses.as_ref().map_or(0.0, Hisses::loudness);
        self.gain * (ringing.sum::<f32>() + hissing)
    }

    pub fn is_over(&self) -> bool {
        self.gain < INAUDIBLE || (self.ringing == 0 && self.hisses.is_none())
    }

    /// Overwrites `out` with its next frames.
    pub fn render(&mut self, mut out: &mut [f32]) {
        while !out.is_empty() {
            if self.until_tending == 0 {
                self.tend();
            }
            let (run, rest) = out.split_at_mut(self.until_tending.min(out.len()));
            self.until_tending -= run.len();
            self.render_run(run);
            out = rest;
        }
    }

    fn render_run(&mut self, out: &mut [f32]) {
        for sample in out {
            let mut sum = f32x8::ZERO;
            for modes in &mut self.modes[..self.ringing] {
                sum += modes.next();
            }
            self.unrisen *= self.rise_decay;
            self.gain *= self.damping;
            let risen = 1.0 - self.unrisen;
            let hiss = self.hisses.as_mut().map_or(0.0, Hisses::next);
            *sample = (sum.reduce_add() * risen * risen + hiss) * self.gain;
        }
    }

    fn tend(&mut self) {
        self.until_tending = TEND_FRAMES;
        for modes in &mut self.modes[..self.ringing] {
            modes.drop_inaudible();
            if self.bend > INAUDIBLE {
                modes.tune(1.0 + self.bend);
            }
        }
        while self.ringing > 0 && self.modes[self.ringing - 1].loudness() == 0.0 {
            self.ringing -= 1;
        }
        self.bend *= self.bend_decay;
        for level in [&mut self.bend, &mut self.unrisen] {
            if *level < INAUDIBLE {
                *level = 0.0;
            }
        }
        self.hisses.take_if(|hisses| !hisses.tend());
    }
}

/// Eight partials side by side, each a point that spirals in to the origin.
#[derive(Clone, Copy, Default)]
struct Modes {
    x: f32x8,
    y: f32x8,
    turn_x: f32x8,
    turn_y: f32x8,
    radians: f32x8,
    decay: f32x8,
}

impl Modes {
    fn new(partials: &[Partial], highest_hz: f32, rate_hz: f32) -> Self {
        let lanes = |value: &dyn Fn(&Partial) -> f32| {
            f32x8::from_array(array::from_fn(|lane| {
                let partial = partials.get(lane).filter(|it| it.hz < highest_hz);
                partial.map_or(0.0, value)
            }))
        };
        let mut modes = Self {
            x: lanes(&|partial| partial.level),
            radians: lanes(&|partial| TAU * partial.hz / rate_hz),
            decay: lanes(&|partial| decay_per_frame(partial.ring_s, rate_hz)),
            ..Self::default()
        };
        modes.tune(1.0);
        modes
    }

    fn tune(&mut self, ratio: f32) {
        let (sin, cos) = (self.radians * ratio).sin_cos();
        (self.turn_x, self.turn_y) = (cos * self.decay, sin * self.decay);
    }

    fn next(&mut self) -> f32x8 {
        (self.x, self.y) = (
            self.x * self.turn_x - self.y * self.turn_y,
            self.x * self.turn_y + self.y * self.turn_x,
        );
        self.y
    }

    fn loudness(&self) -> f32 {
        (self.x.abs() + self.y.abs()).reduce_add()
    }

    fn drop_inaudible(&mut self) {
        let audible = (self.x.abs() + self.y.abs()).simd_gt(f32x8::splat(INAUDIBLE));
        self.x &= audible;
        self.y &= audible;
    }
}

/// A tone's bands of noise, each under its envelope.
struct Hisses {
    noise: Noise,
    /// The envelope is `fall - rise`; both decay.
    fall: f32x4,
    fall_decay: f32x4,
    rise: f32x4,
    rise_decay: f32x4,
    waiting_level: f32x4,
    waiting_frames: f32x4,
}

impl Hisses {
    fn new(tone: &Tone, rate_hz: f32, seed: [u32; 4]) -> Self {
        let hisses = tone.hisses;
        let mut noise = Noise::new(seed);
        noise.tune(
            hisses.map(|hiss| hiss.hz).into(),
            hisses.map(|hiss| hiss.q).into(),
            rate_hz,
        );
        let fall_decay =
            f32x4::from_array(hisses.map(|hiss| decay_per_frame(hiss.ring_s, rate_hz)));
        let rise_decay =
            f32x4::from_array(hisses.map(|hiss| (-1.0 / (hiss.rise_s * rate_hz)).exp()));
        Self {
            noise,
            fall: f32x4::ZERO,
            fall_decay,
            rise: f32x4::ZERO,
            rise_decay: rise_decay * fall_decay,
            waiting_level: f32x4::from_array(hisses.map(|hiss| hiss.level)),
            waiting_frames: f32x4::from_array(hisses.map(|hiss| hiss.delay_s * rate_hz)),
        }
    }

    fn next(&mut self) -> f32 {
        self.fall *= self.fall_decay;
        self.rise *= self.rise_decay;
        (self.noise.next() * (self.fall - self.rise)).reduce_add()
    }

    fn loudness(&self) -> f32 {
        (self.fall + self.waiting_level).reduce_add()
    }

    /// Starts the hisses that are due, and says whether any is left.
    fn tend(&mut self) -> bool {
        let starting = self.waiting_level & self.waiting_frames.simd_le(f32x4::ZERO);
        self.waiting_level -= starting;
        self.waiting_frames -= f32x4::splat(TEND_FRAMES as f32);
        for envelope in [&mut self.fall, &mut self.rise] {
            *envelope += starting;
            *envelope &= envelope.simd_gt(f32x4::splat(INAUDIBLE));
        }
        self.loudness() > 0.0
    }
}
