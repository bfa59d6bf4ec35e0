//! A module that is wired twice, by USB and through an interface's DIN socket, sends each note on two ports.
//!
//! Two people on pads without velocity also send like notes at nearly one time. So a twin proves much only
//! if its velocity is new, and else a little if it is closer than people can stay. In a class such
//! twins come by chance many times a minute, so it takes a run of them between the same two ports.

use std::collections::VecDeque;
use std::sync::Arc;

use super::input::{Hit, Instrument};
use crate::model::{Fault, Micros, Source};

/// A DIN cable takes a millisecond for each note, an interface a few more, and a busy computer the rest.
const TWIN_WITHIN: Micros = Micros::from_millis(30);
const CLOSE: Micros = Micros::from_millis(5);
/// Two ports that have never played by themselves are taken for one module at once, if they are this
/// close and nobody else has played for this long.
const NEAR: Micros = Micros::from_millis(15);
const NOBODY_ELSE: Micros = Micros::from_millis(2000);
const MOST_RECENT: usize = 32;
/// In close twins running. One with a new velocity counts for several.
const CONVINCING: u32 = 20;
const NEW_VELOCITY: u32 = 4;
const REPORTED_AFTER: u32 = CONVINCING + NEW_VELOCITY;
const REPORTED_FOR: Micros = Micros::from_millis(600_000);

#[derive(Default)]
pub struct Doubles {
    /// Hits that have no twin yet, the latest last.
    recent: VecDeque<Hit>,
    /// One for each instrument, whose keys are few and reused.
    ports: Vec<Record>,
    pairs: Vec<Pair>,
    /// The time of the last hit that had no twin.
    alone_at: Option<Micros>,
}

struct Record {
    key: usize,
    has_played_alone: bool,
    /// From the hits running that had a twin, whichever came first.
    proof: u32,
    /// The key of the port that those twins came from.
    partner: Option<usize>,
    velocity: Option<u8>,
    /// The port that it is a second cable of.
    leader: Option<Arc<Instrument>>,
}

struct Pair {
    first: Arc<Instrument>,
    second: Arc<Instrument>,
    at: Micros,
}

impl Doubles {
    /// Whether the hit has just come by the other cable.
    pub fn repeats(&mut self, hit: &Hit) -> bool {
        if hit.instrument.source != Source::Midi {
            return false;
        }
        while let Some(old) = self
            .recent
            .pop_front_if(|it| hit.time - it.time > TWIN_WITHIN)
        {
            self.alone_at = Some(old.time);
            let record = self.record_of(&old.instrument);
            (record.has_played_alone, record.proof, record.leader) = (true, 0, None);
            record.velocity = Some(old.velocity);
        }
        // Two devices of one model are two players.
        let is_twin = |other: &Hit| {
            other.instrument.name != hit.instrument.name
                && (other.channel, other.note, other.velocity)
                    == (hit.channel, hit.note, hit.velocity)
        };
        let partner = self.record_of(&hit.instrument).partner;
        let twins = (self.recent.iter().enumerate()).filter(|(_, other)| is_twin(other));
        let likeliest = twins.min_by_key(|(_, other)| Some(other.instrument.key) != partner);
        let Some(twin) = (likeliest.map(|(at, _)| at)).and_then(|at| self.recent.remove(at)) else {
            self.recent
                .drain(..self.recent.len().saturating_sub(MOST_RECENT - 1));
            self.recent.push_back(hit.clone());
            return false;
        };
        let apart = (hit.time - twin.time).max(twin.time - hit.time);
        let keys = [hit.instrument.key, twin.instrument.key];
        let is_quiet = self.alone_at.is_none_or(|it| hit.time - it > NOBODY_ELSE)
            && (self.recent.iter()).all(|it| keys.contains(&it.instrument.key));
        let first = self.record_of(&twin.instrument);
        first.weigh(hit, apart);
        let (first_leads, is_first_new) = (first.leader.is_none(), !first.has_played_alone);
        let second = self.record_of(&hit.instrument);
        second.weigh(&twin, apart);
        let are_both_new = is_first_new && !second.has_played_alone;
        if second.proof < CONVINCING && !(are_both_new && is_quiet && apart <= NEAR) {
            return false;
        }
        if first_leads {
            second.leader = Some(Arc::clone(&twin.instrument));
        }
        if second.proof >= REPORTED_AFTER {
            self.report(&twin.instrument, hit);
        }
        true
    }

    /// The hit as if from the first cable, so that the station is the same whichever is quicker.
    pub fn by_first_cable(&self, hit: &Hit) -> Hit {
        let is_its = |record: &&Record| {
            hit.instrument.source == Source::Midi && record.key == hit.instrument.key
        };
        let leader = self
            .ports
            .iter()
            .find(is_its)
            .and_then(|it| it.leader.as_ref());
        Hit {
            instrument: Arc::clone(leader.unwrap_or(&hit.instrument)),
            ..*hit
        }
    }

    pub fn forget_quiet(&mut self, now: Micros) {
        self.pairs.retain(|pair| now - pair.at < REPORTED_FOR);
    }

    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.pairs.iter().map(Pair::fault)
    }

    fn record_of(&mut self, instrument: &Instrument) -> &mut Record {
        let key = instrument.key;
        let place = self
            .ports
            .iter()
            .position(|it| it.key == key)
            .unwrap_or_else(|| {
                self.ports.push(Record {
                    key,
                    has_played_alone: false,
                    proof: 0,
                    partner: None,
                    velocity: None,
                    leader: None,
                });
                self.ports.len() - 1
            });
        &mut self.ports[place]
    }

    fn report(&mut self, first: &Arc<Instrument>, hit: &Hit) {
        let keys = [first.key, hit.instrument.key];
        let is_it =
            |pair: &&mut Pair| keys.contains(&pair.first.key) && keys.contains(&pair.second.key);
        match self.pairs.iter_mut().find(is_it) {
            Some(pair) => pair.at = hit.time,
            None => {
                let pair = Pair {
                    first: Arc::clone(first),
                    second: Arc::clone(&hit.instrument),
                    at: hit.time,
                };
                log::warn!("{}", pair.fault());
                self.pairs.push(pair);
            }
        }
    }
}

impl Record {
    fn weigh(&mut self, twin: &Hit, apart: Micros) {
        let (key, velocity) = (twin.instrument.key, twin.velocity);
        if self.partner.replace(key).is_some_and(|last| last != key) {
            (self.proof, self.has_played_alone) = (0, true);
        }
        let is_new = self
            .velocity
            .replace(velocity)
            .is_some_and(|last| last != velocity);
        self.proof = match (is_new, apart <= CLOSE || self.proof >= CONVINCING) {
            (true, _) => self.proof.saturating_add(NEW_VELOCITY),
            (false, true) => self.proof.saturating_add(1),
            (false, false) => 0,
        };
    }
}

impl Pair {
    fn fault(&self) -> Fault {
        Fault::new(
            format!("it repeats every note of {:?}, as one module on two cables does, so each note counts once", self.first.name),
            "pull out one of the cables, or name one port in midi.ignore",
        )
        .about(format!("MIDI device {:?}", self.second.name))
    }
}
