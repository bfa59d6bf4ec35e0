//! Pads that are played, but that no rule gives to a station.

use super::input::Hit;
use crate::model::{Fault, Micros};

/// Long enough to walk from the pad to the set-up screen.
const LISTED_FOR: Micros = Micros::from_millis(600_000);
const MOST_LISTED: usize = 8;

/// The latest hit of each.
#[derive(Default)]
pub struct Strays(Vec<Hit>);

impl Strays {
    pub fn note(&mut self, hit: &Hit) {
        let is_same = |known: &&mut Hit| {
            (&known.instrument, known.channel, known.note)
                == (&hit.instrument, hit.channel, hit.note)
        };
        if let Some(known) = self.0.iter_mut().find(is_same) {
            known.time = hit.time;
        } else if self.0.len() < MOST_LISTED {
            log::warn!("{}", fault(hit));
            self.0.push(hit.clone());
        }
    }

    pub fn retain(&mut self, is_still_one: impl Fn(&Hit) -> bool) {
        self.0.retain(is_still_one);
    }

    pub fn forget_quiet(&mut self, now: Micros) {
        self.retain(|hit| now - hit.time < LISTED_FOR);
    }

    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.0.iter().map(fault)
    }
}

fn fault(hit: &Hit) -> Fault {
    let (name, note, channel) = (&hit.instrument.name, hit.note, hit.channel);
    Fault::new(
        "it matches no station's midi rule, so it is silent",
        "learn it in the set-up screen, under Pads",
    )
    .about(format!("note {note} on channel {channel} of {name:?}"))
}
