//! The one behaviour tree that serves every prop, and the little that it takes to run it.

use super::user::{Outcome, PropUser};
use crate::crowd::thought::THINK_SECONDS;
use Node::{Do, FirstOf, InOrder};

const VISIT: Node = InOrder(&[
    Do(|user| user.look_at_the_prop()),
    // 1. Check the prop.
    FirstOf(&[
        Do(|user| user.walk_up_while_there_is_room()),
        // It is in more demand than it has places.
        InOrder(&[
            Do(|user| user.walk_to_the_end_of_the_line()),
            Do(|user| user.join_the_line()),
            Do(|user| user.face_the_head_and_move_up_until_first()),
        ]),
    ]),
    // 2 to 4. A touch has many spots, facing the prop; a seat has one, facing as it does.
    Do(|user| user.choose_a_spot()),
    Do(|user| user.walk_to_the_spot()),
    Do(|user| user.turn()),
    // 5 and 6. Act, and stay.
    FirstOf(&[
        InOrder(&[
            Do(|user| user.sit_down()),
            Do(|user| user.stay()),
            Do(|user| user.stand_up()),
        ]),
        InOrder(&[
            Do(|user| user.begin_the_gesture()),
            Do(|user| user.stay()),
            Do(|user| user.end_the_gesture()),
        ]),
    ]),
]);

enum Node {
    /// Each child in turn, until one fails.
    InOrder(&'static [Node]),
    /// Each child in turn, until one succeeds.
    FirstOf(&'static [Node]),
    Do(fn(&mut PropUser) -> Outcome),
}

/// Carries a visit on from where it had got to. False once it is over.
pub fn carry_on(user: &mut PropUser) -> bool {
    user.visit.action_s += THINK_SECONDS;
    user.visit.stay_s -= THINK_SECONDS;
    let mut bookmark = user.visit.bookmark;
    let running = run(&VISIT, &mut bookmark, user) == Outcome::Running;
    user.visit.bookmark = bookmark;
    if !running {
        user.end();
    }
    running
}

fn run(node: &Node, bookmark: &mut [u8], user: &mut PropUser) -> Outcome {
    let (children, goes_on) = match node {
        InOrder(children) => (children, Outcome::Succeeded),
        FirstOf(children) => (children, Outcome::Failed),
        Do(action) => {
            let outcome = action(user);
            if outcome != Outcome::Running {
                user.visit.action_s = 0.0;
            }
            return outcome;
        }
    };
    while let Some(child) = children.get(usize::from(bookmark[0])) {
        let outcome = run(child, &mut bookmark[1..], user);
        if outcome != goes_on {
            return outcome;
        }
        bookmark[0] += 1;
        bookmark[1..].fill(0);
    }
    goes_on
}
