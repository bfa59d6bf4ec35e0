//! Which button is which, on gamepads in general and on the kits that differ.

use gilrs::{Button, Gamepad, MappingSource};

/// The order in which plain USB game drums number their buttons. Other gamepads are brought into it.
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

/// Vendor and product: the PS3's kit and MIDI adapter, the Wii's two kits and adapter, and the PS4's two.
const ROCK_BAND: [(u16, u16); 7] = [
    (0x12BA, 0x0210),
    (0x12BA, 0x0218),
    (0x1BAD, 0x0005),
    (0x1BAD, 0x3110),
    (0x1BAD, 0x3138),
    (0x0738, 0x8262),
    (0x0E6F, 0x0174),
];
/// The vendor ids of Harmonix and ION.
const XBOX_MAKERS: [u16; 2] = [0x1BAD, 0x15E4];
/// Every wireless Xbox 360 device appears as one of these.
const XBOX_RECEIVERS: [(u16, u16); 3] = [(0x045E, 0x02A1), (0x045E, 0x0291), (0x045E, 0x0719)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    /// A Rock Band kit for the PS3, PS4 or Wii.
    RockBand,
    /// A Rock Band kit for the Xbox 360, or any wireless Xbox 360 device.
    Xbox360,
    Other,
}

impl Model {
    pub fn of(gamepad: &Gamepad) -> Self {
        let ids = (
            gamepad.vendor_id().unwrap_or(0),
            gamepad.product_id().unwrap_or(0),
        );
        if ROCK_BAND.contains(&ids) {
            Self::RockBand
        } else if XBOX_RECEIVERS.contains(&ids) || XBOX_MAKERS.contains(&ids.0) {
            Self::Xbox360
        } else {
            Self::Other
        }
    }

    /// A button's place in `ORDER` and `ARROWS`, or after them.
    pub fn slot_of(self, gamepad: &Gamepad, button: Button, code: u32) -> usize {
        if let Some(slot) = self.on_xpad(&XPAD_BUTTONS, code) {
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
    pub fn force_of(self, code: u32, value: f32) -> Option<(usize, f32)> {
        let softness = if value < 0.0 { 1.0 + value } else { value };
        Some((self.on_xpad(&XPAD_AXES, code)?, 1.0 - softness))
    }

    fn on_xpad(self, table: &[(u16, usize)], code: u32) -> Option<usize> {
        let entry = table.iter().find(|(known, _)| *known == code as u16);
        (entry.filter(|_| cfg!(target_os = "linux") && self == Self::Xbox360)).map(|it| it.1)
    }
}
