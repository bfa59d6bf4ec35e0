//! Turning "these pads were hit for this station" into rules that outlast a reboot.

use crate::config::{MidiRule, Station};
use crate::devices::ports::Port;
use crate::model::StationId;
use crate::patchbay::{Hit, Instrument, Socket, is_for_instrument, station_of};

/// The loosest rule that tells a device from the others that are plugged in, so that a lone
/// kit works in any socket and four of one model never swap.
fn device_rule(instrument: &Instrument, plugged_in: &[Port]) -> MidiRule {
    let namesakes = || {
        plugged_in
            .iter()
            .filter(|port| port.name == instrument.name)
    };
    let has_own_serial = instrument.serial.is_some()
        && namesakes()
            .filter(|port| port.serial == instrument.serial)
            .count()
            == 1;
    let has_namesake = namesakes().count() > 1;
    MidiRule {
        port: Some(instrument.name.clone()),
        serial: instrument
            .serial
            .clone()
            .filter(|_| has_namesake && has_own_serial),
        socket: (instrument.socket.as_ref().map(Socket::to_string))
            .filter(|_| has_namesake && !has_own_serial),
        ..MidiRule::default()
    }
}

pub fn pad_rule(hit: &Hit, plugged_in: &[Port]) -> MidiRule {
    MidiRule {
        channel: Some(hit.channel),
        notes: Some(vec![hit.note]),
        ..device_rule(&hit.instrument, plugged_in)
    }
}

/// Makes the pads that were hit play this station, whatever rules were written before.
pub fn learn(stations: &mut [Station], index: usize, hits: &[Hit], plugged_in: &[Port]) {
    let pad_of = |hit: &Hit| {
        let rule = pad_rule(hit, plugged_in);
        // An MPE controller sends each note on the next channel.
        let wanders = |a: &Hit| {
            let is_same_pad = |b: &&Hit| (&b.instrument, b.note) == (&a.instrument, a.note);
            a.instrument == hit.instrument
                && hits
                    .iter()
                    .filter(is_same_pad)
                    .any(|b| b.channel != a.channel)
        };
        MidiRule {
            channel: rule.channel.filter(|_| !hits.iter().any(wanders)),
            ..rule
        }
    };
    let pads: Vec<_> = hits.iter().map(pad_of).collect();
    assign(stations, index, &pads);
    for (hit, pad) in hits.iter().zip(pads) {
        // A rule that serves another device too must keep the note for that one.
        let is_for_it_alone = |rule: &MidiRule| {
            let devices = plugged_in.iter().map(|port| port.as_instrument(0));
            is_for_instrument(rule, &hit.instrument)
                && rule.channel.is_none_or(|channel| channel == hit.channel)
                && devices
                    .filter(|device| is_for_instrument(rule, device))
                    .count()
                    <= 1
        };
        for (_, other) in stations
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| *at != index)
        {
            take_notes(&mut other.midi, is_for_it_alone, &[hit.note]);
        }
        // One note outranks more, and a serial or socket outranks a name.
        let pinned = MidiRule {
            serial: hit.instrument.serial.clone(),
            socket: hit.instrument.socket.as_ref().map(Socket::to_string),
            ..pad.clone()
        };
        for rule in [pad, pinned] {
            if station_of(stations, hit) != Some(StationId::from_index(index)) {
                stations[index].midi.push(rule);
            }
        }
    }
}

/// A rule that is left with no notes goes.
fn take_notes(rules: &mut Vec<MidiRule>, is_from: impl Fn(&MidiRule) -> bool, notes: &[u8]) {
    for rule in rules.iter_mut().filter(|rule| is_from(rule)) {
        rule.notes
            .iter_mut()
            .for_each(|taken| taken.retain(|note| !notes.contains(note)));
    }
    rules.retain(|rule| rule.notes.as_ref().is_none_or(|notes| !notes.is_empty()));
}

