//! Keeps a stream running for months: opens the device, notices its death, and opens it again.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use crossbeam_channel::Sender;

use super::output::{OutputChoice, OutputStream};
use super::shared::{PlaybackConfig, Shared};
use super::stream_check::{StreamCheck, Verdict};
use crate::devices::StopSignal;
use crate::devices::buffer::BufferSizer;
use crate::devices::presence::Presence;
use crate::devices::retry::keep_trying;
use crate::devices::sound_card::{Period, ServerProbe, nearest_buffer};
use crate::model::{DeviceEvent, DeviceKind, Fault, Micros};
use crate::music::Mix;
use crate::upkeep::Alarm;

const TICK: Duration = Duration::from_millis(50);
/// A device that keeps no time burns a core while it is tried.
const RETRY_RUNAWAY: Micros = Micros::from_millis(60_000);
/// Long enough for the mixer's volume to slide to nothing and be played.
const FADE_OUT: Duration = Duration::from_millis(120);
/// Drummers rate a steady delay up to this like none.
pub const FELT_LATENCY: Micros = Micros::from_millis(10);

pub struct OutputThread {
    plan: PlaybackConfig,
    seed: u64,
    shared: Arc<Shared>,
    presence: Presence,
    buffer: BufferSizer,
    period: Period,
    /// Until then the device is not tried, as it kept no time.
    shunned_until: Micros,
}

struct Running {
    output: OutputStream,
    stream_check: StreamCheck,
    /// The settings that the callback has.
    mix: Mix,
    server_probe: ServerProbe,
    described: bool,
}

impl OutputThread {
    pub fn new(
        plan: PlaybackConfig,
        seed: u64,
        shared: Arc<Shared>,
        events: Sender<DeviceEvent>,
    ) -> Self {
        let now = shared.clock.now();
        Self {
            buffer: BufferSizer::new(plan.config.sound.buffer_frames, now),
            plan,
            seed,
            shared,
            presence: Presence::new(DeviceKind::Speakers, events),
            shunned_until: now,
            period: Period::new(),
        }
    }

    pub fn run(mut self, stop: &StopSignal, alarm: &Alarm) {
        keep_trying(stop, alarm, || self.play(stop, alarm));
    }

    /// Ends well when the show stops, or when the stream must be opened anew.
    fn play(&mut self, stop: &StopSignal, alarm: &Alarm) -> Result<(), Fault> {
        self.take_next_config();
        if self.now() < self.shunned_until {
            return Err(self.lose(keeps_no_time()));
        }
        let mut running = self.open().map_err(|fault| self.lose(fault))?;
        while stop.continues_after(TICK) && !self.take_next_config() {
            match self.watch(&mut running, alarm) {
                Ok(false) => {}
                Ok(true) => break,
                Err(fault) => {
                    // Closing a wedged stream may never return, so it is told first.
                    let fault = self.lose(fault);
                    alarm.raise(fault.clone());
                    return Err(fault);
                }
            }
        }
        running.output.remix(running.mix.hushed());
        thread::sleep(FADE_OUT);
        Ok(())
    }

    fn lose(&mut self, fault: Fault) -> Fault {
        self.shared.latency_us.store(0, Relaxed);
        self.presence.lost();
        fault.about(self.subject())
    }

    fn subject(&self) -> String {
        format!(
            "no sound from the speakers {:?}",
            self.plan.config.sound.device
        )
    }

    fn now(&self) -> Micros {
        self.shared.clock.now()
    }

    /// Returns whether it needs a new stream.
    fn take_next_config(&mut self) -> bool {
        let next = self.shared.next_config.lock().take();
        let Some(next) = next else { return false };
        let route = |plan: &PlaybackConfig| {
            let (sound, mix) = (&plan.config.sound, Mix::of(&plan.config));
            (
                sound.device.clone(),
                sound.buffer_frames,
                mix.channels_wanted(),
            )
        };
        let rerouted = route(&next) != route(&self.plan);
        let needs_stream = rerouted || !next.recordings.is_same(&self.plan.recordings);
        if rerouted {
            self.buffer = BufferSizer::new(next.config.sound.buffer_frames, self.now());
            self.shunned_until = self.now();
        }
        self.plan = next;
        needs_stream
    }

