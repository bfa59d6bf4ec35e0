//! Where people stand to use each prop and each drum.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::PlazaLayout;
use super::ground::{PASSAGE_M, Solid};
use super::site::{Site, Spot, facing_of};
use super::walls::Wall;
use crate::config::{Gesture, Look, Prop, PropKind};
use crate::model::StationId;

pub const DRUM_RADIUS_M: f32 = 0.55;
/// The shortest and longest time from reaching a drum to leaving it.
const DRUM_TURN_SECONDS: [f32; 2] = [9.5, 11.5];
/// The distance from the edge of a prop to the middle of whoever uses it.
const ARM_M: f32 = 0.38;
const SAMPLE_SPACING_M: f32 = 0.16;
/// A sitter's weight is this far in front of the middle of the seat.
const PERCH_M: f32 = 0.04;

impl Site {
    pub fn of_prop(prop: &Prop, plaza: &PlazaLayout) -> Self {
        let facing = facing_of(prop);
        let size_m = prop.size_m();
        let front = prop.at + facing * (size_m.x / 2.0 + ARM_M);
        let spots = if prop.kind == PropKind::Sit {
            let seats = abreast(prop.places, facing.perp() * Prop::SEAT_WIDTH_M);
            let seat = |across: Vec2| Spot {
                stand: front + across,
                facing,
                seat: Some(prop.at + facing * PERCH_M + across),
            };
            seats.map(seat).collect()
        } else if is_the_trunk(prop, plaza.trunk_radius_m) {
            ring(Vec2::ZERO, plaza.trunk_radius_m + ARM_M)
        } else if prop.look() == Look::Kiosk && prop.places as f32 * Prop::SEAT_WIDTH_M <= size_m.y
        {
            let counter = abreast(prop.places, facing.perp() * Prop::SEAT_WIDTH_M);
            let customer = |across: Vec2| Spot {
                stand: front + across,
                facing: -facing,
                seat: None,
            };
            counter.map(customer).collect()
        } else {
            ring(prop.at, size_m.length() / 2.0 + ARM_M * 0.8)
        };
        Self::new(prop.clone(), None, spots, plaza)
    }

    /// The drummer stands on the tree's side, or as near to it as there is room.
    pub fn of_drum(station: StationId, at: Vec2, plaza: &PlazaLayout) -> Self {
        let to_tree = (-at).try_normalize().unwrap_or(Vec2::Y);
        let prop = Prop {
            name: format!("drum {}", station.number()),
            kind: PropKind::Touch,
            at,
            facing_deg: to_tree.to_angle().to_degrees(),
            places: 1,
            queue: true,
            seconds: DRUM_TURN_SECONDS,
            gesture: Gesture::Drum,
            loop_seconds: 1.0,
            look: None,
        };
        let mut spots = ring(at, DRUM_RADIUS_M + ARM_M * 0.8);
        spots.retain(|spot| spot.facing.dot(to_tree) < 0.0);
        spots.sort_by(|a, b| a.facing.dot(to_tree).total_cmp(&b.facing.dot(to_tree)));
        let mut site = Self::new(prop, Some(station), spots, plaza);
        site.spots.truncate(1);
        site
    }

    fn new(prop: Prop, drum: Option<StationId>, mut spots: Vec<Spot>, plaza: &PlazaLayout) -> Self {
        spots.retain(|spot| {
            let nothing_between = match spot.seat {
                Some(seat) => {
                    plaza.masonry.has_room(seat, 0.02)
                        && seat.length() > plaza.trunk_radius_m
                        && plaza.masonry.is_in_sight(spot.stand, seat)
                }
                // Short of its middle, so that a prop can hang on a wall.
                None => plaza
                    .masonry
                    .is_in_sight(spot.stand, prop.at - spot.facing * 0.15),
            };
            nothing_between && plaza.ground.has_room(spot.stand, PASSAGE_M)
        });
        let region = spots.iter().find_map(|spot| plaza.region_at(spot.stand));
        spots.retain(|spot| region.is_some() && plaza.region_at(spot.stand) == region);
        Self {
            prop,
            drum,
            region,
            spots,
            line: Vec::new(),
        }
    }
}

/// What a prop adds to the ground. The trunk is there already.
pub fn footprint(prop: &Prop, trunk_radius_m: f32) -> Option<Solid> {
    let half_m = prop.size_m() / 2.0;
    let corner = |x, y| prop.at + facing_of(prop).rotate(half_m * Vec2::new(x, y));
    let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    (!is_the_trunk(prop, trunk_radius_m))
        .then(|| Solid::Polygon(corners.map(|(x, y)| corner(x, y)).to_vec()))
}

/// Where the legs of those on a bench are.
pub fn leg_room(prop: &Prop) -> Option<Wall> {
    const LEGS_M: f32 = 0.3;
    let (facing, half_m) = (facing_of(prop), prop.size_m() / 2.0);
    let knees = prop.at + facing * (half_m.x + LEGS_M / 2.0);
    let along = facing.perp() * (half_m.y - LEGS_M);
    (prop.kind == PropKind::Sit).then_some(Wall {
        ends: [knees - along, knees + along],
        radius_m: LEGS_M,
    })
}

fn is_the_trunk(prop: &Prop, trunk_radius_m: f32) -> bool {
    prop.look() == Look::Trunk || prop.at.length() < trunk_radius_m
}

fn abreast(count: usize, spacing: Vec2) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |place| spacing * (place as f32 - (count - 1) as f32 / 2.0))
}

fn ring(centre: Vec2, radius_m: f32) -> Vec<Spot> {
    let samples = (TAU * radius_m / SAMPLE_SPACING_M) as usize;
    let spot = |sample: usize| {
        let outward = Vec2::from_angle(TAU * sample as f32 / samples as f32 - PI / 2.0);
        Spot {
            stand: centre + outward * radius_m,
            facing: -outward,
            seat: None,
        }
    };
    (0..samples).map(spot).collect()
}
