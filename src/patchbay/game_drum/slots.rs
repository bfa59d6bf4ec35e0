//! The buttons of a game drum, in the order in which plain USB ones number them. Other gamepads are
//! brought into it.

pub const BLUE: usize = 0;
pub const GREEN: usize = 1;
pub const RED: usize = 2;
pub const YELLOW: usize = 3;
pub const PEDAL: usize = 4;
pub const RIGHT_BUMPER: usize = 5;
pub const LEFT_STICK: usize = 10;
pub const RIGHT_STICK: usize = 11;
pub const UP: usize = 16;
pub const DOWN: usize = 17;
pub const NAMED_SLOTS: usize = 20;
pub const SPARE_SLOTS: usize = 50;
