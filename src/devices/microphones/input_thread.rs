//! The thread for one name of a sound card: opens it, listens until it fails, and opens it again.
//! Of several names for one card, the first thread to find it listens for them all.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::TryRecvError;

use super::capture::{Capture, CapturedBlock, InputDevice};
use super::meter::{LevelWarning, Meter};
use super::shared::Shared;
use crate::config::Mic;
use crate::devices::buffer::BufferSizer;
use crate::devices::presence::Presence;
use crate::devices::retry::keep_trying;
use crate::devices::sound_card::{Card, Direction, Period, ServerProbe};
use crate::devices::{Priority, StopSignal};
use crate::model::{DeviceKind, DrumTrouble, Fault, StationId, Stroke};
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
    /// The first that has this name.
    wanted: Mic,
    channels: Vec<Channel>,
    shared: Arc<Shared>,
    buffer: BufferSizer,
    period: Period,
    has_claim: bool,
    is_calibrating: bool,
    /// For what the meters find.
    sound_alarm: Alarm,
    presence: Presence,
}

impl InputThread {
    pub fn new(wanted: Mic, shared: Arc<Shared>, sound_alarm: Alarm) -> Self {
        Self {
            wanted,
            channels: Vec::new(),
            presence: Presence::new(DeviceKind::Microphone, shared.events.clone()),
            buffer: BufferSizer::new(SMALLEST_FRAMES, shared.clock.now()),
            period: Period::new(),
            has_claim: false,
            is_calibrating: false,
            sound_alarm,
            shared,
        }
    }

    pub fn run(mut self, stop: &StopSignal, alarm: &Alarm) {
        keep_trying(stop, alarm, || {
            let outcome = match self.claim_card() {
                Ok(Some(card)) => self.listen(card, stop, alarm),
                Ok(None) => {
                    self.presence.lost();
                    [alarm, &self.sound_alarm].iter().for_each(|it| it.clear());
                    stop.continues_after(TICK);
                    return Ok(());
                }
                Err(fault) => Err(fault),
            };
            let stations = self.release_card().join(", ");
            outcome.map_err(|fault| {
                self.presence.lost();
                let fault = (fault.about(format!("microphone {:?}", self.wanted.device)))
                    .about(stations)
                    .at(
                        DrumTrouble::Microphone,
                        self.channels.iter().map(|it| it.station),
                    );
                // Before the other alarm is cleared, so that there is no moment with neither.
                alarm.raise(fault.clone());
                self.sound_alarm.clear();
                fault
            })
        });
    }

    /// Takes on every station whose microphone is on this card, however it is spelt there.
    /// `None` if another thread has them.
    fn claim_card(&mut self) -> Result<Option<Card>, Fault> {
        let (shared, wanted) = (&self.shared, &self.wanted);
        let mut claimed = shared.claimed.lock();
        let free = shared.mics.iter().filter(|(it, _)| !claimed.contains(it));
        let (mut own, others): (Vec<_>, Vec<_>) =
            free.partition(|it| it.1.shares_device_with(wanted));
        if own.is_empty() {
            return Ok(None);
        }
        let mut card = Card::find(&wanted.device, Direction::Input);
        if let Ok(card) = &mut card {
            for other in others {
                let found = Card::find(&other.1.device, Direction::Input);
                if let Some(same) = found.ok().filter(|it| it.is_same_as(card)) {
                    own.push(other);
                    // A card's own name reaches all of its channels.
                    if card.is_default() {
                        *card = same;
                    }
                }
            }
        }
        let mut before = std::mem::take(&mut self.channels);
        for (station, mic) in own {
            let known = before.iter_mut().find(|it| it.station == *station);
            self.channels.push(Channel {
                station: *station,
                number: mic.channel,
                meter: known
                    .map(|it| std::mem::take(&mut it.meter))
                    .unwrap_or_default(),
            });
            claimed.extend(card.is_ok().then_some(station));
        }
        self.has_claim = card.is_ok();
        card.map(Some)
    }

    /// Returns the names of the stations that are now deaf.
    fn release_card(&mut self) -> Vec<String> {
        let stations: Vec<_> = self.channels.iter().map(|it| it.station).collect();
        if std::mem::take(&mut self.has_claim) {
            let mut hearing = self.shared.hearing.lock();
            for station in &stations {
                hearing.listener.lose(*station);
                hearing.levels[station.index()] = None;
                hearing.silent_inputs[station.index()] = None;
            }
            drop(hearing);
            self.shared
                .claimed
                .lock()
                .retain(|it| !stations.contains(it));
        }
        (stations.iter().map(|it| format!("station {}", it.number()))).collect()
    }

