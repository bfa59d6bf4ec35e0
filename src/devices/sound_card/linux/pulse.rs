//! Asks the sound server what cpal does not tell. PipeWire answers in PulseAudio's protocol too.

use std::ffi::CStr;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, ChannelPosition, Command, CommandReply, Props,
    ServerInfo, SetClientNameReply, SinkInfoList, SourceInfoList,
};

use crate::devices::sound_card::route::Direction;

/// cpal would wait for ever on a server that hangs, so it is only called once this has had an answer.
const PATIENCE: Duration = Duration::from_secs(1);
/// The order in which cpal labels the channels of a stream.
const LABELS: [ChannelPosition; 9] = {
    use ChannelPosition::*;
    [
        FrontLeft,
        FrontRight,
        FrontCenter,
        Lfe,
        RearLeft,
        RearRight,
        RearCenter,
        SideLeft,
        SideRight,
    ]
};

pub struct Answer {
    pub is_pipewire: bool,
    pub default: String,
    pub ends: Vec<End>,
}

/// A sink or a source.
pub struct End {
    pub name: String,
    pub card: Option<i32>,
    pub device: Option<u32>,
    /// It is a source that hears a sink.
    pub monitored: Option<String>,
    pub positions: Vec<ChannelPosition>,
}

impl End {
    fn new(name: &CStr, props: &Props, map: &ChannelMap, monitored: Option<&CStr>) -> Self {
        let number = |key: &CStr| {
            CStr::from_bytes_until_nul(props.get_bytes(key)?)
                .ok()?
                .to_str()
                .ok()?
                .parse::<u16>()
                .ok()
        };
        Self {
            name: text(name),
            card: number(c"alsa.card").map(i32::from),
            device: number(c"alsa.device").map(u32::from),
            monitored: monitored.map(text),
            positions: map.into_iter().collect(),
        }
    }

    /// PulseAudio sends each channel to the socket with its label, and a card's own order differs.
    pub fn slots(&self) -> Vec<usize> {
        let rank = |position: &ChannelPosition| LABELS.iter().position(|label| label == position);
        let ranks: Vec<usize> = self
            .positions
            .iter()
            .map(rank)
            .collect::<Option<_>>()
            .unwrap_or_default();
        let slot = |channel: usize| {
            (0..ranks.len())
                .filter(|it| (ranks[*it], *it) < (ranks[channel], channel))
                .count()
        };
        (0..ranks.len()).map(slot).collect()
    }
}

fn text(name: &CStr) -> String {
    name.to_string_lossy().into_owned()
}

pub fn ask(direction: Direction) -> Option<Answer> {
    let socket = UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?;
    socket.set_read_timeout(Some(PATIENCE)).ok()?;
    let mut talk = Talk {
        socket: BufReader::new(socket),
        version: protocol::MAX_VERSION,
    };
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let welcome: AuthReply = talk.ask(Command::Auth(AuthParams {
        version: talk.version,
        supports_shm: false,
        supports_memfd: false,
        cookie: cookie.unwrap_or_default(),
    }))?;
    talk.version = talk.version.min(welcome.version);
    talk.ask::<SetClientNameReply>(Command::SetClientName(Props::new()))?;
    let server: ServerInfo = talk.ask(Command::GetServerInfo)?;
    let (default, ends) = match direction {
        Direction::Output => {
            let sinks: SinkInfoList = talk.ask(Command::GetSinkInfoList)?;
            let ends = sinks
                .iter()
                .map(|it| End::new(&it.name, &it.props, &it.channel_map, None));
            (server.default_sink_name, ends.collect())
        }
        Direction::Input => {
            let sources: SourceInfoList = talk.ask(Command::GetSourceInfoList)?;
            let ends = sources.iter().map(|it| {
                End::new(
                    &it.name,
                    &it.props,
                    &it.channel_map,
                    it.monitor_of_sink_name.as_deref(),
                )
            });
            (server.default_source_name, ends.collect())
        }
    };
    Some(Answer {
        is_pipewire: server
            .server_name
            .is_some_and(|name| text(&name).contains("PipeWire")),
        default: text(&default.unwrap_or_default()),
        ends,
    })
}

struct Talk {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Talk {
    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Option<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version).ok()?;
        let (_, reply) = protocol::read_reply_message(&mut self.socket, self.version).ok()?;
        Some(reply)
    }
}
