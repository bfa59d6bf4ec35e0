//! What Linux knows of a gamepad and gilrs does not pass on.

use std::fs::{File, read_dir, read_to_string};
use std::path::{Path, PathBuf};

use gilrs::{Gamepad, LinuxGamepadExt};

use crate::devices::plug::Plug;
use crate::devices::ports::Port;
use crate::model::Fault;

/// Its id becomes its node, and a USB device gains its socket and serial number.
pub fn describe(gamepad: &Gamepad, mut port: Port) -> Port {
    port.id = gamepad.devpath().to_string_lossy().into_owned();
    let plug = Plug::of(&entry_of(gamepad.devpath()));
    if plug.is_usb {
        (port.socket, port.serial) = (Some(plug.socket), plug.serial);
    }
    port
}

pub fn is_gone(port: &Port) -> bool {
    !Path::new(&port.id).exists()
}

/// The joysticks that udev lists and that are not among those `read`, each by its node.
pub fn unread(read: &[Port]) -> Vec<(String, Fault)> {
    let links = read_dir("/dev/input/by-path")
        .into_iter()
        .flatten()
        .flatten();
    let joysticks = links.filter(|link| {
        link.file_name()
            .to_string_lossy()
            .ends_with("-event-joystick")
    });
    let nodes = joysticks.filter_map(|link| link.path().canonicalize().ok());
    let unread = nodes.filter(|node| read.iter().all(|port| Path::new(&port.id) != node));
    unread
        .map(|node| (node.to_string_lossy().into_owned(), fault_of(&node)))
        .collect()
}

fn fault_of(node: &Path) -> Fault {
    let name = read_to_string(entry_of(node).join("device/name")).unwrap_or_default();
    let fault = match File::options().read(true).write(true).open(node) {
        Err(error) => Fault::new(
            format!("it does not open: {error}"),
            "add this user to the group `input`, and log in again",
        ),
        Ok(_) => Fault::new(
            "it cannot be read, as it lacks a button or two axes",
            "switch it to its gamepad or keyboard mode",
        ),
    };
    fault.about(format!("gamepad {:?}", name.trim()))
}

fn entry_of(node: &Path) -> PathBuf {
    Path::new("/sys/class/input").join(node.file_name().unwrap_or_default())
}
