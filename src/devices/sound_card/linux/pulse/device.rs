//! A sink or source in the shape that cpal expects. It takes only 32-bit floats.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{
    BufferSize, Data, DeviceDescription, DeviceDescriptionBuilder, DeviceId, Error, ErrorKind,
    InputCallbackInfo, InputStreamTimestamp, OutputCallbackInfo, OutputStreamTimestamp,
    SampleFormat, StreamConfig, StreamInstant, SupportedBufferSize, SupportedStreamConfig,
    SupportedStreamConfigRange,
};
use crossbeam_channel::{Sender, bounded};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, ChannelMap, Command, CreatePlaybackStreamReply, CreateRecordStreamReply,
    PlaybackStreamParams, Prop, ProtocolError, RecordStreamParams, SampleSpec,
};

use super::connection::{Connection, named};
use super::server_info::Endpoint;
use super::stream_io::StreamIo;

const USUAL_FRAMES: u32 = 1024;
/// Queued on top of our period, for the server's own threads to be late by.
const SERVERS_FRAMES: u32 = 256;
/// Only differences from it are read, so every callback is said to come at this moment.
const NOW: Duration = Duration::from_secs(100);

#[derive(Clone, Debug)]
pub struct PulseDevice {
    pub endpoint: Endpoint,
}

impl PulseDevice {
    fn format(&self) -> SupportedStreamConfig {
        let (channels, buffers) = (
            self.endpoint.map.num_channels().into(),
            SupportedBufferSize::Range { min: 16, max: 8192 },
        );
        SupportedStreamConfig::new(channels, self.endpoint.rate_hz, buffers, SampleFormat::F32)
    }

    /// With the card's own labels, so that channel 3 is its third.
    fn layout(&self, config: StreamConfig) -> (SampleSpec, ChannelMap, StreamFlags) {
        let map = match config.channels {
            all if all == u16::from(self.endpoint.map.num_channels()) => self.endpoint.map,
            1 => ChannelMap::mono(),
            _ => ChannelMap::stereo(),
        };
        let spec = SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: config.channels as u8,
            sample_rate: config.sample_rate,
        };
        (
            spec,
            map,
            StreamFlags {
                adjust_latency: true,
                // Naming the sink alone lets the server move the stream for good when that goes.
                no_move: true,
                ..StreamFlags::default()
            },
        )
    }
}

/// In frames and in bytes.
fn period_of(config: StreamConfig) -> (u32, u32) {
    let frames = match config.buffer_size {
        BufferSize::Fixed(frames) => frames,
        BufferSize::Default => USUAL_FRAMES,
    };
    (
        frames,
        frames * u32::from(config.channels) * size_of::<f32>() as u32,
    )
}

fn refusal(error: impl Into<ProtocolError>) -> Error {
    Error::with_message(ErrorKind::BackendError, error.into().to_string())
}

fn instant(time: Duration) -> StreamInstant {
    StreamInstant::new(time.as_secs(), time.subsec_nanos())
}

fn with_data(samples: &mut [f32], callback: impl FnOnce(&mut Data)) {
    // SAFETY: the pointer, length and format are those of `samples`, which outlives the data.
    callback(&mut unsafe {
        Data::from_parts(
            samples.as_mut_ptr().cast(),
            samples.len(),
            SampleFormat::F32,
        )
    });
}

impl DeviceTrait for PulseDevice {
    type SupportedInputConfigs = std::iter::Empty<SupportedStreamConfigRange>;
    type SupportedOutputConfigs = std::iter::Empty<SupportedStreamConfigRange>;
    type Stream = PulseStream;

    fn description(&self) -> Result<DeviceDescription, Error> {
        Ok(DeviceDescriptionBuilder::new(self.to_string()).build())
    }

    fn id(&self) -> Result<DeviceId, Error> {
        Err(ErrorKind::UnsupportedOperation.into())
    }

    fn supported_input_configs(&self) -> Result<Self::SupportedInputConfigs, Error> {
        Err(ErrorKind::UnsupportedOperation.into())
    }

    fn supported_output_configs(&self) -> Result<Self::SupportedOutputConfigs, Error> {
        Err(ErrorKind::UnsupportedOperation.into())
    }

    fn default_input_config(&self) -> Result<SupportedStreamConfig, Error> {
        Ok(self.format())
    }

    fn default_output_config(&self) -> Result<SupportedStreamConfig, Error> {
        Ok(self.format())
    }

