//! The finale's murmuration: a sheet of birds that flows round the tree and across the whole sky.
//!
//! Its bed rises and falls as it goes, and the sheet swells into bodies that travel with the birds,
//! twists edge on, and curls over. A bird keeps to its own lane of the rib that it is passing.

use std::array::from_fn;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};

use crate::config::{Config, Station, View};
use crate::flock::course::{Course, HEIGHT_RESPONSE};
use crate::flock::cycles::wave;
use crate::flock::dance::{Dance, DanceFigure};
use crate::flock::flier::Flier;
use crate::flock::flight::LOOK_SECONDS;
use crate::model::smoothstep;

const RIBS: usize = 120;
// Lengths are for a tree scale of 1.
const WALL_RADII_M: Vec2 = Vec2::new(14.0, 6.4);
const TABLE_RADII_M: Vec2 = Vec2::splat(7.8);
/// The height of the bed's middle, and how far it rises and falls.
const BED_M: (f32, f32) = (11.3, 3.0);
/// On the wall, what is further back must be higher to look it.
const EYE: Vec2 = Vec2::new(34.0, 9.5);
/// Half the sheet's width at its widest, and as parts of that its thickness and its curl.
const WIDTH_M: f32 = 3.5;
const TABLE_WIDTH_M: f32 = 4.3;
/// The sheet dips to a drum that is played, by this part of its rise.
const DIP: f32 = 0.55;
const THICKNESS: f32 = 0.07;
const CURL: f32 = 0.5;
/// The sheet flows at this part of the cruise, and birds hurry or dawdle by this much into its bodies.
const PACE: f32 = 0.95;
const GATHER: f32 = 0.09;
/// A bird's speed towards its lane, for each metre from it.
const LANE_RESPONSE: f32 = 1.1;
/// A rib knows where its birds are to be this much later.
const LOOKAHEAD_S: f32 = 0.55;

/// One finale's shape. Counts are for one lap.
#[derive(Clone, Copy)]
struct RiverShape {
    /// 1 if the river flows anticlockwise, and -1 if clockwise.
    spin: f32,
    hills: f32,
    bodies: f32,
    twists: f32,
    /// The ribbons into which the sheet parts, and from how far through its flight.
    strands: f32,
    parts_at_s: f32,
    /// How far the wall's bed rocks from side to side, as a part of its rise.
    rocks: f32,
}

const SHAPES: [RiverShape; 4] = [
    RiverShape {
        spin: 1.0,
        hills: 2.0,
        bodies: 3.0,
        twists: 1.0,
        strands: 2.0,
        parts_at_s: 9.0,
        rocks: 0.35,
    },
    RiverShape {
        spin: -1.0,
        hills: 1.0,
        bodies: 2.0,
        twists: 3.0,
        strands: 3.0,
        parts_at_s: 3.0,
        rocks: -0.7,
    },
    RiverShape {
        spin: 1.0,
        hills: 4.0,
        bodies: 4.0,
        twists: 1.0,
        strands: 5.0,
        parts_at_s: 6.0,
        rocks: -0.3,
    },
    RiverShape {
        spin: -1.0,
        hills: 3.0,
        bodies: 5.0,
        twists: 2.0,
        strands: 2.0,
        parts_at_s: 3.0,
        rocks: 0.6,
    },
];

/// A cut across the sheet: its middle, from there to one edge, how that edge curls, and to one face.
#[derive(Clone, Copy, Default)]
struct RiverSection([Vec3A; 4]);

impl RiverSection {
    fn at(&self, lane: f32, level: f32) -> Vec3A {
        let [middle, edge, curl, face] = self.0;
        middle + (edge + curl * lane) * lane + face * level
    }
}

#[derive(Clone, Copy, Default)]
struct Rib {
    now: RiverSection,
    soon: RiverSection,
    onward: Vec2,
    curve_per_m: f32,
    pace: f32,
}

pub struct River {
    view: View,
    scale: f32,
    speed_mps: f32,
    shape: RiverShape,
    /// How many laps the birds have flown, and where in its cycles this finale began.
    laps: f32,
    head_start: f32,
    parted: f32,
    /// The way to each drum from the tree, as if the bed were round, and how much it is played.
    drums: Vec<(Vec2, f32)>,
    ribs: [Rib; RIBS + 1],
}

