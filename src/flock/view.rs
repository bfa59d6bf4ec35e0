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
    /// An id that is never reused within one flock.
    pub id: u64,
    /// The index in the config's list of species. The finale's comes after those.
    pub species: usize,
    pub state: BirdState,
    /// The station that the bird is bound for or circling; `None` is the tree.
    pub station: Option<StationId>,
    /// The station that the bird last left, and how much of the change is left, from 1 to 0.
    pub former: Option<StationId>,
    pub changing: f32,
    /// One step ago the bird was at `position - velocity * STEP_SECONDS`.
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// The roll in radians. Positive lowers the left wing, as in a turn to the left.
    pub roll: f32,
    /// The phase of the wingbeat: level and rising at each whole number.
    pub wing_turns: f32,
    pub wingbeat_hz: f32,
    /// The bird's index into [`Dance::waves`](super::Dance::waves).
    pub reach: u8,
    /// 1 for a soloist at its nearest, a little for a bird between two players, and else 0.
    pub limelight: f32,
    /// 1 for a bird that shows its flock's form, and less for one that would only tangle it.
    pub regard: f32,
    /// 1 for a bird of the ring before its player, and 0 for one aloft or on its way.
    pub in_ring: f32,
    /// Where the bird flies between the edges of its skein, in -1..1.
    pub lane: f32,
    pub age_s: f32,
    /// How visible the bird is: 0 in the hollow or the crown, rising smoothly to 1 in open air.
    pub presence: f32,
}

impl BirdView {
    /// The station whose bird this is, or was if it is going home.
    pub fn owner(&self) -> Option<StationId> {
        self.station.or(self.former)
    }
}
