//! Who steps aside when people block each other.
//!
//! Someone who is held up claims the way. The earlier they set out, the stronger the claim, and
//! it does not change during a trip. Whoever has a weaker claim and stands in the way steps
//! aside or back, and passes the claim on to those who block them in turn. So the strongest
//! claim always gets through, and no knot lasts.

use glam::Vec2;

use super::body::{BODY_GAP_M, WALL_GAP_M};
use super::steer::Neighbour;
use crate::crowd::plaza::Wall;
use crate::crowd::thought::THINK_SECONDS;

/// How far ahead a claim is felt. One that is handed on reaches less far, so that a stir dies out.
pub const OWN_REACH_M: f32 = 0.55;
const HANDED_ON_REACH_M: f32 = 0.43;
const MOST_HAND_OVERS: u8 = 12;
/// Slower than this towards the goal is being held up.
const HELD_UP_MPS: f32 = 0.14;
const HELD_UP_SECONDS: f32 = 0.7;
/// Behind someone who goes the same way people wait, unless nothing moves for this long.
const WAITING_SECONDS: f32 = 4.0;
const WEDGED_SECONDS: f32 = 2.0;
const INSIST_SECONDS: f32 = 1.5;
const BORROW_SECONDS: f32 = 2.0;
const RETREAT_SECONDS: f32 = 0.5;
const STEP_ASIDE_MPS: f32 = 0.9;

/// The strength of a claim to the way. The smaller rank goes first.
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
pub struct RightOfWay {
    pub rank: Rank,
    pub way: Vec2,
    pub reach_m: f32,
}

/// A stronger claim on the spot where a walker stands.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The claim, with the rank that the walker takes over.
    claim: RightOfWay,
    /// The direction from the claimant to the walker.
    away: Vec2,
    /// From 0 at the edge of the claim to 1 on contact.
    urgency: f32,
}

pub fn strongest_request(
    own: Rank,
    people: &[Neighbour],
    claim_of: impl Fn(usize) -> Option<RightOfWay>,
) -> Option<Request> {
    let request = |person: &Neighbour| {
        let mut claim = claim_of(person.index)?;
        claim.rank.hand_overs += 1;
        let away = -person.offset / person.distance_m;
        let nearness = (claim.reach_m - person.distance_m) / (claim.reach_m - BODY_GAP_M);
        let urgency = nearness.min(1.0) * (away.dot(claim.way) * 2.5).clamp(0.0, 1.0);
        (urgency > 0.0 && claim.rank < own && claim.rank.hand_overs <= MOST_HAND_OVERS).then_some(
            Request {
                claim,
                away,
                urgency,
            },
        )
    };
    let close = people.iter().filter(|it| it.distance_m < OWN_REACH_M);
    close.filter_map(request).min_by_key(|it| it.claim.rank)
}

impl Request {
    /// The way to step: to the side, or where a wall prevents that, back along it.
    fn way_out(&self, walls: &[Wall]) -> Vec2 {
        let way = self.claim.way;
        let aside = way.perp() * way.perp_dot(self.away).signum();
        let blocks = |wall: &Wall| {
            let into = wall.nearest(Vec2::ZERO).normalize_or_zero();
            wall.gap_m(Vec2::ZERO) < WALL_GAP_M + 0.04 && into.dot(aside) > 0.5
        };
        let out = if walls.iter().any(blocks) {
            way * 2.0
        } else {
            aside
        };
        (out + self.away * 0.7).normalize_or(self.away)
    }
}

/// One walker's rank, and whether they are insisting on it or giving way.
#[derive(Clone, Copy, Debug)]
pub struct Precedence {
    own: Rank,
    held_up_s: f32,
    insisting_s: f32,
    /// The rank of someone behind who goes the same way, and how long it lasts.
    borrowed: (Rank, f32),
    /// The claim that the walker is backing away from for lack of room, and for how long.
    retreat: Option<(RightOfWay, f32)>,
}

impl Precedence {
    pub const fn new(own: Rank) -> Self {
        Self {
            own,
            held_up_s: 0.0,
            insisting_s: 0.0,
            borrowed: (own, 0.0),
            retreat: None,
        }
    }

    pub fn rank(&self) -> Rank {
        match self.borrowed {
            (rank, left_s) if left_s > 0.0 => rank,
            _ => self.own,
        }
    }

    pub fn is_insisting(&self) -> bool {
        self.insisting_s > 0.0
    }

    pub fn stop_insisting(&mut self) {
        (self.held_up_s, self.insisting_s) = (0.0, 0.0);
    }

    pub fn tick(&mut self) {
        self.insisting_s -= THINK_SECONDS;
        self.borrowed.1 -= THINK_SECONDS;
        self.retreat.take_if(|(_, left_s)| {
            *left_s -= THINK_SECONDS;
            *left_s <= 0.0
        });
    }

    pub fn note_progress(&mut self, velocity: Vec2, towards: Vec2, opposed: bool) {
        self.held_up_s += THINK_SECONDS;
        if velocity.dot(towards) > HELD_UP_MPS {
            self.held_up_s = 0.0;
        }
        let frozen = self.held_up_s > WAITING_SECONDS && velocity.length() < 0.01;
        if frozen || (opposed && self.held_up_s > HELD_UP_SECONDS) {
            self.insisting_s = INSIST_SECONDS;
        }
    }

    /// Bends the `wanted` velocity to any request, and gives the walker's own claim.
    pub fn settle(
        &mut self,
        request: Option<Request>,
        (aim, course): (Vec2, Vec2),
        walls: &[Wall],
        wanted: &mut Vec2,
    ) -> Option<RightOfWay> {
        let not_against = |wanted: Vec2, way: Vec2| wanted - way * wanted.dot(way).min(0.0);
        match (request, self.retreat) {
            (Some(request), _) if aim.dot(request.claim.way) > 0.5 => {
                self.insisting_s = INSIST_SECONDS;
                self.borrowed = (request.claim.rank, BORROW_SECONDS);
            }
            (Some(request), _) => {
                let way = request.way_out(walls);
                *wanted =
                    not_against(*wanted, request.away).lerp(way * STEP_ASIDE_MPS, request.urgency);
                let claim = RightOfWay {
                    way,
                    reach_m: HANDED_ON_REACH_M,
                    ..request.claim
                };
                let cornered = way.dot(request.claim.way) > 0.8;
                self.retreat = cornered.then_some((claim, RETREAT_SECONDS));
                return Some(claim);
            }
            (None, Some((claim, _))) => {
                *wanted = not_against(*wanted, claim.way);
                return Some(claim);
            }
            (None, None) => {}
        }
        self.is_insisting().then(|| RightOfWay {
            rank: self.rank(),
            // Once wedged, it is the way to the goal that must be cleared.
            way: if self.held_up_s > WEDGED_SECONDS {
                aim
            } else {
                course
            },
            reach_m: OWN_REACH_M,
        })
    }
}
