//! Chooses a device's format, and runs a stream on it.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{
    BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedStreamConfig,
};

use super::playback::Playback;
use super::shared::{PlaybackConfig, Shared};
use super::stream_stats::StreamStats;
use crate::devices::sound_card::{Card, Direction, Period, PeriodLease, explain, nearest_buffer};
use crate::model::{Fault, Micros};
use crate::music::{Mix, Mixer};

const MOST_MIXES: usize = 4;

/// A device, and the format in which to play on it.
pub struct OutputChoice {
    pub card: Card,
    pub format: SupportedStreamConfig,
}

impl OutputChoice {
    pub fn new(device: &str, channels_wanted: usize) -> Result<Self, Fault> {
        let card = Card::find(device, Direction::Output)?;
        let format = card.format(channels_wanted as u16)?;
        Ok(Self { card, format })
    }

    pub fn has_channels_for(&self, mix: &Mix) -> Result<(), Fault> {
        let (channels, wanted) = (self.format.channels(), mix.highest_speaker());
        if wanted <= usize::from(channels) {
            return Ok(());
        }
        let cause = format!(
            "a station has speaker = {wanted}, but the device has {channels} channels, so it is panned like the others"
        );
        let remedy = "choose a lower channel, or name a device with more in sound.device";
        Err(Fault::new(cause, remedy).about(format!("speakers {:?}", self.card.name)))
    }
}

impl Display for OutputChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (card, format) = (&self.card, &self.format);
        let (channels, rate_hz) = (format.channels(), format.sample_rate());
        write!(out, "{card}, {channels} channels at {rate_hz} Hz")
    }
}

/// A running stream. Dropping it closes the device.
pub struct OutputStream {
    pub choice: OutputChoice,
    pub stats: Arc<StreamStats>,
    pub buffer_frames: u32,
    mixes: rtrb::Producer<Mix>,
    _stream: Stream,
    pub period: PeriodLease,
}

impl OutputStream {
    /// Asks for `buffer_frames`, then for twice as many, then for the device's own choice.
    pub fn open(
        plan: &PlaybackConfig,
        (period, buffer_frames): (&Period, u32),
        seed: u64,
        shared: &Arc<Shared>,
    ) -> Result<Self, Fault> {
        let channels_wanted = Mix::of(&plan.config).channels_wanted();
        let choice = OutputChoice::new(&plan.config.sound.device, channels_wanted)?;
        let period = period.agree(&choice.card, buffer_frames, buffer_frames);
        let buffer_frames = period.frames;
        let start = |buffer_size| {
            let format = StreamConfig {
                buffer_size,
                ..choice.format.config()
            };
            let (rate_hz, channels) = (format.sample_rate, usize::from(format.channels));
            let mixer = Mixer::new(&plan.config, &plan.recordings, rate_hz, channels, seed);
            let open = shared.open.load(Relaxed);
            let mixer = if open { mixer } else { mixer.closed() };
            let mixer = if shared.is_muted.load(Relaxed) {
                mixer.muted()
            } else {
                mixer
            };
            let stats = Arc::new(StreamStats::new());
            let (mixes, inbox) = rtrb::RingBuffer::new(MOST_MIXES);
            let playback =
                Playback::new(mixer, format, shared.clone(), stats.clone(), inbox).on(&choice.card);
            let build = builder(choice.format.sample_format());
            let stream = choice
                .card
                .build(|device| build(device, format, playback, stats.clone()))?;
            shared.feed.clear();
            stream.play()?;
            Ok::<_, cpal::Error>((stream, stats, mixes))
        };
        let fixed = |frames| BufferSize::Fixed(nearest_buffer(&choice.format, frames));
        let (stream, stats, mixes) = start(fixed(buffer_frames))
            .or_else(|_| start(fixed(2 * buffer_frames)))
            .or_else(|_| start(BufferSize::Default))
            .map_err(|error| explain(&error))?;
        Ok(Self {
            choice,
            stats,
            buffer_frames: stream.buffer_size().unwrap_or(buffer_frames),
            mixes,
            _stream: stream,
            period,
        })
    }

    /// Hands the callback other settings, and says whether there was room for them.
    pub fn remix(&mut self, mix: Mix) -> bool {
        self.mixes.push(mix).is_ok()
    }
}

type Build = fn(&Device, StreamConfig, Playback, Arc<StreamStats>) -> Result<Stream, cpal::Error>;

fn builder(format: SampleFormat) -> Build {
    match format {
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::F64 => build::<f64>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I8 => build::<i8>,
        SampleFormat::U8 => build::<u8>,
        _ => build::<f32>,
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    format: StreamConfig,
    mut playback: Playback,
    stats: Arc<StreamStats>,
) -> Result<Stream, cpal::Error> {
    let fill = move |out: &mut [T], info: &cpal::OutputCallbackInfo| {
        let times = info.timestamp();
        let reported = times.playback.saturating_duration_since(times.callback);
        playback.fill(out, Micros::from_seconds(reported.as_secs_f64()));
    };
    let note = move |error| stats.errors.note(&error);
    device.build_output_stream(format, fill, note, None)
}
