//! Our name in the MIDI system.

/// Tells this show's connections from those of another on the same computer.
pub fn client_name() -> String {
    format!("worldtree {}", std::process::id())
}
