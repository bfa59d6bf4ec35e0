//! The world at the moment of one frame.

use crate::crowd::PersonView;
use crate::flock::BirdView;
use crate::model::{Micros, Ratings};

pub struct Scene<'a> {
    pub time: Micros,
    /// 0..1, from the previous step to the current one.
    pub blend: f32,
    pub birds: &'a [BirdView],
    pub people: &'a [PersonView],
    pub ratings: &'a Ratings,
    /// Each drum shows its keys.
    pub show_keys: bool,
    /// `false` fades the picture to black.
    pub open: bool,
}
