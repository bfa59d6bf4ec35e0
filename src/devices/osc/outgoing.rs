//! What lighting desks hear.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use log::Level;
use rosc::{OscMessage, OscPacket, OscType};

use crate::config::OscSettings;
use crate::model::{Fault, Ratings, Stroke};
use crate::upkeep::{Alarm, Faults};

/// Sends without waiting; a desk that is off misses the packets.
pub struct OscSender {
    desks: Vec<(UdpSocket, SocketAddr)>,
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
            _alarm: alarm,
        }
    }

    /// Not the address that strokes come in on, so a desk that echoes makes no loop.
    pub fn stroke(&self, stroke: &Stroke) {
        let values = [
            stroke.station.number() as i32,
            stroke.note.into(),
            stroke.velocity.into(),
        ];
        self.send("/worldtree/stroke", values.map(OscType::Int));
    }

    pub fn ratings(&self, ratings: &Ratings, station_count: usize) {
        let merits = ratings.stations[..station_count].iter().map(|r| r.merit);
        self.send("/worldtree/ratings", merits.map(OscType::Float));
    }

    pub fn blossom(&self, share: f32) {
        self.send("/worldtree/blossom", [OscType::Float(share)]);
    }

    pub fn finale(&self, begins: bool) {
        self.send("/worldtree/finale", [OscType::Int(begins.into())]);
    }

    pub fn beat(&self, count: i64, bpm: f64) {
        self.send(
            "/worldtree/beat",
            [OscType::Int(count as i32), OscType::Float(bpm as f32)],
        );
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
