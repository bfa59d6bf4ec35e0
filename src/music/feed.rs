//! The way from any thread to the mixer, live or offline, on which neither side ever waits.
//!
//! A many-to-one channel makes its receiver spin while a sender is halfway through a message,
//! and the audio thread may be the very one that interrupted that sender. So each queue is a few
//! one-to-one rings, and a sender takes the first that is free.

use std::sync::Arc;

use parking_lot::Mutex;
use rtrb::{Consumer, Producer, RingBuffer};

use super::Mixer;
use crate::model::{Cue, Stroke};

/// More threads than are ever halfway through a stroke at once.
const STROKE_LANES: usize = 8;
const STROKES_PER_LANE: usize = 64;
/// Only the world gives cues, and they must stay in order.
const CUE_LANES: usize = 1;
/// Some seconds of them.
const CUES_PER_LANE: usize = 512;

/// While nothing plays, the queues fill and what is sent is dropped.
#[derive(Clone)]
pub struct Feed {
    strokes: Arc<Queue<Stroke>>,
    cues: Arc<Queue<Cue>>,
}

impl Default for Feed {
    fn default() -> Self {
        Self {
            strokes: Arc::new(Queue::new(STROKE_LANES, STROKES_PER_LANE)),
            cues: Arc::new(Queue::new(CUE_LANES, CUES_PER_LANE)),
        }
    }
}

impl Feed {
    /// A stroke from outside the world, which sounds without waiting for it.
    pub fn strike(&self, stroke: Stroke) {
        self.strokes.send(stroke);
    }

    pub fn cue(&self, cue: Cue) {
        self.cues.send(cue);
    }

    pub fn deliver_to(&self, mixer: &mut Mixer) {
        self.cues.take(|cue| mixer.take_cue(&cue));
        self.strokes.take(|stroke| mixer.strike(&stroke));
    }

    /// Forgets what came while nothing played.
    pub fn clear(&self) {
        self.strokes.take(drop);
        self.cues.take(drop);
    }
}

/// The locks are only ever tried, and a panic does not poison them.
struct Queue<T> {
    entrances: Vec<Mutex<Producer<T>>>,
    exits: Mutex<Vec<Consumer<T>>>,
}

impl<T: Copy> Queue<T> {
    fn new(lanes: usize, length: usize) -> Self {
        let rings = (0..lanes).map(|_| RingBuffer::new(length));
        let (entrances, exits) = rings.map(|(to, from)| (Mutex::new(to), from)).unzip();
        Self {
            entrances,
            exits: Mutex::new(exits),
        }
    }

    /// Drops the item when no lane has room.
    fn send(&self, item: T) {
        let mut free = self.entrances.iter().filter_map(|it| it.try_lock());
        free.any(|mut lane| lane.push(item).is_ok());
    }

    /// Takes only what is there already, so that a flood cannot hold the callback up.
    fn take(&self, mut each: impl FnMut(T)) {
        let Some(mut exits) = self.exits.try_lock() else {
            return;
        };
        for exit in exits.iter_mut() {
            let waiting = exit.read_chunk(exit.slots());
            waiting.into_iter().flatten().for_each(&mut each);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strokes_still_reach_the_next_mixer_after_one_has_panicked() {
        let queue = Queue::new(STROKE_LANES, STROKES_PER_LANE);
        queue.send(1);
        let panicking = std::panic::AssertUnwindSafe(|| queue.take(|_| panic!("in the mixer")));
        std::panic::catch_unwind(panicking).unwrap_err();
        queue.send(2);
        let mut taken = Vec::new();
        queue.take(|stroke| taken.push(stroke));
        assert_eq!(taken, [2]);
    }

    #[test]
    fn players_on_threads_of_their_own_lose_no_stroke_and_a_flood_is_bounded() {
        let queue = Queue::new(STROKE_LANES, STROKES_PER_LANE);
        let mut taken = Vec::new();
        std::thread::scope(|scope| {
            for player in 0..4 {
                let queue = &queue;
                scope.spawn(move || (0..60).for_each(|stroke| queue.send(60 * player + stroke)));
            }
            queue.take(|stroke| taken.push(stroke));
        });
        queue.take(|stroke| taken.push(stroke));
        taken.sort_unstable();
        assert!(taken.drain(..).eq(0..240));

        (0..10_000).for_each(|stroke| queue.send(stroke));
        queue.take(|stroke| taken.push(stroke));
        assert_eq!(taken.len(), STROKE_LANES * STROKES_PER_LANE);
    }
}
