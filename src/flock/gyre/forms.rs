//! The forms of a flock, each as the points of a route. All begin at the same dip over the drum,
//! so a bird can change from one to another there. They drift on cycles that never line up.
//!
//! Lengths are in metres at a tree scale of 1, in the terms of `airspace.rs`.

use std::array::from_fn;
use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use super::airspace::Airspace;
use crate::config::View;
use crate::flock::cycles::Cycles;

const DIP_M: f32 = 3.9;
/// The ring's radius with a few birds and when full, and at most as a part of the way to a neighbour.
const RING_M: (f32, f32) = (1.7, 2.5);
/// How far its skeins fly from its line. A broader band of birds would flicker over too much of the picture.
const RING_SPREAD_M: f32 = 0.18;
const RADIUS_PER_GAP: f32 = 0.33;
/// No bird can hold a tighter turn and still dance.
const LEAST_RADIUS_M: f32 = 1.35;
/// The ring's far side is higher by this part of its width, which opens it to the wall's viewer.
const RING_TILT: f32 = 0.5;
/// The height of the spiral as it begins, and at its fullest.
const SPIRAL_M: (f32, f32) = (12.5, 14.2);
/// A roll leaves this part of a radius.
const ROLL_LEAVES: f32 = 0.62;
/// A spline through six points of a circle is smaller than it by this much.
const HEXAGON: f32 = 1.2;
/// The ribbons keep this far inside their airspace.
const RIBBON_MARGIN_M: f32 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Ring,
    Spiral,
    Ribbons,
    /// One bird's pass close by the viewer.
    Solo,
}

impl Form {
    pub const ALL: [Self; 4] = [Self::Ring, Self::Spiral, Self::Ribbons, Self::Solo];

    /// The place on the form's route at which birds leave for another player, or join.
    pub fn crest(self) -> f32 {
        match self {
            Self::Ring => 3.0,
            Self::Spiral => 18.0,
            Self::Ribbons => 6.0,
            Self::Solo => 6.0,
        }
    }

    /// How many skeins of each species follow one another round the form's route.
    pub fn skeins(self) -> f32 {
        match self {
            Self::Ring | Self::Spiral | Self::Solo => 1.0,
            Self::Ribbons => 2.0,
        }
    }

    /// The part of the way from one skein to the next that a skein fills, if its species is this
    /// `share` of the flock.
    pub fn fill(self, share: f32) -> f32 {
        match self {
            Self::Ring => 0.92 * share,
            Self::Spiral | Self::Solo => 1.0,
            Self::Ribbons => (0.15 + share).min(0.7),
        }
    }
}

/// What the forms are made from at one moment.
pub struct FormParams<'a> {
    pub airspace: &'a Airspace,
    pub cycles: Cycles,
    /// From 0 when empty to 1 with a full flock.
    pub fullness: f32,
    /// From 0 in ordinary playing to 1 in a roll.
    pub tightness: f32,
}

