//! What the system calls a joystick, and gilrs does not read.

use crate::model::Fault;

/// ASRock's LED controller passes for a joystick (systemd issue 32773). Vendor and product.
pub const NO_JOYSTICKS: [(u16, u16); 1] = [(0x26CE, 0x01A2)];

pub struct Unread {
    pub node: String,
    pub name: String,
    pub fault: Fault,
    /// The device does not open. One that opens and lacks buttons or axes is likelier a lamp.
    pub may_be_a_drum: bool,
}
