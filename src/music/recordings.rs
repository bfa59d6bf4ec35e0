//! The venue's own sounds, read and ready to play.

use std::sync::Arc;

use super::own_drum::OwnDrum;
use super::track::Track;
use crate::model::{MAX_STATIONS, TrackBeat};

#[derive(Clone, Default)]
pub struct Recordings {
    /// By the config's variant, so that a preset changes the track without a new stream.
    pub tracks: Vec<Option<Arc<Track>>>,
    /// By station.
    pub drums: [Option<Arc<OwnDrum>>; MAX_STATIONS],
}

impl Recordings {
    pub fn track_beat(&self, variant: usize) -> Option<TrackBeat> {
        Some(self.tracks.get(variant)?.as_ref()?.beat)
    }
    /// Whether both hold the very same decoded sounds. It compares no samples.
    pub fn is_same(&self, other: &Self) -> bool {
        fn same<T>(a: &Option<Arc<T>>, b: &Option<Arc<T>>) -> bool {
            a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
        }
        let mut drums = self.drums.iter().zip(&other.drums);
        let track = |of: &Self, variant: usize| of.tracks.get(variant).cloned().flatten();
        (0..self.tracks.len().max(other.tracks.len()))
            .all(|at| same(&track(self, at), &track(other, at)))
            && drums.all(|(a, b)| same(a, b))
    }
}
