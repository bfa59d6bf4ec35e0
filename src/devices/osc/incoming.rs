//! Strokes from other sensors.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use log::Level;
use rosc::{OscMessage, OscPacket, OscType};

use crate::config::Config;
use crate::devices::allowance::Allowance;
use crate::devices::retry::keep_trying;
use crate::devices::{Clock, Inlet, StopSignal, Worker};
use crate::model::{Fault, MAX_STATIONS, Micros, Source, StationId, Stroke};
use crate::patchbay::Input;
use crate::upkeep::Faults;

const HIT: &str = "/worldtree/hit";
const DEFAULT_NOTE: u8 = 38;
const DEFAULT_VELOCITY: u8 = 100;
/// Also bounds how deeply bundles can nest.
const MAX_PACKET_BYTES: usize = 2048;
const WAKE_EVERY: Duration = Duration::from_millis(100);

pub struct OscListener {
    _thread: Option<Worker>,
}

impl OscListener {
    pub fn start(config: &Config, clock: Clock, inlet: Inlet, faults: &Faults) -> Self {
        let station_count = config.stations.len();
        let alarm = faults.alarm(Level::Warn, "The show goes on");
        // At boot the network may come up after the show.
        let listen = move |address, stop: StopSignal| {
            keep_trying(&stop, &alarm, || {
                let socket = bind(address)?;
                alarm.clear();
                log::info!("listening for OSC on {address}");
                receive(&socket, station_count, clock, &inlet, &stop);
                Ok(())
            });
        };
        let address = config.osc.listen_address().filter(|_| config.osc.enabled);
        Self {
            _thread: address.map(|address| Worker::spawn("osc", move |stop| listen(address, stop))),
        }
    }
}

fn bind(address: SocketAddr) -> Result<UdpSocket, Fault> {
    UdpSocket::bind(address)
        .and_then(|socket| socket.set_read_timeout(Some(WAKE_EVERY)).map(|()| socket))
        .map_err(|error| {
            Fault::new(error, "free that port or change osc.listen")
                .about(format!("cannot listen for OSC on {address}"))
        })
}

fn receive(
    socket: &UdpSocket,
    station_count: usize,
    clock: Clock,
    inlet: &Inlet,
    stop: &StopSignal,
) {
    let mut allowances = [Allowance::default(); MAX_STATIONS];
    let mut packet = [0; MAX_PACKET_BYTES + 1];
    while stop.continues_after(Duration::ZERO) {
        let Ok(length) = socket.recv(&mut packet) else {
            continue;
        };
        let Some(strokes) = strokes_in(&packet[..length], station_count, clock.now()) else {
            inlet.count_malformed();
            continue;
        };
        for stroke in strokes {
            if allowances[stroke.station.index()].admits(stroke.time) {
                inlet.offer(Input::Stroke(stroke));
            } else {
                inlet.count_drop();
            }
        }
    }
}

/// `None` if any of the packet is malformed.
fn strokes_in(bytes: &[u8], station_count: usize, time: Micros) -> Option<Vec<Stroke>> {
    if bytes.len() > MAX_PACKET_BYTES {
        return None;
    }
    let mut unread = vec![rosc::decoder::decode_udp(bytes).ok()?.1];
    let mut strokes = Vec::new();
    while let Some(packet) = unread.pop() {
        match packet {
            OscPacket::Bundle(bundle) => unread.extend(bundle.content.into_iter().rev()),
            OscPacket::Message(message) => strokes.push(stroke_of(&message, station_count, time)?),
        }
    }
    (!strokes.is_empty()).then_some(strokes)
}

fn stroke_of(message: &OscMessage, station_count: usize, time: Micros) -> Option<Stroke> {
    // Many senders have only floats.
    let whole = |value: &OscType| {
        let number = match *value {
            OscType::Int(number) => f64::from(number),
            OscType::Long(number) => number as f64,
            OscType::Float(number) => f64::from(number),
            OscType::Double(number) => number,
            _ => return None,
        };
        (0.0..=127.0)
            .contains(&number)
            .then(|| number.round() as u8)
    };
    let values: Vec<u8> = message.args.iter().map(whole).collect::<Option<_>>()?;
    let (station, note, velocity) = match (message.addr.as_str(), values.as_slice()) {
        (HIT, &[station]) => (station, DEFAULT_NOTE, DEFAULT_VELOCITY),
        (HIT, &[station, note]) => (station, note, DEFAULT_VELOCITY),
        (HIT, &[station, note, velocity @ 1..=127]) => (station, note, velocity),
        _ => return None,
    };
    Some(Stroke {
        time,
        station: StationId::from_number(station.into(), station_count)?,
        note,
        velocity,
        source: Source::Osc,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const PACKET: &[u8] = b"/worldtree/hit\0\0,iif\0\0\0\0\0\0\0\x03\0\0\0\x24\x42\x80\0\0";

    #[test]
    fn bundles_nested_to_the_size_limit_are_read() {
        let mut packet = PACKET.to_vec();
        while packet.len() + 20 <= MAX_PACKET_BYTES {
            let length = (packet.len() as u32).to_be_bytes();
            packet = [&b"#bundle\0\0\0\0\0\0\0\0\x01"[..], &length, &packet].concat();
        }
        let strokes = strokes_in(&packet, 4, Micros::ZERO).unwrap();
        let read: Vec<_> = strokes
            .iter()
            .map(|s| (s.station.number(), s.note, s.velocity))
            .collect();
        assert_eq!(read, [(3, 36, 64)]);
        assert_eq!(strokes_in(PACKET, 2, Micros::ZERO), None);
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn any_packet_gives_playable_strokes_or_none(place in 0..PACKET.len(), byte: u8, raw: Vec<u8>) {
            let mut damaged = PACKET.to_vec();
            damaged[place] = byte;
            let bundled = [&b"#bundle\0"[..], &raw].concat();
            for packet in [&damaged[..], &PACKET[..place], &bundled, &raw] {
                for stroke in strokes_in(packet, 4, Micros::ZERO).into_iter().flatten() {
                    prop_assert!(stroke.station.index() < 4 && stroke.note < 128);
                    prop_assert!((1..128).contains(&stroke.velocity));
                }
            }
        }
    }
}
