//! Numbers from 0 to 1.

use super::STEP_SECONDS;

/// 0 at `from`, 1 at `to`, and level at both. `from` may be the greater.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How far the straight lines that join `points` have risen at `value`. They are level at both ends.
pub fn rise_along(points: &[(f32, f32)], value: f32) -> f32 {
    let on_line = |&[(from, low), (to, high)]: &[(f32, f32); 2]| {
        (high - low) * ((value - from) / (to - from)).clamp(0.0, 1.0)
    };
    points.array_windows().map(on_line).sum()
}

/// `value` within 0..1, or 0 if it is not a number that could be meant.
pub fn as_share(value: f32) -> f32 {
    if value.is_finite() {
        value.clamp(0.0, 1.0)
    } else {
        0.0
    }
}

/// Moves a share one step of the world towards `target`, by about two thirds of the way in `lag_s`.
pub fn follow_share(share: &mut f32, target: f32, lag_s: f32) {
    let target = as_share(target);
    *share += (target - *share) * STEP_SECONDS / lag_s;
    if *share < 1e-4 && target == 0.0 {
        *share = 0.0;
    }
}

/// Moves a share one step of the world at an even pace, which takes these `seconds` to 0 and to 1.
pub fn slide(share: &mut f32, is_on: bool, seconds: [f32; 2]) {
    let change = if is_on { STEP_SECONDS } else { -STEP_SECONDS };
    *share = (*share + change / seconds[usize::from(is_on)]).clamp(0.0, 1.0);
}
