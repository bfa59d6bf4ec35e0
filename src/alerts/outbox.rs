//! The alerts that have yet to be delivered, in order.

use std::collections::VecDeque;

use super::client::Undelivered;
use crate::model::Micros;

/// One more pushes out the oldest.
const MOST_WAITING: usize = 16;
/// The pause before each further try. After the last, the alert is given up.
const RETRY_AFTER_S: [f64; 3] = [15.0, 300.0, 3600.0];

#[derive(Default)]
pub struct Outbox {
    sentences: VecDeque<String>,
    /// Of the first sentence.
    failures: usize,
    next_try: Micros,
}

impl Outbox {
    /// A new alert does not wait out the pause of an old one.
    pub fn push(&mut self, sentence: String) {
        if self.sentences.len() == MOST_WAITING {
            self.sentences.pop_front();
        }
        self.sentences.push_back(sentence);
        self.next_try = Micros::ZERO;
    }

    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    /// Returns whether an alert was delivered or given up, if one was either.
    pub fn send_due(
        &mut self,
        now: Micros,
        send: impl FnOnce(&str) -> Result<(), Undelivered>,
    ) -> Option<bool> {
        let sentence = self.sentences.front().filter(|_| now >= self.next_try)?;
        let outcome = send(sentence);
        let is_delivered = outcome.is_ok();
        match outcome {
            Ok(()) => log::info!("an alert was sent: {sentence}"),
            Err(Undelivered { fault, is_final }) => {
                let fault = fault.about("an alert was not sent");
                if let Some(pause_s) = RETRY_AFTER_S.get(self.failures).filter(|_| !is_final) {
                    (self.failures, self.next_try) =
                        (self.failures + 1, now + Micros::from_seconds(*pause_s));
                    log::warn!("{fault}. It will be tried again");
                    return None;
                }
                log::error!("{fault}. It is given up");
            }
        }
        self.sentences.pop_front();
        self.failures = 0;
        Some(is_delivered)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Fault;

    #[test]
    fn an_alert_is_tried_four_times_at_most_and_once_if_it_is_refused() {
        for (is_final, seconds) in [(false, &[0, 15, 315, 3915][..]), (true, &[0])] {
            let (mut outbox, mut tried_at) = (Outbox::default(), Vec::new());
            outbox.push("A pad is missing.".to_owned());
            for second in 0..20_000 {
                outbox.send_due(Micros::from_millis(1000 * second), |_| {
                    tried_at.push(second);
                    Err(Undelivered {
                        fault: Fault::new("no answer", "wait"),
                        is_final,
                    })
                });
            }
            assert_eq!(tried_at, seconds);
        }
    }
}
