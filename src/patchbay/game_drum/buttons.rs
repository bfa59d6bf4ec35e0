//! From a gamepad's buttons to drum notes.
//!
//! A Rock Band kit presses a colour for each hit, and beside it a flag that says whether it was a pad
//! or a cymbal, and for two cymbals an arrow. On other gamepads those buttons are drums.

use std::collections::BTreeSet;

use super::model::Model;
use super::slots::*;
use crate::model::Micros;

/// Each slot's note: four pads, pedal and cymbal; a taiko's rims at 6 and 7, its skin at 10 and 11.
const NOTES: [u8; NAMED_SLOTS] = [
    45, 41, 38, 42, 36, 49, 37, 76, 51, 46, 43, 47, 48, 50, 40, 56, 60, 61, 62, 63,
];
const FIRST_SPARE_NOTE: u8 = 77;
const COLOURS: usize = 4;
/// The velocity of a hit whose force the kit does not report.
const USUAL_VELOCITY: u8 = 100;
const SOFTEST_VELOCITY: f32 = 20.0;
/// A flag that comes this soon after its colour belongs to the same hit.
const LATE_FLAG: Micros = Micros::from_millis(15);

#[derive(Clone, Copy)]
pub enum Change {
    Down(usize),
    Up(usize),
    /// A colour, and how hard it is hit, from 0 to 1.
    Force(usize, f32),
}

pub struct Buttons {
    model: Model,
    /// The slots of the pad flag and the cymbal flag, unless that button has proved to be a drum.
    flags: [Option<usize>; 2],
    held: BTreeSet<usize>,
    /// The flags that are down, and have had no colour beside them so far.
    lone_flags: BTreeSet<usize>,
    /// The latest colour, and since when it has waited for a flag.
    colour: (usize, Option<Micros>),
    forces: [f32; COLOURS],
}

impl Buttons {
    pub fn of(model: Model) -> Self {
        Self {
            model,
            flags: match model {
                Model::Xbox360 => [RIGHT_STICK, RIGHT_BUMPER].map(Some),
                Model::RockBand | Model::Other => [LEFT_STICK, RIGHT_STICK].map(Some),
            },
            held: BTreeSet::new(),
            lone_flags: BTreeSet::new(),
            colour: (RED, None),
            forces: [1.0; COLOURS],
        }
    }

    /// Takes in one report, and returns the notes and velocities that it plays.
    pub fn on_report(&mut self, report: &[Change], now: Micros) -> Vec<(u8, u8)> {
        let (mut pressed, mut released, before) = (Vec::new(), Vec::new(), self.held.clone());
        for change in report {
            match *change {
                // A wireless kit sends each arrow twice.
                Change::Down(slot) => pressed.extend(self.held.insert(slot).then_some(slot)),
                Change::Up(slot) => released.extend(self.held.take(&slot)),
                Change::Force(colour, force) => self.forces[colour] = force,
            }
        }
        let down = &self.held | &pressed.iter().copied().collect();
        let is_flag = |slot: &usize| self.flags.contains(&Some(*slot));
        let (is_flagged, has_colour) = (
            down.iter().any(is_flag),
            down.range(..COLOURS).next().is_some(),
        );
        let new_flag = pressed.iter().copied().find(is_flag);
        let mut slots = pressed.clone();
        if has_colour || self.model == Model::RockBand {
            slots.retain(|slot| !(is_flag(slot) || is_flagged && [UP, DOWN].contains(slot)));
        }
        if let Some(colour) = pressed.iter().rfind(|slot| **slot < COLOURS) {
            self.colour = (*colour, (!is_flagged).then_some(now));
        } else if let Some(flag) = new_flag.filter(|_| has_colour)
            && self
                .colour
                .1
                .take()
                .is_none_or(|since| now - since > LATE_FLAG)
        {
            slots.push(self.colour_under(flag, &down));
        }
        self.learn(
            has_colour || before.range(..COLOURS).next().is_some(),
            &pressed,
            &released,
        );
        let stroke = |slot: usize| match self.forces.get(slot) {
            Some(force) if is_flagged && self.model == Model::Xbox360 => (
                NOTES[slot],
                (SOFTEST_VELOCITY + (127.0 - SOFTEST_VELOCITY) * force).round() as u8,
            ),
            _ => (self.note_of(slot), USUAL_VELOCITY),
        };
        slots.into_iter().map(stroke).collect()
    }

    /// What was hit when a flag comes while its colour is down already.
    fn colour_under(&self, flag: usize, down: &BTreeSet<usize>) -> usize {
        let is_cymbal = self.flags[1] == Some(flag);
        let cymbal = match [UP, DOWN].map(|it| down.contains(&it)) {
            [true, _] => YELLOW,
            [_, true] => BLUE,
            _ => GREEN,
        };
        if is_cymbal && down.contains(&cymbal) {
            cymbal
        } else {
            self.colour.0
        }
    }

