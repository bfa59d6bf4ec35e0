//! Blossom is everybody's progress. It grows with good playing, faster together, and waits for the
//! next visitor. The fuller the house, the longer the crown takes.

use super::echo::Echo;
use super::visitor::Visitor;
use crate::model::{MAX_STATIONS, STEP_SECONDS, StationId, as_share, rise_along, smoothstep};

/// Merit, and the part of the crown that it opens in a second. A child who keeps a beat has about
/// 0.44, and a fine drummer 0.75. Straight lines join the points.
const GROWTH: [(f32, f32); 6] = [
    (0.2, 0.0),
    (0.28, 1.0 / 84.0),
    (0.42, 1.0 / 74.0),
    (0.52, 1.0 / 72.0),
    (0.62, 1.0 / 60.0),
    (0.9, 1.0 / 47.0),
];
/// What the others' playing adds to the best player's, and what locking in with them adds.
const COMPANY: f32 = 0.35;
const TOGETHER: f32 = 0.25;
/// No playing fills the crown sooner: in a quiet house, and in a full one.
const SHORTEST_S: (f32, f32) = (34.0, 210.0);
/// How many drums are taken, on the mean of about this long, in a quiet house and in a full one.
const HOUSE: (f32, f32) = (0.7, 2.2);
const HOUSE_S: f32 = 240.0;
/// A perfect echo of so many taps opens this much, over this long. Shorter ones come by luck too.
const FULL_CALL: usize = 5;
const ECHO: f32 = 0.11;
const ECHO_S: f32 = 0.8;
/// What a game that is won opens, in a quiet house and in a full one.
const GAME: (f32, f32) = (0.36, 0.17);
/// What staff bring on opens or closes the whole crown in this long.
const SWEEP_S: f32 = 2.5;
/// It waits this long for the next visitor, and would then be gone from a full crown in this long.
const WAITS_S: f32 = 360.0;
const EBB_S: f32 = 120.0;
/// Growth wins the waiting back this many times as fast, so that a lucky second wins little.
const RENEWAL: f32 = 15.0;

#[derive(Default)]
pub struct Blossom {
    /// By station.
    grown: [f32; MAX_STATIONS],
    share: f32,
    /// Yet to open.
    buds: f32,
    /// Yet to close.
    withering: f32,
    waited_s: f32,
    drums_taken: f32,
}

impl Blossom {
    /// How far the tree is in flower, 0..1.
    pub fn share(&self) -> f32 {
        self.share
    }

    pub fn is_full(&self) -> bool {
        self.share == 1.0 && self.withering == 0.0
    }

    pub fn best_grower(&self) -> Option<StationId> {
        let best = self
            .grown
            .iter()
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(b.1));
        best.filter(|(_, grown)| **grown > 0.0)
            .map(|(index, _)| StationId::from_index(index))
    }

    pub fn reward_echo(&mut self, station: StationId, echo: Echo, taps: usize) {
        let worth = (taps.min(FULL_CALL) - 2) as f32 / (FULL_CALL - 2) as f32;
        let pace = SHORTEST_S.0 / self.by_house(SHORTEST_S);
        self.add_buds(&[station], ECHO * worth * echo.likeness * pace);
    }

    pub fn reward_game(&mut self, players: &[StationId]) {
        self.add_buds(players, self.by_house(GAME));
        self.waited_s = 0.0;
    }

    fn add_buds(&mut self, growers: &[StationId], buds: f32) {
        self.buds += buds;
        for grower in growers {
            self.grown[grower.index()] += buds / growers.len() as f32;
        }
    }

    /// All of it closes again, within seconds.
    pub fn wither(&mut self) {
        *self = Self {
            share: self.share,
            withering: self.share,
            ..Self::default()
        };
    }

    /// Call it at each step of a finale's gathering, for which even a bare tree bursts into flower.
    pub fn burst(&mut self) {
        self.share = (self.share + STEP_SECONDS / SWEEP_S).min(1.0);
    }

    pub fn shed(&mut self) {
        (self.share, self.buds, self.withering) = (0.0, 0.0, 0.0);
        self.grown = Default::default();
    }

    /// Call it at every step, in a finale too.
    pub fn count_the_house(&mut self, visitors: &[Visitor]) {
        let is_taken =
            |it: &&Visitor| it.arrived.is_some() && !it.is_ticking() && !it.rating.is_leak;
        let taken = visitors.iter().filter(is_taken).count() as f32;
        // The least keeps an empty night from ending in numbers so small that they are slow.
        self.drums_taken += (taken.max(0.01) - self.drums_taken) * STEP_SECONDS / HOUSE_S;
    }

    fn by_house(&self, (quiet, full): (f32, f32)) -> f32 {
        quiet + (full - quiet) * smoothstep(HOUSE.0, HOUSE.1, self.drums_taken)
    }

    pub fn step(&mut self, visitors: &[Visitor]) {
        let (mut best, mut sum, mut bond) = (0.0_f32, 0.0, 0.0_f32);
        for (grown, visitor) in self.grown.iter_mut().zip(visitors) {
            let rate = rise_along(&GROWTH, visitor.merit);
            *grown += rate * STEP_SECONDS;
            (best, sum) = (best.max(rate), sum + rate);
            bond = bond.max(f32::from(rate > 0.0) * as_share(visitor.rating.style.together));
        }
        let together = TOGETHER * best * smoothstep(0.25, 0.65, bond) * f32::from(sum > best);
        let rate =
            (best + COMPANY * (sum - best) + together).min(self.by_house(SHORTEST_S).recip());
        let opening = self.buds.min(ECHO / ECHO_S * STEP_SECONDS);
        let closing = self.withering.min(STEP_SECONDS / SWEEP_S);
        (self.buds, self.withering) = (self.buds - opening, self.withering - closing);

        let change_s = if rate > 0.0 { -RENEWAL } else { 1.0 } * STEP_SECONDS;
        self.waited_s = (self.waited_s + change_s).clamp(0.0, WAITS_S);
        let ebb = f32::from(self.waited_s == WAITS_S) / EBB_S;
        self.share = (self.share + opening - closing + (rate - ebb) * STEP_SECONDS).clamp(0.0, 1.0);
        if self.share == 0.0 {
            (self.waited_s, self.grown) = (0.0, Default::default());
        }
    }
}
