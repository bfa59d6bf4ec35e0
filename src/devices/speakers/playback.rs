//! The audio callback. It never blocks, allocates or frees.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};

use cpal::{FromSample, Sample};

use super::Shared;
use super::timeline::Timeline;
use crate::model::{Micros, PlayedBlock};
use crate::music::{Mix, Mixer};

/// A callback of any size is served in pieces of at most this many frames.
const PIECE_FRAMES: usize = 512;

/// What a stream's callbacks tell the keeper. The counts only rise.
#[derive(Default)]
pub struct Vitals {
    pub frames: AtomicU64,
    pub underruns: AtomicU64,
    pub errors: AtomicU64,
    pub gone: AtomicBool,
    pub latency_us: AtomicI64,
}

impl Vitals {
    pub fn note(&self, error: &cpal::Error) {
        use cpal::ErrorKind::{DeviceNotAvailable, StreamInvalidated, Xrun};
        match error.kind() {
            DeviceNotAvailable | StreamInvalidated => self.gone.store(true, Relaxed),
            Xrun => _ = self.underruns.fetch_add(1, Relaxed),
            _ => {}
        }
        self.errors.fetch_add(1, Relaxed);
    }
}

pub struct Playback {
    mixer: Mixer,
    channels: usize,
    timeline: Timeline,
    shared: Arc<Shared>,
    vitals: Arc<Vitals>,
    mixes: rtrb::Consumer<Mix>,
    underruns_seen: u64,
    piece: Vec<f32>,
    echo: PlayedBlock,
    echo_frames: usize,
}

impl Playback {
    pub fn new(
        mixer: Mixer,
        format: cpal::StreamConfig,
        shared: Arc<Shared>,
        vitals: Arc<Vitals>,
        mixes: rtrb::Consumer<Mix>,
    ) -> Self {
        let channels = usize::from(format.channels);
        Self {
            mixer,
            channels,
            timeline: Timeline::new(format.sample_rate),
            shared,
            vitals,
            mixes,
            underruns_seen: 0,
            piece: vec![0.0; PIECE_FRAMES * channels],
            echo: PlayedBlock {
                heard_at: Micros::ZERO,
                rate_hz: format.sample_rate,
                samples: [0.0; PlayedBlock::FRAMES],
            },
            echo_frames: 0,
        }
    }

    /// Fills `out`, which the device will start to play `reported` from now.
    pub fn fill<T: Sample + FromSample<f32>>(&mut self, out: &mut [T], reported: Micros) {
        let now = self.shared.clock.now();
        let frames = out.len() / self.channels;
        let underruns = self.vitals.underruns.load(Relaxed);
        if std::mem::replace(&mut self.underruns_seen, underruns) != underruns {
            self.timeline.restart();
        }
        let timing = self.timeline.advance(now, frames, reported);
        while let Ok(mix) = self.mixes.pop() {
            self.mixer.remix(mix);
        }
        self.mixer.set_open(self.shared.open.load(Relaxed));
        self.mixer.delay_strokes(timing.stroke_delay);
        self.shared.inbox.deliver_to(&mut self.mixer);

        for (index, out) in out.chunks_mut(self.piece.len()).enumerate() {
            let heard_at = timing.heard_at + self.timeline.span(index * PIECE_FRAMES);
            let piece = &mut self.piece[..out.len()];
            self.mixer.render(piece, heard_at);
            for (out, sample) in out.iter_mut().zip(piece) {
                *out = T::from_sample(*sample);
            }
            self.tell_microphones(out.len(), heard_at);
        }
        self.vitals.latency_us.store(timing.stroke_delay.0, Relaxed);
        self.vitals.frames.fetch_add(frames as u64, Relaxed);
    }

    fn tell_microphones(&mut self, samples: usize, heard_at: Micros) {
        for (index, frame) in self.piece[..samples].chunks(self.channels).enumerate() {
            if self.echo_frames == 0 {
                self.echo.heard_at = heard_at + self.timeline.span(index);
            }
            self.echo.samples[self.echo_frames] = frame.iter().sum::<f32>() / 2.0;
            self.echo_frames = (self.echo_frames + 1) % PlayedBlock::FRAMES;
            if self.echo_frames == 0 {
                let _ = self.shared.played.try_send(self.echo);
            }
        }
    }
}
