//! Which sinks or sources the server has. PipeWire answers too, and tells what cpal does not.

use std::ffi::{CStr, CString};

use pulseaudio::protocol::{
    ChannelMap, ChannelVolume, Command, Prop, Props, SinkInfoList, SinkInputInfoList,
    SourceInfoList,
};

use super::connection::Connection;
use crate::devices::sound_card::route::Direction;

pub struct ServerInfo {
    pub is_pipewire: bool,
    pub default: CString,
    pub endpoints: Vec<Endpoint>,
    /// The show's own stream is muted in the server's mixer, which remembers that.
    pub is_show_muted: bool,
}

/// A sink or a source.
#[derive(Clone, Debug, Default)]
pub struct Endpoint {
    pub index: u32,
    pub name: CString,
    pub card: Option<u16>,
    pub device: Option<u16>,
    /// The sink that this source hears.
    pub monitored: Option<CString>,
    pub map: ChannelMap,
    pub rate_hz: u32,
    /// Whether the endpoint is muted, or turned right down.
    pub is_muted: bool,
}

impl Endpoint {
    /// What both servers put up while they have no card.
    pub fn is_dummy(&self) -> bool {
        self.name.as_bytes().starts_with(b"auto_null")
    }
}

/// Sinks and sources have the same fields, in types of their own.
macro_rules! end_of {
    ($info:ident, $monitored:expr) => {
        Endpoint {
            index: $info.index,
            card: number(&$info.props, c"alsa.card"),
            device: number(&$info.props, c"alsa.device"),
            monitored: $monitored,
            map: $info.channel_map,
            rate_hz: $info.sample_spec.sample_rate,
            is_muted: $info.muted || is_down(&$info.cvolume),
            name: $info.name,
        }
    };
}

impl ServerInfo {
    pub fn take(connection: &mut Connection, direction: Direction) -> Option<Self> {
        // First, so that a default which has just gone is also missing from the list.
        let server: pulseaudio::protocol::ServerInfo =
            connection.ask(Command::GetServerInfo).ok()?;
        let (default, endpoints, streams) = match direction {
            Direction::Output => {
                let sinks: SinkInfoList = connection.ask(Command::GetSinkInfoList).ok()?;
                let endpoints = sinks.into_iter().map(|it| end_of!(it, None));
                let streams = connection.ask::<SinkInputInfoList>(Command::GetSinkInputInfoList);
                (server.default_sink_name, endpoints.collect(), streams.ok())
            }
            Direction::Input => {
                let sources: SourceInfoList = connection.ask(Command::GetSourceInfoList).ok()?;
                let endpoints = sources
                    .into_iter()
                    .map(|it| end_of!(it, it.monitor_of_sink_name));
                (server.default_source_name, endpoints.collect(), None)
            }
        };
        // On PipeWire only the name that cpal gives a stream tells its process.
        let name = format!("cpal-playback-{}", std::process::id());
        let mut own = streams.into_iter().flatten().filter(|it| {
            number(&it.props, Prop::ApplicationProcessId.to_c_str()) == Some(std::process::id())
                || it.name.as_bytes() == name.as_bytes()
        });
        Some(Self {
            is_pipewire: server
                .server_name
                .is_some_and(|name| name.to_string_lossy().contains("PipeWire")),
            default: default.unwrap_or_default(),
            endpoints,
            is_show_muted: own.any(|it| it.muted || (it.has_volume && is_down(&it.cvolume))),
        })
    }

    pub fn named(&self, name: &[u8]) -> Option<&Endpoint> {
        self.endpoints
            .iter()
            .find(|endpoint| endpoint.name.as_bytes() == name)
    }
}

fn is_down(volume: &ChannelVolume) -> bool {
    const INAUDIBLE_DB: f32 = -60.0;
    let channels = volume.channels();
    !channels.is_empty() && channels.iter().all(|it| it.to_db() < INAUDIBLE_DB)
}

fn number<T: std::str::FromStr>(props: &Props, key: &CStr) -> Option<T> {
    let text = CStr::from_bytes_until_nul(props.get_bytes(key)?).ok()?;
    text.to_str().ok()?.parse().ok()
}
