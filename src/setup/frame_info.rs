//! What the window knows of the present frame.

use crate::config::Quality;
use crate::devices::display::Monitors;
use crate::engine::Routed;
use crate::model::{Micros, Stroke};
use crate::stage::ScreenMapping;

pub struct FrameInfo<'a> {
    /// How long the last one took.
    pub took: Micros,
    pub quality: Quality,
    /// What was played since the last one.
    pub routed: &'a [Routed],
    /// Where the drums are seen.
    pub mapping: Option<ScreenMapping>,
    pub monitors: &'a Monitors,
}

impl FrameInfo<'_> {
    pub(super) fn strokes(&self) -> impl Iterator<Item = Stroke> {
        self.routed.iter().filter_map(|routed| routed.outcome.ok())
    }
}
