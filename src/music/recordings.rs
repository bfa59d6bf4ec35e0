//! The venue's own sounds, read and ready to play.

use std::sync::Arc;

use super::own_drum::OwnDrum;
use super::track::Track;
use crate::model::MAX_STATIONS;

#[derive(Clone, Default, PartialEq)]
pub struct Recordings {
    pub track: Option<Arc<Track>>,
    /// By station.
    pub drums: [Option<Arc<OwnDrum>>; MAX_STATIONS],
}
