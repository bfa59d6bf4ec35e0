//! The words that all parts share: time, stations, strokes, ratings and faults.
//! Imports nothing else from this crate.

mod ambience_levels;
mod attendance;
mod beat;
mod control;
mod cue;
mod device;
mod fault;
mod leaks;
mod median;
mod played;
mod rate_limiter;
mod ratings;
mod recording;
mod rng;
mod seasons;
mod share;
mod spline;
mod staging;
mod stroke;
mod time;
mod track_beat;

pub use ambience_levels::{AmbienceLevels, Caller};
pub use attendance::{Attendance, LEAVES_AFTER};
pub use beat::Beat;
pub(crate) use beat::Metre;
pub use control::{Control, Override, Workshop, query_parameter};
pub use cue::{Cue, Occasion, Tap, TapKind};
pub use device::{DeviceEvent, DeviceKind, Drops};
pub use fault::{DrumTrouble, Fault};
pub use leaks::Leaks;
pub use median::median;
pub use played::PlayedBlock;
pub use rate_limiter::RateLimiter;
pub use ratings::{Rating, Ratings, Style};
pub use recording::RecordingTrack;
pub use rng::{Rng, rng_for};
pub use seasons::{SeasonId, Seasons};
pub use share::{as_share, follow_share, rise_along, slide, smoothstep};
pub use spline::spline;
pub use staging::{Act, CircleGame, Finale, Staging};
pub use stroke::{MAX_STATIONS, Performer, Source, StationId, Stroke, StuckRun};
pub use time::{Micros, STEP_SECONDS, STEPS_PER_SECOND};
pub use track_beat::TrackBeat;
