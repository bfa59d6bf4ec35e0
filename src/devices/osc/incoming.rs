//! The thread that hears other sensors, and show control.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use log::Level;

use super::messages::{MAX_PACKET_BYTES, Wish, wishes_in};
use crate::config::Config;
use crate::devices::allowance::Allowance;
use crate::devices::retry::keep_trying;
use crate::devices::{Clock, Inlet, StopSignal, Worker};
use crate::model::{Control, Fault, MAX_STATIONS, Source, Stroke};
use crate::patchbay::Input;
use crate::upkeep::Faults;

const WAKE_EVERY: Duration = Duration::from_millis(100);
/// A message that keeps coming is logged once, while it is among so many.
const MOST_LOGGED: usize = 256;

pub struct OscListener {
    _thread: Option<Worker>,
}

impl OscListener {
    pub fn start(
        config: &Config,
        clock: Clock,
        inlet: Inlet,
        obey: impl Fn(Control) + Send + 'static,
        faults: &Faults,
    ) -> Self {
        let station_count = config.stations.len();
        let alarm = faults.alarm(Level::Warn, "The show goes on");
        // At boot the network may come up after the show.
        let listen = move |address, stop: StopSignal| {
            keep_trying(&stop, &alarm, || {
                let socket = bind(address)?;
                alarm.clear();
                log::info!("listening for OSC on {address}");
                receive(&socket, station_count, clock, &inlet, &obey, &stop);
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
    obey: &impl Fn(Control),
    stop: &StopSignal,
) {
    let mut allowances = [Allowance::default(); MAX_STATIONS];
    let mut controls = Allowance::default();
    let (mut packet, mut logged) = (vec![0; MAX_PACKET_BYTES], VecDeque::new());
    while stop.continues_after(Duration::ZERO) {
        let Ok(length) = socket.recv(&mut packet) else {
            continue;
        };
        let (wishes, time) = (wishes_in(&packet[..length], station_count), clock.now());
        if wishes.iter().any(|it| matches!(it, Wish::Dropped(..))) {
            inlet.count_malformed();
        }
        for wish in wishes {
            match wish {
                Wish::Stroke {
                    station,
                    note,
                    velocity,
                } if allowances[station.index()].admits(time) => {
                    inlet.offer(Input::Stroke(Stroke {
                        time,
                        station,
                        note,
                        velocity,
                        source: Source::Osc,
                    }));
                }
                Wish::Stroke { .. } => inlet.count_drop(),
                Wish::Control(control) if controls.admits(time) => obey(control),
                Wish::Dropped(ref address, reason) if !logged.contains(&wish) => {
                    log::warn!("the OSC message {address:?} is dropped: {reason}");
                    logged.truncate(MOST_LOGGED - 1);
                    logged.push_front(wish);
                }
                Wish::Control(_) | Wish::Nothing | Wish::Dropped(..) => {}
            }
        }
    }
}