impl River {
    pub fn new(config: &Config, cruise_mps: f32) -> Self {
        let view = config.picture.view;
        let drum = |station: &Station| ((station.at / radii_m(view)).normalize_or_zero(), 0.0);
        Self {
            view,
            scale: config.tree.scale,
            speed_mps: PACE * cruise_mps,
            shape: SHAPES[0],
            laps: 0.0,
            head_start: 0.0,
            parted: 0.0,
            drums: config.stations.iter().map(drum).collect(),
            ribs: [Rib::default(); RIBS + 1],
        }
    }

    pub fn choose_shape(&mut self, number: usize) {
        self.shape = SHAPES[number % SHAPES.len()];
        self.head_start = (0.37 * (number % 100) as f32).fract();
    }

    pub fn spin(&self) -> f32 {
        self.shape.spin
    }

    fn laps_in(&self, seconds: f32) -> f32 {
        seconds * self.speed_mps / (TAU * radii_m(self.view).length() / 2f32.sqrt() * self.scale)
    }

    /// Takes the river's shape at `age_s` after the blossom took flight.
    pub fn flow(&mut self, age_s: f32, dance: &DanceFigure, players: &[Dance]) {
        for ((_, playing), player) in self.drums.iter_mut().zip(players) {
            *playing += (player.figure.in_step - *playing) * LOOK_SECONDS;
        }
        let parted_s = age_s - self.shape.parts_at_s;
        self.parted = smoothstep(0.0, 2.5, parted_s) * smoothstep(8.0, 5.5, parted_s);
        self.laps = self.laps_in(age_s);
        let ahead = self.laps_in(LOOKAHEAD_S);
        self.ribs = from_fn(|index| {
            let turns = index as f32 / RIBS as f32;
            let [before, here, after] = [-0.01, 0.0, 0.01]
                .map(|on| self.section(turns + on, self.laps + on, dance).0[0].truncate());
            let (first, second) = (here - before, after - here);
            let ahead_turns = 0.02 * LOOKAHEAD_S * self.speed_mps / (after - before).length();
            Rib {
                now: self.section(turns, self.laps, dance),
                soon: self.section(turns + ahead_turns, self.laps + ahead, dance),
                onward: (after - before).normalize(),
                curve_per_m: 2.0 * first.angle_between(second) / (after - before).length(),
                pace: PACE
                    + GATHER * wave(self.shape.bodies * self.afloat(turns, self.laps) + 0.25),
            }
        });
    }

    /// A place on the sheet itself, in laps: it stays the same for a bird.
    fn afloat(&self, turns: f32, laps: f32) -> f32 {
        // An ellipse is longer along its sides than round its ends.
        let squares = radii_m(self.view) * radii_m(self.view);
        let flatness = (squares.x - squares.y) / squares.element_sum();
        turns - flatness * wave(2.0 * turns) / (4.0 * TAU) - laps
    }

