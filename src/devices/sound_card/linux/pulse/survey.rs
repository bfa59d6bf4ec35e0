//! Which sinks or sources the server has. PipeWire answers too, and tells what cpal does not.

use std::ffi::{CStr, CString};

use pulseaudio::protocol::{ChannelMap, Command, Props, ServerInfo, SinkInfoList, SourceInfoList};

use super::talk::Talk;
use crate::devices::sound_card::route::Direction;

pub struct Survey {
    pub is_pipewire: bool,
    pub default: CString,
    pub ends: Vec<End>,
}

/// A sink or a source.
#[derive(Clone, Debug)]
pub struct End {
    pub name: CString,
    pub card: Option<u16>,
    pub device: Option<u16>,
    /// The sink that this source hears.
    pub monitored: Option<CString>,
    pub map: ChannelMap,
    pub rate_hz: u32,
}

impl Survey {
    pub fn take(direction: Direction) -> Option<Self> {
        let mut talk = Talk::begin().ok()?;
        let server: ServerInfo = talk.ask(Command::GetServerInfo).ok()?;
        let end = |name, props: &Props, map, rate_hz, monitored| End {
            name,
            card: number(props, c"alsa.card"),
            device: number(props, c"alsa.device"),
            monitored,
            map,
            rate_hz,
        };
        let (default, ends) = match direction {
            Direction::Output => {
                let sinks = talk
                    .ask::<SinkInfoList>(Command::GetSinkInfoList)
                    .ok()?
                    .into_iter();
                let ends = sinks.map(|it| {
                    end(
                        it.name,
                        &it.props,
                        it.channel_map,
                        it.sample_spec.sample_rate,
                        None,
                    )
                });
                (server.default_sink_name, ends.collect())
            }
            Direction::Input => {
                let sources = talk
                    .ask::<SourceInfoList>(Command::GetSourceInfoList)
                    .ok()?
                    .into_iter();
                let ends = sources.map(|it| {
                    end(
                        it.name,
                        &it.props,
                        it.channel_map,
                        it.sample_spec.sample_rate,
                        it.monitor_of_sink_name,
                    )
                });
                (server.default_source_name, ends.collect())
            }
        };
        Some(Self {
            is_pipewire: server
                .server_name
                .is_some_and(|name| name.to_string_lossy().contains("PipeWire")),
            default: default.unwrap_or_default(),
            ends,
        })
    }
}

fn number(props: &Props, key: &CStr) -> Option<u16> {
    let text = CStr::from_bytes_until_nul(props.get_bytes(key)?).ok()?;
    text.to_str().ok()?.parse().ok()
}
