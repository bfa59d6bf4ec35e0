//! Sound on Linux: a card directly through ALSA, or the desktop's server in its own protocol.

mod default_endpoint;
mod hardware;
mod holder;
mod pulse;
mod server;
mod stream_monitor;

use cpal::traits::DeviceTrait;
use cpal::{Device, Host, HostId};

use self::hardware::Pcm;
pub use self::hardware::cards;
use self::holder::Holder;
pub use self::server::{keep_default_endpoints, served_default};
pub use self::stream_monitor::StreamMonitor;
use super::route::{AudioRoute, Backend, Direction, explain};
use crate::model::Fault;

/// Made anew for each search, so that ALSA reads its configuration again.
/// `cpal::default_host` would be a server's, and would panic when that configuration is broken.
pub fn host() -> Result<Host, Fault> {
    cpal::host_from_id(HostId::Alsa).map_err(|error| explain(&error))
}

/// For one of ALSA's devices.
pub fn route_to(device: Device, direction: Direction) -> Result<AudioRoute, Fault> {
    let id = device.id().map_err(|error| explain(&error))?;
    let (plugin, arguments) = id.id().split_once(':').unwrap_or((id.id(), ""));
    match (plugin, Pcm::named(arguments, direction)) {
        ("hw" | "plughw", Some(pcm)) => direct(device, pcm),
        ("pulse" | "pipewire", _) if arguments.is_empty() => {
            Ok(served_default(direction)?.unwrap_or(AudioRoute::to(device, Backend::Other)))
        }
        _ => {
            let pcm = Pcm::behind(id.id(), direction);
            Ok(AudioRoute {
                channel_counts: pcm.map_or_else(Vec::new, Pcm::channels_through_a_plugin),
                hardware: pcm.map(|it| (it.card, it.device)),
                ..AudioRoute::to(device, Backend::Other)
            })
        }
    }
}

fn direct(device: Device, pcm: Pcm) -> Result<AudioRoute, Fault> {
    let route = AudioRoute {
        hardware: Some((pcm.card, pcm.device)),
        ..AudioRoute::to(device, Backend::Card(pcm.card))
    };
    match pcm.abilities() {
        Ok((channel_counts, rate_hz)) => Ok(AudioRoute {
            channel_counts,
            rate_hz: Some(rate_hz),
            ..route
        }),
        Err(error) if error.errno().abs() == libc::EBUSY => {
            let holder = Holder::of(pcm);
            let detour = holder
                .may_be_a_server()
                .then(|| server::route_to_card(pcm))
                .flatten();
            detour.ok_or_else(|| holder.fault())
        }
        // cpal will meet the same error, and name it.
        Err(_) => Ok(route),
    }
}