    /// A button that is pressed and let go with no colour beside it is no flag.
    fn learn(&mut self, has_colour: bool, pressed: &[usize], released: &[usize]) {
        self.lone_flags
            .extend(pressed.iter().filter(|it| self.flags.contains(&Some(**it))));
        if has_colour || self.model == Model::RockBand {
            self.lone_flags.clear();
        }
        for slot in released.iter().filter(|it| self.lone_flags.remove(it)) {
            self.flags = self.flags.map(|flag| flag.filter(|it| it != slot));
        }
    }

    fn note_of(&self, slot: usize) -> u8 {
        let is_second_pedal = matches!(
            (self.model, slot),
            (Model::RockBand, RIGHT_BUMPER) | (Model::Xbox360, LEFT_STICK)
        );
        let spare = || FIRST_SPARE_NOTE + (slot - NOTES.len()) as u8;
        NOTES
            .get(if is_second_pedal { PEDAL } else { slot })
            .copied()
            .unwrap_or_else(spare)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The notes of reports 8 ms apart, each of which lists all the buttons that are down.
    fn notes(buttons: &mut Buttons, reports: &[&[usize]]) -> Vec<u8> {
        let mut played = Vec::new();
        for (down, number) in reports.iter().chain([&&[][..]]).zip(0..) {
            let up = buttons
                .held
                .iter()
                .filter(|it| !down.contains(it))
                .map(|it| Change::Up(*it));
            let report: Vec<_> = up.chain(down.iter().map(|it| Change::Down(*it))).collect();
            played.extend(buttons.on_report(&report, Micros::from_millis(8 * number)));
        }
        played.into_iter().map(|(note, _)| note).collect()
    }

    #[test]
    fn a_rock_band_pad_or_cymbal_is_one_stroke_and_two_are_two() {
        for (model, pad, cymbal) in [
            (Model::RockBand, 10, 11),
            (Model::Other, 10, 11),
            (Model::Xbox360, 11, 5),
        ] {
            let kit = &mut Buttons::of(model);
            assert_eq!(
                notes(kit, &[&[RED, pad], &[], &[UP], &[], &[YELLOW, cymbal, UP]]),
                [38, 60, 42]
            );
            assert_eq!(notes(kit, &[&[RED, YELLOW, PEDAL, pad]]), [38, 42, 36]);
            let held = [
                &[GREEN][..],
                &[GREEN],
                &[GREEN],
                &[GREEN, pad],
                &[GREEN],
                &[GREEN, pad],
            ];
            assert_eq!(
                notes(kit, &held),
                [41; 3],
                "under a face button that is held"
            );
            let pair = [&[BLUE, pad][..], &[BLUE, pad, cymbal, DOWN], &[cymbal]];
            assert_eq!(notes(kit, &pair), [45; 2], "a pad and its cymbal");
            assert_eq!(notes(kit, &[&[RED], &[RED, pad]]), [38], "a late flag");
            assert_eq!(
                notes(kit, &[&[RED, pad], &[], &[GREEN, cymbal]]),
                [38, 41],
                "{model:?} has forgotten a flag"
            );
        }
    }

    #[test]
    fn the_second_pedal_is_a_kick_and_another_makers_orange_cymbal_a_crash() {
        assert_eq!(
            notes(&mut Buttons::of(Model::RockBand), &[&[RIGHT_BUMPER]]),
            [36]
        );
        assert_eq!(
            notes(&mut Buttons::of(Model::Other), &[&[GREEN, RIGHT_BUMPER]]),
            [41, 49]
        );
        let wireless = [
            &[LEFT_STICK][..],
            &[RIGHT_BUMPER],
            &[],
            &[GREEN, RIGHT_BUMPER],
        ];
        assert_eq!(
            notes(&mut Buttons::of(Model::Xbox360), &wireless),
            [36, 49, 41, 49]
        );
    }

    #[test]
    fn on_a_taiko_or_a_box_of_buttons_every_one_plays() {
        let reports = [&[0, UP][..], &[], &[10, 11], &[], &[0, 10]];
        assert_eq!(
            notes(&mut Buttons::of(Model::Other), &reports),
            [45, 60, 43, 47, 45, 43]
        );
    }

    #[test]
    fn no_two_buttons_share_a_note() {
        let (slots, buttons) = (0..NAMED_SLOTS + SPARE_SLOTS, Buttons::of(Model::Other));
        let notes: BTreeSet<u8> = slots.clone().map(|it| buttons.note_of(it)).collect();
        assert!(notes.len() == slots.len() && notes.last() < Some(&128));
    }
}
