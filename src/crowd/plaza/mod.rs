//! The plaza as people find it: everything that is worked out once from the config.

mod ground;
mod lines;
mod mistakes;
mod narrows;
mod roadmap;
mod site;
mod siting;
mod survey;
mod walls;

use glam::Vec2;
use rand::RngExt;
use rand::seq::SliceRandom;

pub use ground::Ground;
pub use mistakes::check;
pub use narrows::{Narrows, Pinch};
pub use roadmap::Region;
pub use site::{Site, Spot};
pub use walls::{Bounds, Wall, nearest_between};

use crate::model::Rng;
use roadmap::Roadmap;

const STANDING_ROOM_M: f32 = 0.3;
/// Nobody lingers this close to a drum, except to play it.
const DRUM_BERTH_M: f32 = 1.9;
/// How far in front of a drum a head can still cover it.
const SHADOW_M: f32 = 7.0;

/// A point that can be walked to.
#[derive(Clone, Copy, Debug)]
pub struct FloorPoint {
    pub at: Vec2,
    pub region: Region,
}

#[derive(Clone, Debug)]
pub struct PlazaLayout {
    pub ground: Ground,
    /// The ground with only the config's own polygons on it.
    pub masonry: Ground,
    pub roadmap: Roadmap,
    /// The roadmap with the fences on it, which people prefer when it has a way.
    pub courteous: Roadmap,
    /// Unseen walls: round every drum, in front of it, and round the legs of those on a bench.
    pub fences: Vec<Wall>,
    pub narrows: Narrows,
    pub gates: Vec<FloorPoint>,
    /// The config's props in order, then the drums.
    pub sites: Vec<Site>,
    pub drums: Vec<Vec2>,
    trunk_radius_m: f32,
    seen_from_the_front: bool,
}

impl PlazaLayout {
    /// How many of the sites are the config's props.
    pub fn prop_count(&self) -> usize {
        self.sites.len() - self.drums.len()
    }

    fn region_at(&self, point: Vec2) -> Option<Region> {
        self.roadmap.region_at(point)
    }

    /// The point as a place, if someone can get there and stand there.
    pub fn place(&self, at: Vec2) -> Option<FloorPoint> {
        let on_the_floor = self.ground.has_room(at, STANDING_ROOM_M);
        let region = on_the_floor.then(|| self.region_at(at))??;
        Some(FloorPoint { at, region })
    }

    /// Whether someone standing here would be between a drum and the viewer.
    fn hides_a_drum(&self, point: Vec2) -> bool {
        const HALF_WIDTH_M: f32 = 1.5;
        /// Sight lines fan out from the camera.
        const SPREAD: f32 = 0.8;
        self.seen_from_the_front
            && self.drums.iter().any(|&drum| {
                let ahead = drum - point;
                (-0.3..SHADOW_M).contains(&ahead.y)
                    && ahead.x.abs() < HALF_WIDTH_M + SPREAD * ahead.y.max(0.0)
            })
    }

    /// The way in which a drum's player looks over it, of unit length.
    pub fn behind(&self, drum: Vec2) -> Vec2 {
        /// About how far before the drums the wall's viewer stands.
        const VIEWER_M: f32 = 28.0;
        if self.seen_from_the_front {
            Vec2::new(drum.x, VIEWER_M)
        } else {
            -drum
        }
        .normalize_or(Vec2::Y)
    }

    /// Whether someone here would hide a drum or crowd it.
    pub fn upstages_a_drum(&self, point: Vec2) -> bool {
        let close = |drum: &Vec2| drum.distance_squared(point) < DRUM_BERTH_M * DRUM_BERTH_M;
        self.drums.iter().any(close) || self.hides_a_drum(point)
    }

    /// Whether someone standing here would be in the way at a gate, a prop, its line or a passage.
    pub fn is_in_the_way(&self, point: Vec2) -> bool {
        let within = |at: Vec2, gap_m: f32| at.distance_squared(point) < gap_m * gap_m;
        let mut props = self.sites.iter().filter(|site| site.drum.is_none());
        self.gates.iter().any(|gate| within(gate.at, 2.0))
            || self.narrows.near(point, 1.0).any(Pinch::is_single_file)
            || props.any(|site| {
                site.spots.iter().any(|spot| within(spot.stand, 1.0))
                    || site.line.iter().take(10).any(|&place| within(place, 0.9))
            })
    }

    /// At least `count` places if there is room, spread evenly and in random order.
    pub fn scatter(&self, count: usize, rng: &mut Rng) -> Vec<FloorPoint> {
        const CLOSEST_M: f32 = 0.36;
        let bounds = self.ground.bounds();
        let size_m = bounds.size_m();
        let mut spacing_m = (size_m.x * size_m.y / count.max(1) as f32).sqrt();
        loop {
            spacing_m = (spacing_m * 0.85).max(CLOSEST_M);
            let play_m = (spacing_m - CLOSEST_M) / 2.0;
            let cells = (size_m / spacing_m).ceil().as_uvec2();
            let mut places = Vec::new();
            for cell in 0..cells.x * cells.y {
                let cell = Vec2::new((cell % cells.x) as f32, (cell / cells.x) as f32);
                let offset = Vec2::new(rng.random(), rng.random()) * 2.0 - 1.0;
                places.extend(self.place(bounds.low + (cell + 0.5) * spacing_m + offset * play_m));
            }
            if places.len() >= count || spacing_m <= CLOSEST_M {
                places.shuffle(rng);
                return places;
            }
        }
    }
}
