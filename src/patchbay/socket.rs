//! Where a device is plugged in, and whether a socket in the config means that place.

use std::fmt::{self, Display};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Socket {
    /// As in udev's `ID_PATH`, which outlasts a reboot: `pci-0000:00:14.0-usb-0:2.3`.
    path: String,
    /// The kernel's name for it just now, `1-2.3`. The bus before the dash goes by the order of start-up.
    usb_name: Option<String>,
}

// Only Linux tells where a device is plugged in.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
impl Socket {
    pub fn at(path: String) -> Self {
        Self {
            path,
            usb_name: None,
        }
    }

    pub fn on_usb(controller: &str, usb_name: &str) -> Self {
        let ports = usb_name
            .split_once('-')
            .map_or(usb_name, |(_, ports)| ports);
        Self {
            path: format!("{controller}-usb-0:{ports}"),
            usb_name: Some(usb_name.to_owned()),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        [self.path.as_str()]
            .into_iter()
            .chain(self.usb_name.as_deref())
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names().any(|it| it.eq_ignore_ascii_case(name))
    }

    /// Whether `name` is one of the socket's, or would be on a bus of another number.
    pub fn may_be(&self, name: &str) -> bool {
        let ports_of = |name: &str| {
            let (bus, ports) = name.split_once('-')?;
            bus.parse::<u16>().ok().map(|_| ports.to_owned())
        };
        let own = self.usb_name.as_deref().and_then(ports_of);
        self.is_called(name) || (own.is_some() && own == ports_of(name))
    }
}

impl Display for Socket {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.path)
    }
}
