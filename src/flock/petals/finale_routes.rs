//! The ways of the finale's birds: out of the crown into a murmuration, into the figure, and back.

use glam::{Vec2, Vec3, Vec3A};
use rand::RngExt;

use super::canopy::Canopy;
use super::choreography::Choreography;
use super::formation::Formation;
use crate::config::{Config, Species, View};
use crate::flock::bird::{Bird, Places, State};
use crate::flock::course::{Course, HEIGHT_RESPONSE};
use crate::flock::cycles::Cycles;
use crate::flock::dance::{DanceFigure, REACHES};
use crate::flock::destination_picker::DestinationPicker;
use crate::flock::flier::Flier;
use crate::flock::flight::{Flight, LOOK_SECONDS};
use crate::flock::flight_style::FlightStyle;
use crate::flock::gyre::Lap;
use crate::flock::murmuration::{Murmuration, SheetPlan, sweep};
use crate::flock::sky::Sky;
use crate::flock::steering::follow;
use crate::flock::table::Place;
use crate::flock::trunk::Trunk;
use crate::flock::ways::Ways;
use crate::flock::wings::PulseBeat;
use crate::model::{Beat, Finale, MAX_STATIONS, Micros, Rng, StationId, smoothstep};

/// A bird fades into the leaves, or out of the blossom, in this long.
const FADE_S: f32 = 0.4;
/// A stroke's wave has this far to go from its drum: before it meets a bird, and in all.
const WAVE_M: (f32, f32) = (5.0, 24.0);
const CHANGE_S: f32 = 1.5;
/// Half the murmuration's length, and how far it sweeps to each side, at a tree scale of 1.
const SHEET_M: (f32, f32) = (6.6, 4.2);

pub struct FinaleRoutes {
    flight_style: FlightStyle,
    scale: f32,
    trunk: Trunk,
    canopy: Canopy,
    murmuration: Murmuration,
    formation: Formation,
    pub choreography: Choreography,
    /// The murmuration's clock. Each finale begins at another time on it, and so takes other shapes.
    sheet_s: f32,
    /// 1 if the birds go round anticlockwise, and -1 if clockwise.
    spin: f32,
    drums: Vec<Vec3>,
    waves: [[f32; REACHES]; MAX_STATIONS],
    /// A roll, an accent or the pulse, from any drum.
    dance: DanceFigure,
}

impl FinaleRoutes {
    pub fn new(config: &Config, kind: &Species) -> Self {
        let (view, scale) = (config.picture.view, config.tree.scale);
        let flight_style = FlightStyle::new(kind, 0, scale);
        Self {
            murmuration: Murmuration::new(flight_style.cruise_mps),
            formation: Formation::new(),
            choreography: Choreography::new(config),
            flight_style,
            scale,
            trunk: Trunk::new(&config.tree),
            canopy: Canopy(view),
            sheet_s: 0.0,
            spin: 1.0,
            drums: config
                .stations
                .iter()
                .map(|it| it.at.extend(scale))
                .collect(),
            waves: Default::default(),
            dance: DanceFigure::default(),
        }
    }

    /// Takes up the playing, at each step.
    pub fn dance(&mut self, now: Micros, sky: &Sky, beat: &Beat) {
        self.waves = sky.dances.map(|dance| dance.waves(now, sky.is_calm));
        let figures = sky.dances.iter().map(|dance| dance.figure);
        let most = |share: fn(DanceFigure) -> f32| figures.clone().map(share).fold(0.0, f32::max);
        let leader = figures
            .clone()
            .max_by(|a, b| a.in_step.total_cmp(&b.in_step));
        self.dance = DanceFigure {
            tightness: most(|it| it.tightness),
            burst: most(|it| it.burst),
            ..leader.unwrap_or_default()
        };
        self.choreography.dance(now, beat, &self.dance, sky.is_calm);
    }

    /// Moves murmuration and formation on by one look.
    pub fn drift(&mut self, flight: Option<(Finale, f32)>) {
        self.sheet_s += LOOK_SECONDS;
        if let Some((finale, age_s)) = flight {
            self.sheet_s = 37.0 * (finale.number % 100) as f32 + age_s;
            self.spin = [1.0, -1.0][finale.number % 2];
        }
        self.murmuration.drift(&self.sheet(), &self.dance);
        if self.choreography.pose.formed > 0.0 {
            self.formation.follow(&self.choreography.pose);
        }
    }

    /// It sweeps before the wall's tree, and round the table's.
    fn sheet(&self) -> SheetPlan {
        let (view, cycles) = (self.canopy.0, Cycles::at(self.sheet_s.into(), self.scale));
        let (middle, stretch, lean_rad) = match view {
            View::Wall => (
                Vec3::new(0.0, -5.4, 9.4),
                Vec3::new(self.spin, 1.0, 1.0),
                1.15,
            ),
            View::Table => (Vec3::Z * 12.0, Vec3::new(0.85 * self.spin, 2.1, 0.0), 0.0),
        };
        SheetPlan {
            route: sweep(SHEET_M.1, cycles)
                .map(|at| ((middle + at * stretch) * self.scale).extend(0.0)),
            half_m: SHEET_M.0,
            axes: [
                Vec2::from_angle(self.choreography.bearing),
                Vec2::from_angle(self.choreography.bearing).perp(),
            ]
            .map(|it| it * self.scale),
            scale: self.scale,
            lean_rad,
            cycles,
        }
    }

