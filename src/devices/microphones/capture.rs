//! Opens an input through cpal. Its callback only copies samples into a queue.

use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::Duration;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{
    BufferSize, Data, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedStreamConfig,
};
use rtrb::{Consumer, Producer, RingBuffer};

use super::capture_clock::CaptureClock;
use crate::devices::Clock;
use crate::devices::sound_card::{Card, Direction, StreamErrors, explain, nearest_buffer};
use crate::model::{Fault, Micros};

const BLOCK_FRAMES: usize = 128;
/// Holds the largest callback that a sound server has been seen to make.
const QUEUE_SECONDS: usize = 2;
const OPENING_TIME: Duration = Duration::from_secs(2);

/// A stretch of one channel.
pub struct CapturedBlock {
    /// Its place in the list of channels that was asked for.
    pub slot: usize,
    pub starts_at: Micros,
    /// Samples were lost just before it.
    pub after_gap: bool,
    length: usize,
    samples: [f32; BLOCK_FRAMES],
}

impl CapturedBlock {
    pub fn samples(&self) -> &[f32] {
        &self.samples[..self.length]
    }
}

/// A running stream, which stops when dropped.
pub struct Capture {
    stream: cpal::Stream,
    pub blocks: Consumer<CapturedBlock>,
    pub errors: Arc<StreamErrors>,
}

impl Capture {
    /// In each callback, where the device tells.
    pub fn frames(&self) -> Option<u32> {
        self.stream.buffer_size().ok()
    }
}

/// A device, and the format in which it would be opened.
pub struct InputDevice {
    pub card: Card,
    format: SupportedStreamConfig,
}

impl InputDevice {
    pub fn find(wanted: &str, highest_channel: u16) -> Result<Self, Fault> {
        Self::on(Card::find(wanted, Direction::Input)?, highest_channel)
    }

    pub fn on(card: Card, highest_channel: u16) -> Result<Self, Fault> {
        let format = card.format(highest_channel)?;
        Ok(Self { card, format })
    }

    pub fn name(&self) -> &str {
        &self.card.name
    }

    pub fn rate_hz(&self) -> u32 {
        self.format.sample_rate()
    }

    pub fn channels(&self) -> u16 {
        self.format.channels()
    }

    pub fn carries(&self, channel: u16) -> Result<(), Fault> {
        let count = self.channels();
        if (1..=count).contains(&channel) {
            return Ok(());
        }
        Err(Fault::new(
            format!("the device has no channel {channel}"),
            format!("set `mic.channel` to at most {count}"),
        ))
    }

    /// Streams `channels`, which count from 1, and wakes the calling thread for each callback.
    /// A device that refuses so many `frames` chooses its own.
    pub fn open(&self, channels: &[u16], frames: u32, clock: Clock) -> Result<Capture, Fault> {
        self.open_with(
            channels,
            BufferSize::Fixed(nearest_buffer(&self.format, frames)),
            clock,
        )
        .or_else(|_| self.open_with(channels, BufferSize::Default, clock))
        .map_err(|error| explain(&error))
    }

    fn open_with(
        &self,
        channels: &[u16],
        buffer_size: BufferSize,
        clock: Clock,
    ) -> Result<Capture, cpal::Error> {
        let blocks_per_channel = QUEUE_SECONDS * self.rate_hz() as usize / BLOCK_FRAMES + 1;
        let (queue, blocks) = RingBuffer::new(blocks_per_channel * channels.len());
        let errors = Arc::new(StreamErrors::default());
        let mut callback = Callback {
            offsets: channels
                .iter()
                .map(|channel| usize::from(channel - 1))
                .collect(),
            stride: self.channels().into(),
            rate_hz: self.rate_hz(),
            capture_clock: CaptureClock::new(self.rate_hz()),
            queue,
            errors: Arc::clone(&errors),
            overruns_seen: 0,
            after_gap: false,
            input_thread: thread::current(),
        };
        let seen = Arc::clone(&errors);
        let stream = self.card.build(|device| {
            device.build_input_stream_raw(
                StreamConfig {
                    buffer_size,
                    ..self.format.config()
                },
                self.format.sample_format(),
                move |data, info| {
                    let stamp = info.timestamp();
                    let age = stamp.callback.saturating_duration_since(stamp.capture);
                    callback.take(data, clock.now() - Micros::from_seconds(age.as_secs_f64()));
                },
                move |error| seen.note(&error),
                Some(OPENING_TIME),
            )
        })?;
        stream.play()?;
        Ok(Capture {
            stream,
            blocks,
            errors,
        })
    }
}

/// The audio thread's side. It never blocks, allocates or frees.
struct Callback {
    offsets: Vec<usize>,
    stride: usize,
    rate_hz: u32,
    capture_clock: CaptureClock,
    queue: Producer<CapturedBlock>,
    errors: Arc<StreamErrors>,
    overruns_seen: u32,
    after_gap: bool,
    input_thread: Thread,
}

impl Callback {
    fn take(&mut self, data: &Data, captured_at: Micros) {
        self.errors.note_sound();
        let overruns = self.errors.xruns();
        if std::mem::replace(&mut self.overruns_seen, overruns) != overruns {
            self.capture_clock.restart();
            self.after_gap = true;
        }
        let starts_at = self
            .capture_clock
            .place(captured_at, data.len() / self.stride);
        match data.sample_format() {
            SampleFormat::I8 => self.split::<i8>(data.as_slice(), starts_at),
            SampleFormat::I16 => self.split::<i16>(data.as_slice(), starts_at),
            SampleFormat::I24 => self.split::<cpal::I24>(data.as_slice(), starts_at),
            SampleFormat::I32 => self.split::<i32>(data.as_slice(), starts_at),
            SampleFormat::U8 => self.split::<u8>(data.as_slice(), starts_at),
            SampleFormat::U16 => self.split::<u16>(data.as_slice(), starts_at),
            SampleFormat::U24 => self.split::<cpal::U24>(data.as_slice(), starts_at),
            SampleFormat::U32 => self.split::<u32>(data.as_slice(), starts_at),
            SampleFormat::F32 => self.split::<f32>(data.as_slice(), starts_at),
            SampleFormat::F64 => self.split::<f64>(data.as_slice(), starts_at),
            // DSD is not made of samples. The input thread reports that no sound arrives.
            _ => {}
        }
        self.input_thread.unpark();
    }

    fn split<S: SizedSample>(&mut self, interleaved: Option<&[S]>, starts_at: Micros)
    where
        f32: FromSample<S>,
    {
        let stretches = interleaved
            .unwrap_or_default()
            .chunks(BLOCK_FRAMES * self.stride);
        for (index, stretch) in stretches.enumerate() {
            if self.queue.slots() < self.offsets.len() {
                self.after_gap = true;
                return;
            }
            let seconds_in = (index * BLOCK_FRAMES) as f64 / f64::from(self.rate_hz);
            for (slot, &offset) in self.offsets.iter().enumerate() {
                let mut samples = [0.0; BLOCK_FRAMES];
                for (sample, frame) in samples.iter_mut().zip(stretch.chunks_exact(self.stride)) {
                    *sample = frame[offset].to_sample();
                }
                // There is room: see above.
                let _ = self.queue.push(CapturedBlock {
                    slot,
                    starts_at: starts_at + Micros::from_seconds(seconds_in),
                    after_gap: self.after_gap,
                    length: stretch.len() / self.stride,
                    samples,
                });
            }
            self.after_gap = false;
        }
    }
}
