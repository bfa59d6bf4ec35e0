//! The venue's own sounds, read and ready to play.

use std::sync::Arc;

use super::own_drum::OwnDrum;
use super::track::Track;
use crate::model::{MAX_STATIONS, TrackBeat};

#[derive(Clone, Default)]
pub struct Recordings {
    pub track: Option<Arc<Track>>,
    /// By station.
    pub drums: [Option<Arc<OwnDrum>>; MAX_STATIONS],
}

impl Recordings {
    pub fn track_beat(&self) -> Option<TrackBeat> {
        self.track.as_ref().map(|track| track.beat)
    }
    /// Whether both hold the very same decoded sounds. It compares no samples.
    pub fn is_same(&self, other: &Self) -> bool {
        fn same<T>(a: &Option<Arc<T>>, b: &Option<Arc<T>>) -> bool {
            a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
        }
        let mut drums = self.drums.iter().zip(&other.drums);
        same(&self.track, &other.track) && drums.all(|(a, b)| same(a, b))
    }
}
