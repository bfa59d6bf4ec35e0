//! Thousands of birds as one body: a thin sheet that sweeps across its airspace and folds.
//!
//! As starlings do, all turn on equal arcs, so the sheet keeps its bearing while its birds wheel.
//! A turn begins at one end and passes along it. The sheet is a row of ribs, and each rib flies
//! the same route a little later than the one before. A bird keeps loosely to a place on a rib.

use std::array::from_fn;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A, Vec4};

use super::route::Route;

use crate::flock::course::{Course, HEIGHT_RESPONSE};
use crate::flock::cycles::Cycles;
use crate::flock::dance::DanceFigure;
use crate::flock::flier::Flier;
use crate::flock::flight::{CLIMB_LAG_SECONDS, LOOK_SECONDS};
use crate::flock::flight_style::FlightStyle;

const RIBS: usize = 48;
const ROUTE_POINTS: usize = 10;
// Lengths are for a tree scale of 1.

/// Half the sheet's width, half its thickness and the depth of its folds, in half lengths.
const WIDTH: f32 = 0.5;
const THICKNESS: f32 = 0.05;
const FOLD: f32 = 0.155;
pub const TURN_RADIUS_M: f32 = 2.7;
/// A turn passes from end to end while the birds fly this far.
const TURN_PASSES_M: f32 = 3.3;
/// The sheet flies at this part of the usual cruise, which leaves its birds speed to catch up.
const PACE: f32 = 0.86;
/// A bird's speed towards its place in the sheet, for each metre from it.
const PLACE_RESPONSE: f32 = 0.8;

/// Where a murmuration is to fly, and how large it is.
pub struct SheetPlan {
    /// The way of its middle, in the world.
    pub route: [Vec4; ROUTE_POINTS],
    /// Half its length, at a tree scale of 1.
    pub half_m: f32,
    /// The world's directions for along it and back, each as long as the scale.
    pub axes: [Vec2; 2],
    pub scale: f32,

    /// About how far it stands up: 0 is flat. The wall sees most of a sheet that stands, and the table of one that lies.
    pub lean_rad: f32,
    pub cycles: Cycles,
}

#[derive(Clone, Copy, Default)]
struct Rib {
    middle: Vec3A,
    /// From the rib's middle to one edge, how that edge curls, and from its middle to one face.
    edge: Vec3A,
    curl: Vec3A,
    face: Vec3A,
    velocity: Vec3A,
    edge_velocity: Vec3A,
    curve_per_m: f32,
}

pub struct Murmuration {
    ribs: [Rib; RIBS + 1],
    route: Route,
    along: f32,
    half_length_m: f32,
    speed_mps: f32,
}

impl Murmuration {
    pub fn new(usual_cruise_mps: f32) -> Self {
        Self {
            ribs: [Rib::default(); RIBS + 1],
            route: Route::default(),
            along: 0.0,
            half_length_m: 0.0,
            speed_mps: PACE * usual_cruise_mps,
        }
    }

    /// Moves on by one look.
    pub fn drift(&mut self, plan: &SheetPlan, figure: &DanceFigure) {
        let SheetPlan { half_m, scale, .. } = *plan;
        self.route.set_points(&plan.route);
        self.half_length_m = half_m * scale;
        let m_per_point = self.route.at(self.along).m_per_point();
        self.along = (self.along + self.speed_mps * LOOK_SECONDS / m_per_point) % self.route.end();

        let points_per_m = self.route.end() / self.route.length_m();
        let [across, back] = plan.axes.map(|axis| Vec3A::from(axis.extend(0.0)));
        let size_m = half_m * (1.0 - 0.25 * figure.tightness + 0.15 * figure.burst);
        let sheet = |cycles: Cycles, end: f32| {
            let [middle, edge, curl, face] = shape(cycles, end, plan.lean_rad);
            let face = face * (1.0 + 3.0 * figure.burst);
            [middle, edge, curl, face]
                .map(|it| (across * it.x + back * it.y + Vec3A::Z * scale * it.z) * size_m)
        };
        self.ribs = from_fn(|index| {
            let end = 2.0 * index as f32 / RIBS as f32 - 1.0;
            // Turns begin at one end for a while, and then at the other.
            let late_m = 0.5
                * TURN_PASSES_M
                * scale
                * end
                * (2.0 * plan.cycles.swing(41.0)).clamp(-1.0, 1.0);
            let here = self
                .route
                .at((self.along - late_m * points_per_m).rem_euclid(self.route.end()));
            let per_m = here.m_per_point().recip();
            let [middle, edge, curl, face] = sheet(plan.cycles, end);
            let [next_middle, next_edge, ..] =
                sheet(plan.cycles.later(CLIMB_LAG_SECONDS * 2.0), end);
            let rate = 0.5 / CLIMB_LAG_SECONDS;
            Rib {
                middle: here.position + middle + Vec3A::Z * figure.sway_m.y,
                edge,
                curl,
                face,
                velocity: here.heading * (per_m * self.speed_mps)
                    + (next_middle - middle) * rate
                    + Vec3A::Z * figure.sway_mps.y,
                edge_velocity: (next_edge - edge) * rate,
                curve_per_m: here.heading.truncate().perp_dot(here.bend.truncate()) * per_m.powi(3),
            }
        });
    }

