//! What Linux knows of a gamepad and gilrs does not pass on.

use std::fs::{File, read_dir, read_to_string};
use std::path::{Path, PathBuf};

use gilrs::{Gamepad, LinuxGamepadExt};

use super::unread::{NO_JOYSTICKS, Unread};
use crate::devices::plug::Plug;
use crate::devices::ports::Port;
use crate::model::Fault;

/// Gives the port its device node as an id, and for USB its socket and serial number.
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

/// The joysticks that udev lists and that are not among those `read`.
pub fn unread(read: &[Port]) -> Vec<Unread> {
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
    unread.filter_map(|node| examine(&node)).collect()
}

fn examine(node: &Path) -> Option<Unread> {
    let attribute = |path: &str| read_to_string(entry_of(node).join(path)).unwrap_or_default();
    let id = |path: &str| u16::from_str_radix(attribute(path).trim(), 16).unwrap_or(0);
    if NO_JOYSTICKS.contains(&(id("device/id/vendor"), id("device/id/product"))) {
        return None;
    }
    let (name, opened) = (
        attribute("device/name").trim().to_owned(),
        File::options().read(true).write(true).open(node),
    );
    let fault = match &opened {
        Err(error) => Fault::new(
            format!("it does not open: {error}"),
            "add this user to the group `input`, and log in again, or name it in midi.ignore",
        ),
        Ok(_) => Fault::new(
            "it cannot be read, as it lacks a button or two axes",
            "if it is a drum, switch it to its gamepad or keyboard mode",
        ),
    };
    Some(Unread {
        node: node.to_string_lossy().into_owned(),
        fault: fault.about(format!("gamepad {name:?}")),
        name,
        may_be_a_drum: opened.is_err(),
    })
}

fn entry_of(node: &Path) -> PathBuf {
    Path::new("/sys/class/input").join(node.file_name().unwrap_or_default())
}
