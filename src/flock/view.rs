//! A bird as the picture and the exports see it.

use glam::Vec3;

use crate::model::StationId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BirdState {
    Seek,
    Circle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BirdView {
    /// Never reused within one flock.
    pub id: u64,
    /// Its place in the config's list of species. The finale's comes after those.
    pub species: usize,
    pub state: BirdState,
    /// Where it is bound or circling; `None` is the tree.
    pub station: Option<StationId>,
    /// The station that it last left, and how much of the change is left, from 1 to 0.
    pub former: Option<StationId>,
    pub changing: f32,
    /// One step ago it was at `position - velocity * STEP_SECONDS`.
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// Radians; positive lowers the left wing, as in a turn to the left.
    pub roll: f32,
    /// How far through a wingbeat it is: level and rising at each whole number.
    pub wing_turns: f32,
    pub wingbeat_hz: f32,
    /// Its place in [`Dance::waves`](super::Dance::waves).
    pub reach: u8,
    /// 1 for a soloist at its nearest, a little for a bird between two players, and else 0.
    pub limelight: f32,
    /// 1 for a bird that shows its flock's form, and less for one that would only tangle it.
    pub regard: f32,
    /// From one edge of its skein to the other, in -1..1.
    pub lane: f32,
    pub age_s: f32,
    /// 0 in the hollow or the crown, where it is born and ends, rising smoothly to 1 in open air.
    pub presence: f32,
}

impl BirdView {
    /// Whose it is, or was if it is going home.
    pub fn owner(&self) -> Option<StationId> {
        self.station.or(self.former)
    }
}
