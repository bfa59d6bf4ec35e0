//! One player rated alone, as by `worldtree score`.

use super::catalogue::Catalogue;
use super::player::{Player, Rules};
use crate::config::{Mistake, ScoringSettings};
use crate::model::{Beat, Micros, Stroke};

/// Hears every stroke as one player's, whatever its station.
pub struct Soloist {
    player: Player,
    rules: Rules,
    music: Option<Beat>,
}

impl Soloist {
    /// With `bpm`, the player has music whose first beat is at 0; else it is free play.
    pub fn new(
        settings: &ScoringSettings,
        catalogue: &Catalogue,
        bpm: Option<f64>,
    ) -> Result<Self, Mistake> {
        let rules = Rules::new(settings, catalogue)?;
        Ok(Self {
            player: Player::new(rules),
            rules,
            music: bpm.map(|bpm| Beat::starting(Micros::ZERO, bpm)),
        })
    }

    pub fn on_stroke(&mut self, stroke: &Stroke) {
        self.player.on_stroke(*stroke);
    }

    /// The merit of the strokes up to `now`. Call it about ten times a second.
    pub fn rate(&mut self, now: Micros) -> f32 {
        self.player.rate(now, self.music, self.rules).0
    }
}