    /// Whether a bird at `position` is within the murmuration.
    pub fn holds(&self, position: Vec3A) -> bool {
        let near_m = 0.6 * self.half_length_m;
        let is_near =
            |rib: usize| position.distance_squared(self.ribs[rib].middle) < near_m * near_m;
        [RIBS / 6, RIBS / 2, RIBS - RIBS / 6]
            .into_iter()
            .any(is_near)
    }

    pub fn course(&self, bird: &Flier, flight_style: &FlightStyle) -> Course {
        let quirks = &bird.quirks;
        let place = (0.5 + 0.5 * quirks.phase) * RIBS as f32;
        let index = (place as usize).min(RIBS - 1);
        let (rib, next) = (&self.ribs[index], &self.ribs[index + 1]);
        // Each species keeps towards one edge, so colours shade across the sheet.
        let side = 0.62 * quirks.lane + 0.38 * flight_style.strand.x;
        let own = rib.middle.lerp(next.middle, place - index as f32)
            + (rib.edge + rib.curl * side) * side
            + rib.face * quirks.level;
        let response = Vec3A::new(PLACE_RESPONSE, PLACE_RESPONSE, HEIGHT_RESPONSE);
        Course {
            velocity: rib.velocity
                + rib.edge_velocity * side
                + (own - Vec3A::from(bird.flight.position)) * response,
            curve_per_m: rib.curve_per_m,
            freedom: 0.3,
            flair: 0.0,
        }
    }
}

/// A way from side to side with a turn at each end: across, back and up from its middle.
pub fn sweep(sweep_m: f32, cycles: Cycles) -> [Vec3; ROUTE_POINTS] {
    from_fn(|index| {
        let turns = index as f32 / ROUTE_POINTS as f32;
        let round = Vec2::from_angle(TAU * turns);
        let depth = (1.5 * round.y).clamp(-1.0, 1.0) * (0.9 + 0.1 * cycles.wave(17.3, 3.0 * turns));
        let rise = 0.17 * (cycles.wave(29.0, turns) + 0.6 * cycles.wave(-19.7, 2.0 * turns));
        Vec3::new(sweep_m * round.x, TURN_RADIUS_M * depth, sweep_m * rise)
    })
}

/// A rib's middle, edge, curl and face, in half lengths: across, back and up. `end` is in -1..1.
fn shape(cycles: Cycles, end: f32, lean_rad: f32) -> [Vec3A; 4] {
    let twist =
        Vec2::from_angle(lean_rad + 0.3 * cycles.swing(15.1) + 0.6 * cycles.wave(14.3, 0.36 * end));
    let (wide, thin) = (
        Vec3A::new(0.0, twist.x, twist.y),
        Vec3A::new(0.0, -twist.y, twist.x),
    );
    let outline = (1.0 - end * end) * 0.94 + 0.06;
    let swell = outline * (1.0 + 0.35 * cycles.wave(-12.9, 0.6 * end));
    let spine = Vec3A::new(
        end * (0.85 + 0.35 * end * end) + 0.09 * cycles.wave(10.7, 0.6 * end),
        0.0,
        0.15 * end * cycles.swing(21.7),
    );
    let fold = thin * (0.6 * cycles.wave(11.9, 0.6 * end))
        + Vec3A::Z * (0.7 * cycles.wave(-16.7, 0.45 * end));
    [
        spine + fold * FOLD,
        (wide + Vec3A::X * 0.35 * cycles.wave(13.9, 0.3 * end)) * (WIDTH * swell),
        thin * (FOLD * outline * cycles.wave(12.1, 0.35 * end)),
        thin * (THICKNESS * outline),
    ]
}
