//! Where the system gives sound its priority.

use crate::model::Fault;

pub fn raise(_level: i32) -> bool {
    false
}

pub fn lower() {}

pub fn step_back() {}

pub fn priority_refusal() -> Option<Fault> {
    None
}
