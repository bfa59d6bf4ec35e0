//! What the finale's figure does: it forms out of the murmuration, moves with the bar, and bows to each player.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};

use crate::config::{Config, FigurePart, Season, SkyFigure, Swing, View};
use crate::flock::cycles::nearest_whole;
use crate::flock::dance::{DanceFigure, zest};
use crate::model::{
    Beat, Finale, Micros, STEP_SECONDS, SeasonId, StationId, follow_share, slide, smoothstep,
};

/// Times since the blossom took flight.
const FORMS_S: (f32, f32) = (5.5, 8.0);
const BOWS_S: (f32, f32) = (9.6, Finale::FLIGHT_S);
/// A lone player gets a bow of this length, and again.
const LONGEST_BOW_S: f32 = 4.2;
const DISSOLVES_S: f32 = 2.2;
const TURN_S: f32 = 1.0;
// Lengths are for a tree scale of 1.
/// The figure stands before the wall's crown, and lies over the table's.
const ON_THE_WALL: (Vec3, f32) = (Vec3::new(0.0, -5.0, 9.2), 0.98);
const ON_THE_TABLE: (Vec3, f32) = (Vec3::new(0.0, 0.0, 12.5), 1.0);
/// How far it goes towards a player, on the wall and on the table, and how fast.
const APPROACH_M: [f32; 2] = [3.2, 1.0];
const APPROACH_MPS: f32 = 1.3;
/// Its tail would outrun the birds if it wheeled faster over the table.
const WHEELS_RAD_PER_S: f32 = 0.14;
const BOW_RAD: f32 = 0.36;

/// The figure at one moment. Shares are in 0..1.
#[derive(Clone, Copy, Debug, Default)]
pub struct FigurePose {
    pub season: SeasonId,
    pub formed: f32,
    /// From 0 as it faces along its first axis to 1 as it faces the other way.
    pub turned: f32,
    pub bow: f32,
    pub bows_to: Option<StationId>,
    pub middle: Vec3,
    /// The world's directions for its own x and y, each as long as one of its metres.
    axes: [Vec3; 2],
    swing: Swing,
}

impl FigurePose {
    pub fn figure(&self) -> &'static SkyFigure {
        &Season::of(self.season).figure
    }

    /// How long one of its metres is in the world.
    pub fn size(&self) -> f32 {
        self.axes[0].length()
    }

    /// A place in its breast, which moves smoothly as it turns round.
    pub fn heart(&self) -> Vec3 {
        self.middle + self.axes[0] * 4.0 * (1.0 - 2.0 * self.turned)
            - self.axes[1] * (1.0 + self.bow)
    }

    /// Takes a part's points to their place in the world. `facing` is 1 or -1.
    pub fn mover(&self, part: &FigurePart, facing: f32) -> impl Fn(Vec2) -> Vec3 + use<> {
        let (
            moved,
            Self {
                middle, axes, bow, ..
            },
        ) = (self.figure().mover(part, self.swing), *self);
        move |point| {
            let moved = moved(point);
            let bowed =
                Vec2::from_angle(-BOW_RAD * bow * smoothstep(-7.0, 6.0, moved.x)).rotate(moved);
            middle + axes[0] * (facing * bowed.x) + axes[1] * bowed.y
        }
    }
}

pub struct Choreography {
    pub pose: FigurePose,
    view: View,
    scale: f32,
    /// At a tree scale of 1, as `approach_m` is.
    drums: Vec<Vec2>,
    /// In the order of the bows.
    players: Vec<StationId>,
    approach_m: Vec2,
    /// The way that its first axis points over the table.
    pub bearing: f32,
    turning: f32,
}

impl Choreography {
    pub fn new(config: &Config) -> Self {
        Self {
            pose: FigurePose::default(),
            view: config.picture.view,
            scale: config.tree.scale,
            drums: config
                .stations
                .iter()
                .map(|it| it.at / config.tree.scale)
                .collect(),
            players: Vec::new(),
            approach_m: Vec2::ZERO,
            bearing: 0.0,
            turning: 0.0,
        }
    }

