//! Which faults are worth an alert, and when. Pure.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::config::single_spaced;
use crate::model::{Fault, Micros, RateLimiter};

const TOLD_AFTER_S: f64 = 60.0;
/// While a fault is gone, the time that it has lasted is forgotten at this rate. So one that comes
/// and goes many times a minute is told of too.
const FORGETTING: f64 = 0.1;
/// How long a fault must be gone to have ended: usually, after a start, and if it keeps coming back.
const ENDS_AFTER_S: f64 = 5.0;
const ENDS_AFTER_A_START_S: f64 = 30.0;
const FLAPPING_ENDS_AFTER_S: f64 = 6.0 * 3600.0;
const FLAPPING_FROM: u32 = 3;
const FORGOTTEN_AFTER_S: f64 = 24.0 * 3600.0;
const MOST_KNOWN: usize = 128;
/// So many faults are named in one sentence, and so many characters of each.
const MOST_NAMED: usize = 3;
const LONGEST_FAULT: usize = 300;

#[derive(Default, Serialize, Deserialize)]
struct Entry {
    what: String,
    remedy: String,
    /// How often it has been told to have begun.
    beginnings: u32,
    /// The last alert about it said that it had begun.
    is_told: bool,
    #[serde(skip)]
    lasted_s: f64,
    #[serde(skip)]
    gone_s: f64,
    /// Its drum is out of play, and not mended.
    #[serde(skip)]
    is_excused: bool,
}

pub struct Ledger {
    entries: BTreeMap<String, Entry>,
    looked_at: Micros,
    /// Whatever goes wrong, a day has only so many alerts. The rest wait, and go together.
    limit: RateLimiter,
}

/// What stays the same while a fault's wording may not.
fn key_of(fault: &Fault) -> String {
    match &fault.drums {
        Some(drums) => format!("{drums:?}"),
        None if fault.subject.is_empty() => fault.cause.clone(),
        None => fault.subject.clone(),
    }
}

fn on_one_line(text: &str) -> String {
    single_spaced(text)
        .trim_end_matches('.')
        .chars()
        .take(LONGEST_FAULT)
        .collect()
}

impl Ledger {
    /// Goes on from what [`Ledger::to_keep`] gave. Anything else holds nothing.
    pub fn resume(kept: &[u8], now: Micros) -> Self {
        let mut entries: BTreeMap<String, Entry> = serde_json::from_slice(kept).unwrap_or_default();
        (entries.values_mut()).for_each(|it| it.gone_s = ENDS_AFTER_S - ENDS_AFTER_A_START_S);
        // A show that is switched off each night would never see a whole day without the fault.
        entries.retain(|_, it| it.is_told);
        Self {
            entries,
            looked_at: now,
            limit: RateLimiter::new(12, Micros::from_seconds(2.0 * 3600.0)),
        }
    }

    pub fn to_keep(&self) -> Vec<u8> {
        serde_json::to_vec(&self.entries).unwrap_or_default()
    }

    /// Has the faults that stand told anew, since their alert may not have arrived.
    pub fn retell(&mut self) {
        let standing = self
            .entries
            .values_mut()
            .filter(|it| it.is_told && it.gone_s == 0.0);
        standing
            .for_each(|it| (it.is_told, it.beginnings) = (false, it.beginnings.saturating_sub(1)));
    }

