//! The plaza as people find it: everything that is worked out once from the config.

mod faults;
mod ground;
mod lines;
mod roadmap;
mod sites;
mod walls;

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;
use rand::seq::SliceRandom;

pub use faults::check;
pub use ground::Ground;
pub use roadmap::Region;
pub use sites::{Site, Spot};
pub use walls::{Bounds, Wall, nearest_between};

use crate::config::{Config, View};
use crate::model::{Chance, StationId};
use ground::Solid;
use roadmap::Roadmap;

/// A gate on the outline, or just past it, is moved this far at most to be on the floor.
const GATE_NUDGE_M: f32 = 1.0;
const STANDING_ROOM_M: f32 = 0.3;
/// Nobody lingers this close to a drum, except to play it.
const DRUM_BERTH_M: f32 = 1.9;
/// How far in front of a drum a head can still cover it.
const SHADOW_M: f32 = 7.0;
const FENCE_M: f32 = 1.45;

/// A point that can be walked to.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: Vec2,
    pub region: Region,
}

#[derive(Clone, Debug)]
pub struct Plaza {
    pub ground: Ground,
    /// The ground with only the config's own polygons on it.
    pub masonry: Ground,
    pub roadmap: Roadmap,
    /// The same with the fences on it, for when there is a choice.
    pub courteous: Roadmap,
    /// Unseen: round every drum, in front of it, and round the legs of those on a bench.
    pub fences: Vec<Wall>,
    pub gates: Vec<Place>,
    /// The config's props in order, then the drums.
    pub sites: Vec<Site>,
    pub drums: Vec<Vec2>,
    trunk_radius_m: f32,
    seen_from_the_front: bool,
}

impl Plaza {
    /// Leaves out whatever `check` would refuse.
    pub fn new(config: &Config) -> Self {
        let mut plaza = Self::surveyed(config);
        plaza.roadmap.link();
        plaza.courteous = plaza.roadmap.fenced(&plaza.fences);
        let mut sites = std::mem::take(&mut plaza.sites);
        lines::lay_out(&plaza, &mut sites);
        plaza.sites = sites;
        if plaza
            .gates
            .windows(2)
            .any(|pair| pair[0].region != pair[1].region)
        {
            log::warn!("the plaza is cut in two: nobody can walk between some of its gates");
        }
        plaza
    }

    /// Enough to tell what can be reached: no lines or routes yet.
    fn surveyed(config: &Config) -> Self {
        let settings = &config.plaza;
        let trunk_radius_m = config.tree.trunk_radius_m();
        let drums: Vec<Vec2> = config.stations.iter().map(|station| station.at).collect();
        let obstacles = settings.obstacles.iter();
        let mut solids: Vec<Solid> = obstacles
            .map(|corners| Solid::Polygon(without_repeats(corners)))
            .collect();
        let masonry = Ground::new(without_repeats(&settings.outline), solids.clone());
        let disc = |centre, radius_m| {
            Solid::Round(Wall {
                ends: [centre; 2],
                radius_m,
            })
        };
        solids.push(disc(Vec2::ZERO, trunk_radius_m));
        solids.extend(drums.iter().map(|&at| disc(at, sites::DRUM_RADIUS_M)));
        let props = || settings.props.iter();
        solids.extend(props().filter_map(|prop| sites::footprint(prop, trunk_radius_m)));
        let ground = Ground::new(masonry.outline.clone(), solids);

        let gates = settings.gates.iter();
        let gates: Vec<Vec2> = gates.filter_map(|&at| gateway(&ground, at)).collect();
        let roadmap = Roadmap::new(ground.clone(), &gates);
        let seen_from_the_front = config.picture.view == View::Wall;

        let fences: Vec<Wall> = drums
            .iter()
            .map(|&drum| fence(drum, seen_from_the_front))
            .chain(props().filter_map(sites::leg_room))
            .collect();

        let gate = |&at: &Vec2| Some(at).zip(roadmap.region_at(at));
        let gates = gates.iter().filter_map(gate);
        let mut plaza = Self {
            gates: gates.map(|(at, region)| Place { at, region }).collect(),
            ground,
            masonry,
            courteous: roadmap.clone(),
            roadmap,
            fences,
            sites: Vec::new(),
            drums,
            trunk_radius_m,
            seen_from_the_front,
        };
        let drum = |(index, &at)| Site::of_drum(StationId::from_index(index), at, &plaza);
        plaza.sites = (props().map(|prop| Site::of_prop(prop, &plaza)))
            .chain(plaza.drums.iter().enumerate().map(drum))
            .collect();
        plaza
    }

