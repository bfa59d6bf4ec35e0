//! Holding off a desktop's screen saver over D-Bus, for those that X11 does not reach, as under Wayland.

use std::time::Duration;

use zbus::block_on;
use zbus::connection::{Builder, Connection};

use super::names::TITLE;
use crate::devices::Worker;

const SERVICE: &str = "org.freedesktop.ScreenSaver";
const POLL_EVERY: Duration = Duration::from_secs(2);

/// Inhibits the screen saver until the worker is dropped, or the show crashes. A service that
/// starts late, or again, is asked then. `is_held` says that X11 has agreed already.
pub fn inhibit(mut is_held: bool) -> Worker {
    Worker::spawn("screen saver", move |stop| {
        let (mut bus, mut asked_owner, mut pause) = (None, None, Duration::ZERO);
        while stop.continues_after(std::mem::replace(&mut pause, POLL_EVERY)) {
            bus = bus.filter(|it: &Connection| !it.is_closed()).or_else(|| {
                asked_owner = None;
                block_on(Builder::session().method_timeout(POLL_EVERY).build()).ok()
            });
            let owner = bus.as_ref().and_then(|bus| owner_on(bus).ok());
            if owner != asked_owner && bus.as_ref().is_some_and(|bus| call_inhibit(bus).is_ok()) {
                asked_owner = owner;
            }
            // No fault, since nothing could clear it: such a desktop may have no screen saver at all.
            if !std::mem::replace(&mut is_held, true) && asked_owner.is_none() {
                log::warn!(
                    "this desktop offers no way to keep the screen from blanking; if it does blank, switch that off in its settings"
                );
            }
        }
    })
}

fn owner_on(bus: &Connection) -> zbus::Result<String> {
    const BUS: &str = "org.freedesktop.DBus";
    let reply = block_on(bus.call_method(
        Some(BUS),
        "/org/freedesktop/DBus",
        Some(BUS),
        "GetNameOwner",
        &SERVICE,
    ))?;
    reply.body().deserialize()
}

fn call_inhibit(bus: &Connection) -> zbus::Result<()> {
    let (path, request) = (
        "/org/freedesktop/ScreenSaver",
        (TITLE, "Visitors are drumming"),
    );
    block_on(bus.call_method(Some(SERVICE), path, Some(SERVICE), "Inhibit", &request)).map(drop)
}
