//! The few shapes that turn a measurement into a share of 0..1.

/// 0 at `from`, 1 at `to`, straight between and flat beyond. It falls if `to` is the smaller.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// 1 for no `miss`, falling as a Gaussian whose standard deviation is `width`.
pub fn bell(miss: f32, width: f32) -> f32 {
    (-0.5 * (miss / width).powi(2)).exp()
}

/// Moves `value` towards `target`, by about two thirds of the way in `lag_s`.
pub fn approach(value: &mut f32, target: f32, elapsed_s: f32, lag_s: f32) {
    *value += (target - *value) * (1.0 - (-elapsed_s / lag_s).exp());
}

/// The mean of `(value, weight)` pairs, as if a `doubt` of further weight had the value 0.
pub fn doubtful_mean(pairs: impl Iterator<Item = (f32, f32)>, doubt: f32) -> f32 {
    let (sum, total) = pairs.fold((0.0, doubt), |(sum, total), (value, weight)| {
        (sum + value * weight, total + weight)
    });
    if total > 0.0 { sum / total } else { 0.0 }
}

/// The way from the nearest whole beat, from -0.5 to 0.5.
pub fn wrapped(beats: f32) -> f32 {
    beats - beats.round()
}

/// Pearson's, from -1 to 1. It is 0 where either side does not vary.
pub fn correlation(pairs: impl Iterator<Item = (f32, f32)> + Clone) -> f32 {
    let mean = |figure: &dyn Fn((f32, f32)) -> f32| {
        doubtful_mean(pairs.clone().map(|pair| (figure(pair), 1.0)), 0.0)
    };
    let (mid_x, mid_y) = (mean(&|(x, _)| x), mean(&|(_, y)| y));
    let spread = (mean(&|(x, _)| (x - mid_x).powi(2)) * mean(&|(_, y)| (y - mid_y).powi(2))).sqrt();
    mean(&|(x, y)| (x - mid_x) * (y - mid_y)) / spread.max(1e-3)
}
