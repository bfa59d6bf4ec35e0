//! Telling systemd that the show is alive, and only while it is.

use crate::model::Micros;

const FEED_EVERY: Micros = Micros::from_millis(500);
/// Ratings come ten times a second; this long without one, the scoring thread is dead.
const SCORING_SILENCE: Micros = Micros::from_millis(2000);

#[derive(Default)]
pub struct Watchdog {
    fed_at: Option<Micros>,
}

impl Watchdog {
    /// Called by the main thread, so the calls stop with the picture. `rated_at` is the
    /// latest rating's time.
    pub fn feed(&mut self, now: Micros, rated_at: Micros) {
        let is_first = self.fed_at.is_none();
        if self.is_due(now, rated_at) {
            notify(if is_first {
                "READY=1\nWATCHDOG=1"
            } else {
                "WATCHDOG=1"
            });
        }
    }

    pub fn stopping(&self) {
        notify("STOPPING=1");
    }

    fn is_due(&mut self, now: Micros, rated_at: Micros) -> bool {
        let is_due = self.fed_at.is_none_or(|fed_at| now - fed_at >= FEED_EVERY)
            && now - rated_at < SCORING_SILENCE;
        if is_due {
            self.fed_at = Some(now);
        }
        is_due
    }
}

/// Does nothing unless systemd started us.
#[cfg(target_os = "linux")]
fn notify(state: &str) {
    if let Err(error) = sd_notify::notify(&[sd_notify::NotifyState::Custom(state)]) {
        log::warn!("cannot reach systemd's watchdog: {error}");
    }
}

#[cfg(not(target_os = "linux"))]
fn notify(_state: &str) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_watchdog_starves_when_the_ratings_stop() {
        let mut watchdog = Watchdog::default();
        let last_rating = Micros::from_millis(5000);
        let frames = (0..2000).map(|frame| Micros::from_millis(frame * 10));
        let fed: Vec<_> = frames
            .filter(|&now| watchdog.is_due(now, now.min(last_rating)))
            .collect();
        assert_eq!(fed.len(), 14);
        assert_eq!(fed.last(), Some(&Micros::from_millis(6500)));
    }
}
