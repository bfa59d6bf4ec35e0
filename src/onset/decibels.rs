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
