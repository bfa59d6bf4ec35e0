//! Windows and macOS tell no more of a gamepad than gilrs does.

use super::unread::Unread;
use crate::devices::ports::Port;

pub fn describe(_gamepad: &gilrs::Gamepad, port: Port) -> Port {
    port
}

pub fn is_gone(_port: &Port) -> bool {
    false
}

pub fn unread(_read: &[Port]) -> Vec<Unread> {
    Vec::new()
}
