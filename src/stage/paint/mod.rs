//! The shapes, colours and easing curves that every part of the picture is drawn with.
//! It touches no OpenGL, and imports nothing else of the stage.

mod brush;
mod curves;
mod emblem;
mod light;
mod sky_figure;

pub use brush::{Brush, CRISP_PX, Ink, Kind, Knot, Shape, rgb, shine, solid};
pub use curves::{in_ball, lap, meander, mix, quirk, round_the_tree, swing, turn};
pub use emblem::{Emblem, Emblems};
pub use light::{FLAME, LAMPLIGHT, LUMA, Light};
