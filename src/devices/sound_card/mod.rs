//! What speakers and microphones share: finding a card or the sound server before it, agreeing on a
//! period, and telling when a stream has died.

mod card;
mod format;
mod names;
mod period;
mod route;
mod stream_errors;
#[cfg_attr(all(target_os = "linux", not(feature = "jack")), path = "linux/mod.rs")]
mod system;

pub use card::{Card, ServerProbe};
pub use format::nearest_buffer;
pub use period::{Period, PeriodLease};
pub use route::{Direction, explain};
pub use stream_errors::StreamErrors;
pub use system::keep_default_endpoints;