    fn open(&mut self) -> Result<Running, Fault> {
        // After an outage the band plays something new.
        self.seed = self.seed.wrapping_add(1);
        let output = OutputStream::open(
            &self.plan,
            (&self.period, self.buffer.frames()),
            self.seed,
            &self.shared,
        )?;
        Ok(Running {
            stream_check: StreamCheck::new(output.choice.format.sample_rate(), self.now()),
            server_probe: ServerProbe::on(&output.choice.card),
            output,
            mix: Mix::of(&self.plan.config),
            described: false,
        })
    }

    /// Returns whether it needs a new stream.
    fn watch(&mut self, running: &mut Running, alarm: &Alarm) -> Result<bool, Fault> {
        let now = self.now();
        let mix = Mix::of(&self.plan.config);
        if mix != running.mix && running.output.remix(mix) {
            running.mix = mix;
        }
        let (glitched, settled) = match running.stream_check.check(&running.output.stats, now) {
            Verdict::Starting => return Ok(false),
            Verdict::Playing { glitched, settled } => (glitched, settled),
            Verdict::Dead => {
                return Err(Fault::new(
                    "the device stopped playing",
                    "check its cable and the sound server",
                ));
            }
            Verdict::Runaway => {
                self.shunned_until = now + RETRY_RUNAWAY;
                return Err(keeps_no_time());
            }
        };
        let latency = Micros(running.output.stats.latency_us.load(Relaxed));
        self.shared.latency_us.store(latency.0, Relaxed);
        if settled && !std::mem::replace(&mut running.described, true) {
            describe(&running.output, latency);
        }
        let review = running.server_probe.review();
        if let Some(review) = review
            .clone()
            .filter(|it| !it.is_outdated && (settled || it.fault.is_some()))
        {
            let silence = review.fault.map(|it| it.about(self.subject()));
            self.shared.is_unheard.store(silence.is_some(), Relaxed);
            let channels = running.output.choice.has_channels_for(&mix).err();
            alarm.set(silence.into_iter().chain(channels).collect());
        }
        self.presence.found(&running.output.choice.card.name);
        let OutputStream { choice, period, .. } = &running.output;
        Ok(self.resizes_buffer(choice, glitched, now)
            || period.is_outdated()
            || review.is_some_and(|it| it.is_outdated))
    }

    fn resizes_buffer(&mut self, choice: &OutputChoice, glitched: bool, now: Micros) -> bool {
        let before = self.buffer.frames();
        self.buffer
            .review(glitched, !self.shared.has_visitor.load(Relaxed), now);
        // Under JACK the server decides.
        let frames = nearest_buffer(&choice.format, self.buffer.frames());
        let resized = frames != nearest_buffer(&choice.format, before);
        if resized && frames > before {
            log::warn!("the speakers cannot hold {before} frames; trying {frames}");
        }
        resized
    }
}

fn keeps_no_time() -> Fault {
    Fault::new(
        "the device keeps no time, so it is no sound card",
        "choose another",
    )
}

fn describe(output: &OutputStream, latency: Micros) {
    let (choice, frames) = (&output.choice, output.buffer_frames);
    let millis = latency.seconds() * 1000.0;
    log::info!("speakers {choice}, {frames} frames: a stroke sounds after {millis:.1} ms");
    let remedy = match choice.card.is_served() {
        true => "name the sound card itself in sound.device, or lower sound.buffer_frames",
        false if cfg!(windows) => {
            "Windows allows no smaller buffer, so let a kit sound by itself, or use Linux"
        }
        false => "lower sound.buffer_frames",
    };
    if latency > FELT_LATENCY {
        log::warn!(
            "a stroke sounds after {millis:.1} ms, and drummers feel more than 10 ms; {remedy}"
        );
    }
}
