//! Tests of what `film` draws. They need OpenGL and much processor time, but wait for no clock.

pub mod drivers;
mod flashes;
mod outputs;
mod picture;
mod seasons;
mod video;
mod words;
