//! Finds sound cards by name, for playing or for listening.

use std::process::Command;

use cpal::traits::{DeviceTrait, HostTrait};
use cpal::{Device, ErrorKind, Host};

use crate::model::Fault;

/// The name that stands for the system's own choice.
const DEFAULT: &str = "default";
/// ALSA lists one card under many names. These reach it best, in this order.
const BEST_ROUTES: [&str; 4] = ["plughw:", "hw:", "sysdefault:", "default:"];

/// ALSA's converters, and its other routes to a card that is listed anyway.
const PLUMBING: [&str; 15] = [
    "a52]",
    "dmix:",
    "dsnoop:",
    "front:",
    "hw:",
    "iec958:",
    "jack]",
    "lavrate]",
    "oss]",
    "samplerate]",
    "speex",
    "surround",
    "upmix]",
    "usbstream",
    "vdownmix]",
];

/// Which way the sound goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
}

/// A device that may or may not open.
pub struct Card {
    pub device: Device,
    /// As `names` lists it.
    pub name: String,
}

impl Card {
    /// The best match for `wanted`: "default", an ALSA name, or part of a listed name.
    pub fn find(wanted: &str, direction: Direction) -> Result<Self, Fault> {
        let host = host()?;
        if wanted.eq_ignore_ascii_case(DEFAULT) {
            let device = match direction {
                Direction::Input => host.default_input_device(),
                Direction::Output => host.default_output_device(),
            };
            let device = device.ok_or_else(|| explain(&ErrorKind::DeviceNotAvailable.into()))?;
            let name = DEFAULT.to_owned();
            return Ok(Self { device, name });
        }
        all(&host, direction)
            .filter_map(|card| Some((rank(&card.name, wanted)?, card)))
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, card)| card)
            .ok_or_else(|| {
                Fault::new(
                    "no device has that name",
                    "plug it in, or take a name from `worldtree devices`",
                )
            })
    }

    /// Whether it is ALSA's route straight to the hardware, with no plugin or server between.
    pub fn is_direct(&self) -> bool {
        self.name.contains("[plughw:") || self.name.contains("[hw:")
    }

    /// How many outputs lie behind it, where ALSA's converter or a sound server would take any
    /// number of channels and drop or fold those that the card lacks. Ask before it is opened.
    pub fn real_outputs(&self) -> Option<usize> {
        if let Some((_, route)) = self.name.split_once("[plug") {
            let bare = Self::find(route.trim_end_matches(']'), Direction::Output).ok()?;
            let offers = bare.device.supported_output_configs().ok()?;
            return offers.map(|offer| offer.channels().into()).max();
        }
        let is_served = ["[pulse]", "[pipewire]", "[default]"]
            .iter()
            .any(|it| self.name.ends_with(it));
        (cfg!(all(target_os = "linux", not(feature = "jack")))
            && (is_served || self.name == DEFAULT))
            .then(outputs_of_the_sound_server)?
    }

    /// The names worth offering; `find` knows more. Opens no device.
    pub fn names(direction: Direction) -> Vec<String> {
        let Ok(host) = host() else {
            return Vec::new();
        };
        worth_offering(all(&host, direction).map(|card| card.name).collect())
    }
}

/// PulseAudio and PipeWire both answer `pactl`, which lists a sink with such as `s16le 2ch`.
fn outputs_of_the_sound_server() -> Option<usize> {
    let ask = |question: &[&str]| {
        let mut pactl = Command::new("timeout");
        let answer = pactl.args(["2", "pactl"]).args(question).output().ok()?;
        String::from_utf8(answer.stdout).ok()
    };
    let (default, sinks) = (
        ask(&["get-default-sink"])?,
        ask(&["list", "short", "sinks"])?,
    );
    let is_default = |line: &&str| line.split('\t').nth(1) == Some(default.trim());
    let mut words = sinks.lines().find(is_default)?.split_whitespace();
    words.find_map(|word| word.strip_suffix("ch")?.parse().ok())
}

pub fn explain(error: &cpal::Error) -> Fault {
    match error.kind() {
        ErrorKind::DeviceBusy => Fault::new("the device is busy", "close the program that uses it"),
        ErrorKind::PermissionDenied => {
            Fault::new("access was denied", "add this user to the `audio` group")
        }
        ErrorKind::DeviceNotAvailable => Fault::new(
            "no sound card answers",
            "plug one in, or start the sound server",
        ),
        _ => Fault::new(
            format!(
                "the device does not open ({})",
                error.to_string().trim_end_matches('.')
            ),
            "check that it is plugged in and the sound server runs",
        ),
    }
}

