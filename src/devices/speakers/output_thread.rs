//! Keeps a stream running for months: opens the device, notices its death, and opens it again.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam_channel::Sender;

use super::output::OutputStream;
use super::stream_check::{StreamCheck, Verdict};
use super::{Plan, Shared};
use crate::devices::buffer::Buffer;
use crate::devices::presence::Presence;
use crate::devices::{DeviceEvent, DeviceKind, StopSignal};
use crate::model::Micros;
use crate::music::Mix;

const TICK: Duration = Duration::from_millis(50);
const RETRY: Micros = Micros::from_millis(500);
/// A device that keeps no time burns a core while it is tried.
const RETRY_RUNAWAY: Micros = Micros::from_millis(60_000);
/// Long enough for the mixer's volume to slide to nothing and be played.
const FADE_OUT: Duration = Duration::from_millis(120);
/// Drummers rate a steady delay up to this like none.
const FELT_LATENCY: Micros = Micros::from_millis(10);
const NOBODY_PLAYS: Micros = Micros::from_millis(20_000);

pub struct OutputThread {
    plan: Plan,
    seed: u64,
    shared: Arc<Shared>,
    presence: Presence,
    buffer: Buffer,
    running: Option<Running>,
    retry_at: Micros,
    /// Whether this outage has had its line in the log.
    complained: bool,
}

struct Running {
    output: OutputStream,
    stream_check: StreamCheck,
    /// The settings that the callback has.
    mix: Mix,
    hurried: bool,
    described: bool,
}

impl OutputThread {
    pub fn new(plan: Plan, seed: u64, shared: Arc<Shared>, events: Sender<DeviceEvent>) -> Self {
        let now = shared.clock.now();
        Self {
            buffer: Buffer::new(plan.config.sound.buffer_frames, now),
            plan,
            seed,
            shared,
            presence: Presence::new(DeviceKind::Speakers, events),
            running: None,
            retry_at: now,
            complained: false,
        }
    }

    pub fn run(mut self, stop: &StopSignal) {
        loop {
            self.take_next_plan();
            self.watch();
            if self.running.is_none() && self.now() >= self.retry_at {
                self.open();
            }
            if !stop.continues_after(TICK) {
                return self.close_softly();
            }
        }
    }

    fn now(&self) -> Micros {
        self.shared.clock.now()
    }

    fn take_next_plan(&mut self) {
        let slot = self.shared.next_plan.lock();
        let next = slot.unwrap_or_else(PoisonError::into_inner).take();
        let Some(mut next) = next else { return };
        let route = |plan: &Plan| {
            let (sound, mix) = (&plan.config.sound, Mix::of(&plan.config));
            (
                sound.device.clone(),
                sound.buffer_frames,
                mix.channels_wanted(),
            )
        };
        let rerouted = route(&next) != route(&self.plan);
        if rerouted || next.track != self.plan.track {
            self.close_softly();
        } else {
            // The stream plays the old copy; two would double the memory.
            next.track = self.plan.track.take();
        }
        if rerouted {
            self.buffer = Buffer::new(next.config.sound.buffer_frames, self.now());
            (self.retry_at, self.complained) = (self.now(), false);
        }
        self.plan = next;
    }

    fn open(&mut self) {
        // After an outage the band plays something new.
        self.seed = self.seed.wrapping_add(1);
        match OutputStream::open(&self.plan, self.buffer.frames(), self.seed, &self.shared) {
            Ok(output) => {
                self.running = Some(Running {
                    stream_check: StreamCheck::new(output.choice.format.sample_rate(), self.now()),
                    output,
                    mix: Mix::of(&self.plan.config),
                    hurried: false,
                    described: false,
                });
            }
            Err(cause) => self.lose(&cause, RETRY),
        }
    }

    fn watch(&mut self) {
        let now = self.now();
        let Some(running) = &mut self.running else {
            return;
        };
        let mix = Mix::of(&self.plan.config);
        if mix != running.mix && running.output.remix(mix) {
            running.mix = mix;
        }
        let (glitched, settled) = match running.stream_check.check(&running.output.vitals, now) {
            Verdict::Starting => return,
            Verdict::Playing { glitched, settled } => (glitched, settled),
            Verdict::Dead => {
                let cause = "the device stopped playing; check its cable and the sound server";
                return self.lose(cause, RETRY);
            }
            Verdict::Runaway => {
                let cause = "the device keeps no time, so it is no sound card; choose another";
                return self.lose(cause, RETRY_RUNAWAY);
            }
        };
        let latency = Micros(running.output.vitals.latency_us.load(Relaxed));
        self.shared.latency_us.store(latency.0, Relaxed);
        // On a sound server's plugin cpal polls in a busy loop, which at real-time priority
        // would starve the very thread that it waits for, and all else.
        let is_direct = running.output.choice.card.is_direct();
        if is_direct && !std::mem::replace(&mut running.hurried, true) {
            running.output.vitals.may_hurry.store(true, Relaxed);
        }
        if settled && !std::mem::replace(&mut running.described, true) {
            describe(&running.output, &mix, latency);
            self.complained = false;
        }
        self.presence.found(&running.output.choice.card.name);
        self.fit_buffer(glitched, now);
    }

    fn fit_buffer(&mut self, glitched: bool, now: Micros) {
        let nobody_plays = now - self.shared.inbox.last_visitor() > NOBODY_PLAYS;
        let before = self.buffer.frames();
        let resized = self.buffer.review(glitched, nobody_plays, now);
        let Some(running) = self.running.as_ref().filter(|_| resized) else {
            return;
        };
        // Under JACK the server decides.
        let choice = &running.output.choice;
        let frames = choice.nearest_buffer(self.buffer.frames());
        if frames != choice.nearest_buffer(before) {
            if frames > before {
                log::warn!("the speakers cannot hold {before} frames; trying {frames}");
            }
            self.close_softly();
        }
    }

    fn lose(&mut self, cause: &str, retry: Micros) {
        self.shared.latency_us.store(0, Relaxed);
        if !std::mem::replace(&mut self.complained, true) {
            let device = &self.plan.config.sound.device;
            log::warn!("no sound from the speakers {device:?}: {cause}. The show goes on");
        }
        self.presence.lost();
        self.running = None;
        self.retry_at = self.now() + retry;
    }

    fn close_softly(&mut self) {
        if let Some(mut running) = self.running.take() {
            running.output.remix(running.mix.hushed());
            thread::sleep(FADE_OUT);
        }
    }
}

fn describe(output: &OutputStream, mix: &Mix, latency: Micros) {
    let (choice, frames) = (&output.choice, output.buffer_frames);
    let millis = latency.seconds() * 1000.0;
    log::info!("speakers {choice}, {frames} frames: a stroke sounds after {millis:.1} ms");
    if latency > FELT_LATENCY {
        log::warn!(
            "a stroke sounds after {millis:.1} ms, and drummers feel more than 10 ms; \
             name the sound card itself in sound.device, or lower sound.buffer_frames"
        );
    }
    let (channels, wanted) = (choice.format.channels(), mix.channels_wanted());
    if wanted > usize::from(channels).max(2) {
        log::warn!(
            "a station has speaker = {wanted}, but the device has {channels} channels, so it is \
             panned like the others; name a device with more in sound.device"
        );
    }
}