/// Gives the `pads`, each a rule for one note, to one station and takes them from the others.
/// A device's first station also gets the pads that nobody hit, such as rims and edges.
fn assign(stations: &mut [Station], index: usize, pads: &[MidiRule]) {
    stations[index].midi.clear();
    for pad in pads {
        let device = MidiRule {
            channel: None,
            notes: None,
            ..pad.clone()
        };
        let is_on_device = |rule: &MidiRule| {
            (&rule.port, &rule.socket, &rule.serial) == (&pad.port, &pad.socket, &pad.serial)
        };
        let is_on_channel = |rule: &MidiRule| is_on_device(rule) && rule.channel == pad.channel;
        let notes = pad.notes.as_deref().unwrap_or_default();
        for station in stations.iter_mut() {
            let count = station.midi.len();
            take_notes(&mut station.midi, is_on_channel, notes);
            let has_pads_left = station
                .midi
                .iter()
                .any(|rule| is_on_device(rule) && *rule != device);
            if station.midi.len() < count && !has_pads_left {
                station.midi.retain(|rule| *rule != device);
            }
        }
        let is_owned = stations
            .iter()
            .any(|station| station.midi.contains(&device));
        let rules = &mut stations[index].midi;
        match rules.iter_mut().find(|rule| is_on_channel(rule)) {
            Some(rule) if rule.notes.is_some() => {
                rule.notes.iter_mut().for_each(|it| it.extend(notes))
            }
            _ => rules.push(pad.clone()),
        }
        if !is_owned {
            rules.push(device);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::config::Config;
    use crate::model::Micros;
    use crate::patchbay::Input;
    use crate::patchbay::Patchbay;

    fn port(socket: usize, serial: Option<&str>) -> Port {
        Port {
            name: "Pad".to_owned(),
            socket: Some(Socket::at(format!("1-{socket}"))),
            serial: serial.map(str::to_owned),
            ..Port::default()
        }
    }

    fn hit(port: &Port, note: u8) -> Hit {
        let instrument = Arc::new(port.as_instrument(0));
        Hit {
            time: Micros::ZERO,
            instrument,
            channel: 10,
            note,
            velocity: 90,
        }
    }

    /// The station that a hit plays after the config was saved and read again.
    fn after_a_reboot(config: &Config, hit: Hit) -> usize {
        let config = Config::with(&toml::to_string(config).unwrap());
        Patchbay::new(&config, &[])
            .route(&Input::Hit(hit))
            .unwrap()
            .station
            .number()
    }

    #[test]
    fn four_pads_of_one_model_keep_their_stations_by_socket_or_serial() {
        for serials in [[None; 4], [Some("0001"); 4], ["a", "b", "c", "d"].map(Some)] {
            let ports: Vec<_> = (0..4).map(|n| port(n, serials[n])).collect();
            let mut config = Config::default();
            for (station, port) in ports.iter().rev().enumerate() {
                assign(
                    &mut config.stations,
                    station,
                    &[pad_rule(&hit(port, 38), &ports)],
                );
            }
            for note in [38, 40] {
                let played: Vec<_> = ports
                    .iter()
                    .map(|port| after_a_reboot(&config, hit(port, note)))
                    .collect();
                assert_eq!(played, [4, 3, 2, 1]);
            }
            if serials[0] == Some("a") {
                assert_eq!(after_a_reboot(&config, hit(&port(9, serials[0]), 38)), 4);
            }
        }
    }

    #[test]
    fn pads_of_one_model_may_be_plugged_in_and_learned_one_by_one() {
        let (ports, mut config) = ([port(0, None), port(1, None)], Config::default());
        assign(
            &mut config.stations,
            0,
            &[pad_rule(&hit(&ports[0], 38), &ports[..1])],
        );
        assign(
            &mut config.stations,
            1,
            &[40, 42].map(|note| pad_rule(&hit(&ports[1], note), &ports)),
        );
        assert_eq!(
            ports
                .each_ref()
                .map(|port| after_a_reboot(&config, hit(port, 38))),
            [1, 2]
        );
    }

    #[test]
    fn learned_pads_leave_any_rule_that_was_written_by_hand_and_other_pads_do_not() {
        let other = Port {
            name: "Kit".to_owned(),
            ..port(2, None)
        };
        let ports = [port(1, Some("a")), other];
        for rule in [
            "{ notes = [38] }",
            "{ port = 'pa', notes = [38, 51] }",
            "{ port = 'PAD', channel = 10, notes = [38] }",
            "{ serial = 'a', notes = [38, 51] }",
            "{ socket = '1-1' }",
        ] {
            let written = Config::with(&format!(
                "stations = [{{ at = [0, 0], midi = [{rule}] }}, {{ at = [6, 0] }}]"
            ));
            let mut config = written.clone();
            let hits = [36, 38, 40].map(|note| hit(&ports[0], note));
            learn(&mut config.stations, 1, &hits, &ports);
            assert_eq!(
                hits.map(|hit| after_a_reboot(&config, hit)),
                [2; 3],
                "{rule}"
            );
            for hit in [hit(&ports[0], 51), hit(&ports[1], 38)] {
                if station_of(&written.stations, &hit).is_some() {
                    assert_eq!(after_a_reboot(&config, hit), 1, "{rule}");
                }
            }
        }
    }

    #[test]
    fn a_pad_that_changes_channel_with_each_note_is_learned_on_all_of_them() {
        let (ports, mut config) = ([port(1, None)], Config::default());
        let on = |channel, note| Hit {
            channel,
            ..hit(&ports[0], note)
        };
        learn(&mut config.stations, 0, &[on(2, 60), on(3, 60)], &ports);
        learn(&mut config.stations, 1, &[on(4, 62), on(5, 62)], &ports);
        assert_eq!(
            [60, 62].map(|note| after_a_reboot(&config, on(9, note))),
            [1, 2]
        );
    }

    #[test]
    fn one_module_is_split_by_its_pads_and_works_in_any_socket() {
        let (module, mut config) = ([port(1, None)], Config::default());
        let mut learn = |station, notes: &[u8]| {
            let pads: Vec<_> = notes
                .iter()
                .map(|&note| pad_rule(&hit(&module[0], note), &module))
                .collect();
            assign(&mut config.stations, station, &pads);
            [36, 38, 48, 22].map(|note| after_a_reboot(&config, hit(&port(7, None), note)))
        };
        assert_eq!(learn(0, &[36, 38]), [1, 1, 1, 1]);
        assert_eq!(learn(2, &[38, 48]), [1, 3, 3, 1]);
        assert_eq!(learn(3, &[36]), [4, 3, 3, 4]);
    }
}
