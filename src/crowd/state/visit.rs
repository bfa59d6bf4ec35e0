//! How far one person has got with one prop.

use std::ops::Range;

use rand::RngExt;

use crate::crowd::VisitStep;
use crate::crowd::plaza::Spot;
use crate::model::Rng;

const LOOK_SECONDS: Range<f32> = 0.7..1.6;
const PATIENCE_SECONDS: Range<f32> = 35.0..170.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct PropVisit {
    pub site: usize,
    /// The last step that was sent out as an event.
    pub step: Option<VisitStep>,
    /// The child of the behaviour tree that is running, at each depth.
    pub cursor: [u8; 3],
    /// How long the running action has run.
    pub action_s: f32,
    /// The time until the person reacts to what they have seen.
    pub reaction_s: f32,
    pub patience_s: f32,
    pub stay_s: f32,
    pub spot: Option<Spot>,
}

impl PropVisit {
    pub fn new(site: usize, rng: &mut Rng) -> Self {
        Self {
            site,
            reaction_s: rng.random_range(LOOK_SECONDS),
            patience_s: rng.random_range(PATIENCE_SECONDS),
            ..Self::default()
        }
    }
}
