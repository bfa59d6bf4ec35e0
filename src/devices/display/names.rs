//! What the window is called, and how large it is when it does not fill the screen.

pub const TITLE: &str = "World Tree";
pub const WINDOW_CLASS: &str = "worldtree";
pub const WINDOWED_SIZE: [i32; 2] = [1280, 720];
