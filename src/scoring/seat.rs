//! One station, and whoever is playing it.

use super::following::Tracker;
use super::player::{Player, Rules};
use super::pulse::Pulse;
use super::turns::Trail;
use crate::model::{Micros, Performer, Style};

pub struct Seat {
    pub player: Player,
    pub style: Style,
    pub performer: Performer,
    pub latency: Micros,
    pub difficulty: Option<f32>,
    pub pulse: Option<Pulse>,
    pub tracker: Tracker,
    pub trail: Trail,
    /// The seat that it takes turns with. The two are judged as one player.
    pub partner: Option<usize>,
}

impl Seat {
    pub fn new(rules: Rules) -> Self {
        Self {
            player: Player::new(rules),
            style: Style::default(),
            performer: Performer::Visitor,
            latency: Micros::ZERO,
            difficulty: None,
            pulse: None,
            tracker: Tracker::default(),
            trail: Trail::default(),
            partner: None,
        }
    }

    pub fn join(&mut self, partner: usize, theirs: &Trail) {
        self.partner = Some(partner);
        self.player
            .recall(self.trail.strokes().chain(theirs.strokes()));
    }

    pub fn hand_over(&mut self, rules: Rules, performer: Performer) {
        *self = Self {
            performer,
            latency: self.latency,
            difficulty: self.difficulty,
            ..Self::new(rules)
        };
    }
}
