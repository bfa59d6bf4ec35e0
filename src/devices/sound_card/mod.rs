//! What speakers and microphones share: finding a card, and telling when its stream has died.

mod card;
mod troubles;

pub use card::{Card, Direction, explain};
pub use troubles::Troubles;
