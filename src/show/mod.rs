//! Two of the engine's hosts: `live` runs it with a clock, threads and devices, and `offline` as fast
//! as it goes. `touring` exports and imports settings. Imports everything but `setup`, `window` and `cli`.

#[cfg(feature = "bench")]
pub mod bench;
mod failure;
pub mod live;
mod media;
pub mod offline;
mod options;
mod output;
mod settings;
mod signals;
pub mod touring;

pub use failure::Failure;
pub use media::{Media, MediaCache, MediaFile};
pub use options::RunOptions;
pub use output::Output;
pub use settings::Settings;
