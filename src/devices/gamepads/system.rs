//! Windows and macOS tell no more of a gamepad than gilrs does.

use crate::devices::ports::Port;
use crate::model::Fault;

pub fn describe(_gamepad: &gilrs::Gamepad, port: Port) -> Port {
    port
}

pub fn is_gone(_port: &Port) -> bool {
    false
}

pub fn unread(_read: &[Port]) -> Vec<(String, Fault)> {
    Vec::new()
}
