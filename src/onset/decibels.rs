//! Between decibels and plain ratios.

/// Far below any converter's noise. It keeps ratios finite and averages clear of denormals.
pub const NO_POWER: f32 = 1e-15;

pub fn of_power(ratio: f32) -> f32 {
    10.0 * ratio.max(NO_POWER).log10()
}

pub fn of_amplitude(ratio: f32) -> f32 {
    of_power(ratio * ratio)
}

pub fn to_power(decibels: f32) -> f32 {
    10_f32.powf(decibels / 10.0)
}

/// [`of_power`] within 0.03 dB, for a ratio above zero. A whole frame's are worked out at once.
pub fn roughly(ratio: f32) -> f32 {
    const DB_PER_DOUBLING: f32 = 3.0103;
    let doublings = (ratio.to_bits() >> 23) as i32 - 127;
    let rest = f32::from_bits(ratio.to_bits() & 0x007F_FFFF | 1.0_f32.to_bits()) - 1.0;
    DB_PER_DOUBLING * (doublings as f32 + rest * (1.3466 - 0.3466 * rest))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rough_measure_is_near_the_true_one() {
        for ratio in (-900..900).map(|step| 1.03_f32.powi(step)) {
            assert!(
                (super::roughly(ratio) - super::of_power(ratio)).abs() < 0.03,
                "{ratio}"
            );
        }
    }
}
