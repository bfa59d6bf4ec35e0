//! What the window is called.

pub const TITLE: &str = "World Tree";
pub const WINDOW_CLASS: &str = "worldtree";
