//! Finds the desktop's sound server, and the way through it to a card.

use std::time::{Duration, Instant};

use cpal::platform::CustomDevice;
use cpal::traits::HostTrait;
use cpal::{DeviceId, Host};
use parking_lot::Mutex;

use super::hardware::Pcm;
use super::pulse::{End, PulseDevice, Survey};
use crate::devices::sound_card::route::{Direction, Route, Way};
use crate::model::Fault;

/// A server that has gone is waited for this long. If ALSA's default took the card meanwhile, the
/// server would come back to find none.
const RESTART: Duration = Duration::from_secs(10);

enum Seen {
    Never,
    Running,
    GoneSince(Instant),
}

static SEEN: Mutex<Seen> = Mutex::new(Seen::Never);

/// `None` if there is no server.
pub fn served_default(direction: Direction) -> Result<Option<Route>, Fault> {
    let route = Server::find(direction).default_route();
    let mut seen = SEEN.lock();
    match (&route, &*seen) {
        (Some(_), _) => *seen = Seen::Running,
        (None, Seen::Running) => *seen = Seen::GoneSince(Instant::now()),
        (None, _) => {}
    }
    match *seen {
        Seen::GoneSince(then) if then.elapsed() < RESTART => Err(Fault::new(
            "the sound server does not answer",
            "it is waited for; if it stays away, start it again",
        )),
        _ => Ok(route),
    }
}

pub fn route_to_card(pcm: Pcm) -> Option<Route> {
    let server = Server::find(pcm.direction);
    let is_it = |end: &&End| {
        end.card.map(i32::from) == Some(pcm.card)
            && end.device.is_none_or(|it| u32::from(it) == pcm.device)
            && end.monitored.is_none()
    };
    let route = server.route_to(server.ends().iter().find(is_it)?, false)?;
    Some(Route {
        is_detour: true,
        ..route
    })
}

/// With neither part, there is none.
struct Server {
    direction: Direction,
    pipewire: Option<Host>,
    /// PipeWire can run without the part that answers this.
    survey: Option<Survey>,
}

impl Server {
    fn find(direction: Direction) -> Self {
        let survey = Survey::take(direction);
        // Beside a real PulseAudio, PipeWire carries only video.
        let pipewire = survey
            .as_ref()
            .is_none_or(|it| it.is_pipewire)
            .then(pipewire)
            .flatten();
        Self {
            direction,
            pipewire,
            survey,
        }
    }

    fn ends(&self) -> &[End] {
        self.survey.as_ref().map_or(&[], |survey| &survey.ends)
    }

    /// PulseAudio's own variables choose another, as they do for every program.
    fn default_route(&self) -> Option<Route> {
        let variable = match self.direction {
            Direction::Input => "PULSE_SOURCE",
            Direction::Output => "PULSE_SINK",
        };
        let named = |name: &[u8]| self.ends().iter().find(|end| end.name.as_bytes() == name);
        if let Some(end) = std::env::var(variable)
            .ok()
            .and_then(|name| named(name.as_bytes()))
        {
            return self.route_to(end, false);
        }
        match self
            .survey
            .as_ref()
            .and_then(|survey| named(survey.default.as_bytes()))
        {
            Some(end) => self.route_to(end, true),
            None => self.pipewires_default(),
        }
    }

    fn route_to(&self, end: &End, is_default: bool) -> Option<Route> {
        let route = match &self.pipewire {
            Some(_) if is_default => self.pipewires_default()?,
            Some(host) => {
                // To PipeWire a monitor is its sink.
                let name = end
                    .monitored
                    .as_ref()
                    .unwrap_or(&end.name)
                    .to_string_lossy();
                Route::to(
                    host.device_by_id(&DeviceId::new(host.id(), name))?,
                    Way::PipeWire,
                )
            }
            None => {
                let device = PulseDevice {
                    end: end.clone(),
                    is_default,
                };
                Route::to(CustomDevice::from_device(device).into(), Way::PulseAudio)
            }
        };
        Some(Route {
            channel_counts: vec![end.map.num_channels().into()],
            ..route
        })
    }

    fn pipewires_default(&self) -> Option<Route> {
        let device = match self.direction {
            Direction::Input => self.pipewire.as_ref()?.default_input_device(),
            Direction::Output => self.pipewire.as_ref()?.default_output_device(),
        };
        Some(Route::to(device?, Way::PipeWire))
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
