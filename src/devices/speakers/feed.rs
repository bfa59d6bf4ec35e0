//! The way from any thread to the audio callback, on which neither side ever waits.
//!
//! A many-to-one channel makes its receiver spin while a sender is halfway through a message,
//! and the audio thread may be the very one that interrupted that sender. So each queue is a few
//! one-to-one rings, and a sender takes the first that is free.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rtrb::{Consumer, Producer, RingBuffer};

use crate::model::{Micros, Ratings, Stroke};
use crate::music::Mixer;

/// More threads than are ever halfway through a stroke at once.
const STROKE_LANES: usize = 8;
const STROKES_PER_LANE: usize = 64;
/// Only the judge sends ratings, and they must stay in order.
const RATINGS_LANES: usize = 1;
const RATINGS_PER_LANE: usize = 16;

/// With no device the queues fill, and what is in them is never played.
#[derive(Clone)]
pub struct SpeakerFeed(pub(super) Arc<Inbox>);

impl SpeakerFeed {
    pub fn strike(&self, stroke: Stroke) {
        self.0.strokes.send(stroke);
    }

    pub fn follow(&self, ratings: Ratings) {
        self.0.ratings.send(ratings);
    }
}

pub struct Inbox {
    strokes: Queue<Stroke>,
    ratings: Queue<Ratings>,
    last_visitor_us: AtomicI64,
}

impl Inbox {
    pub fn new() -> Self {
        Self {
            strokes: Queue::new(STROKE_LANES, STROKES_PER_LANE),
            ratings: Queue::new(RATINGS_LANES, RATINGS_PER_LANE),
            last_visitor_us: AtomicI64::new(i64::MIN),
        }
    }

    pub fn deliver_to(&self, mixer: &mut Mixer) {
        self.ratings.take(|ratings| mixer.follow(&ratings));
        self.strokes.take(|stroke| {
            mixer.strike(&stroke);
            if stroke.is_real() {
                self.last_visitor_us.store(stroke.time.0, Relaxed);
            }
        });
    }

    /// When the last real stroke was played.
    pub fn last_visitor(&self) -> Micros {
        Micros(self.last_visitor_us.load(Relaxed))
    }

    /// Forgets what came while nothing played.
    pub fn clear(&self) {
        self.strokes.take(drop);
        self.ratings.take(drop);
    }
}

/// The locks are only ever tried.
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
        let mut free = self.entrances.iter().filter_map(|it| it.try_lock().ok());
        free.any(|mut lane| lane.push(item).is_ok());
    }

    /// Takes only what is there already, so that a flood cannot hold the callback up.
    fn take(&self, mut each: impl FnMut(T)) {
        let Ok(mut exits) = self.exits.try_lock() else {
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
