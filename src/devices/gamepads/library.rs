//! gilrs, and the gamepads that it has found.

use gilrs::{Gamepad, GamepadId, Gilrs, GilrsBuilder};

use super::system;
use super::unread::NO_JOYSTICKS;
use crate::devices::ports::{Ignored, Port};
use crate::model::Fault;

pub fn open() -> Result<Gilrs, Fault> {
    // Its own filters would wait on, past the end of a timeout.
    let builder = GilrsBuilder::new()
        .with_force_feedback(false)
        .with_default_filters(false)
        .set_update_state(false);
    builder
        .build()
        .map_err(|error| Fault::new(error, "check that udev runs").about("no gamepad can be read"))
}

pub fn ports_of(gilrs: &Gilrs) -> Vec<(GamepadId, Port)> {
    let is_one = |gamepad: &Gamepad| {
        (gamepad.vendor_id().zip(gamepad.product_id()))
            .is_none_or(|ids| !NO_JOYSTICKS.contains(&ids))
    };
    let ports = gilrs
        .gamepads()
        .filter(|(_, it)| is_one(it))
        .map(|(id, gamepad)| {
            let port = Port {
                id: id.to_string(),
                name: gamepad.os_name().trim().to_owned(),
                is_gamepad: true,
                ..Port::default()
            };
            (id, system::describe(&gamepad, port))
        });
    ports.collect()
}

/// The gamepads that can be read, and why each other cannot, with whether that is a fault. It leaves
/// a thread behind, so the show does not ask.
pub fn survey(ignored: &Ignored) -> (Vec<Port>, Vec<(Fault, bool)>) {
    match open() {
        Ok(gilrs) => {
            let ports: Vec<_> = ports_of(&gilrs).into_iter().map(|(_, port)| port).collect();
            let unread = system::unread(&ports).into_iter();
            let reasons =
                unread.map(|it| (it.fault, it.may_be_a_drum && !ignored.covers(&it.name)));
            (ports, reasons.collect())
        }
        Err(fault) => (Vec::new(), vec![(fault, true)]),
    }
}
