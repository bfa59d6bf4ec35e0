//! One sound card's thread: opens it, listens until it fails, and opens it again.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::TryRecvError;

use super::capture::{Block, Capture, InputDevice};
use super::meter::Meter;
use super::shared::Shared;
use crate::config::Mic;
use crate::devices::buffer::Buffer;
use crate::devices::presence::Presence;
use crate::devices::retry::keep_trying;
use crate::devices::sound_card::{Lookout, Period};
use crate::devices::{DeviceKind, Priority, StopSignal};
use crate::model::{Fault, StationId, Stroke};
use crate::upkeep::Alarm;

const TICK: Duration = Duration::from_millis(50);
/// A stream is dead when its sound stops, since healthy ones raise errors too.
const STALL: Duration = Duration::from_secs(1);
/// An idle sound server may take this long over the first callback.
pub const FIRST_SOUND: Duration = Duration::from_secs(4);
/// The smallest buffer, at 48 kHz. At any rate it is as long, rounded up to a power of two.
const SMALLEST_FRAMES: u32 = 128;

struct Channel {
    station: StationId,
    number: u16,
    meter: Meter,
}

pub struct InputThread {
    wanted: String,
    channels: Vec<Channel>,
    shared: Arc<Shared>,
    buffer: Buffer,
    period: Period,
    is_calibrating: bool,
    /// For what the meters find.
    sound_alarm: Alarm,
    presence: Presence,
}

impl InputThread {
    pub fn new(
        wanted: String,
        mics: &[(StationId, Mic)],
        shared: Arc<Shared>,
        sound_alarm: Alarm,
    ) -> Self {
        let channel = |(station, mic): &(StationId, Mic)| Channel {
            station: *station,
            number: mic.channel,
            meter: Meter::default(),
        };
        Self {
            wanted,
            channels: mics.iter().map(channel).collect(),
            presence: Presence::new(DeviceKind::Microphone, shared.events.clone()),
            buffer: Buffer::new(SMALLEST_FRAMES, shared.clock.now()),
            period: Period::new(),
            is_calibrating: false,
            sound_alarm,
            shared,
        }
    }

    pub fn run(mut self, stop: &StopSignal, alarm: &Alarm) {
        keep_trying(stop, alarm, || {
            let outcome = self.open_and_listen(stop, alarm);
            self.fall_deaf();
            outcome.map_err(|fault| {
                self.presence.lost();
                let stations: Vec<_> = self
                    .channels
                    .iter()
                    .map(|it| format!("station {}", it.station.number()))
                    .collect();
                fault
                    .about(format!("microphone {:?}", self.wanted))
                    .about(stations.join(", "))
            })
        });
    }

    /// Ends well when the show stops, or when the stream should be opened with another buffer.
    fn open_and_listen(&mut self, stop: &StopSignal, alarm: &Alarm) -> Result<(), Fault> {
        let highest = self.channels.iter().map(|channel| channel.number).max();
        let input = InputDevice::find(&self.wanted, highest.unwrap_or(1))?;
        let (carried, missing) = self.carried_by(&input)?;
        let numbers: Vec<u16> = carried
            .iter()
            .map(|&index| self.channels[index].number)
            .collect();
        let frames = (self.buffer.frames() * input.rate_hz())
            .div_ceil(48_000)
            .next_power_of_two();
        let has_grown = self.buffer.frames() > SMALLEST_FRAMES;
        let period = self
            .period
            .agree(&input.card, frames * u32::from(has_grown), frames);
        let mut capture = input.open(&numbers, period.frames, self.shared.clock)?;
        let mut lookout = Lookout::new();
        Priority::Strokes.during(|| {
            let mut dead_at = Instant::now() + FIRST_SOUND;
            let mut overruns = 0;
            while stop.end().try_recv() == Err(TryRecvError::Empty) {
                thread::park_timeout(TICK);
                if period.is_outdated() || lookout.sees_a_server_for(&input.card) {
                    break;
                }
                let waiting = capture.blocks.slots();
                let blocks = (0..waiting).filter_map(|_| capture.blocks.pop().ok());
                self.pass_on(blocks, &carried, input.rate_hz());
                if waiting > 0 {
                    dead_at = Instant::now() + STALL;
                    self.connect((&input, &capture), &missing, alarm);
                } else if capture.troubles.is_gone()
                    || capture.troubles.is_storm()
                    || (Instant::now() > dead_at && capture.blocks.is_empty())
                {
                    return Err(Fault::new(
                        "no sound arrives",
                        "check that it is plugged in and the sound server runs",
                    ));
                }
                if waiting > 0 {
                    let before = std::mem::replace(&mut overruns, capture.troubles.xruns());
                    if self.resizes_buffer(overruns != before) {
                        break;
                    }
                }
            }
            Ok(())
        })
    }

