//! Chooses a device's format, and runs a stream on it.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{
    BufferSize, FromSample, SampleFormat, SizedSample, Stream, StreamConfig, SupportedBufferSize,
    SupportedStreamConfig,
};

use super::playback::Playback;
use super::shared::{Plan, Shared};
use super::vitals::Vitals;
use crate::devices::sound_card::{Card, Direction, explain};
use crate::model::{Fault, Micros};
use crate::music::{Mix, Mixer};

type Build = fn(&Card, StreamConfig, Playback, Arc<Vitals>) -> Result<Stream, cpal::Error>;

/// The sample formats that we can write, the best first.
const FORMATS: [(SampleFormat, Build); 10] = [
    (SampleFormat::F32, build::<f32>),
    (SampleFormat::I32, build::<i32>),
    (SampleFormat::I24, build::<cpal::I24>),
    (SampleFormat::I16, build::<i16>),
    (SampleFormat::F64, build::<f64>),
    (SampleFormat::U32, build::<u32>),
    (SampleFormat::U24, build::<cpal::U24>),
    (SampleFormat::U16, build::<u16>),
    (SampleFormat::I8, build::<i8>),
    (SampleFormat::U8, build::<u8>),
];
const MOST_MIXES: usize = 4;

/// A device, and the format in which to play on it.
pub struct Choice {
    pub card: Card,
    pub format: SupportedStreamConfig,
    build: Build,
}

impl Choice {
    /// The device's own rate, with the fewest channels that are enough, or else all it has.
    pub fn new(device: &str, channels_wanted: usize) -> Result<Self, Fault> {
        let card = Card::find(device, Direction::Output)?;
        let real_channels = (channels_wanted > 2).then(|| card.real_outputs()).flatten();
        let channels_wanted = channels_wanted.min(real_channels.unwrap_or(usize::MAX));
        let usual = card.device.default_output_config();
        let rate_hz = usual.map_err(|error| explain(&error))?.sample_rate();
        let offers = card.device.supported_output_configs();
        let offers = offers.map_err(|error| explain(&error))?;
        let ranked = offers.filter_map(|offer| {
            let rank = FORMATS
                .iter()
                .position(|it| it.0 == offer.sample_format())?;
            Some((offer.try_with_sample_rate(rate_hz)?, rank))
        });
        let best = ranked.min_by_key(|(offer, rank)| {
            let channels = usize::from(offer.channels());
            (channels_wanted.saturating_sub(channels), channels, *rank)
        });
        let (format, rank) = best
            .ok_or_else(|| Fault::new("it takes no usual sample format", "use another device"))?;
        Ok(Self {
            card,
            format,
            build: FORMATS[rank].1,
        })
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

    /// The nearest buffer that the device offers.
    pub fn nearest_buffer(&self, frames: u32) -> u32 {
        match *self.format.buffer_size() {
            SupportedBufferSize::Range { min, max } => frames.min(max).max(min),
            SupportedBufferSize::Unknown => frames,
        }
    }
}

impl Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, format) = (&self.card.name, &self.format);
        let (channels, rate_hz) = (format.channels(), format.sample_rate());
        write!(out, "{name:?}, {channels} channels at {rate_hz} Hz")
    }
}

/// A running stream. Dropping it closes the device.
pub struct OutputStream {
    pub choice: Choice,
    pub vitals: Arc<Vitals>,
    pub buffer_frames: u32,
    mixes: rtrb::Producer<Mix>,
    _stream: Stream,
}

impl OutputStream {
    /// Asks for `buffer_frames`, then for twice as many, then for the device's own choice.
    pub fn open(
        plan: &Plan,
        buffer_frames: u32,
        seed: u64,
        shared: &Arc<Shared>,
    ) -> Result<Self, Fault> {
        let channels_wanted = Mix::of(&plan.config).channels_wanted();
        let choice = Choice::new(&plan.config.sound.device, channels_wanted)?;
        let start = |buffer_size| {
            let format = StreamConfig {
                buffer_size,
                ..choice.format.config()
            };
            let (rate_hz, channels) = (format.sample_rate, usize::from(format.channels));
            let mixer = Mixer::new(&plan.config, &plan.recordings, rate_hz, channels, seed);
            let open = shared.open.load(Relaxed);
            let mixer = if open { mixer } else { mixer.closed() };
            let vitals = Arc::new(Vitals::new());
            let (mixes, inbox) = rtrb::RingBuffer::new(MOST_MIXES);
            let playback = Playback::new(mixer, format, shared.clone(), vitals.clone(), inbox);
            let stream = (choice.build)(&choice.card, format, playback, vitals.clone())?;
            shared.feed.clear();
            stream.play()?;
            Ok::<_, cpal::Error>((stream, vitals, mixes))
        };
        let fixed = |frames| BufferSize::Fixed(choice.nearest_buffer(frames));
        let (stream, vitals, mixes) = start(fixed(buffer_frames))
            .or_else(|_| start(fixed(2 * buffer_frames)))
            .or_else(|_| start(BufferSize::Default))
            .map_err(|error| explain(&error))?;
        Ok(Self {
            choice,
            vitals,
            buffer_frames: stream.buffer_size().unwrap_or(buffer_frames),
            mixes,
            _stream: stream,
        })
    }

    /// Hands the callback other settings, and says whether there was room for them.
    pub fn remix(&mut self, mix: Mix) -> bool {
        self.mixes.push(mix).is_ok()
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    card: &Card,
    format: StreamConfig,
    mut playback: Playback,
    vitals: Arc<Vitals>,
) -> Result<Stream, cpal::Error> {
    let fill = move |out: &mut [T], info: &cpal::OutputCallbackInfo| {
        let times = info.timestamp();
        let reported = times.playback.saturating_duration_since(times.callback);
        playback.fill(out, Micros::from_seconds(reported.as_secs_f64()));
    };
    let note = move |error| vitals.troubles.note(&error);
    card.device.build_output_stream(format, fill, note, None)
}
