//! What speakers and microphones share: finding a card or the sound server before it, agreeing on a
//! period, and telling when a stream has died.

mod card;
mod format;
mod names;
mod period;
mod route;
#[cfg_attr(all(target_os = "linux", not(feature = "jack")), path = "linux/mod.rs")]
mod system;
mod troubles;

pub use card::{Card, Lookout};
pub use format::nearest_buffer;
pub use period::{Agreed, Period};
pub use route::{Direction, explain};
pub use system::keep_default_ends;
pub use troubles::Troubles;
