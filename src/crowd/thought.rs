//! When people think.

use crate::model::STEP_SECONDS;

/// Bodies move at every step, but each person thinks and steers only at every so many.
const STEPS_PER_THOUGHT: usize = 6;
pub const THINK_SECONDS: f32 = STEPS_PER_THOUGHT as f32 * STEP_SECONDS;

/// The people whose turn it is to think at this step.
pub fn thinkers(step: u64, people: usize) -> impl Iterator<Item = usize> {
    ((step % STEPS_PER_THOUGHT as u64) as usize..people).step_by(STEPS_PER_THOUGHT)
}
