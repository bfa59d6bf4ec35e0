//! The colour that says whose a bird is.

use glam::Vec3;

use crate::flock::BirdView;
use crate::model::{StationId, smoothstep};
use crate::stage::paint::{Emblems, LAMPLIGHT};

/// The colour of the bird's drum, or of the hollow on the way home. It changes over as the bird crosses.
pub fn livery(bird: &BirdView, emblems: &Emblems) -> Vec3 {
    colour_of(bird.station, emblems).lerp(
        colour_of(bird.former, emblems),
        smoothstep(0.1, 0.8, bird.changing),
    )
}

/// A station's colour at its brightest.
pub fn colour_of(station: Option<StationId>, emblems: &Emblems) -> Vec3 {
    let colour = station.map_or(LAMPLIGHT, |station| emblems[station.index()].colour);
    colour / colour.max_element()
}