    /// Call it at each step of a flight. Whoever `has_played` by the first bow gets one.
    pub fn fly(&mut self, age_s: f32, season: SeasonId, has_played: impl Fn(usize) -> bool) {
        if age_s < BOWS_S.0 {
            self.line_up(has_played);
        }
        if age_s < FORMS_S.0 {
            // On the table it forms upright for its first player, with its head a little her way.
            let first = self
                .players
                .first()
                .map_or(Vec2::NEG_Y, |it| self.drums[it.index()]);
            self.bearing =
                f32::from(self.view == View::Table) * (first.to_angle() + 0.8 * FRAC_PI_2);
            self.turning = f32::from(self.is_behind(first));
            (self.pose.season, self.approach_m) = (season, Vec2::ZERO);
        }
        self.pose.formed = smoothstep(FORMS_S.0, FORMS_S.1, age_s);
        let count = self
            .players
            .len()
            .max(((BOWS_S.1 - BOWS_S.0) / LONGEST_BOW_S).round() as usize);
        let bows = (age_s - BOWS_S.0) / (BOWS_S.1 - BOWS_S.0) * count as f32;
        let is_bowing = (0.0..count as f32).contains(&bows) && !self.players.is_empty();
        self.pose.bows_to = is_bowing.then(|| self.players[bows as usize % self.players.len()]);
        // Among many it has no time to rise between two, and sweeps along them bowed.
        let rises = smoothstep(7.0, 4.0, count as f32);
        let dip = f32::from(is_bowing) * (1.0 - rises * (PI * bows).cos().powi(2));
        follow_share(&mut self.pose.bow, dip, 0.25);
        if let Some(station) = self.pose.bows_to {
            self.go_to(self.drums[station.index()]);
        }
    }

    /// Call it at each step after a flight.
    pub fn dissolve(&mut self) {
        slide(&mut self.pose.formed, false, [DISSOLVES_S; 2]);
        follow_share(&mut self.pose.bow, 0.0, 0.4);
        self.pose.bows_to = None;
    }

    /// Keeps the band's bar, as lively as the drums are. Call it at each step, after the above.
    pub fn dance(&mut self, now: Micros, beat: &Beat, dance: &DanceFigure, is_calm: bool) {
        let (pose, bar_s) = (
            &mut self.pose,
            f32::from(beat.beats_in_bar()) * 60.0 / beat.bpm() as f32,
        );
        // Birds cannot follow a swing that is much shorter than two seconds.
        let bars = (1.9 / bar_s).ceil();
        let late = (beat.bar_at(now) / f64::from(bars)).fract() as f32 - pose.swing.turns;
        let rate = (bar_s * bars).recip() + 0.6 * (late - nearest_whole(late));
        pose.swing.turns = (pose.swing.turns + rate * STEP_SECONDS).fract();
        let lively =
            zest(is_calm) * (0.45 + 0.55 * dance.in_step.max(dance.tightness).max(dance.burst));
        follow_share(&mut pose.swing.zest, lively, 0.6);
        pose.turned = smoothstep(0.0, 1.0, self.turning);

        let along = Vec2::from_angle(self.bearing);
        let ((middle, size), up) = match self.view {
            View::Wall => (ON_THE_WALL, Vec3::Z),
            View::Table => (ON_THE_TABLE, along.perp().extend(0.0)),
        };
        pose.middle = (middle + self.approach_m.extend(0.0)) * self.scale;
        pose.axes = [along.extend(0.0), up].map(|axis| axis * size * self.scale);
    }

    /// From right to left along a wall, and so round a table, which takes the fewest turns.
    fn line_up(&mut self, has_played: impl Fn(usize) -> bool) {
        self.players.clear();
        self.players.extend(
            (0..self.drums.len())
                .filter(|at| has_played(*at))
                .map(StationId::from_index),
        );
        let angle = |station: &StationId| self.drums[station.index()].perp().to_angle();
        self.players
            .sort_unstable_by(|a, b| angle(b).total_cmp(&angle(a)));
    }

    fn is_behind(&self, drum: Vec2) -> bool {
        drum.dot(Vec2::from_angle(self.bearing)) < 0.0
    }

    fn go_to(&mut self, drum: Vec2) {
        let is_behind = self.is_behind(drum);
        slide(&mut self.turning, is_behind, [TURN_S; 2]);
        let facing = if is_behind { -1.0 } else { 1.0 };
        let wanted_m = match self.view {
            // Its head is about this far before its middle.
            View::Wall => Vec2::X * (drum.x - facing * 6.0).clamp(-APPROACH_M[0], APPROACH_M[0]),
            View::Table => {
                let off = (Vec2::from_angle(self.bearing) * facing).angle_to(drum);
                self.bearing += off.clamp(-WHEELS_RAD_PER_S, WHEELS_RAD_PER_S) * STEP_SECONDS;
                drum.clamp_length_max(APPROACH_M[1])
            }
        };
        self.approach_m +=
            (wanted_m - self.approach_m).clamp_length_max(APPROACH_MPS) * STEP_SECONDS;
    }
}
