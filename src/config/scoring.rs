//! How playing is judged.

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, within};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoringSettings {
    pub heuristic: String,
    pub difficulty: f32,
}

impl ScoringSettings {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        within("scoring.difficulty", self.difficulty, 0.0..=1.0)
    }
}