    fn resizes_buffer(&mut self, overran: bool) -> bool {
        let (now, before) = (self.shared.clock.now(), self.buffer.frames());
        let is_idle = !self.is_calibrating && !self.shared.has_visitor.load(Relaxed);
        let resized = self.buffer.review(overran, is_idle, now);
        if self.buffer.frames() > before {
            log::warn!(
                "microphone {:?} loses sound, so its buffer is doubled; close other programs",
                self.wanted
            );
        }
        resized
    }

    /// Which of the channels the device has, and a fault for each other one. One wrong number does
    /// not silence the other stations.
    fn carried_by(&self, input: &InputDevice) -> Result<(Vec<usize>, Vec<Fault>), Fault> {
        let lowest = self.channels.iter().map(|channel| channel.number).min();
        input.carries(lowest.unwrap_or(1))?;
        let (mut carried, mut missing) = (Vec::new(), Vec::new());
        for (index, channel) in self.channels.iter().enumerate() {
            match input.carries(channel.number) {
                Ok(()) => carried.push(index),
                Err(fault) => missing.push(fault.about(self.name_at(channel.station))),
            }
        }
        Ok((carried, missing))
    }

    fn name_at(&self, station: StationId) -> String {
        format!(
            "station {}'s microphone {:?}",
            station.number(),
            self.wanted
        )
    }

    /// Gives the listener what was played and what was heard, and the show its strokes.
    fn pass_on(&mut self, blocks: impl Iterator<Item = Block>, carried: &[usize], rate_hz: u32) {
        let mut strokes: Vec<Stroke> = Vec::new();
        let mut complaints = Vec::new();
        let mut hearing = self.shared.hearing();
        for played in self.shared.played.try_iter() {
            hearing.listener.played(&played);
        }
        for block in blocks {
            let Channel { station, meter, .. } = &mut self.channels[carried[block.slot]];
            if block.after_gap {
                hearing.listener.skip_a_gap(*station);
            }
            hearing.listener.hear(
                *station,
                rate_hz,
                block.starts_at,
                block.samples(),
                |heard| strokes.push(heard.stroke),
            );
            complaints.extend(
                meter
                    .hear(block.samples(), rate_hz)
                    .map(|complaint| (*station, complaint)),
            );
            hearing.levels[station.index()] = Some(meter.level());
        }
        self.is_calibrating = hearing.listener.is_calibrating();
        drop(hearing);
        strokes.into_iter().for_each(&self.shared.on_stroke);
        for (station, complaint) in complaints {
            log::warn!("{}", complaint.about(&self.name_at(station)));
        }
        let fault = |channel: &Channel| {
            Some(
                channel
                    .meter
                    .complaint()?
                    .about(&self.name_at(channel.station)),
            )
        };
        self.sound_alarm
            .set(self.channels.iter().filter_map(fault).collect());
    }

    fn fall_deaf(&self) {
        self.sound_alarm.clear();
        let mut hearing = self.shared.hearing();
        for channel in &self.channels {
            hearing.listener.lose(channel.station);
            hearing.levels[channel.station.index()] = None;
        }
    }

    fn connect(
        &mut self,
        (input, capture): (&InputDevice, &Capture),
        missing: &[Fault],
        alarm: &Alarm,
    ) {
        if self.presence.found(input.name()) {
            let (card, rate_hz) = (&input.card, input.rate_hz());
            let frames = capture
                .frames()
                .map_or_else(String::new, |it| format!(", {it} frames"));
            log::info!("listening to microphone {card} at {rate_hz} Hz{frames}");
            alarm.set(missing.to_vec());
        }
    }
}
