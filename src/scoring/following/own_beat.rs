//! One player's own beat, for as long as it is not the band's. Her birds and her listeners keep it.

use super::conductor::{Conductor, Lead};
use crate::model::{Beat, Micros};
use crate::scoring::curves::wrapped;

/// She parts from the band at these gaps in tempo, as a share, and in phase, in beats. She is with it
/// again at half of them.
const APART: (f32, f32) = (0.07, 0.2);

pub struct OwnBeat {
    /// It conducts nobody, and follows only her.
    conductor: Conductor,
    is_apart: bool,
}

impl OwnBeat {
    pub fn new() -> Self {
        Self {
            conductor: Conductor::silent(),
            is_apart: false,
        }
    }

    /// `lead` is there while she plays clearly. The `band` has already moved on to `now`.
    pub fn follow(
        &mut self,
        now: Micros,
        elapsed_s: f32,
        lead: Option<Lead<'_>>,
        band: &Conductor,
    ) -> Option<Beat> {
        let (hers, theirs) = (
            self.conductor.conduct(now, elapsed_s, lead.as_slice()),
            band.beat(),
        );
        let leeway = if self.is_apart { 0.5 } else { 1.0 };
        let tempo = (hers.bpm() / theirs.bpm()).ln().abs() as f32;
        let phase = wrapped((hers.count_at(now) - theirs.count_at(now)).fract() as f32).abs();
        let differs = theirs.is_waiting() || tempo > leeway * APART.0 || phase > leeway * APART.1;
        self.is_apart = !hers.is_waiting() && band.led_by() != self.conductor.led_by() && differs;
        self.is_apart.then_some(hers)
    }
}
