//! The sound of one stream, to or from the server. Once it flows, nothing here allocates.

use std::io::{Cursor, Read, Write};
use std::time::{Duration, Instant, SystemTime};

use cpal::ErrorKind;
use pulseaudio::protocol::{
    self, Command, DESCRIPTOR_SIZE, Descriptor, DescriptorFlags, LatencyParams, PlaybackLatency,
    ProtocolError, TagStructReader,
};

use super::connection::Connection;

/// The channel of the messages that carry no sound.
const CONTROL: u32 = u32::MAX;
/// Longer blocks are played or heard in pieces.
const PIECE_FRAMES: usize = 4096;
const LONGEST_COMMAND: usize = 16_384;
const ASK_THE_DELAY_EVERY: Duration = Duration::from_millis(100);

/// A command, and what follows it.
type Message<'a> = (Command, Cursor<&'a [u8]>);

pub struct StreamIo {
    connection: Connection,
    stream: u32,
    frame_bytes: usize,
    bytes_per_second: f64,
    samples: Vec<f32>,
    bytes: Vec<u8>,
}

impl StreamIo {
    pub fn new(connection: Connection, stream: u32, channels: u16, rate_hz: u32) -> Self {
        let frame_bytes = usize::from(channels) * size_of::<f32>();
        Self {
            connection,
            stream,
            frame_bytes,
            bytes_per_second: frame_bytes as f64 * f64::from(rate_hz),
            samples: vec![0.0; PIECE_FRAMES * usize::from(channels)],
            bytes: vec![0; DESCRIPTOR_SIZE + LONGEST_COMMAND.max(PIECE_FRAMES * frame_bytes)],
        }
    }

    /// Until the connection ends. `fill` is told how long it is until its block is heard. A late
    /// server asks for several blocks at once, and they stay apart so that strokes keep one delay.
    pub fn play(
        &mut self,
        mut wanted: usize,
        block_frames: usize,
        mut fill: impl FnMut(&mut [f32], Duration),
        mut complain: impl FnMut(ErrorKind),
    ) -> Result<(), ProtocolError> {
        let mut asked_at = Instant::now();
        // This byte of the stream is heard at this time.
        let (mut mark, mut written) = ((0, asked_at), 0_i64);
        loop {
            while wanted >= self.frame_bytes {
                let ahead = self.span(written - mark.0);
                let bytes = (wanted / self.frame_bytes).min(block_frames.min(PIECE_FRAMES))
                    * self.frame_bytes;
                let delay = (mark.1 + ahead).saturating_duration_since(Instant::now());
                fill(&mut self.samples[..bytes / size_of::<f32>()], delay);
                self.send_sound(bytes)?;
                (wanted, written) = (wanted - bytes, written + bytes as i64);
            }
            if asked_at.elapsed() > ASK_THE_DELAY_EVERY {
                asked_at = Instant::now();
                let question = LatencyParams {
                    channel: self.stream,
                    now: SystemTime::now(),
                };
                self.send(&Command::GetPlaybackLatency(question))?;
            }
            let length = protocol::read_descriptor(&mut self.connection.socket)?.length;
            let version = self.connection.version;
            match self.read_command(length)? {
                Some((Command::Request(request), _)) => wanted += request.length as usize,
                Some((Command::Underflow(_), _)) => complain(ErrorKind::Xrun),
                Some((Command::PlaybackStreamKilled(_), _)) => return Ok(()),
                Some((Command::Reply, mut rest)) => {
                    let delay: PlaybackLatency = TagStructReader::new(&mut rest, version).read()?;
                    let in_the_card =
                        Duration::from_micros(delay.sink_usec).min(Duration::from_secs(10));
                    mark = (delay.read_offset, Instant::now() + in_the_card);
                }
                _ => {}
            }
        }
    }

    /// Until the connection ends. `take` is told how long ago its block began.
    pub fn listen(
        &mut self,
        mut take: impl FnMut(&mut [f32], Duration),
    ) -> Result<(), ProtocolError> {
        // The first bytes of a frame that the server cut in two.
        let mut kept = 0;
        let mut frames = vec![0; PIECE_FRAMES * self.frame_bytes];
        loop {
            let message = protocol::read_descriptor(&mut self.connection.socket)?;
            if message.channel == CONTROL {
                match self.read_command(message.length)? {
                    Some((Command::RecordStreamKilled(_), _)) => return Ok(()),
                    _ => continue,
                }
            }
            let mut left = message.length as usize;
            while left > 0 {
                let (age, read) = (self.span(left as i64), left.min(frames.len() - kept));
                self.connection
                    .socket
                    .read_exact(&mut frames[kept..kept + read])?;
                let whole = (kept + read) / self.frame_bytes * self.frame_bytes;
                let samples = &mut self.samples[..whole / size_of::<f32>()];
                for (sample, bytes) in samples.iter_mut().zip(frames.as_chunks().0) {
                    *sample = f32::from_le_bytes(*bytes);
                }
                take(samples, age);
                frames.copy_within(whole..kept + read, 0);
                (kept, left) = (kept + read - whole, left - read);
            }
        }
    }

    fn span(&self, bytes: i64) -> Duration {
        Duration::from_secs_f64((bytes as f64 / self.bytes_per_second).clamp(0.0, 10.0))
    }

    /// `None` for one that the crate does not know.
    fn read_command(&mut self, length: u32) -> Result<Option<Message<'_>>, ProtocolError> {
        let bytes = self
            .bytes
            .get_mut(..length as usize)
            .ok_or(std::io::Error::from(std::io::ErrorKind::InvalidData))?;
        self.connection.socket.read_exact(bytes)?;
        let mut rest = Cursor::new(&*bytes);
        let command = Command::read_tag_prefixed(&mut rest, self.connection.version).ok();
        Ok(command.map(|(_, command)| (command, rest)))
    }

    fn send(&mut self, command: &Command) -> Result<(), ProtocolError> {
        let length = protocol::encode_command_message(
            &mut self.bytes[..],
            1,
            command,
            self.connection.version,
        )?;
        Ok(self
            .connection
            .socket
            .get_mut()
            .write_all(&self.bytes[..length])?)
    }

    fn send_sound(&mut self, bytes: usize) -> Result<(), ProtocolError> {
        let message = &mut self.bytes[..DESCRIPTOR_SIZE + bytes];
        let (mut head, body) = message.split_at_mut(DESCRIPTOR_SIZE);
        let descriptor = Descriptor {
            length: bytes as u32,
            channel: self.stream,
            offset: 0,
            flags: DescriptorFlags::empty(),
        };
        protocol::write_descriptor(&mut head, &descriptor)?;
        for (bytes, sample) in body.as_chunks_mut().0.iter_mut().zip(&self.samples) {
            *bytes = sample.to_le_bytes();
        }
        Ok(self.connection.socket.get_mut().write_all(message)?)
    }
}
