//! The one behaviour tree that serves every prop, and the little that it takes to run it.

use super::user::{Outcome, PropUser};
use crate::crowd::thought::THINK_SECONDS;
use Node::{Action, Selector, Sequence};

const VISIT: Node = Sequence(&[
    Action(|user| user.look_at_the_prop()),
    // 1. Check the prop.
    Selector(&[
        Action(|user| user.walk_up_while_there_is_room()),
        // It is in more demand than it has places.
        Sequence(&[
            Action(|user| user.walk_to_the_end_of_the_line()),
            Action(|user| user.join_the_line()),
            Action(|user| user.face_the_head_and_move_up_until_first()),
        ]),
    ]),
    // 2 to 4. A touch has many spots, facing the prop; a seat has one, facing as it does.
    Action(|user| user.choose_a_spot()),
    Action(|user| user.walk_to_the_spot()),
    Action(|user| user.turn()),
    // 5 and 6. Act, and stay.
    Selector(&[
        Sequence(&[
            Action(|user| user.sit_down()),
            Action(|user| user.stay()),
            Action(|user| user.stand_up()),
        ]),
        Sequence(&[
            Action(|user| user.begin_the_gesture()),
            Action(|user| user.stay()),
            Action(|user| user.end_the_gesture()),
        ]),
    ]),
]);

enum Node {
    /// Runs each child in turn, until one fails.
    Sequence(&'static [Node]),
    /// Runs each child in turn, until one succeeds.
    Selector(&'static [Node]),
    Action(fn(&mut PropUser) -> Outcome),
}

/// Carries a visit on from where it had got to. False once it is over.
pub fn tick(user: &mut PropUser) -> bool {
    user.visit.action_s += THINK_SECONDS;
    user.visit.stay_s -= THINK_SECONDS;
    let mut cursor = user.visit.cursor;
    let running = run(&VISIT, &mut cursor, user) == Outcome::Running;
    user.visit.cursor = cursor;
    if !running {
        user.end();
    }
    running
}

fn run(node: &Node, cursor: &mut [u8], user: &mut PropUser) -> Outcome {
    let (children, goes_on) = match node {
        Sequence(children) => (children, Outcome::Succeeded),
        Selector(children) => (children, Outcome::Failed),
        Action(action) => {
            let outcome = action(user);
            if outcome != Outcome::Running {
                user.visit.action_s = 0.0;
            }
            return outcome;
        }
    };
    while let Some(child) = children.get(usize::from(cursor[0])) {
        let outcome = run(child, &mut cursor[1..], user);
        if outcome != goes_on {
            return outcome;
        }
        cursor[0] += 1;
        cursor[1..].fill(0);
    }
    goes_on
}
