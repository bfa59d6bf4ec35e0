//! The thread that hears other sensors, and show control.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use log::Level;

use super::messages::{MAX_PACKET_BYTES, OscRequest, requests_in};
use crate::config::Config;
use crate::devices::retry::keep_trying;
use crate::devices::{Clock, InputQueue, StopSignal, Worker};
use crate::model::{Control, Fault, MAX_STATIONS, RateLimiter, Source, Stroke};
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
        input_queue: InputQueue,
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
                receive(&socket, station_count, clock, &input_queue, &obey, &stop);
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
    input_queue: &InputQueue,
    obey: &impl Fn(Control),
    stop: &StopSignal,
) {
    let mut limiters = [RateLimiter::STROKES; MAX_STATIONS];
    let mut controls = RateLimiter::STROKES;
    let (mut packet, mut logged) = (vec![0; MAX_PACKET_BYTES], VecDeque::new());
    while stop.continues_after(Duration::ZERO) {
        let Ok(length) = socket.recv(&mut packet) else {
            continue;
        };
        let (requests, time) = (requests_in(&packet[..length], station_count), clock.now());
        if requests
            .iter()
            .any(|it| matches!(it, OscRequest::Dropped(..)))
        {
            input_queue.count_malformed();
        }
        for request in requests {
            match request {
                OscRequest::Stroke {
                    station,
                    note,
                    velocity,
                } if limiters[station.index()].admits(time) => {
                    input_queue.offer(Input::Stroke(Stroke {
                        time,
                        station,
                        note,
                        velocity,
                        source: Source::Osc,
                    }));
                }
                OscRequest::Stroke { .. } => input_queue.count_drop(),
                OscRequest::Control(control) if controls.admits(time) => obey(control),
                OscRequest::Dropped(ref address, reason) if !logged.contains(&request) => {
                    log::warn!("the OSC message {address:?} is dropped: {reason}");
                    logged.truncate(MOST_LOGGED - 1);
                    logged.push_front(request);
                }
                OscRequest::Control(_) | OscRequest::Nothing | OscRequest::Dropped(..) => {}
            }
        }
    }
}
