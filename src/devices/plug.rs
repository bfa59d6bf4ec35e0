//! Where a device is plugged in.

use std::path::Path;

pub struct Plug {
    /// Such as `1-2.3`, or the bus address of a card that is built in.
    pub socket: String,
    pub serial: Option<String>,
    pub is_usb: bool,
}

impl Plug {
    /// MIDI devices are cards too.
    #[cfg(not(feature = "jack"))]
    pub fn of_card(number: i32) -> Self {
        Self::of(Path::new(&format!("/sys/class/sound/card{number}")))
    }

    /// `entry` is its folder under `/sys/class`.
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
        Self {
            socket: name(usb.unwrap_or(&device)),
            serial: serial
                .map(|it| it.trim().to_owned())
                .filter(|it| !it.is_empty()),
            is_usb: usb.is_some(),
        }
    }
}
