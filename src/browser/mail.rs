//! What the three instances send one another, and what they say to the page.

use serde::Serialize;

use super::card::Card;
use super::settings::Settings;
use crate::model::{Cue, Micros, PlayedBlock, Stroke};
use crate::music::Mix;

/// It travels as its own bytes, so it must hold no pointer.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "a box is a pointer")]
pub enum Mail {
    /// From the router, to speakers and show.
    Stroke(Stroke),
    /// From the router, to the speakers.
    Mix(Mix),
    /// From the show, to the speakers.
    Cue(Cue),
    /// From the speakers, to the router: what they played, and what the microphone heard meanwhile.
    Block {
        played: PlayedBlock,
        captured_at: Micros,
        captured: [f32; PlayedBlock::FRAMES],
    },
}

/// It travels as JSON. `page/types.d.ts` has the same.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    /// What the controls can choose from, and what they start at.
    Choices {
        seasons: Vec<&'static str>,
        defaults: Settings,
    },
    /// The first frame has been drawn.
    Shown,
    NoPicture {
        cause: String,
    },
    Trace {
        line: String,
    },
    Card(Card),
}

/// The way out of an instance.
pub trait Outlet {
    /// The show's clock, which stands still while the page is hidden.
    fn now(&self) -> Micros;
    fn send(&mut self, mail: Mail);
    fn tell(&mut self, notice: Notice);
    /// Hands the page the picture or the recording that goes with the next card.
    fn attach(&mut self, name: &str, bytes: &[u8]);
}

/// The page counts time in milliseconds.
pub fn from_millis(millis: f64) -> Micros {
    Micros::from_seconds(millis / 1000.0)
}
