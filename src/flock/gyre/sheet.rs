//! Where one player's murmuration flies: from side to side of her airspace, clear of the trunk.

use glam::Vec2;

use super::forms::FormParams;
use crate::config::View;
use crate::flock::murmuration::{SheetPlan, TURN_RADIUS_M, sweep};

/// Half the sheet's length with `USUAL_BIRDS`, at a tree scale of 1. It grows with the fourth root of their number.
const HALF_LENGTH_M: f32 = 4.2;
const USUAL_BIRDS: f32 = 5000.0;

impl FormParams<'_> {
    pub fn sheet(&self, birds: f32) -> SheetPlan {
        let (airspace, cycles) = (self.airspace, self.cycles);
        let room_m = airspace.room_m;
        let half_m = (HALF_LENGTH_M * (birds / USUAL_BIRDS).powf(0.25))
            .min(0.24 * room_m.element_sum().min(24.0))
            .max(1.5);
        let sweep_m = (room_m.element_sum() / 2.0 - 1.35 * half_m - 1.0).clamp(TURN_RADIUS_M, 6.5);
        let (back_m, height_m, lean_rad) = match airspace.view {
            View::Wall => (-1.3 - 0.42 * half_m, 10.7, 0.55),
            View::Table => (2.5, 7.5, 0.0),
        };
        let middle = Vec2::new((room_m.y - room_m.x) / 2.0, back_m);
        SheetPlan {
            route: sweep(sweep_m, cycles).map(|at| {
                airspace.point(
                    airspace.ground(middle + at.truncate()),
                    height_m + at.z,
                    0.0,
                )
            }),
            half_m,
            axes: airspace.axes(),
            scale: airspace.scale,
            lean_rad,
            cycles,
        }
    }
}
