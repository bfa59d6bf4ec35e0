//! Which of gilrs's buttons is which, on gamepads in general and on the kits that differ.

use gilrs::{Button, Gamepad, MappingSource};

use crate::patchbay::game_drum::*;

/// By slot.
const ORDER: [Button; 13] = [
    Button::West,
    Button::South,
    Button::East,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::Mode,
];
const ARROWS: [Button; 4] = [
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];
/// The codes of Linux's `xpad` driver. It gives X the name of the top button and Y that of the left
/// one, and a kit's arrows are `BTN_TRIGGER_HAPPY1` to `4`.
const XPAD_BUTTONS: [(u16, usize); 12] = [
    (0x130, GREEN),
    (0x131, RED),
    (0x133, BLUE),
    (0x134, YELLOW),
    (0x136, PEDAL),
    (0x137, RIGHT_BUMPER),
    (0x13D, LEFT_STICK),
    (0x13E, RIGHT_STICK),
    (0x2C0, UP + 2),
    (0x2C1, UP + 3),
    (0x2C2, UP),
    (0x2C3, DOWN),
];
/// The stick axes that tell how hard each colour was hit.
const XPAD_AXES: [(u16, usize); 4] = [(0, RED), (1, YELLOW), (3, BLUE), (4, GREEN)];

pub fn model_of(gamepad: &Gamepad) -> Model {
    let ids = [gamepad.vendor_id(), gamepad.product_id()].map(|id| id.unwrap_or(0));
    Model::of(ids.into())
}

/// A button's place in `ORDER` and `ARROWS`, or after them.
pub fn slot_of(gamepad: &Gamepad, button: Button, code: u32) -> usize {
    if let Some(slot) = on_xpad(gamepad, &XPAD_BUTTONS, code) {
        return slot;
    }
    let is_known = gamepad.mapping_source() == MappingSource::SdlMappings;
    // Linux gives a row of plain numbered buttons the names of a pad that has a C and a Z.
    let is_numbered = !is_known && gamepad.button_code(Button::C).is_some();
    let arrow = ARROWS.iter().position(|it| *it == button).map(|it| UP + it);
    let named = (ORDER.iter().position(|it| *it == button)).filter(|_| !is_numbered);
    arrow.or(named).unwrap_or(match code as u16 {
        number @ (0..0x10 | 0x120..0x140) if !is_known => usize::from(number % 16),
        number => NAMED_SLOTS + usize::from(number) % SPARE_SLOTS,
    })
}

/// The colour whose force an axis tells, and that force from 0 to 1. The kit sends a hard hit as a
/// low number, under a top bit that means nothing.
pub fn force_of(gamepad: &Gamepad, code: u32, value: f32) -> Option<(usize, f32)> {
    let softness = if value < 0.0 { 1.0 + value } else { value };
    Some((on_xpad(gamepad, &XPAD_AXES, code)?, 1.0 - softness))
}

fn on_xpad(gamepad: &Gamepad, table: &[(u16, usize)], code: u32) -> Option<usize> {
    let entry = table.iter().find(|(known, _)| *known == code as u16);
    (entry.filter(|_| cfg!(target_os = "linux") && model_of(gamepad) == Model::Xbox360))
        .map(|it| it.1)
}
