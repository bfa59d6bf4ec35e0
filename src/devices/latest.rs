//! A channel for news of which only the newest matters, such as settings and ratings.

use crossbeam_channel::{Receiver, Sender, bounded};

/// The sending end. It never waits, and what it posts last is never lost.
pub struct Latest<T> {
    fresh: Sender<T>,
    stale: Receiver<T>,
}

impl<T> Latest<T> {
    pub fn channel() -> (Self, Receiver<T>) {
        let (fresh, unread) = bounded(1);
        let stale = unread.clone();
        (Self { fresh, stale }, unread)
    }

    /// Replaces whatever has not been read.
    pub fn post(&self, news: T) {
        self.stale.try_recv().ok();
        self.fresh.try_send(news).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_reader_gets_the_newest_and_only_that() {
        let (latest, unread) = Latest::channel();
        (1..=100).for_each(|edit| latest.post(edit));
        assert_eq!(unread.try_iter().collect::<Vec<_>>(), [100]);
    }
}