impl FormParams<'_> {
    pub fn ring_radius_m(&self) -> f32 {
        let radius_m = RING_M.0 + (RING_M.1 - RING_M.0) * (self.fullness / 0.25).min(1.0);
        self.tightened(radius_m.min(RADIUS_PER_GAP * self.airspace.gap_m))
    }

    /// The middle of the ring, in the world.
    pub fn middle(&self) -> Vec2 {
        let back_m = self.by_view(0.3, 1.3);
        let drift_m = Vec2::new(self.cycles.swing(11.3), self.cycles.swing(14.9)) * 0.15;
        self.airspace.ground(Vec2::Y * back_m + drift_m)
    }

    pub fn ring(&self) -> [Vec4; 6] {
        let radius_m = self.ring_radius_m() * HEXAGON;
        let lean = 0.14 * self.cycles.swing(17.9);
        from_fn(|index| {
            let round = round(index);
            let radius_m = radius_m * (1.0 + 0.22 * round.x * round.y * self.cycles.swing(7.1));
            let rise = RING_TILT * (round.y + 1.0 / HEXAGON) + lean * round.x;
            self.beside_middle(round * radius_m, DIP_M + rise * radius_m, RING_SPREAD_M)
        })
    }

    /// The spiral: three turns and a quarter up a widening funnel, and a dive back behind it.
    pub fn spiral(&self) -> [Vec4; 24] {
        const CLIMBING: usize = 20;
        let room_m = self.airspace.room_m;
        let grown = ((self.fullness - 0.3) / 0.35).clamp(0.0, 1.0);
        let top_m = SPIRAL_M.0 + (SPIRAL_M.1 - SPIRAL_M.0) * grown;
        let rise_m = (top_m - DIP_M) * self.by_view(1.0, 0.7);
        let widest_m = (room_m.element_sum() / 2.0 - 1.3).min(self.by_view(3.7, 4.2));
        let [foot_m, head_m] = [1.45, widest_m].map(|radius_m| self.tightened(radius_m));
        let lean_m = (0.5 * self.cycles.swing(13.1))
            .min(room_m.y - head_m - 0.9)
            .max(head_m + 0.9 - room_m.x)
            .clamp(-1.5, 1.5);
        let dive = [
            [1.25, 2.9, 0.92],
            [0.5, 5.0, 0.6],
            [-0.25, 2.7, 0.3],
            [-0.85, -0.3, 0.06],
        ];
        from_fn(|index| {
            if let Some([across, back_m, up]) = index.checked_sub(CLIMBING).map(|leg| dive[leg]) {
                let place = Vec2::new(
                    across * head_m.clamp(2.4, 3.2),
                    back_m * self.by_view(1.0, 0.7),
                );
                return self.beside_middle(place, DIP_M + up * rise_m, 0.2);
            }
            let (round, up) = (round(index), index as f32 / CLIMBING as f32);
            let radius_m = (foot_m + (head_m - foot_m) * up) * HEXAGON;
            let axis_m = Vec2::new(lean_m * up, self.by_view(-0.8 - 0.6 * up, 1.5 * up - 0.3));
            let tilt_m = self.by_view(0.34, 0.0) * (round.y + 1.0 - 1.3 * up) * radius_m;
            self.beside_middle(
                axis_m + round * radius_m,
                DIP_M + up * rise_m + tilt_m,
                0.16 + 0.08 * up,
            )
        })
    }

    /// The ribbons: up one side, over and behind the crown, and down before it to the drum.
    pub fn ribbons(&self) -> [Vec4; 12] {
        // Across as a part of the room on that side, back, up, and the spread.
        const WAY: [[f32; 4]; 12] = [
            [0.0, -2.4, 3.5, 0.48],
            [0.36, -1.6, 4.4, 0.55],
            [0.62, 2.0, 6.9, 0.78],
            [1.0, 5.6, 9.8, 0.95],
            [0.95, 9.6, 12.9, 1.1],
            [0.5, 11.6, 15.0, 0.95],
            [0.0, 11.6, 15.5, 0.8],
            [-0.55, 10.6, 15.5, 0.95],
            [-1.03, 7.6, 13.7, 1.0],
            [-0.98, 3.0, 11.2, 0.75],
            [-0.55, -0.4, 8.2, 0.68],
            [-0.36, -2.2, 5.2, 0.52],
        ];
        let room_m = (self.airspace.room_m - RIBBON_MARGIN_M) * (1.0 - 0.35 * self.tightness);
        let room_m = room_m.max(Vec2::splat(1.7));
        from_fn(|index| {
            let [across, back_m, up_m, spread_m] = WAY[index];
            // Near the drum it is measured from the drum, and aloft from the middle of the room.
            let aloft = ((up_m - DIP_M) / 6.3).clamp(0.0, 1.0);
            let low_m = across * if across < 0.0 { room_m.x } else { room_m.y }.clamp(6.0, 9.0);
            let high_m = (room_m.y - room_m.x + across * room_m.element_sum()) / 2.0;
            let across_m = (low_m + (high_m - low_m) * aloft).clamp(-room_m.x, room_m.y);
            let wave = |period_s: f32, crests: f32| {
                aloft * self.cycles.wave(period_s, crests * index as f32 / 12.0)
            };
            let place = Vec2::new(
                across_m * (0.94 + 0.06 * wave(19.1, 2.0)),
                (back_m + 1.2 * wave(23.3, 3.0)) * self.by_view(1.0, 0.36)
                    + self.by_view(0.0, -0.3),
            );
            let height_m =
                DIP_M + (up_m - DIP_M) * self.by_view(1.0, 0.55) + 0.8 * wave(-13.7, 3.0);
            self.airspace
                .point(self.airspace.ground(place), height_m, spread_m)
        })
    }

    /// The soloist's route: out towards the wall's viewer, or high over the table.
    pub fn solo(&self) -> [Vec4; 7] {
        const WAY: [[f32; 3]; 7] = [
            [0.0, 0.0, 3.9],
            [0.7, 0.8, 4.7],
            [1.1, 4.6, 7.2],
            [0.6, 8.6, 9.6],
            [-0.6, 8.6, 9.4],
            [-1.1, 4.6, 7.0],
            [-0.7, 0.8, 4.7],
        ];
        let room_m = (self.airspace.room_m - 1.2).clamp(Vec2::splat(2.3), Vec2::splat(5.5));
        // By the edge of the picture it swings inwards.
        let shy_m = if room_m.y < 3.0 { 1.3 } else { 0.0 };
        WAY.map(|[across, out_m, up_m]| {
            let across_m = across * if across < 0.0 { room_m.x } else { room_m.y }
                - shy_m * (out_m / 4.0).min(1.0);
            let back_m = self.by_view(-2.0 - out_m, 0.62 * out_m - 0.6);
            self.airspace
                .point(self.airspace.ground(Vec2::new(across_m, back_m)), up_m, 0.0)
        })
    }

    fn tightened(&self, radius_m: f32) -> f32 {
        (radius_m * (1.0 - (1.0 - ROLL_LEAVES) * self.tightness)).max(LEAST_RADIUS_M)
    }

    fn beside_middle(&self, place: Vec2, height_m: f32, spread_m: f32) -> Vec4 {
        let [across, back] = self.airspace.axes();
        self.airspace.point(
            self.middle() + across * place.x + back * place.y,
            height_m,
            spread_m,
        )
    }

    fn by_view(&self, wall: f32, table: f32) -> f32 {
        match self.airspace.view {
            View::Wall => wall,
            View::Table => table,
        }
    }
}

/// The direction across and back, so many sixths of a turn from the dip.
fn round(sixths: usize) -> Vec2 {
    Vec2::from_angle(TAU * (sixths as f32 / 6.0 - 0.25))
}