/// Made anew for each search, so that ALSA reads its configuration again.
/// `cpal::default_host` would panic when that configuration is broken.
fn host() -> Result<Host, Fault> {
    let id = cpal::available_hosts()
        .into_iter()
        .find(|id| id.name().eq_ignore_ascii_case("jack") == cfg!(feature = "jack"));
    let id =
        id.ok_or_else(|| Fault::new("this system has no sound", "install its audio drivers"))?;
    cpal::host_from_id(id).map_err(|error| explain(&error))
}

fn all(host: &Host, direction: Direction) -> impl Iterator<Item = Card> {
    let devices = host.devices().into_iter().flatten();
    devices.filter_map(move |device| {
        let fits = match direction {
            Direction::Input => device.supports_input(),
            Direction::Output => device.supports_output(),
        };
        let description = device.description().ok().filter(|_| fits)?;
        let name = match description.driver() {
            // ALSA's bottomless pit keeps no time.
            Some("null") => return None,
            Some(route) if route != description.name() => {
                format!("{} [{route}]", description.name())
            }
            _ => description.name().to_owned(),
        };
        Some(Card { device, name })
    })
}

fn worth_offering(mut names: Vec<String>) -> Vec<String> {
    names.retain(|name| !PLUMBING.iter().any(|it| name.contains(&format!("[{it}"))));
    // A card's number can change at a replug, so its name is the better one to have.
    let numbered = |name: &str| {
        let (_, card) = name.split_once("[plughw:CARD=")?;
        Some(card.split([',', ']']).next()?.parse::<u32>().is_ok())
    };
    if names.iter().any(|name| numbered(name) == Some(false)) {
        names.retain(|name| numbered(name) != Some(true));
    }
    names
}

/// How well a listed name fits the wanted one: lower is better.
fn rank(name: &str, wanted: &str) -> Option<usize> {
    let (name, wanted) = (name.to_lowercase(), wanted.to_lowercase());
    if name == wanted || name.ends_with(&format!("[{wanted}]")) {
        return Some(0);
    }
    let route = BEST_ROUTES
        .iter()
        .position(|route| name.contains(&format!("[{route}")));
    name.contains(&wanted)
        .then(|| 1 + route.unwrap_or(BEST_ROUTES.len()))
}

#[cfg(test)]
mod tests {
    use super::{rank, worth_offering};

    #[test]
    fn each_card_is_offered_once_and_alsas_converters_not_at_all() {
        let offered =
            |names: &[&str]| worth_offering(names.iter().map(|it| it.to_string()).collect());
        let (server, named) = ("PulseAudio [pulse]", "USB [plughw:CARD=USB,DEV=0]");
        let (converter, numbered) = ("Rate Converter [speexrate]", "USB [plughw:CARD=1,DEV=0]");
        let raw = "USB [hw:CARD=USB,DEV=0]";
        assert_eq!(
            offered(&[converter, server, raw, named, numbered]),
            [server, named]
        );
        assert_eq!(offered(&[raw, numbered]), [numbered]);
    }

    #[test]
    fn part_of_a_name_finds_the_best_route_to_that_card_and_a_whole_one_is_obeyed() {
        let names = [
            "HDA Intel, Analog [plughw:CARD=PCH,DEV=0]",
            "Scarlett 18i20, USB Audio [surround51:CARD=USB,DEV=0]",
            "Scarlett 18i20, USB Audio [hw:CARD=USB,DEV=0]",
            "Scarlett 18i20, USB Audio [plughw:CARD=USB,DEV=0]",
        ];
        let best = |wanted| {
            let ranked = (0..names.len()).filter_map(|i| Some((rank(names[i], wanted)?, i)));
            ranked.min().map(|(_, index)| index)
        };
        assert_eq!(best("scarlett"), Some(3));
        assert_eq!(best("hw:CARD=USB,DEV=0"), Some(2));
        assert_eq!(best(names[1]), Some(1));
        assert_eq!(best("Behringer"), None);
    }
}
