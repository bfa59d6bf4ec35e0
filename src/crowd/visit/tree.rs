//! The one behaviour tree that serves every prop, and the little that it takes to run it.

use super::Visitor;
use Node::{Do, FirstOf, InOrder};

const VISIT: Node = InOrder(&[
    Do(|v| v.look_at_the_prop()),
    // 1. Check the prop.
    FirstOf(&[
        Do(|v| v.walk_up_while_there_is_room()),
        // It is in more demand than it has places.
        InOrder(&[
            Do(|v| v.walk_to_the_end_of_the_line()),
            Do(|v| v.join_the_line()),
            Do(|v| v.face_the_head_and_move_up_until_first()),
        ]),
    ]),
    // 2 to 4. A touch has many spots, facing the prop; a seat has one, facing as it does.
    Do(|v| v.choose_a_spot()),
    Do(|v| v.walk_to_the_spot()),
    Do(|v| v.turn()),
    // 5 and 6. Act, and stay.
    FirstOf(&[
        InOrder(&[Do(|v| v.sit_down()), Do(|v| v.stay()), Do(|v| v.stand_up())]),
        InOrder(&[
            Do(|v| v.begin_the_gesture()),
            Do(|v| v.stay()),
            Do(|v| v.end_the_gesture()),
        ]),
    ]),
]);

enum Node {
    /// Each child in turn, until one fails.
    InOrder(&'static [Node]),
    /// Each child in turn, until one succeeds.
    FirstOf(&'static [Node]),
    Do(fn(&mut Visitor) -> Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Running,
    Succeeded,
    Failed,
}

impl Outcome {
    pub fn running_until(finished: bool) -> Self {
        if finished {
            Self::Succeeded
        } else {
            Self::Running
        }
    }
}

/// The child that is running at each depth.
pub type Bookmark = [u8; 3];

/// Carries a visit on from where it had got to.
pub fn resume(visitor: &mut Visitor) -> Outcome {
    let mut bookmark = visitor.visit.bookmark;
    let outcome = run(&VISIT, &mut bookmark, visitor);
    visitor.visit.bookmark = bookmark;
    outcome
}

fn run(node: &Node, bookmark: &mut [u8], visitor: &mut Visitor) -> Outcome {
    let (children, carry_on) = match node {
        InOrder(children) => (children, Outcome::Succeeded),
        FirstOf(children) => (children, Outcome::Failed),
        Do(action) => {
            let outcome = action(visitor);
            if outcome != Outcome::Running {
                visitor.visit.action_s = 0.0;
            }
            return outcome;
        }
    };
    while let Some(child) = children.get(usize::from(bookmark[0])) {
        let outcome = run(child, &mut bookmark[1..], visitor);
        if outcome != carry_on {
            return outcome;
        }
        bookmark[0] += 1;
        bookmark[1..].fill(0);
    }
    carry_on
}
