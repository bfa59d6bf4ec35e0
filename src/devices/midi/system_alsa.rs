//! What the ALSA sequencer knows and midir does not pass on.

use alsa::seq::{Addr, PortSubscribeIter, QuerySubsType, Seq};

use super::client::client_name;
use crate::devices::plug::Plug;
use crate::devices::ports::Port;
use crate::model::Fault;
use crate::patchbay::name_contains;

pub struct System(Seq);

impl System {
    pub fn open() -> Result<Self, Fault> {
        Seq::open(None, None, true).map(Self).map_err(|error| {
            let remedy = match std::io::Error::from_raw_os_error(error.errno().abs()).kind() {
                std::io::ErrorKind::PermissionDenied => "add this user to the group `audio`",
                _ => "run `sudo modprobe snd-seq`",
            };
            Fault::new("/dev/snd/seq does not open", remedy).about("no MIDI system")
        })
    }

    /// Drops the address from each name, and adds the USB socket and serial number.
    pub fn describe(&self, mut ports: Vec<Port>) -> Vec<Port> {
        for port in &mut ports {
            if let Some(name) = port.name.strip_suffix(&port.id) {
                port.name = name.trim_end().to_owned();
            }
            if let Some(plug) = self.plug_of(port).filter(|plug| plug.is_usb) {
                (port.socket, port.serial) = (Some(plug.socket), plug.serial);
            }
        }
        number_siblings(&ports)
    }

    pub fn still_feeds_us(&self, port: &Port) -> bool {
        let ours = client_name();
        let is_ours = |client| {
            let info = self.0.get_any_client_info(client);
            info.is_ok_and(|info| info.get_name().is_ok_and(|name| name == ours))
        };
        address(port).is_some_and(|address| {
            PortSubscribeIter::new(&self.0, address, QuerySubsType::READ)
                .any(|subscription| is_ours(subscription.get_dest().client))
        })
    }

    fn plug_of(&self, port: &Port) -> Option<Plug> {
        let client = self.0.get_any_client_info(address(port)?.client).ok()?;
        Some(Plug::of_card(client.get_card().ok()?))
    }
}

/// The kernel cuts a port's name at 31 letters, so the ports of one interface can share it. A rule
/// matches part of a name, so one that is part of its sibling's is numbered too.
fn number_siblings(ports: &[Port]) -> Vec<Port> {
    let numbered = |port: &Port| {
        let own = address(port)?;
        let is_confused_with = |other: &Port| {
            address(other).is_some_and(|it| it.client == own.client && it.port != own.port)
                && name_contains(&other.name, &port.name)
        };
        let name = format!("{} [port {}]", port.name, own.port + 1);
        ports.iter().any(is_confused_with).then(|| Port {
            name,
            ..port.clone()
        })
    };
    ports
        .iter()
        .map(|port| numbered(port).unwrap_or_else(|| port.clone()))
        .collect()
}

fn address(port: &Port) -> Option<Addr> {
    port.id.parse().ok()
}
