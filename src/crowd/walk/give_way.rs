//! Who steps aside when people block each other.
//!
//! Someone who is held up claims the way. The earlier they set out, the stronger the claim, and
//! it does not change during a trip. Whoever has a weaker claim and stands in the way steps
//! aside or back, and passes the claim on to those who block them in turn. So the strongest
//! claim always gets through, and no knot lasts.

use glam::Vec2;

use super::WALL_GAP_M;
use super::steer::Neighbour;
use crate::crowd::plaza::Wall;

const HEEDED_WITHIN_M: f32 = 0.66;
const LANE_M: f32 = 0.42;
const MOST_HAND_OVERS: u8 = 12;

/// The smaller goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    set_out_step: u64,
    walker: u32,
    hand_overs: u8,
}

impl Rank {
    /// Someone who is sitting down or getting up cannot step aside.
    pub const FIRST: Self = Self::of(0, 0);
    /// Those who are standing make way for anyone.
    pub const LAST: Self = Self::of(u64::MAX, 0);

    pub const fn of(set_out_step: u64, walker: usize) -> Self {
        Self {
            set_out_step,
            walker: walker as u32,
            hand_overs: 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub rank: Rank,
    pub way: Vec2,
}

/// A stronger claim on the spot where a walker stands.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// With the rank that the walker takes over.
    pub claim: Claim,
    /// From the claimant to the walker.
    away: Vec2,
}

pub fn strongest_request(
    own: Rank,
    people: &[Neighbour],
    claim_of: impl Fn(usize) -> Option<Claim>,
) -> Option<Request> {
    let request = |person: &Neighbour| {
        let mut claim = claim_of(person.index)?;
        claim.rank.hand_overs += 1;
        let away = -person.offset / person.distance_m;
        let in_the_way =
            away.dot(claim.way) > 0.2 && person.offset.perp_dot(claim.way).abs() < LANE_M;
        (in_the_way && claim.rank < own && claim.rank.hand_overs <= MOST_HAND_OVERS)
            .then_some(Request { claim, away })
    };
    let close = people.iter().filter(|it| it.distance_m < HEEDED_WITHIN_M);
    close.filter_map(request).min_by_key(|it| it.claim.rank)
}

impl Request {
    /// To the side, or where a wall prevents that, back along it.
    pub fn way_out(&self, walls: &[Wall]) -> Vec2 {
        let way = self.claim.way;
        let aside = way.perp() * way.perp_dot(self.away).signum();
        let mut out = aside + self.away * 0.7;
        for wall in walls {
            if wall.gap_m(Vec2::ZERO) < WALL_GAP_M + 0.05 {
                let into = wall.nearest(Vec2::ZERO).normalize_or_zero();
                out -= into * out.dot(into).max(0.0);
            }
        }
        out.try_normalize().unwrap_or(self.away)
    }
}
