//! Who plays well, in what style, and at what tempo. Pure; imports only `model` and `config`.
//!
//! The [`Judge`] keeps a `Player` for each station. Ten times a second the player's recent
//! strokes become a [`Playing`], which the [`Heuristic`] turns into merit, `style` and `together`
//! into a style, and `following` into the band's beat.

mod activity;
#[cfg(feature = "bench")]
pub mod bench;
mod blur;
mod catalogue;
mod curves;
mod faint;
mod following;
mod groove;
mod heuristic;
mod history;
mod judge;
mod player;
mod playing;
mod pulse;
mod recurrence;
mod seat;
mod soloist;
mod style;
#[cfg(test)]
mod tests;
mod together;
mod turns;

pub use catalogue::Catalogue;
#[cfg(feature = "bench")]
pub use following::bench as metre_bench;
pub use heuristic::Heuristic;
pub use judge::{Judge, RATE_EVERY};
pub use playing::Playing;
pub use soloist::Soloist;
