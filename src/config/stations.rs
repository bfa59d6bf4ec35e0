//! The drums, and what feeds each.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Mic;

/// One player's place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Station {
    pub at: Vec2,
    #[serde(default)]
    pub keys: Vec<String>,
    pub mic: Option<Mic>,
    /// Whether its strokes sound. Unset: all do but a microphone's.
    pub voice: Option<bool>,
    /// Its own output channel, from 1. Unset: panned across the first two.
    pub speaker: Option<u16>,
    /// How late its strokes arrive; taken off for scoring only.
    #[serde(default)]
    pub latency_ms: f32,
}