    fn build_input_stream_raw<D, E>(
        &self,
        config: StreamConfig,
        format: SampleFormat,
        mut take: D,
        mut complain: E,
        _: Option<Duration>,
    ) -> Result<PulseStream, Error>
    where
        D: FnMut(&Data, &InputCallbackInfo) + Send + 'static,
        E: FnMut(Error) + Send + 'static,
    {
        let ((frames, bytes), (sample_spec, channel_map, flags)) =
            (period_of(config), self.layout(config));
        let mut connection = connect(format)?;
        let stream = connection.ask::<CreateRecordStreamReply>(Command::CreateRecordStream(
            RecordStreamParams {
                sample_spec,
                channel_map,
                flags,
                source_name: Some(self.endpoint.name.clone()),
                buffer_attr: BufferAttr {
                    fragment_size: bytes,
                    ..BufferAttr::default()
                },
                props: named(Prop::MediaName),
                ..RecordStreamParams::default()
            },
        ));
        let channel = stream.map_err(refusal)?.channel;
        PulseStream::start((connection, channel), config, frames, move |stream_io| {
            let _ended = stream_io.listen(|samples, age| {
                let times = InputStreamTimestamp {
                    callback: instant(NOW),
                    capture: instant(NOW - age),
                };
                with_data(samples, |data| take(data, &InputCallbackInfo::new(times)));
            });
            complain(ErrorKind::StreamInvalidated.into());
        })
    }

    fn build_output_stream_raw<D, E>(
        &self,
        config: StreamConfig,
        format: SampleFormat,
        mut fill: D,
        mut complain: E,
        _: Option<Duration>,
    ) -> Result<PulseStream, Error>
    where
        D: FnMut(&mut Data, &OutputCallbackInfo) + Send + 'static,
        E: FnMut(Error) + Send + 'static,
    {
        let ((frames, bytes), (sample_spec, channel_map, flags)) =
            (period_of(config), self.layout(config));
        let mut connection = connect(format)?;
        let stream = connection.ask::<CreatePlaybackStreamReply>(Command::CreatePlaybackStream(
            PlaybackStreamParams {
                sample_spec,
                channel_map,
                flags,
                sink_name: Some(self.endpoint.name.clone()),
                // The card gets half of what is left after two requests, so those are short.
                buffer_attr: BufferAttr {
                    target_length: bytes + bytes / frames * SERVERS_FRAMES.max(frames / 2),
                    minimum_request_length: bytes / 2,
                    ..BufferAttr::default()
                },
                props: named(Prop::MediaName),
                ..PlaybackStreamParams::default()
            },
        ));
        let stream = stream.map_err(refusal)?;
        PulseStream::start(
            (connection, stream.channel),
            config,
            frames,
            move |stream_io| {
                let play = |samples: &mut [f32], delay| {
                    let times = OutputStreamTimestamp {
                        callback: instant(NOW),
                        playback: instant(NOW + delay),
                    };
                    with_data(samples, |data| fill(data, &OutputCallbackInfo::new(times)));
                };
                let _ended = stream_io.play(
                    stream.requested_bytes as usize,
                    frames as usize / 2,
                    play,
                    |kind| complain(kind.into()),
                );
                complain(ErrorKind::StreamInvalidated.into());
            },
        )
    }
}

fn connect(format: SampleFormat) -> Result<Connection, Error> {
    match format {
        SampleFormat::F32 => Connection::begin().map_err(refusal),
        _ => Err(ErrorKind::UnsupportedConfig.into()),
    }
}

impl Display for PulseDevice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.endpoint.name.to_string_lossy())
    }
}

impl PartialEq for PulseDevice {
    fn eq(&self, other: &Self) -> bool {
        self.endpoint.name == other.endpoint.name
    }
}

impl Eq for PulseDevice {}

impl Hash for PulseDevice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.endpoint.name.hash(state);
    }
}

/// Dropping it closes the socket under its thread, so it ends at once even if the server hangs.
pub struct PulseStream {
    socket: UnixStream,
    go: Sender<()>,
    frames: u32,
    thread: Option<JoinHandle<()>>,
}

impl PulseStream {
    fn start(
        (connection, channel): (Connection, u32),
        config: StreamConfig,
        frames: u32,
        run: impl FnOnce(&mut StreamIo) + Send + 'static,
    ) -> Result<Self, Error> {
        let socket = connection.socket.get_ref().try_clone().map_err(refusal)?;
        socket.set_read_timeout(None).map_err(refusal)?;
        let (go, gone) = bounded(1);
        let mut stream_io = StreamIo::new(connection, channel, config.channels, config.sample_rate);
        let thread = Builder::new().name("pulse".to_owned()).spawn(move || {
            if gone.recv().is_ok() {
                run(&mut stream_io);
            }
        });
        Ok(Self {
            socket,
            go,
            frames,
            thread: Some(thread.map_err(refusal)?),
        })
    }
}

impl StreamTrait for PulseStream {
    fn play(&self) -> Result<(), Error> {
        let _already_told = self.go.try_send(());
        Ok(())
    }

    fn pause(&self) -> Result<(), Error> {
        Err(ErrorKind::UnsupportedOperation.into())
    }

    fn now(&self) -> StreamInstant {
        instant(NOW)
    }

    fn buffer_size(&self) -> Result<u32, Error> {
        Ok(self.frames)
    }
}

impl Drop for PulseStream {
    fn drop(&mut self) {
        let _already_closed = self.socket.shutdown(Shutdown::Both);
        let _already_told = self.go.try_send(());
        drop(self.thread.take().map(JoinHandle::join));
    }
}