    /// How many of the sites are the config's props.
    pub fn prop_count(&self) -> usize {
        self.sites.len() - self.drums.len()
    }

    fn region_at(&self, point: Vec2) -> Option<Region> {
        self.roadmap.region_at(point)
    }

    /// The point as a place, if someone can get there and stand there.
    pub fn place(&self, at: Vec2) -> Option<Place> {
        let on_the_floor = self.ground.has_room(at, STANDING_ROOM_M);
        let region = on_the_floor.then(|| self.region_at(at))??;
        Some(Place { at, region })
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

    /// Whether the point is no nearer to the viewer than the drum is.
    pub fn is_backstage(&self, point: Vec2, drum: Vec2) -> bool {
        !self.seen_from_the_front || point.y > drum.y
    }

    /// Whether someone here would hide a drum or crowd it.
    pub fn upstages_a_drum(&self, point: Vec2) -> bool {
        let close = |drum: &Vec2| drum.distance_squared(point) < DRUM_BERTH_M * DRUM_BERTH_M;
        self.drums.iter().any(close) || self.hides_a_drum(point)
    }

    /// Whether someone standing here would be in the way at a gate, a prop or its line.
    pub fn is_in_the_way(&self, point: Vec2) -> bool {
        let within = |at: Vec2, gap_m: f32| at.distance_squared(point) < gap_m * gap_m;
        let mut props = self.sites.iter().filter(|site| site.drum.is_none());
        self.gates.iter().any(|gate| within(gate.at, 2.0))
            || props.any(|site| {
                site.spots.iter().any(|spot| within(spot.stand, 1.0))
                    || site.line.iter().take(10).any(|&place| within(place, 0.9))
            })
    }

    /// At least `count` places if there is room, spread evenly and in random order.
    pub fn scatter(&self, count: usize, chance: &mut Chance) -> Vec<Place> {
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
                let offset = Vec2::new(chance.random(), chance.random()) * 2.0 - 1.0;
                places.extend(self.place(bounds.low + (cell + 0.5) * spacing_m + offset * play_m));
            }
            if places.len() >= count || spacing_m <= CLOSEST_M {
                places.shuffle(chance);
                return places;
            }
        }
    }
}

fn fence(drum: Vec2, seen_from_the_front: bool) -> Wall {
    let shadow = Vec2::NEG_Y * SHADOW_M * f32::from(seen_from_the_front);
    Wall {
        ends: [drum, drum + shadow],
        radius_m: FENCE_M,
    }
}

/// A polygon may repeat a corner, such as its first at the end.
fn without_repeats(corners: &[Vec2]) -> Vec<Vec2> {
    let mut corners = corners.to_vec();
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    corners
}

/// Where people stand to pass through the gate that the config puts at `at`.
fn gateway(ground: &Ground, at: Vec2) -> Option<Vec2> {
    let round = |ring: u8| {
        let radius_m = GATE_NUDGE_M * f32::from(ring) / 8.0;
        (0..16_u8).map(move |way| at + Vec2::from_angle(TAU * f32::from(way) / 16.0) * radius_m)
    };
    let mut near = (0..=8).flat_map(round);
    near.find(|&point| ground.has_room(point, STANDING_ROOM_M))
}
