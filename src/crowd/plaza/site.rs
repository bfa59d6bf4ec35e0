//! A prop or a drum as people use it.

use glam::Vec2;

use super::roadmap::Region;
use crate::config::Prop;
use crate::model::StationId;

/// One place to use a prop from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub stand: Vec2,
    /// The way that the user faces: to the prop, or as the seat does.
    pub facing: Vec2,
    pub seat: Option<Vec2>,
}

/// A prop or a drum, with the spots round it that no wall blocks.
#[derive(Clone, Debug)]
pub struct Site {
    pub prop: Prop,
    pub drum: Option<StationId>,
    /// The site's region, or `None` if it cannot be reached.
    pub region: Option<Region>,
    pub spots: Vec<Spot>,
    /// Where each person in its line stands, from the head back.
    pub line: Vec<Vec2>,
}

impl Site {
    pub fn facing(&self) -> Vec2 {
        facing_of(&self.prop)
    }

    pub fn nearest_spot(&self, to: Vec2) -> Vec2 {
        let stands = self.spots.iter().map(|spot| spot.stand);
        let nearest = stands.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)));
        nearest.unwrap_or(self.prop.at)
    }
}

pub fn facing_of(prop: &Prop) -> Vec2 {
    Vec2::from_angle(prop.facing_deg.to_radians())
}
