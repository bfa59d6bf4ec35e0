//! What a heuristic is, and the list of those that config can name.

use super::Playing;
use super::activity::Activity;
use super::groove::Groove;
use crate::config::Mistake;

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

const HEURISTICS: &[(&str, Maker)] = &[
    ("activity", || Box::new(Activity)),
    ("groove", || Box::new(Groove::default())),
];

pub fn maker_of(name: &str) -> Result<Maker, Mistake> {
    let found = HEURISTICS.iter().find(|(known, _)| *known == name);
    found.map(|&(_, maker)| maker).ok_or_else(|| {
        let known: Vec<_> = HEURISTICS.iter().map(|&(known, _)| known).collect();
        Mistake::unknown("scoring.heuristic", "heuristic", name, &known)
    })
}

/// Refuses a name that is not in the list.
pub fn check_heuristic(name: &str) -> Result<(), Mistake> {
    maker_of(name).map(drop)
}
