//! What a heuristic is.

use super::Playing;

/// Decides how well one player is playing. Each station has an instance of its own.
pub trait Heuristic: Send {
    /// The merit of the playing so far: 0 for silence or flailing, 0.8 and up for a good drummer.
    ///
    /// Called about ten times a second, also in silence. A result outside 0..1 is clamped,
    /// and NaN counts as 0.
    fn rate(&mut self, playing: &Playing<'_>) -> f32;
}

/// Makes a heuristic that has heard nothing yet.
pub type Maker = fn() -> Box<dyn Heuristic>;
