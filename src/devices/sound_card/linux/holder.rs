//! Who has a busy card open.

use std::fs::read_to_string;

use super::hardware::Pcm;
use crate::devices::sound_card::route::Direction;
use crate::model::Fault;

const SERVERS: [&str; 3] = ["pipewire", "pulseaudio", "wireplumber"];

/// Its program and process id, where the kernel tells.
pub struct Holder(Option<(String, u32)>);

impl Holder {
    pub fn of(pcm: Pcm) -> Self {
        let Pcm {
            card,
            device,
            direction,
        } = pcm;
        let letter = if direction == Direction::Input {
            'c'
        } else {
            'p'
        };
        let find = || {
            let thread = field(
                &format!("/proc/asound/card{card}/pcm{device}{letter}/sub0/status"),
                "owner_pid",
            )?;
            let process = field(&format!("/proc/{thread}/status"), "Tgid")?;
            Some((
                field(&format!("/proc/{process}/status"), "Name")?,
                process.parse().ok()?,
            ))
        };
        Self(find())
    }

    pub fn may_be_a_server(&self) -> bool {
        self.0
            .as_ref()
            .is_none_or(|(name, _)| SERVERS.contains(&name.as_str()))
    }

    pub fn fault(&self) -> Fault {
        let Some((name, id)) = &self.0 else {
            return Fault::new(
                "the device is busy",
                "find the program that holds it with `sudo fuser -v /dev/snd/*`",
            );
        };
        if *id == std::process::id() {
            let remedy =
                "name the card itself, as `worldtree devices` does, for every microphone on it";
            return Fault::new("the show has the card open under another name", remedy);
        }
        let remedy = match self.may_be_a_server() {
            true => {
                "that sound server does not answer this user; run the show in its login, or log that one out"
            }
            false => "close that program, or choose another card",
        };
        Fault::new(
            format!("the card is held by {name:?} (process {id})"),
            remedy,
        )
    }
}

/// From a file of `key: value` lines.
fn field(path: &str, key: &str) -> Option<String> {
    let text = read_to_string(path).ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    fields
        .find(|(name, _)| name.trim() == key)
        .map(|(_, value)| value.trim().to_owned())
}
