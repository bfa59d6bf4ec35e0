//! How a bird follows a route: in a skein of its own kind, which winds round those of the others.

use glam::{Vec2, Vec3A};

use crate::flock::course::{Course, HEIGHT_RESPONSE};
use crate::flock::cycles::{nearest_whole, wave};
use crate::flock::dance::DanceFigure;
use crate::flock::flier::Flier;
use crate::flock::flight::{CLIMB_LAG_SECONDS, LOOK_SECONDS};
use crate::flock::flight_style::FlightStyle;
use crate::flock::route::Route;

/// Birds circle at this part of their cruising speed, and hurry or dawdle by this much to gather.
pub const PACE: f32 = 0.93;
const GATHER: f32 = 0.2;
/// Birds hurry or dawdle the most when this far from their place.
const GATHER_M: f32 = 1.5;
/// A skein is a flat band: half its width and half its thickness, for a girth of 1.
const BAND_M: Vec2 = Vec2::new(0.26, 0.13);
/// A bird's speed back to its lane, for each metre off it.
const LANE_RESPONSE: f32 = 1.6;
/// How fast a bird's place along the route follows the bird, per second.
const PLACE_RESPONSE: f32 = 3.0;
/// The turns that skeins make round each other in a lap, for each skein in it.
const BRAID_TURNS: f32 = 1.0;
/// In a roll, skeins and their birds are this much closer. An accent throws them this far out.
const ROLL_CLOSES: f32 = 0.55;
const BURST_M: f32 = 2.3;

/// One species on one route.
pub struct Skein<'a> {
    pub route: &'a Route,
    pub count: f32,
    pub fill: f32,
    /// The skein's speed, as a part of cruising speed.
    pub pace: f32,
    /// The part of the burst and of its birds' own play that the skein takes up, and the part of the swing.
    pub zest: f32,
    pub sway: f32,
    /// How far the skein's middle has gone towards the place of the next, in turns.
    pub flown_turns: f32,
    pub braid_turns: f32,
    /// The scale of the band's width and thickness: 1 for the usual size.
    pub girth: f32,
    /// 1 if the route turns left.
    pub spin: f32,
    pub figure: &'a DanceFigure,
}

impl Skein<'_> {
    /// The bird's course. Also moves its place `along` the route on by one look.
    pub fn course(&self, bird: &Flier, along: &mut f32, flight_style: &FlightStyle) -> Course {
        let (flight, quirks, figure) = (&bird.flight, &bird.quirks, self.figure);
        let here = self.route.at(*along);
        let per_m = here.m_per_point().recip();
        let (onward, slope) = (here.heading.truncate() * per_m, here.heading.z * per_m);
        let curve_per_m = onward.perp_dot(here.bend.truncate()) * per_m * per_m;

        // To the left and up. The band tapers to its head and its tail.
        let turns = self.braid_turns + BRAID_TURNS * self.count * here.done;
        let braid = Vec2::new(wave(turns + 0.25), wave(turns));
        let strand = braid.rotate(flight_style.strand);
        let own = strand
            .perp()
            .rotate(Vec2::new(quirks.lane, quirks.level) * BAND_M);
        let taper = 1.0 - (2.5 * (1.0 - self.fill)).min(0.7) * quirks.phase * quirks.phase;
        let lane_m = (strand * here.spread_m + own * (self.girth * taper))
            * (1.0 - ROLL_CLOSES * figure.tightness)
            + (Vec2::new(quirks.lane - 0.8 * self.spin, quirks.level + 0.3))
                * (BURST_M * self.zest * figure.burst)
            + Vec2::new(-self.spin, 1.0) * figure.sway_m * self.sway;

        let off = Vec3A::from(flight.position) - here.position;
        let (ahead_m, left_m) = (onward.dot(off.truncate()), onward.perp_dot(off.truncate()));
        let own_mps = flight.speed_mps;
        let advance_mps = own_mps * flight.bearing.dot(onward) + PLACE_RESPONSE * ahead_m;
        *along += (advance_mps.clamp(0.2 * own_mps, 2.0 * own_mps) * LOOK_SECONDS * per_m).min(1.0);

        let lead = self.count * here.done - self.flown_turns - 0.5 * self.fill * quirks.phase;
        let speed_mps = flight_style.cruise_mps
            * (self.pace / (1.0 + slope * slope).sqrt()
                - GATHER
                    * ((lead - nearest_whole(lead)) * self.route.length_m()
                        / (self.count * GATHER_M))
                        .clamp(-1.0, 1.0));
        let aside_mps =
            LANE_RESPONSE * (lane_m.x - left_m) - self.spin * self.sway * figure.sway_mps.x;
        let lost_mps = ahead_m.clamp(-1.0, 1.0) - ahead_m;
        let level = onward
            .rotate(Vec2::new(speed_mps + lost_mps, aside_mps))
            .normalize_or(onward)
            * speed_mps;
        let steepening = (here.bend.z - slope * onward.dot(here.bend.truncate())) * per_m * per_m;
        let climb_mps = own_mps * (slope + steepening * own_mps * CLIMB_LAG_SECONDS)
            + HEIGHT_RESPONSE * (lane_m.y - off.z)
            + self.sway * figure.sway_mps.y;
        Course {
            velocity: level.extend(climb_mps).into(),
            curve_per_m: curve_per_m / (1.0 - curve_per_m * lane_m.x).clamp(0.6, 1.6),
            freedom: 0.65 * self.zest * self.zest,
            flair: 0.25 * self.zest * (1.0 - figure.glide),
        }
    }
}
