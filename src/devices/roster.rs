//! Knowing a device again when it comes back.

use std::sync::Arc;

use crossbeam_channel::Sender;

use super::ports::Port;
use crate::model::{DeviceEvent, DeviceKind};
use crate::patchbay::Instrument;

/// Past this many devices, a new one takes the place of one that is gone.
const MAX_REMEMBERED: usize = 64;

/// Every device seen so far, as it last looked. Its place in the list is its key.
pub struct Roster {
    known: Vec<Port>,
    events: Sender<DeviceEvent>,
}

impl Roster {
    pub fn new(events: Sender<DeviceEvent>) -> Self {
        Self {
            known: Vec::new(),
            events,
        }
    }

    /// Records new ports, and returns each one's instrument. The keys `in_use` are still connected.
    pub fn register(&mut self, ports: &[Port], in_use: &[usize]) -> Vec<Arc<Instrument>> {
        // The likest pairs go first, so two kits of one model do not swap.
        let mut pairs = Vec::new();
        for (index, port) in ports.iter().enumerate() {
            let namesakes = self
                .known
                .iter()
                .enumerate()
                .filter(|(_, k)| k.name == port.name);
            pairs.extend(namesakes.map(|(key, known)| (differences(known, port), index, key)));
        }
        pairs.sort_unstable();
        let mut taken = in_use.to_vec();
        let mut keys = vec![None; ports.len()];
        for (_, index, key) in pairs {
            if keys[index].is_none() && !taken.contains(&key) {
                keys[index] = Some(key);
                taken.push(key);
            }
        }
        let store = |(port, key): (&Port, Option<usize>)| {
            let key = key.unwrap_or_else(|| self.new_key(&taken));
            taken.push(key);
            self.known[key] = port.clone();
            Arc::new(port.as_instrument(key))
        };
        ports.iter().zip(keys).map(store).collect()
    }

    /// Tells the log and the show that an instrument has come or gone.
    pub fn announce(&self, instrument: &Instrument, connected: bool) {
        let port = &self.known[instrument.key];
        let (name, called) = (self.label(instrument), port.kind());
        let kind = match port.is_gamepad {
            true => DeviceKind::Gamepad,
            false => DeviceKind::Midi,
        };
        log::info!(
            "{called} {name:?} {}",
            if connected { "connected" } else { "is gone" }
        );
        drop(self.events.try_send(DeviceEvent {
            kind,
            name,
            connected,
        }));
    }

    /// The instrument's name, numbered from the second of one model on.
    fn label(&self, instrument: &Instrument) -> String {
        let earlier = self.known[..instrument.key].iter();
        match earlier
            .filter(|known| known.name == instrument.name)
            .count()
        {
            0 => instrument.name.clone(),
            count => format!("{} #{}", instrument.name, count + 1),
        }
    }

    fn new_key(&mut self, taken: &[usize]) -> usize {
        let spare = (0..self.known.len()).rev().find(|key| !taken.contains(key));
        spare
            .filter(|_| self.known.len() >= MAX_REMEMBERED)
            .unwrap_or_else(|| {
                self.known.push(Port::default());
                self.known.len() - 1
            })
    }
}

/// How two ports differ, weightiest first: by serial number, socket and address.
fn differences(known: &Port, port: &Port) -> [bool; 3] {
    [
        known.serial != port.serial,
        known.socket != port.socket,
        known.id != port.id,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pad(id: &str, socket: &str) -> Port {
        Port {
            id: id.to_owned(),
            name: "Pad".to_owned(),
            socket: Some(crate::patchbay::Socket::at(socket.to_owned())),
            ..Port::default()
        }
    }

    fn keys(roster: &mut Roster, ports: &[Port], in_use: &[usize]) -> Vec<usize> {
        roster
            .register(ports, in_use)
            .iter()
            .map(|i| i.key)
            .collect()
    }

    #[test]
    fn two_pads_of_one_model_keep_their_keys_whichever_comes_back_first() {
        let roster = &mut Roster::new(crossbeam_channel::bounded(0).0);
        assert_eq!(
            keys(roster, &[pad("20:0", "1-1"), pad("24:0", "1-2")], &[]),
            [0, 1]
        );
        assert_eq!(keys(roster, &[pad("20:0", "1-2")], &[]), [1]);
        assert_eq!(keys(roster, &[pad("24:0", "1-1")], &[1]), [0]);
    }

    #[test]
    fn a_pad_moved_to_another_socket_is_the_same_pad_but_a_second_one_is_new() {
        let roster = &mut Roster::new(crossbeam_channel::bounded(0).0);
        keys(roster, &[pad("20:0", "1-1")], &[]);
        assert_eq!(keys(roster, &[pad("28:0", "2-4")], &[]), [0]);
        assert_eq!(keys(roster, &[pad("20:0", "1-1")], &[0]), [1]);
    }
}
