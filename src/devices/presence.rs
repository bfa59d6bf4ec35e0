//! Devices coming and going.

use crossbeam_channel::Sender;

use crate::model::{DeviceEvent, DeviceKind};

/// Which device of one kind is working, if any. Each change is announced once.
pub struct Presence {
    kind: DeviceKind,
    name: Option<String>,
    events: Sender<DeviceEvent>,
}

impl Presence {
    pub fn new(kind: DeviceKind, events: Sender<DeviceEvent>) -> Self {
        Self {
            kind,
            name: None,
            events,
        }
    }

    /// Returns whether that is news.
    pub fn found(&mut self, name: &str) -> bool {
        let is_news = self.name.as_deref() != Some(name);
        if is_news {
            self.lost();
            self.name = Some(name.to_owned());
            self.announce(name.to_owned(), true);
        }
        is_news
    }

    pub fn lost(&mut self) {
        if let Some(name) = self.name.take() {
            self.announce(name, false);
        }
    }

    fn announce(&self, name: String, connected: bool) {
        // A show that has stopped reading must not hold the device up.
        let _ = self.events.try_send(DeviceEvent {
            kind: self.kind,
            name,
            connected,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_change_is_announced_once_and_a_new_device_ends_the_old() {
        let (events, heard) = crossbeam_channel::bounded(8);
        let mut presence = Presence::new(DeviceKind::Speakers, events);
        presence.lost();
        assert!(presence.found("a") && !presence.found("a") && presence.found("b"));
        presence.lost();
        presence.lost();
        let told = |event: DeviceEvent| format!("{} {}", event.name, event.connected);
        let heard: Vec<_> = heard.try_iter().map(told).collect();
        assert_eq!(heard, ["a true", "a false", "b true", "b false"]);
    }
}
