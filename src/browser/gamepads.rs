//! A gamepad as a browser reports it: a name, and which of its numbered buttons are down.

use crate::model::Micros;
use crate::patchbay::game_drum::*;

/// The slot of each button of a browser's standard layout.
const STANDARD: [usize; 17] = [
    GREEN,
    RED,
    BLUE,
    YELLOW,
    PEDAL,
    RIGHT_BUMPER,
    6,
    7,
    8,
    9,
    LEFT_STICK,
    RIGHT_STICK,
    UP,
    DOWN,
    UP + 2,
    UP + 3,
    12,
];

pub struct Gamepad {
    buttons: Buttons,
    down: Vec<usize>,
}

impl Gamepad {
    pub fn called(name: &str) -> Self {
        Self {
            buttons: Buttons::of(Model::of(ids_in(name).unwrap_or_default())),
            down: Vec::new(),
        }
    }

    /// The notes and velocities that it plays by having these buttons down now.
    pub fn on_report(
        &mut self,
        numbers: &[usize],
        is_standard: bool,
        now: Micros,
    ) -> Vec<(u8, u8)> {
        let slot_of = |&number: &usize| match STANDARD.get(number).filter(|_| is_standard) {
            Some(slot) => *slot,
            None if number < UP => number,
            None => NAMED_SLOTS + number % SPARE_SLOTS,
        };
        let before = std::mem::replace(&mut self.down, numbers.iter().map(slot_of).collect());
        let released = before.into_iter().filter(|slot| !self.down.contains(slot));
        let held = self.down.iter().copied().map(Change::Down);
        let report: Vec<_> = released.map(Change::Up).chain(held).collect();
        self.buttons.on_report(&report, now)
    }
}

/// Chromium ends a name with `Vendor: 12ba Product: 0210)`, and Firefox begins it with `12ba-0210-`.
fn ids_in(name: &str) -> Option<(u16, u16)> {
    let ids = name.split_once("Vendor: ").map_or(name, |(_, ids)| ids);
    let mut words = ids
        .split(['-', ' ', ')'])
        .filter(|word| *word != "Product:");
    let mut id = || u16::from_str_radix(words.next()?, 16).ok();
    Some((id()?, id()?))
}
