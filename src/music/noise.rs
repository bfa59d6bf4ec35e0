//! Four bands of noise side by side: white noise through two state-variable band-pass filters.

use std::f32::consts::PI;

use wide::{f32x4, u32x4};

/// Nothing is made above this share of the sample rate, so nothing aliases.
pub const HIGHEST_SHARE: f32 = 0.45;

pub struct Noise {
    xorshift: u32x4,
    filters: [[f32x4; 2]; 2],
    /// The filters' warped frequency, and the factor that solves their feedback.
    warp: f32x4,
    solve: f32x4,
    /// What brings each filtered band to an RMS of 1.
    makeup: f32x4,
}

impl Noise {
    /// Silent until it is tuned.
    pub fn new(seed: [u32; 4]) -> Self {
        Self {
            xorshift: u32x4::from_array(seed.map(|lane| lane | 1)),
            filters: Default::default(),
            warp: f32x4::ZERO,
            solve: f32x4::ZERO,
            makeup: f32x4::ZERO,
        }
    }

    /// `q` is the centre frequency over the bandwidth.
    pub fn tune(&mut self, hz: f32x4, q: f32x4, rate_hz: f32) {
        const WHITE_POWER: f32 = 1.0 / 12.0;
        let (sin, cos) = (PI * (hz / rate_hz).min(f32x4::splat(HIGHEST_SHARE))).sin_cos();
        // Each filter has a gain of q at its centre; together they pass this share of the noise.
        let passed = sin * cos / q * 0.5;
        self.warp = sin / cos;
        self.solve = 1.0 / (1.0 + self.warp * (self.warp + 1.0 / q));
        self.makeup = 1.0 / (q * q * (passed * WHITE_POWER).sqrt());
    }

    #[inline]
    pub fn next(&mut self) -> f32x4 {
        self.xorshift ^= self.xorshift << 13;
        self.xorshift ^= self.xorshift >> 17;
        self.xorshift ^= self.xorshift << 5;
        let one_to_two = f32x4::from_bits(self.xorshift >> 9 | u32x4::splat(1_f32.to_bits()));
        let mut band = one_to_two - 1.5;
        for [band_state, low_state] in &mut self.filters {
            band = (*band_state + self.warp * (band - *low_state)) * self.solve;
            *band_state = band + band - *band_state;
            *low_state += self.warp * (band + band);
        }
        band * self.makeup
    }
}
