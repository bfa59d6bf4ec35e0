//! A channel for values of which only the newest matters, such as settings and ratings.

use crossbeam_channel::{Receiver, Sender, bounded};

/// The sending end. It never waits, and what it posts last is never lost.
pub struct Latest<T> {
    sender: Sender<T>,
    stale: Receiver<T>,
}

impl<T> Latest<T> {
    pub fn channel() -> (Self, Receiver<T>) {
        let (sender, unread) = bounded(1);
        let stale = unread.clone();
        (Self { sender, stale }, unread)
    }

    /// Replaces whatever has not been read.
    pub fn post(&self, value: T) {
        self.stale.try_recv().ok();
        self.sender.try_send(value).ok();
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
