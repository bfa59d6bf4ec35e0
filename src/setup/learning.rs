//! Turning "these pads were hit for this station" into rules that outlast a reboot.

use crate::config::{MidiRule, Station};
use crate::devices::midi::Port;
use crate::patchbay::{Hit, Instrument};

/// The loosest rule that tells a device from the others that are plugged in, so that a lone
/// kit works in any socket and four of one model never swap.
pub fn device_rule(instrument: &Instrument, plugged_in: &[Port]) -> MidiRule {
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
        socket: instrument
            .socket
            .clone()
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

/// Gives the `pads`, each a rule for one note, to one station and takes them from the others.
/// A device's first station also gets the pads that nobody hit, such as rims and edges.
pub fn assign(stations: &mut [Station], index: usize, pads: &[MidiRule]) {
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
            for rule in station.midi.iter_mut().filter(|rule| is_on_channel(rule)) {
                rule.notes
                    .iter_mut()
                    .for_each(|taken| taken.retain(|note| !notes.contains(note)));
            }
            station
                .midi
                .retain(|rule| rule.notes.as_ref().is_none_or(|notes| !notes.is_empty()));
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
            Some(rule) => rule.notes.get_or_insert_default().extend(notes),
            None => rules.push(pad.clone()),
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
            socket: Some(format!("1-{socket}")),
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
