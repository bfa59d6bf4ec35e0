//! Stubs for Windows and macOS, where the system gives sound its priority.

use crate::model::Fault;

pub fn raise(_level: i32) -> bool {
    false
}

pub fn lower() {}

pub fn set_time_slice(_length: std::time::Duration) {}

pub fn lower_render_priority() {}

pub fn priority_refusal() -> Option<Fault> {
    None
}
