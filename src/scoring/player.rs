//! One player before one heuristic: the part that the show and `worldtree score` share.

use super::catalogue::Catalogue;
use super::heuristic::Maker;
use super::history::History;
use super::{Heuristic, Playing};
use crate::config::{Mistake, ScoringSettings};
use crate::model::{Beat, Micros, Stroke};

/// Merit is raised to this power at difficulty 1, and to its inverse at 0.
const STRICTEST_POWER: f32 = 2.0;

/// The scoring settings, checked and ready for use.
#[derive(Clone, Copy)]
pub struct Rules {
    maker: Maker,
    difficulty: f32,
}

impl Rules {
    pub fn new(settings: &ScoringSettings, catalogue: &Catalogue) -> Result<Self, Mistake> {
        Ok(Self {
            maker: catalogue.maker_of(&settings.heuristic)?,
            difficulty: settings.difficulty,
        })
    }

    /// The part of `merit` that it owes to a difficulty below the middle.
    pub fn lenience(self, merit: f32) -> f32 {
        (merit - merit.powf(self.power().recip())).max(0.0)
    }

    fn power(self) -> f32 {
        STRICTEST_POWER.powf(2.0 * self.difficulty - 1.0)
    }

    /// These rules with a station's own difficulty, if it has one.
    pub fn at(self, difficulty: Option<f32>) -> Self {
        Self {
            difficulty: difficulty.unwrap_or(self.difficulty),
            ..self
        }
    }
}

pub struct Player {
    history: History,
    heuristic: Box<dyn Heuristic>,
}

impl Player {
    pub fn new(rules: Rules) -> Self {
        Self {
            history: History::default(),
            heuristic: (rules.maker)(),
        }
    }

    /// Hands the same strokes to another heuristic.
    pub fn change_heuristic(&mut self, rules: Rules) {
        self.heuristic = (rules.maker)();
    }

    pub fn on_stroke(&mut self, stroke: Stroke) {
        self.history.add(stroke);
    }

    /// Whether nobody has played here lately.
    pub fn is_idle(&self) -> bool {
        self.history.is_empty()
    }

    /// The merit, in 0..1 whatever the heuristic says, and the playing that earned it.
    pub fn rate(&mut self, now: Micros, music: Option<Beat>, rules: Rules) -> (f32, Playing<'_>) {
        let playing = self.history.playing(now, music);
        let merit = self.heuristic.rate(&playing);
        let merit = if merit > 0.0 { merit.min(1.0) } else { 0.0 };
        (merit.powf(rules.power()), playing)
    }
}
