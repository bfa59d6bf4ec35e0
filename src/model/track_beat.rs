//! The beat of a venue's own track.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrackBeat {
    /// The two that are in force, whether typed or found.
    pub bpm: f64,
    pub first_beat_s: f64,
    /// The tempo that its sound keeps, if that is steady.
    pub own_bpm: Option<f64>,
    pub is_typed: bool,
    /// The typed tempo is not its own, nor a simple multiple or part of that.
    pub disagrees: bool,
}

impl TrackBeat {
    /// The tempo where nothing tells another.
    pub const USUAL_BPM: f64 = 96.0;

    #[cfg(test)]
    pub fn typed(bpm: f64, first_beat_s: f64) -> Self {
        Self {
            bpm,
            first_beat_s,
            own_bpm: None,
            is_typed: true,
            disagrees: false,
        }
    }

    /// Whether players can be judged against it.
    pub fn is_known(&self) -> bool {
        self.is_typed || self.own_bpm.is_some()
    }
}
