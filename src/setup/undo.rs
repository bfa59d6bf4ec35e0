//! What Undo and Redo go back to. It outlasts the closing of the screen.

use std::collections::VecDeque;

use crate::config::Config;

const MOST_STEPS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum UndoDirection {
    Back,
    Forward,
}

#[derive(Default)]
pub struct UndoHistory {
    /// By `UndoDirection`, the nearest last.
    stacks: [VecDeque<Config>; 2],
    last_gesture: Option<u64>,
    /// The settings when the screen was last closed.
    left_at: Option<Config>,
}

impl UndoHistory {
    /// All that one gesture changes is one step. A change from elsewhere has none.
    pub fn note_change(&mut self, before: Config, gesture: Option<u64>) {
        if std::mem::replace(&mut self.last_gesture, gesture) != gesture || gesture.is_none() {
            self.push(UndoDirection::Back, before);
        }
        self.stacks[UndoDirection::Forward as usize].clear();
    }

    pub fn pause(&mut self, present: Config) {
        (self.left_at, self.last_gesture) = (Some(present), None);
    }

    /// All that has changed since the pause is one step.
    pub fn resume(&mut self, present: &Config) {
        if let Some(before) = self.left_at.take().filter(|it| it != present) {
            self.note_change(before, None);
        }
    }

    pub fn lead(&self, direction: UndoDirection, present: &Config) -> bool {
        self.stacks[direction as usize]
            .iter()
            .any(|it| it != present)
    }

    /// The nearest that differs from the present.
    pub fn take(&mut self, direction: UndoDirection, present: &Config) -> Option<Config> {
        self.last_gesture = None;
        std::iter::from_fn(|| self.stacks[direction as usize].pop_back()).find(|it| it != present)
    }

    /// A step that way has been taken from `before`.
    pub fn note_step(&mut self, direction: UndoDirection, before: Config) {
        self.push(
            if direction == UndoDirection::Back {
                UndoDirection::Forward
            } else {
                UndoDirection::Back
            },
            before,
        );
    }

    pub fn push(&mut self, direction: UndoDirection, config: Config) {
        let stack = &mut self.stacks[direction as usize];
        stack.push_back(config);
        stack.drain(..stack.len().saturating_sub(MOST_STEPS));
    }
}
