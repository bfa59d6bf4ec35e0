//! Matching hits against the config's rules. The most exact rule wins, and of equals the first.

use super::input::{Hit, Instrument};
use super::socket::Socket;
use crate::config::{MidiRule, PadResponse, Station};
use crate::model::{Source, StationId};

pub fn has_rules(stations: &[Station]) -> bool {
    stations.iter().any(|station| !station.midi.is_empty())
}

/// Whether `part` is in `name`, in any case.
pub fn name_contains(name: &str, part: &str) -> bool {
    let mut windows = name.as_bytes().windows(part.len().max(1));
    part.is_empty() || windows.any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}

pub fn is_for_instrument(rule: &MidiRule, instrument: &Instrument) -> bool {
    rule.port
        .as_ref()
        .is_none_or(|part| name_contains(&instrument.name, part))
        && allows(&rule.socket, &instrument.socket, Socket::may_be)
        && allows(&rule.serial, &instrument.serial, |it, wanted| {
            it.eq_ignore_ascii_case(wanted)
        })
}

fn allows<T>(wanted: &Option<String>, found: &Option<T>, fits: fn(&T, &str) -> bool) -> bool {
    (wanted.as_ref()).is_none_or(|wanted| found.as_ref().is_some_and(|it| fits(it, wanted)))
}

pub fn station_of(stations: &[Station], hit: &Hit) -> Option<StationId> {
    let numbered = stations.iter().enumerate();
    let rules = numbered.flat_map(|(index, s)| s.midi.iter().map(move |rule| (index, rule)));
    best_match(rules, hit).map(StationId::from_index)
}

/// The index of the response that applies to a hit.
pub fn response_of(pads: &[PadResponse], hit: &Hit) -> Option<usize> {
    best_match(pads.iter().map(|response| &response.pad).enumerate(), hit)
}

fn best_match<'a>(rules: impl Iterator<Item = (usize, &'a MidiRule)>, hit: &Hit) -> Option<usize> {
    let rank = |(index, rule): (usize, &MidiRule)| {
        let is_its_own = is_for_instrument(rule, &hit.instrument);
        // A file has no port, and stands in for whichever device the rules name.
        let applies = (is_its_own || hit.instrument.source == Source::File)
            && rule.channel.is_none_or(|channel| channel == hit.channel)
            && rule
                .notes
                .as_ref()
                .is_none_or(|notes| notes.contains(&hit.note));
        let vagueness = (
            !is_its_own,
            rule.serial.is_none() && rule.socket.is_none(),
            !allows(&rule.socket, &hit.instrument.socket, Socket::is_called),
            rule.notes.as_ref().map_or(usize::MAX, Vec::len),
            rule.channel.is_none(),
            std::cmp::Reverse(rule.port.as_ref().map(String::len)),
        );
        applies.then_some((vagueness, index))
    };
    rules.filter_map(rank).min().map(|(_, index)| index)
}
