//! gilrs, and the gamepads that it has found.

use gilrs::{GamepadId, Gilrs, GilrsBuilder};

use super::system;
use crate::devices::ports::Port;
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
    let ports = gilrs.gamepads().map(|(id, gamepad)| {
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

/// The gamepads that can be read, and a fault for each that cannot. It leaves a thread behind, so
/// the show does not ask.
pub fn survey() -> (Vec<Port>, Vec<Fault>) {
    match open() {
        Ok(gilrs) => {
            let ports: Vec<_> = ports_of(&gilrs).into_iter().map(|(_, port)| port).collect();
            let faults = system::unread(&ports)
                .into_iter()
                .map(|(_, fault)| fault)
                .collect();
            (ports, faults)
        }
        Err(fault) => (Vec::new(), vec![fault]),
    }
}
