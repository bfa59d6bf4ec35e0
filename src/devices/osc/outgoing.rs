//! What lighting desks hear.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use log::Level;
use rosc::{OscMessage, OscPacket, OscType};

use crate::config::{OscEvent, OscSettings};
use crate::model::{Fault, Stroke};
use crate::upkeep::{Alarm, Faults};

/// Sends without waiting; a desk that is off misses the packets.
pub struct OscSender {
    desks: Vec<(UdpSocket, SocketAddr)>,
    settings: OscSettings,
    _alarm: Alarm,
}

impl OscSender {
    pub fn open(settings: &OscSettings, faults: &Faults) -> Self {
        let (mut desks, mut unreachable) = (Vec::new(), Vec::new());
        for desk in settings
            .send_addresses()
            .into_iter()
            .filter(|_| settings.enabled)
        {
            match socket_towards(desk) {
                Ok(socket) => desks.push((socket, desk)),
                Err(error) => unreachable.push(
                    Fault::new(error, "check osc.send_to")
                        .about(format!("cannot send OSC to {desk}")),
                ),
            }
        }
        let alarm = faults.alarm(Level::Warn, "The show goes on");
        alarm.set(unreachable);
        Self {
            desks,
            settings: settings.clone(),
            _alarm: alarm,
        }
    }

    pub fn reconfigure(&mut self, settings: &OscSettings, faults: &Faults) {
        if *settings != self.settings {
            *self = Self::open(settings, faults);
        }
    }

    /// A stroke goes out on another address than it comes in on, so a desk that echoes makes no loop.
    pub fn stroke(&self, stroke: &Stroke) {
        let values = [
            stroke.station.number() as i32,
            stroke.note.into(),
            stroke.velocity.into(),
        ];
        self.send("/worldtree/stroke", values.map(OscType::Int));
        let is_at = |station: Option<usize>| station.is_none_or(|it| it == stroke.station.number());
        self.send_mapped(OscEvent::Stroke, |station| {
            is_at(station).then(|| f32::from(stroke.velocity) / 127.0)
        });
    }

    pub fn ratings(&self, merits: &[f32]) {
        let merits = merits.iter().copied();
        self.send("/worldtree/ratings", merits.clone().map(OscType::Float));
        self.send_mapped(OscEvent::Rating, |station| match station {
            Some(number) => merits.clone().nth(number - 1),
            None => merits.clone().reduce(f32::max),
        });
    }

    pub fn blossom(&self, share: f32) {
        self.send("/worldtree/blossom", [OscType::Float(share)]);
        self.send_mapped(OscEvent::Blossom, |_| Some(share));
    }

    pub fn finale(&self, begins: bool) {
        self.send("/worldtree/finale", [OscType::Int(begins.into())]);
        self.send_mapped(OscEvent::Finale, |_| Some(begins.into()));
    }

    pub fn beat(&self, count: i64, bpm: f64) {
        self.send(
            "/worldtree/beat",
            [OscType::Int(count as i32), OscType::Float(bpm as f32)],
        );
        self.send_mapped(OscEvent::Beat, |_| Some(1.0));
        self.send_mapped(OscEvent::Tempo, |_| Some(bpm as f32));
    }

    pub fn health(&self, is_open: bool, fault_count: usize) {
        self.send(
            "/worldtree/health",
            [is_open.into(), fault_count as i32].map(OscType::Int),
        );
        self.send_mapped(OscEvent::Open, |_| Some(is_open.into()));
        self.send_mapped(OscEvent::Faults, |_| Some(fault_count as f32));
    }

    /// `value_at` is given each mapping's station.
    fn send_mapped(&self, event: OscEvent, value_at: impl Fn(Option<usize>) -> Option<f32>) {
        for mapping in self.settings.map.iter().filter(|it| it.event == event) {
            let (Some(value), [low, high]) = (value_at(mapping.station), mapping.range) else {
                continue;
            };
            let value = low + value * (high - low);
            self.send(
                &mapping.address,
                [if mapping.whole {
                    OscType::Int(value.round() as i32)
                } else {
                    OscType::Float(value)
                }],
            );
        }
    }

    fn send(&self, address: &str, values: impl IntoIterator<Item = OscType>) {
        if self.desks.is_empty() {
            return;
        }
        let message = OscPacket::Message(OscMessage {
            addr: address.to_owned(),
            args: values.into_iter().collect(),
        });
        let packet = rosc::encoder::encode(&message).unwrap_or_default();
        for (socket, desk) in &self.desks {
            drop(socket.send_to(&packet, desk));
        }
    }
}

fn socket_towards(desk: SocketAddr) -> std::io::Result<UdpSocket> {
    let own: IpAddr = match desk.ip() {
        address if address.is_loopback() => address,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((own, 0))?;
    socket.set_nonblocking(true)?;
    socket.set_broadcast(desk.is_ipv4())?;
    Ok(socket)
}
