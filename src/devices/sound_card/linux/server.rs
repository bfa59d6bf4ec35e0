//! Finds the desktop's sound server, and the way through it to a card.

use std::ffi::CString;
use std::time::{Duration, Instant};

use cpal::platform::CustomDevice;
use cpal::traits::HostTrait;
use cpal::{DeviceId, Host};
use parking_lot::Mutex;

use super::default_endpoint::{DefaultEndpoint, gone};
use super::hardware::Pcm;
use super::pulse::{Connection, Endpoint, PulseDevice, ServerInfo};
use crate::devices::sound_card::route::{AudioRoute, Backend, Direction};
use crate::model::Fault;
use crate::upkeep::device_state_file;

/// A server that has gone is waited for this long. If ALSA's default took the card meanwhile, the
/// server would come back to find none.
const RESTART: Duration = Duration::from_secs(10);

enum ServerState {
    Never,
    Running,
    GoneSince(Instant),
}

static SEEN: Mutex<ServerState> = Mutex::new(ServerState::Never);
/// By direction.
static DEFAULT_ENDPOINTS: Mutex<[DefaultEndpoint; 2]> =
    Mutex::new([DefaultEndpoint::new(), DefaultEndpoint::new()]);

/// For the show, before it opens any device.
pub fn keep_default_endpoints(is_kiosk: bool) {
    for (direction, name) in [
        (Direction::Input, "default-source"),
        (Direction::Output, "default-sink"),
    ] {
        DEFAULT_ENDPOINTS.lock()[direction as usize].keep_in(device_state_file(name), is_kiosk);
    }
}

/// `None` if there is no server.
pub fn served_default(direction: Direction) -> Result<Option<AudioRoute>, Fault> {
    let route = Server::find(direction).default_route()?;
    let mut seen = SEEN.lock();
    match (&route, &*seen) {
        (Some(_), _) => *seen = ServerState::Running,
        (None, ServerState::Running) => *seen = ServerState::GoneSince(Instant::now()),
        (None, _) => {}
    }
    match *seen {
        ServerState::GoneSince(then) if then.elapsed() < RESTART => Err(Fault::new(
            "the sound server does not answer",
            "it is waited for; if it stays away, start it again",
        )),
        _ => Ok(route),
    }
}

/// The endpoint that "default" means, and a fault if it only stands in for that. No other input stands in
/// for a microphone. PulseAudio's own variables choose another endpoint, as they do for every program.
pub fn default_endpoint(
    server_info: &ServerInfo,
    direction: Direction,
) -> Result<(Option<&Endpoint>, Option<Fault>), Fault> {
    let variable = match direction {
        Direction::Input => "PULSE_SOURCE",
        Direction::Output => "PULSE_SINK",
    };
    if let Some(name) = std::env::var(variable).ok().filter(|it| !it.is_empty()) {
        let endpoint = server_info.named(name.as_bytes());
        let missing = || gone(&CString::new(name.clone()).unwrap_or_default()).about(variable);
        return Ok((Some(endpoint.ok_or_else(missing)?), None));
    }
    match DEFAULT_ENDPOINTS.lock()[direction as usize].follow(server_info) {
        (_, Some(fault)) if direction == Direction::Input => Err(fault),
        found => Ok(found),
    }
}

pub fn route_to_card(pcm: Pcm) -> Option<AudioRoute> {
    let server = Server::find(pcm.direction);
    let is_it = |endpoint: &&Endpoint| {
        endpoint.card.map(i32::from) == Some(pcm.card)
            && endpoint.device.is_none_or(|it| u32::from(it) == pcm.device)
            && endpoint.monitored.is_none()
    };
    let route = server.route_to(server.endpoints().iter().find(is_it)?)?;
    Some(AudioRoute {
        is_detour: true,
        ..route
    })
}

/// No server runs if both `pipewire` and `server_info` are `None`.
struct Server {
    direction: Direction,
    pipewire: Option<Host>,
    /// PipeWire can run without the part that answers this.
    server_info: Option<ServerInfo>,
}

impl Server {
    fn find(direction: Direction) -> Self {
        let server_info =
            (Connection::begin().ok()).and_then(|mut it| ServerInfo::take(&mut it, direction));
        // Beside a real PulseAudio, PipeWire carries only video.
        let pipewire = server_info
            .as_ref()
            .is_none_or(|it| it.is_pipewire)
            .then(pipewire)
            .flatten();
        Self {
            direction,
            pipewire,
            server_info,
        }
    }

    fn endpoints(&self) -> &[Endpoint] {
        self.server_info
            .as_ref()
            .map_or(&[], |server_info| &server_info.endpoints)
    }

    fn default_route(&self) -> Result<Option<AudioRoute>, Fault> {
        let endpoint = self
            .server_info
            .as_ref()
            .map(|it| default_endpoint(it, self.direction));
        Ok(match endpoint.transpose()? {
            Some((Some(endpoint), _)) => self.route_to(endpoint),
            _ => self.pipewires_default(),
        })
    }

    /// The stream stays on that endpoint, and dies with it.
    fn route_to(&self, endpoint: &Endpoint) -> Option<AudioRoute> {
        let route = match &self.pipewire {
            Some(host) => {
                // To PipeWire a monitor is its sink.
                let name = endpoint
                    .monitored
                    .as_ref()
                    .unwrap_or(&endpoint.name)
                    .to_string_lossy();
                let is_default = self
                    .server_info
                    .as_ref()
                    .is_some_and(|it| it.default == endpoint.name);
                (host.device_by_id(&DeviceId::new(host.id(), name)))
                    .map(|device| AudioRoute::to(device, Backend::PipeWire))
                    .or_else(|| self.pipewires_default().filter(|_| is_default))?
            }
            None => {
                let device = PulseDevice {
                    endpoint: endpoint.clone(),
                };
                AudioRoute::to(
                    CustomDevice::from_device(device).into(),
                    Backend::PulseAudio,
                )
            }
        };
        Some(AudioRoute {
            channel_counts: vec![endpoint.map.num_channels().into()],
            hardware: (endpoint.card.filter(|_| endpoint.monitored.is_none()))
                .map(|card| (card.into(), endpoint.device.unwrap_or(0).into())),
            endpoint_index: Some(endpoint.index),
            ..route
        })
    }

    fn pipewires_default(&self) -> Option<AudioRoute> {
        let device = match self.direction {
            Direction::Input => self.pipewire.as_ref()?.default_input_device(),
            Direction::Output => self.pipewire.as_ref()?.default_output_device(),
        };
        Some(AudioRoute::to(device?, Backend::PipeWire))
    }
}

/// cpal looks for the socket only once in its life, so it is not asked before there is one.
#[cfg(feature = "pipewire")]
fn pipewire() -> Option<Host> {
    let mut folders = ["PIPEWIRE_RUNTIME_DIR", "XDG_RUNTIME_DIR"]
        .into_iter()
        .filter_map(std::env::var_os);
    folders.find(|folder| std::path::Path::new(folder).join("pipewire-0").exists())?;
    cpal::host_from_id(cpal::HostId::PipeWire).ok()
}

#[cfg(not(feature = "pipewire"))]
fn pipewire() -> Option<Host> {
    None
}
