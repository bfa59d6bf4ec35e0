//! The shapes, colours and easing curves that every part of the picture is drawn with.
//! It touches no OpenGL, and imports nothing else of the stage.

mod brush;
mod curves;
mod emblem;
mod light;

pub use brush::{Brush, CRISP_PX, Ink, Kind, Knot, Shape, rgb, shine, solid};
pub use curves::{in_ball, lap, meander, mix, quirk, round_the_tree, spline, swing, turn};
pub use emblem::{Emblem, station_rgb};
pub use light::{BLOSSOM, FLAME, LAMPLIGHT, LUMA, Light};
