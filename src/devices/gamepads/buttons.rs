//! From a gamepad's buttons to drum notes.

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
/// Blue, green, red and yellow pads, pedal and orange cymbal; a taiko's rims at 6 and 7, and its skin at 10 and 11.
const NOTES: [u8; 20] = [
    45, 41, 38, 42, 36, 49, 37, 76, 51, 46, 43, 47, 48, 50, 40, 56, 60, 61, 62, 63,
];
const FIRST_SPARE_NOTE: u8 = 77;
const SPARE_NOTES: usize = 50;
const FACES: std::ops::Range<usize> = 0..4;
const FIRST_ARROW: usize = 16;
/// A Rock Band kit presses these beside a pad, to say whether it was a drum or a cymbal, and which.
const MARKS: [usize; 4] = [10, 11, FIRST_ARROW, FIRST_ARROW + 1];
/// On the Xbox it presses this one too, which is a cymbal on other makers' kits.
const XBOX_MARK: usize = 5;
const HARMONIX: u16 = 0x1BAD;

/// A button's place in `ORDER` and `ARROWS`, or after them.
pub fn slot_of(gamepad: &Gamepad, button: Button, code: u32) -> usize {
    let is_known = gamepad.mapping_source() == MappingSource::SdlMappings;
    // Linux gives a row of plain numbered buttons the names of a pad that has a C and a Z.
    let is_numbered = !is_known && gamepad.button_code(Button::C).is_some();
    let arrow = ARROWS
        .iter()
        .position(|it| *it == button)
        .map(|it| FIRST_ARROW + it);
    let named = ORDER
        .iter()
        .position(|it| *it == button)
        .filter(|_| !is_numbered);
    arrow.or(named).unwrap_or(match code as u16 {
        number @ (0..0x10 | 0x120..0x140) if !is_known => usize::from(number % 16),
        number => NOTES.len() + usize::from(number) % SPARE_NOTES,
    })
}

/// One gamepad's buttons.
pub struct Buttons {
    /// Those that may be marks: none that has been pressed by itself.
    marks: Vec<usize>,
}

impl Buttons {
    pub fn of_maker(vendor: Option<u16>) -> Self {
        let xbox = (vendor == Some(HARMONIX)).then_some(XBOX_MARK);
        Self {
            marks: MARKS.into_iter().chain(xbox).collect(),
        }
    }

    /// The notes of the buttons that went down at one instant.
    pub fn notes(&mut self, slots: &[usize]) -> Vec<u8> {
        if !slots.iter().any(|slot| FACES.contains(slot)) {
            // A kit's arrows are also pressed by hand, and stay marks.
            self.marks
                .retain(|mark| *mark >= FIRST_ARROW || !slots.contains(mark));
            return slots.iter().map(note_of).collect();
        }
        let is_marked = slots
            .iter()
            .any(|slot| *slot < FIRST_ARROW && self.marks.contains(slot));
        let is_pad = |slot: &&usize| !(is_marked && self.marks.contains(slot));
        slots.iter().filter(is_pad).map(note_of).collect()
    }
}

fn note_of(slot: &usize) -> u8 {
    let spare = || FIRST_SPARE_NOTE + (slot - NOTES.len()) as u8;
    NOTES.get(*slot).copied().unwrap_or_else(spare)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rock_band_pad_or_cymbal_is_one_stroke_and_two_are_two() {
        let mut kit = Buttons::of_maker(None);
        assert_eq!(kit.notes(&[2, 10]), [38]);
        assert_eq!(kit.notes(&[16]), [60]);
        assert_eq!(kit.notes(&[3, 11, 16]), [42]);
        assert_eq!(kit.notes(&[2, 3, 4, 10]), [38, 42, 36]);
        assert_eq!(kit.notes(&[1, 5]), [41, 49]);
        assert_eq!(Buttons::of_maker(Some(HARMONIX)).notes(&[1, 5]), [41]);
    }

    #[test]
    fn on_a_taiko_or_a_box_of_buttons_every_one_plays() {
        let mut buttons = Buttons::of_maker(None);
        assert_eq!(buttons.notes(&[0, 16]), [45, 60]);
        assert_eq!(buttons.notes(&[10, 11]), [43, 47]);
        assert_eq!(buttons.notes(&[0, 10]), [45, 43]);
    }

    #[test]
    fn no_two_buttons_share_a_note() {
        let slots = 0..NOTES.len() + SPARE_NOTES;
        let notes: std::collections::BTreeSet<u8> = slots.clone().map(|it| note_of(&it)).collect();
        assert!(notes.len() == slots.len() && notes.last() < Some(&128));
    }
}
