//! Where a device is plugged in.

use std::path::Path;

use crate::patchbay::Socket;

pub struct Plug {
    /// The USB socket, or the bus address of a card that is built in.
    pub socket: Socket,
    pub serial: Option<String>,
    pub is_usb: bool,
}

impl Plug {
    /// Where an ALSA card is plugged in. MIDI devices are cards too.
    #[cfg(not(feature = "jack"))]
    pub fn of_card(number: i32) -> Self {
        Self::of(Path::new(&format!("/sys/class/sound/card{number}")))
    }

    /// Where a device is plugged in, given its `entry` under `/sys/class`.
    pub fn of(entry: &Path) -> Self {
        let device = entry.join("device").canonicalize().unwrap_or_default();
        let usb = device
            .ancestors()
            .find(|folder| folder.is_absolute() && folder.join("idVendor").exists());
        let serial = usb.and_then(|folder| std::fs::read_to_string(folder.join("serial")).ok());
        let name = |folder: &Path| {
            folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let on_usb = |usb: &Path| {
            let root_hub = usb
                .ancestors()
                .take_while(|it| it.join("idVendor").exists())
                .last()?;
            let controller = root_hub.parent()?;
            let bus = controller.join("subsystem").read_link().ok()?;
            Some(Socket::on_usb(
                &format!("{}-{}", name(&bus), name(controller)),
                &name(usb),
            ))
        };
        Self {
            socket: (usb.and_then(on_usb))
                .unwrap_or_else(|| Socket::at(name(usb.unwrap_or(&device)))),
            serial: serial
                .map(|it| it.trim().to_owned())
                .filter(|it| !it.is_empty()),
            is_usb: usb.is_some(),
        }
    }
}
