//! Whose turn it is at the drums in attract mode, and which drums have a line.

use crate::config::AttractSettings;
use crate::crowd::rhythm::Rhythm;
use crate::model::{MAX_STATIONS, Micros, Rng, StationId};

#[derive(Clone, Debug)]
pub struct DrumTurn {
    pub drummer: usize,
    pub rhythm: Rhythm,
    pub left_s: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Rota {
    pub out_of_play: [bool; MAX_STATIONS],
    pub after: Option<Micros>,
    pub first_step: Option<Micros>,
    pub is_dismissed: bool,
    /// The sites of the drums that have a line, the one being served first.
    pub open: Vec<usize>,
    pub last_opened: Option<usize>,
    pub open_s: f32,
    pub turn: Option<DrumTurn>,
    pub rest_s: f32,
    pub invite_in_s: f32,
}

impl Rota {
    pub fn new(settings: &AttractSettings) -> Self {
        let after_s = settings.after_seconds;
        Self {
            after: (after_s > 0.0).then(|| Micros::from_seconds(after_s)),
            ..Self::default()
        }
    }

    /// Under another waiting time, whoever is at the drums steps back.
    pub fn adjust(&mut self, settings: &AttractSettings) {
        let after = Self::new(settings).after;
        self.is_dismissed |= std::mem::replace(&mut self.after, after) != after;
    }

    pub fn begin_turn(&mut self, drummer: usize, at: StationId, left_s: f32, rng: &mut Rng) {
        self.turn = Some(DrumTurn {
            drummer,
            rhythm: Rhythm::new(at, rng),
            left_s,
        });
    }
}
