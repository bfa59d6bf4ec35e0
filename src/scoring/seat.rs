//! One station, and whoever is playing it.

use super::following::{OwnBeat, Tracker};
use super::player::{Player, Rules};
use super::pulse::Pulse;
use super::turns::{Fitness, StrokeLog};
use crate::model::{Micros, Performer, Style};

pub struct Seat {
    pub player: Player,
    pub style: Style,
    pub performer: Performer,
    /// Whether the seat's last stroke was the crowd's or the demo's.
    pub is_stand_in: bool,
    pub latency: Micros,
    pub difficulty: Option<f32>,
    pub pulse: Option<Pulse>,
    pub tracker: Tracker,
    pub own_beat: OwnBeat,
    pub trail: StrokeLog,
    pub fitness: Fitness,
    /// The seat that it takes turns with, and the two of them as one player.
    pub duet: Option<(usize, Player)>,
}

impl Seat {
    pub fn new(rules: Rules) -> Self {
        Self {
            player: Player::new(rules),
            style: Style::default(),
            performer: Performer::Visitor,
            is_stand_in: false,
            latency: Micros::ZERO,
            difficulty: None,
            pulse: None,
            tracker: Tracker::default(),
            own_beat: OwnBeat::new(),
            trail: StrokeLog::default(),
            fitness: Fitness::default(),
            duet: None,
        }
    }

    pub fn join(&mut self, partner: usize, theirs: &StrokeLog, rules: Rules) {
        let mut both = Player::new(rules);
        let strokes = self.trail.strokes().chain(theirs.strokes());
        strokes.for_each(|stroke| both.on_stroke(*stroke));
        self.duet = Some((partner, both));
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
