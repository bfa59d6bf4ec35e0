//! Finds the desktop's sound server, and the way through it to a card.

use std::time::{Duration, Instant};

use cpal::traits::HostTrait;
use cpal::{DeviceId, Host, HostId};
use parking_lot::Mutex;

use super::hardware::Pcm;
use super::pulse::{self, Answer, End};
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
    let route = Server::find(direction).and_then(|server| server.default_route());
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
    let server = Server::find(pcm.direction)?;
    let is_it = |end: &&End| {
        end.card == Some(pcm.card)
            && end.device.is_none_or(|it| it == pcm.device)
            && end.monitored.is_none()
    };
    let route = server.route_to(server.ends().iter().find(is_it)?)?;
    Some(Route {
        is_detour: true,
        ..route
    })
}

struct Server {
    host: Host,
    way: Way,
    direction: Direction,
    /// PipeWire can run without the part that answers.
    answer: Option<Answer>,
}

impl Server {
    fn find(direction: Direction) -> Option<Self> {
        let answer = pulse::ask(direction);
        // Beside a real PulseAudio, PipeWire carries only video.
        let pipewire = answer
            .as_ref()
            .is_none_or(|it| it.is_pipewire)
            .then(pipewire)
            .flatten();
        let (host, way) = match pipewire {
            Some(host) => (host, Way::PipeWire),
            None => (
                answer
                    .as_ref()
                    .and_then(|_| cpal::host_from_id(HostId::PulseAudio).ok())?,
                Way::PulseAudio,
            ),
        };
        Some(Self {
            host,
            way,
            direction,
            answer,
        })
    }

    fn ends(&self) -> &[End] {
        self.answer.as_ref().map_or(&[], |answer| &answer.ends)
    }

    /// PulseAudio's own variables choose another, as they do for every program.
    fn default_route(&self) -> Option<Route> {
        let (variable, device) = match self.direction {
            Direction::Input => ("PULSE_SOURCE", self.host.default_input_device()),
            Direction::Output => ("PULSE_SINK", self.host.default_output_device()),
        };
        let named = |name: &str| self.ends().iter().find(|end| end.name == name);
        if let Some(end) = std::env::var(variable).ok().and_then(|name| named(&name)) {
            return self.route_to(end);
        }
        let end = self
            .answer
            .as_ref()
            .and_then(|answer| named(&answer.default));
        Some(self.described(Route::to(device?, self.way), end))
    }

    fn route_to(&self, end: &End) -> Option<Route> {
        // To PipeWire a monitor is its sink.
        let name = end
            .monitored
            .as_ref()
            .filter(|_| self.way == Way::PipeWire)
            .unwrap_or(&end.name);
        let device = self
            .host
            .device_by_id(&DeviceId::new(self.host.id(), name))?;
        Some(self.described(Route::to(device, self.way), Some(end)))
    }

    fn described(&self, mut route: Route, end: Option<&End>) -> Route {
        if let Some(end) = end {
            route.channel_counts = vec![end.positions.len() as u16];
            if self.way == Way::PulseAudio {
                route.slots = end.slots();
            }
        }
        route
    }
}

/// cpal looks for the socket only once in its life, so it is not asked before there is one.
#[cfg(feature = "pipewire")]
fn pipewire() -> Option<Host> {
    let mut folders = ["PIPEWIRE_RUNTIME_DIR", "XDG_RUNTIME_DIR"]
        .into_iter()
        .filter_map(std::env::var_os);
    folders.find(|folder| std::path::Path::new(folder).join("pipewire-0").exists())?;
    cpal::host_from_id(HostId::PipeWire).ok()
}

#[cfg(not(feature = "pipewire"))]
fn pipewire() -> Option<Host> {
    None
}
