//! What the ALSA sequencer knows and midir does not pass on.

use std::path::{Path, PathBuf};

use alsa::seq::{Addr, PortSubscribeIter, QuerySubsType, Seq};

use super::ports::{Port, client_name};
use crate::model::Fault;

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

    /// Drops the address from the name, and adds the USB socket and serial number.
    pub fn describe(&self, mut port: Port) -> Port {
        if let Some(name) = port.name.strip_suffix(&port.id) {
            port.name = name.trim_end().to_owned();
        }
        if let Some(usb) = self.usb_folder(&port) {
            port.socket = usb
                .file_name()
                .map(|name| name.to_string_lossy().into_owned());
            let serial = std::fs::read_to_string(usb.join("serial")).unwrap_or_default();
            port.serial = Some(serial.trim().to_owned()).filter(|serial| !serial.is_empty());
        }
        port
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

    fn usb_folder(&self, port: &Port) -> Option<PathBuf> {
        let client = self.0.get_any_client_info(address(port)?.client).ok()?;
        let card = client.get_card().ok()?;
        let device = std::fs::canonicalize(format!("/sys/class/sound/card{card}/device")).ok()?;
        let is_usb_device = |folder: &&Path| folder.join("idVendor").exists();
        device.ancestors().find(is_usb_device).map(Path::to_owned)
    }
}

fn address(port: &Port) -> Option<Addr> {
    port.id.parse().ok()
}
