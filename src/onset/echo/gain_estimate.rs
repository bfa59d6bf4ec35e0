//! What is known of the echo in one band at one delay.

/// The bound is the median of the least gains of this many lessons. One dropout cannot lower it,
/// and it follows an amplifier's knob within three.
const LESSONS: usize = 5;
/// A lesson goes on until it has seen this many cells: one note may have fallen under a stroke.
const FEWEST_EXAMPLES: u32 = 6;
/// Until the first lesson the room is taken to be this loud.
pub const UNKNOWN_GAIN: f32 = 100.0;

#[derive(Clone, Copy, Default)]
pub struct GainEstimate {
    /// The least gain of each finished lesson, newest first.
    finished: [f32; LESSONS],
    finished_count: usize,
    /// The lesson under way.
    least: Option<f32>,
    examples: u32,
}

impl GainEstimate {
    /// Takes one example. Until a lesson is finished, it gives the best bound so far.
    pub fn see(&mut self, gain: f32) -> Option<f32> {
        self.least = Some(self.least.unwrap_or(UNKNOWN_GAIN).min(gain));
        self.examples += 1;
        self.least.filter(|_| self.finished_count == 0)
    }

    /// Gives the lesson's least gain, if it has seen enough.
    pub fn finish(&mut self) -> Option<f32> {
        let least = self.least.take_if(|_| self.examples >= FEWEST_EXAMPLES)?;
        self.examples = 0;
        Some(least)
    }

    /// The least gain of the last finished lesson, or 0 before the first.
    pub fn latest(&self) -> f32 {
        self.finished[0]
    }

    /// Takes a finished lesson and gives the new bound. While the delay may have moved it is
    /// one rank more cautious, so that the new delay is learned before the old one is forgotten.
    pub fn add(&mut self, least: f32, shaken: bool) -> f32 {
        self.finished.rotate_right(1);
        self.finished[0] = least;
        self.finished_count = (self.finished_count + 1).min(LESSONS);
        let mut sorted = self.finished;
        sorted[..self.finished_count].sort_unstable_by(f32::total_cmp);
        // Until there are enough for a median, the most cautious.
        sorted[(LESSONS / 2 + usize::from(shaken)).min(self.finished_count - 1)]
    }
}