    fn section(&self, turns: f32, laps: f32, dance: &DanceFigure) -> RiverSection {
        let RiverShape {
            spin,
            hills,
            bodies,
            twists,
            rocks,
            ..
        } = self.shape;
        let (afloat, time) = (self.afloat(turns, laps), laps + self.head_start);
        let outward = Vec2::from_angle(TAU * turns * spin);
        let near =
            |(drum, playing): &(Vec2, f32)| playing * smoothstep(0.9, 1.0, drum.dot(outward));
        let pull = self.drums.iter().map(near).fold(0.0, f32::max);
        let hill = |count: f32| (TAU * (count * turns + 0.45 * time)).sin();
        let (ground, height_m, lean_rad) = match self.view {
            View::Wall => {
                // The far side is the higher, so the two sides do not hide each other.
                let rise = 0.5 * hill(hills)
                    + 0.2 * hill(-1.0 - hills)
                    + 0.6 * outward.y
                    + rocks * outward.x * wave(1.1 * laps - 0.1)
                    - DIP * pull;
                // The top of the picture is near.
                let rise = rise - 0.25 * rise.max(0.0).powi(2);
                (outward * WALL_RADII_M, BED_M.0 + BED_M.1 * rise, 0.25 * TAU)
            }
            View::Table => (
                outward
                    * TABLE_RADII_M
                    * (1.0
                        + 0.12 * hill(2.0 * hills.min(3.0) + 1.0) * wave(0.8 * laps).abs()
                        + 0.16 * pull),
                BED_M.0,
                0.0,
            ),
        };
        let swell = 0.66 + 0.27 * wave(bodies * afloat) + 0.1 * wave(2.0 * afloat + time);
        let (widest_m, twisting) = match self.view {
            View::Wall => (WIDTH_M, 1.0),
            View::Table => (TABLE_WIDTH_M, 0.8),
        };
        let width_m = widest_m * swell * (1.0 - 0.45 * dance.tightness + 0.2 * dance.burst);
        let twist = Vec2::from_angle(
            lean_rad
                + 1.15 * twisting * wave(twists * afloat + 1.3 * time)
                + 0.5 * wave(3.0 * afloat - 1.7 * time),
        );
        let (out, up) = (Vec3::from((outward, 0.0)), Vec3::Z);
        let (wide, thin) = (out * twist.x + up * twist.y, up * twist.x - out * twist.y);
        let tall = match self.view {
            View::Wall => Vec3::new(1.0, 0.55, 1.0 + ground.y / EYE.x),
            View::Table => Vec3::ONE,
        };
        let middle = ground.extend(EYE.y + (height_m - EYE.y) * tall.z + 0.8 * dance.sway_m.y)
            + out * dance.sway_m.x;
        let curl = CURL * wave(2.0 * afloat + 2.1 * time);
        let face = THICKNESS * (1.0 + 5.0 * dance.burst);
        let [edge, curl, face] = [wide, thin * curl, thin * face].map(|it| it * tall * width_m);
        RiverSection([middle - 0.3 * curl, edge, curl, face].map(|it| (it * self.scale).into()))
    }

    pub fn course(&self, bird: &Flier) -> Course {
        let position = Vec3A::from(bird.flight.position);
        let turns = (position.truncate() / radii_m(self.view)).to_angle() * self.spin() / TAU;
        let place = turns.rem_euclid(1.0) * RIBS as f32;
        let index = (place as usize).min(RIBS - 1);
        let (rib, next, between) = (
            &self.ribs[index],
            &self.ribs[index + 1],
            place - index as f32,
        );
        // Birds crowd at the edges, as starlings do, which gives the sheet its outline.
        let (lane, level) = (bird.quirks.lane, bird.quirks.level);
        let strands = self.shape.strands;
        let strand = (((lane + 1.0) * strands / 2.0).floor() * 2.0 + 1.0) / strands - 1.0;
        let lane = lane + (1.2 * strand - lane) * 0.55 * self.parted;
        let lane = lane * (1.25 - 0.25 * lane * lane);
        let own = rib
            .now
            .at(lane, level)
            .lerp(next.now.at(lane, level), between);
        let drift = (rib.soon.at(lane, level) - rib.now.at(lane, level)) / LOOKAHEAD_S;
        let (off, left) = (own - position, rib.onward.perp());
        let aside_m = left.dot(off.truncate());
        let aside_mps = (LANE_RESPONSE * aside_m).clamp(-self.speed_mps, self.speed_mps);
        let heading = (rib.onward * self.speed_mps + left * aside_mps).normalize();
        Course {
            velocity: (heading * self.speed_mps * rib.pace / PACE)
                .extend(drift.z + HEIGHT_RESPONSE * off.z)
                .into(),
            curve_per_m: rib.curve_per_m / (1.0 + (aside_m / self.scale).powi(2)),
            freedom: 0.1,
            flair: 0.5,
        }
    }

    /// Whether a bird has come out of the crown and into the flow.
    pub fn holds(&self, position: Vec3) -> bool {
        (position.truncate() / (radii_m(self.view) * self.scale)).length() > 0.6
    }
}

fn radii_m(view: View) -> Vec2 {
    match view {
        View::Wall => WALL_RADII_M,
        View::Table => TABLE_RADII_M,
    }
}