    /// Ends well when the show stops, or when the stream should be opened anew.
    fn listen(&mut self, card: Card, stop: &StopSignal, alarm: &Alarm) -> Result<(), Fault> {
        let highest = self.channels.iter().map(|channel| channel.number).max();
        let input = InputDevice::on(card, highest.unwrap_or(1))?;
        let has_all = self.channels.len() == self.shared.mics.len();
        self.shared.hearing.lock().listener.set_on_one_card(has_all);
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
        let server_probe = ServerProbe::on(&input.card);
        Priority::Strokes.during(|| {
            let mut dead_at = Instant::now() + FIRST_SOUND;
            let mut overruns = 0;
            while stop.end().try_recv() == Err(TryRecvError::Empty) {
                thread::park_timeout(TICK);
                let review = server_probe.review().unwrap_or_default();
                if period.is_outdated() || review.is_outdated {
                    break;
                }
                let waiting = capture.blocks.slots();
                let blocks = (0..waiting).filter_map(|_| capture.blocks.pop().ok());
                self.pass_on(blocks, &carried, &input, review.fault);
                if waiting > 0 {
                    dead_at = Instant::now() + STALL;
                    self.connect((&input, &capture), &missing, alarm);
                } else if capture.errors.is_gone()
                    || capture.errors.is_storm()
                    || (Instant::now() > dead_at && capture.blocks.is_empty())
                {
                    return Err(Fault::new(
                        "no sound arrives",
                        "check that it is plugged in and the sound server runs",
                    ));
                }
                if waiting > 0 {
                    let before = std::mem::replace(&mut overruns, capture.errors.xruns());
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
                self.wanted.device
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
            let owner = self.channels[..index]
                .iter()
                .find(|it| it.number == channel.number);
            let taken = owner.map(|owner| {
                let cause = format!(
                    "station {} already listens to that input",
                    owner.station.number()
                );
                Fault::new(cause, "choose another channel or device")
            });
            match taken.map_or_else(|| input.carries(channel.number), Err) {
                Ok(()) => carried.push(index),
                Err(fault) => missing.push(
                    fault
                        .about(self.name_at(channel.station))
                        .at(DrumTrouble::Microphone, [channel.station]),
                ),
            }
        }
        Ok((carried, missing))
    }

    fn name_at(&self, station: StationId) -> String {
        format!(
            "station {}'s microphone {:?}",
            station.number(),
            self.wanted.device
        )
    }

    /// Gives the listener what was played and what was heard, and the show its strokes. The sound
    /// server may know the `cause` of a silence.
    fn pass_on(
        &mut self,
        blocks: impl Iterator<Item = CapturedBlock>,
        carried: &[usize],
        input: &InputDevice,
        cause: Option<Fault>,
    ) {
        let rate_hz = input.rate_hz();
        let mut strokes: Vec<Stroke> = Vec::new();
        let mut complaints = Vec::new();
        let mut hearing = self.shared.hearing.lock();
        for played in self.shared.played.try_iter() {
            hearing.listener.played(&played);
        }
        for block in blocks {
            let Channel { station, meter, .. } = &mut self.channels[carried[block.slot]];
            if block.after_gap {
                hearing.listener.skip_a_gap(*station);
            }
            hearing.listener.process(
                *station,
                rate_hz,
                block.starts_at,
                block.samples(),
                |heard| strokes.push(heard.stroke),
            );
            complaints.extend(
                meter
                    .process(block.samples(), rate_hz)
                    .map(|complaint| (*station, complaint)),
            );
            hearing.levels[station.index()] = Some(meter.level());
            let is_silent = meter.complaint() == Some(LevelWarning::Silent);
            hearing.silent_inputs[station.index()] = is_silent.then(|| input.name().to_owned());
        }
        self.is_calibrating = hearing.listener.is_calibrating();
        drop(hearing);
        strokes.into_iter().for_each(&self.shared.on_stroke);
        for (station, complaint) in complaints {
            log::warn!("{}", complaint.about(&self.name_at(station)));
        }
        let fault = |channel: &Channel| {
            let name = || self.name_at(channel.station);
            let known = cause.clone().map(|it| it.about(name()));
            let fault = known.or_else(|| Some(channel.meter.complaint()?.about(&name())))?;
            let is_clipping = channel.meter.complaint() == Some(LevelWarning::Clipping);
            let trouble = if is_clipping {
                DrumTrouble::Clipping
            } else {
                DrumTrouble::Microphone
            };
            Some(fault.at(trouble, [channel.station]))
        };
        let faults: Vec<_> = self.channels.iter().filter_map(fault).collect();
        if !faults.is_empty()
            || carried
                .iter()
                .all(|it| self.channels[*it].meter.has_heard())
        {
            self.sound_alarm.set(faults);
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
