//! The surroundings of the tree and the plaza: the backdrop, the small lights in the air, the
//! weather, and the foreground.

pub mod air;
mod backdrop;
pub mod foreground;
pub mod weather;

pub use backdrop::Backdrop;
