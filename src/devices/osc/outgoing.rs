//! What lighting desks hear.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use log::Level;
use rosc::{OscMessage, OscPacket, OscType};

use crate::config::{OscEvent, OscSettings};
use crate::model::{Act, CircleGame, Fault, StationId, Stroke};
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
        self.cue(if begins {
            OscEvent::FinaleBegins
        } else {
            OscEvent::FinaleEnds
        });
    }

    pub fn act(&self, act: Act) {
        self.send("/worldtree/act", [act.name().into()]);
        self.cue(match act {
            Act::Gathering => OscEvent::Gathering,
            Act::Breath => OscEvent::Breath,
            Act::Flight => OscEvent::Flight,
            Act::Settling => OscEvent::Settling,
            Act::Lull => OscEvent::Lull,
        });
    }

    pub fn hatch(&self, station: StationId, grade: u8) {
        let values = [station.number() as i32, grade.into()];
        self.send("/worldtree/hatch", values.map(OscType::Int));
        self.send_mapped(OscEvent::Hatch, |wanted| {
            wanted
                .is_none_or(|it| it == station.number())
                .then_some(1.0)
        });
    }

    /// A game goes out on another address than it comes in on, as a stroke does.
    pub fn game(&self, game: CircleGame, is_won: Option<bool>) {
        let (step, event) = match is_won {
            None => ("begins", OscEvent::Game),
            Some(true) => ("won", OscEvent::GameWon),
            Some(false) => ("lost", OscEvent::GameLost),
        };
        self.send("/worldtree/circle", [game.name(), step].map(OscType::from));
        self.cue(event);
        if is_won.is_none() {
            self.cue(match game {
                CircleGame::Rumble => OscEvent::Rumble,
                CircleGame::Stop => OscEvent::Stop,
                CircleGame::Pulse => OscEvent::Pulse,
                CircleGame::Round => OscEvent::Round,
            });
        }
    }

    fn cue(&self, event: OscEvent) {
        self.send_mapped(event, |_| Some(1.0));
    }

    pub fn beat(&self, count: i64, bpm: f64) {
        self.send(
            "/worldtree/beat",
            [OscType::Int(count as i32), OscType::Float(bpm as f32)],
        );
        self.cue(OscEvent::Beat);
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
