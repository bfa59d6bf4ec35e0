//! The middle of some numbers.

/// Of an even count, the greater of the two in the middle.
pub fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
