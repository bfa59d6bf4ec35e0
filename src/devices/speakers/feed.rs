//! The way from any thread to the audio callback.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::model::{Micros, Ratings, Stroke};
use crate::music::Mixer;

const MOST_STROKES: usize = 256;
const MOST_RATINGS: usize = 16;

/// Never blocks. With no device the queues fill, and the mixer later drops what is stale.
#[derive(Clone)]
pub struct SpeakerFeed {
    strokes: Sender<Stroke>,
    ratings: Sender<Ratings>,
}

impl SpeakerFeed {
    pub fn strike(&self, stroke: Stroke) {
        let _ = self.strokes.try_send(stroke);
    }

    pub fn follow(&self, ratings: Ratings) {
        let _ = self.ratings.try_send(ratings);
    }
}

pub struct Inbox {
    strokes: Receiver<Stroke>,
    ratings: Receiver<Ratings>,
    last_visitor_us: AtomicI64,
}

impl Inbox {
    /// Takes one queueful at most, so that a flood cannot hold the callback up.
    pub fn deliver_to(&self, mixer: &mut Mixer) {
        for stroke in self.strokes.try_iter().take(MOST_STROKES) {
            mixer.strike(&stroke);
            if stroke.is_real() {
                self.last_visitor_us.store(stroke.time.0, Relaxed);
            }
        }
        if let Some(ratings) = self.ratings.try_iter().take(MOST_RATINGS).last() {
            mixer.follow(&ratings);
        }
    }

    /// When the last real stroke was played.
    pub fn last_visitor(&self) -> Micros {
        Micros(self.last_visitor_us.load(Relaxed))
    }

    /// Forgets what came while nothing played.
    pub fn clear(&self) {
        self.strokes.try_iter().take(MOST_STROKES).for_each(drop);
        self.ratings.try_iter().take(MOST_RATINGS).for_each(drop);
    }
}

pub fn channel() -> (SpeakerFeed, Inbox) {
    let (strokes, stroke_inbox) = bounded(MOST_STROKES);
    let (ratings, ratings_inbox) = bounded(MOST_RATINGS);
    let inbox = Inbox {
        strokes: stroke_inbox,
        ratings: ratings_inbox,
        last_visitor_us: AtomicI64::new(i64::MIN),
    };
    (SpeakerFeed { strokes, ratings }, inbox)
}
