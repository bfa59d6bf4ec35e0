//! How playing is judged.

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, check_range};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoringSettings {
    pub heuristic: String,
    pub difficulty: f32,
}

impl ScoringSettings {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        check_range("scoring.difficulty", self.difficulty, 0.0..=1.0)
    }
}
