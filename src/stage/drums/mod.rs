//! The stations. Without a word, a drum shows whose it is (colour and shape), that it heard
//! (flash, ripple, sparks), where the beat is (a bouncing light) and how well it is played (petals).

mod body;
mod bow;
mod builds;
mod drum;
mod egg;
mod floor;
mod footing;
mod guide;
pub mod passing_light;

pub use builds::HEAD_HEIGHT_M;
pub use drum::Drum;
pub use egg::{EGG_M, draw_shell_halves};
pub use footing::Footing;