    /// The flight of a newborn bird, out of the blossom and on its way round.
    pub fn launch(&self, rng: &mut Rng) -> Flight {
        let point = self.canopy.any_point(rng);
        let outward = point.truncate().normalize();
        let bearing = Vec2::from_angle(self.spin * rng.random_range(0.2..1.1));
        let speed_mps = self.flight_style.cruise_mps * rng.random_range(0.75..1.0);
        Flight::new(point * self.scale, bearing.rotate(outward), speed_mps)
    }

    /// The place along the murmuration, in -1..1, for a bird that is born at `position`, so that it need not
    /// cross the crown to get there. `lot` is in -1..1.
    pub fn nearest_rib(&self, position: Vec3, lot: f32) -> f32 {
        let along = Vec2::from_angle(self.choreography.bearing).dot(position.truncate())
            / (self.canopy.radii_m().x * self.scale);
        (0.92 * along * (1.25 - 0.25 * along * along) + 0.14 * lot).clamp(-1.0, 1.0)
    }

    /// The course home: each bird winds in to a circle of its own among the boughs.
    fn homeward(&self, bird: &Flier) -> Course {
        let position = bird.flight.position / self.scale;
        let radii_m =
            (self.canopy.radii_m() * (0.6 + 0.25 * bird.quirks.phase)).max(Vec2::splat(3.3));
        let place = position.truncate() / radii_m;
        let outward = (place / radii_m).normalize_or(Vec2::X);
        let inward = (2.0 * (place.length() - 1.0)).clamp(-1.0, 1.3);
        let direction = (outward.perp() * self.spin - outward * inward).normalize();
        let heights_m = self.canopy.heights_m(position.x);
        let share = 0.5 + 0.35 * bird.quirks.level;
        let height_m = heights_m.start + share * (heights_m.end - heights_m.start);
        let climb_mps = HEIGHT_RESPONSE * (height_m - position.z) * self.scale;
        Course {
            velocity: (direction * self.flight_style.cruise_mps)
                .extend(climb_mps)
                .into(),
            curve_per_m: 0.0,
            freedom: 0.25,
            flair: 0.0,
        }
    }
}

impl Places for FinaleRoutes {
    fn arrival(&self, _station: StationId, _position: Vec3, left: Lap) -> Option<Lap> {
        Some(left)
    }

    fn lead_on(
        &mut self,
        _station: StationId,
        _lap: &mut Lap,
        _aviary: &mut DestinationPicker,
    ) -> bool {
        true
    }
}

impl Ways for FinaleRoutes {
    fn flight_style(&self, _species: usize) -> &FlightStyle {
        &self.flight_style
    }

    fn steer(&self, bird: &mut Bird, neighbours_pull_mps: Vec3A, flight_style: &FlightStyle) {
        let flier = &mut bird.flier;
        let course = if bird.state == State::Seek(Place::Tree) {
            // Whichever has not found its own depth by the time that it is a leaf takes any.
            let depth = if bird.changing > 0.0 {
                0.8 + 0.15 * flier.quirks.phase
            } else {
                1.0
            };
            bird.landing |= self.canopy.holds(flier.flight.position / self.scale, depth);
            self.homeward(flier)
        } else if self.choreography.pose.formed > 0.1 * (1.0 + flier.quirks.level)
            && self.formation.is_laid_out()
        {
            self.formation.course(flier, flight_style.cruise_mps)
        } else {
            self.murmuration.course(flier, flight_style)
        };
        follow(
            flier,
            course,
            neighbours_pull_mps,
            flight_style,
            (Some(&self.trunk), self.scale),
        );
    }

    fn animate(&self, bird: &mut Bird, pulse: &PulseBeat) {
        let flier = &mut bird.flier;
        let drum = bird
            .state
            .station()
            .and_then(|it| self.drums.get(it.index()));
        let away_m = drum.map_or(0.0, |drum| drum.distance(flier.flight.position)) / self.scale;
        let reach = ((away_m - WAVE_M.0) / (WAVE_M.1 - WAVE_M.0)).clamp(0.0, 1.0);
        bird.reach = (reach * (REACHES - 1) as f32) as u8;
        flier
            .wings
            .set_rate(pulse, self.dance.in_step, flier.quirks.lane, reach);
        flier.regard = match bird.landing {
            true => (flier.regard - LOOK_SECONDS / FADE_S).max(0.0),
            false => 1.0,
        };
        bird.changing = (bird.changing - LOOK_SECONDS / CHANGE_S).max(0.0);
    }

    fn wave(&self, bird: &Bird) -> f32 {
        let wave =
            |station: StationId| self.waves[station.index()][usize::from(bird.reach) % REACHES];
        bird.state.station().map_or(0.0, wave)
    }

    fn has_reached_the_tree(&self, bird: &Bird) -> bool {
        bird.flier.regard == 0.0
    }

    fn presence(&self, bird: &Bird) -> f32 {
        smoothstep(0.0, FADE_S, bird.flier.age_s()) * smoothstep(0.1, 1.0, bird.flier.regard)
    }
}