    /// Returns what there is to tell now. Each goes after the exhibit's name, as one sentence.
    pub fn follow(&mut self, faults: &[Fault], excused: &[Fault], now: Micros) -> Vec<String> {
        let elapsed_s = (now - std::mem::replace(&mut self.looked_at, now)).seconds();
        let present = BTreeMap::from_iter(faults.iter().rev().map(|it| (key_of(it), it)));
        for (key, entry) in &mut self.entries {
            entry.is_excused = excused.iter().any(|it| key_of(it) == *key);
            (entry.lasted_s, entry.gone_s) = match present.contains_key(key) {
                true => (entry.lasted_s + elapsed_s, 0.0),
                false => (
                    (entry.lasted_s - FORGETTING * elapsed_s).max(0.0),
                    entry.gone_s + elapsed_s,
                ),
            };
        }
        self.entries.retain(|_, it| {
            it.is_told || it.lasted_s > 0.0 || (it.beginnings > 0 && it.gone_s < FORGOTTEN_AFTER_S)
        });
        for (key, fault) in present {
            if self.entries.len() < MOST_KNOWN || self.entries.contains_key(&key) {
                let entry = self.entries.entry(key).or_default();
                let what = [&*fault.subject, &fault.cause]
                    .into_iter()
                    .filter(|it| !it.is_empty());
                entry.what = on_one_line(&Vec::from_iter(what).join(": "));
                entry.remedy = on_one_line(&fault.remedy);
            }
        }
        [self.beginnings(now), self.ends(now)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn beginnings(&mut self, now: Micros) -> Option<String> {
        // Those that began together, as when a hub is unplugged, are told together.
        let is_new = |it: &Entry, sooner_s| {
            !it.is_told && it.gone_s == 0.0 && it.lasted_s + sooner_s >= TOLD_AFTER_S
        };
        if !self.entries.values().any(|it| is_new(it, 0.0)) || !self.limit.admits(now) {
            return None;
        }
        let mut new = Vec::from_iter(
            self.entries
                .values_mut()
                .filter(|it| is_new(it, ENDS_AFTER_S)),
        );
        new.iter_mut()
            .for_each(|it| (it.is_told, it.beginnings) = (true, it.beginnings + 1));
        Some(match &new[..] {
            [it] if it.beginnings >= FLAPPING_FROM => {
                format!(
                    "has a fault that keeps coming back: {}; {}",
                    it.what, it.remedy
                )
            }
            [it] => format!("has a fault: {}; {}", it.what, it.remedy),
            _ => format!("has {} faults: {}", new.len(), listed(&new)),
        })
    }

    fn ends(&mut self, now: Micros) -> Option<String> {
        let has_ended = |it: &Entry| {
            let is_flapping = it.beginnings >= FLAPPING_FROM;
            it.is_told
                && it.gone_s
                    >= if is_flapping {
                        FLAPPING_ENDS_AFTER_S
                    } else {
                        ENDS_AFTER_S
                    }
        };
        if !self.entries.values().any(has_ended) || !self.limit.admits(now) {
            return None;
        }
        let is_well = self
            .entries
            .values()
            .all(|it| it.gone_s > 0.0 && (has_ended(it) || !it.is_told));
        let mut ended = Vec::from_iter(self.entries.values_mut().filter(|it| has_ended(it)));
        ended
            .iter_mut()
            .for_each(|it| (it.is_told, it.lasted_s) = (false, 0.0));
        let state = match (is_well, ended.iter().any(|it| it.is_excused)) {
            (true, false) => "is well again, as",
            (true, true) => "plays on with a drum that is out of play and not mended, so",
            (false, _) => "still has a fault, but",
        };
        let verb = if ended.len() == 1 {
            "this has"
        } else {
            "these have"
        };
        Some(format!("{state} {verb} ended: {}", listed(&ended)))
    }
}

fn listed(entries: &[&mut Entry]) -> String {
    let mut parts = Vec::from_iter(entries.iter().take(MOST_NAMED).map(|it| it.what.clone()));
    parts.extend(
        (entries.len() > MOST_NAMED).then(|| format!("and {} more", entries.len() - MOST_NAMED)),
    );
    parts.join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pad(number: i64) -> Fault {
        Fault::new(format!("pad {number} is missing"), "plug it in")
    }

    /// Each alert with its second.
    fn told(
        ledger: &mut Ledger,
        seconds: i64,
        faults_at: impl Fn(i64) -> Vec<Fault>,
    ) -> Vec<(i64, String)> {
        let alerts = |second| {
            let news = ledger.follow(&faults_at(second), &[], Micros::from_millis(1000 * second));
            news.into_iter().map(move |it| (second, it))
        };
        (0..seconds).flat_map(alerts).collect()
    }

    fn fresh() -> Ledger {
        Ledger::resume(b"", Micros::ZERO)
    }

    #[test]
    fn a_fault_is_told_after_a_minute_and_as_it_ends_and_a_brief_one_never() {
        let faults = |second| Vec::from_iter(matches!(second, 0..50 | 1000..5000).then(|| pad(1)));
        let alerts = [
            (1060, "has a fault: pad 1 is missing; plug it in"),
            (5004, "is well again, as this has ended: pad 1 is missing"),
        ];
        assert_eq!(
            told(&mut fresh(), 9000, faults),
            alerts.map(|(at, it)| (at, it.to_owned()))
        );
    }

    #[test]
    fn a_pad_that_flaps_at_any_pace_makes_a_few_alerts_a_day() {
        for period in [4, 30, 100, 200, 1800, 3 * 3600, 13 * 3600] {
            let faults = |second| Vec::from_iter((second % period < period / 2).then(|| pad(1)));
            let count = told(&mut fresh(), 86_400, faults).len();
            assert!((1..=6).contains(&count), "{count} at {period} s");
        }
    }

    #[test]
    fn faults_that_come_together_are_one_alert_and_ever_new_ones_are_limited() {
        let hub = told(&mut fresh(), 600, |second| {
            (0..12.min(4 * second)).map(pad).collect()
        });
        assert!(
            matches!(&hub[..], [(_, it)] if it.starts_with("has 12 faults") && it.ends_with("and 9 more"))
        );
        let count = told(&mut fresh(), 86_400, |second| vec![pad(second / 100)]).len();
        assert!((12..=24).contains(&count), "{count}");
    }

    #[test]
    fn a_fault_can_be_told_anew_and_a_drum_out_of_play_is_not_called_well() {
        let (mut ledger, at) = (fresh(), |second: i64| Micros::from_millis(1000 * second));
        let first = told(&mut ledger, 100, |_| vec![pad(1)]);
        ledger.retell();
        assert_eq!(ledger.follow(&[pad(1)], &[], at(100)), [&*first[0].1]);
        assert!(ledger.follow(&[], &[pad(1)], at(110))[0].contains("not mended"));
    }

    #[test]
    fn a_restart_repeats_no_alert_and_tells_of_what_it_has_mended() {
        let mut ledger = fresh();
        told(&mut ledger, 100, |_| vec![pad(1), pad(2)]);
        let mut restarted = Ledger::resume(&ledger.to_keep(), Micros::ZERO);
        let alerts = told(&mut restarted, 600, |second| {
            Vec::from_iter((second > 10).then(|| pad(2)))
        });
        assert_eq!(
            alerts,
            [(
                30,
                "still has a fault, but this has ended: pad 1 is missing".to_owned()
            )]
        );
    }
}
