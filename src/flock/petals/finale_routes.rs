//! The ways of the finale's birds: out of the crown, along the river, and back.

use glam::{Vec2, Vec3, Vec3A};
use rand::RngExt;

use super::canopy::Canopy;
use super::river::River;
use crate::config::{Config, Species};
use crate::flock::bird::{Bird, Places, State};
use crate::flock::course::{Course, HEIGHT_RESPONSE};
use crate::flock::dance::{DanceFigure, REACHES};
use crate::flock::destination_picker::DestinationPicker;
use crate::flock::flier::Flier;
use crate::flock::flight::{Flight, LOOK_SECONDS};
use crate::flock::flight_style::FlightStyle;
use crate::flock::gyre::Lap;
use crate::flock::sky::Sky;
use crate::flock::steering::follow;
use crate::flock::table::Place;
use crate::flock::trunk::Trunk;
use crate::flock::ways::Ways;
use crate::flock::wings::PulseBeat;
use crate::model::{Finale, MAX_STATIONS, Micros, Rng, StationId, smoothstep};

/// A bird fades into the leaves, or out of the blossom, in this long.
const FADE_S: f32 = 0.4;
/// A stroke's wave has this far to go from its drum: before it meets a bird, and in all.
const WAVE_M: (f32, f32) = (5.0, 24.0);
const CHANGE_S: f32 = 1.5;

pub struct FinaleRoutes {
    flight_style: FlightStyle,
    scale: f32,
    trunk: Trunk,
    canopy: Canopy,
    river: River,
    /// The time since the blossom took flight.
    flown_s: f32,
    drums: Vec<Vec3>,
    waves: [[f32; REACHES]; MAX_STATIONS],
    in_step: f32,
}

impl FinaleRoutes {
    pub fn new(config: &Config, kind: &Species) -> Self {
        let (view, scale) = (config.picture.view, config.tree.scale);
        let flight_style = FlightStyle::new(kind, 0, scale);
        Self {
            river: River::new(config, flight_style.cruise_mps),
            flight_style,
            scale,
            trunk: Trunk::new(&config.tree),
            canopy: Canopy(view),
            flown_s: 0.0,
            drums: config
                .stations
                .iter()
                .map(|it| it.at.extend(scale))
                .collect(),
            waves: Default::default(),
            in_step: 0.0,
        }
    }

    /// Samples the strokes' waves, at each step.
    pub fn dance(&mut self, now: Micros, sky: &Sky) {
        self.waves = sky.dances.map(|dance| dance.waves(now, sky.is_calm));
    }

    /// Moves the river on by one look. It takes up a roll, an accent or the bar from any drum.
    pub fn drift(&mut self, flight: Option<(Finale, f32)>, sky: &Sky) {
        self.flown_s += LOOK_SECONDS;
        if let Some((finale, age_s)) = flight {
            self.river.choose_shape(finale.number);
            self.flown_s = age_s;
        }
        let figures = sky.dances.iter().map(|dance| dance.figure);
        let most = |share: fn(DanceFigure) -> f32| figures.clone().map(share).fold(0.0, f32::max);
        let leader = figures
            .clone()
            .max_by(|a, b| a.in_step.total_cmp(&b.in_step));
        let dance = DanceFigure {
            tightness: most(|it| it.tightness),
            burst: most(|it| it.burst),
            ..leader.unwrap_or_default()
        };
        self.in_step = dance.in_step;
        self.river.flow(self.flown_s, &dance, &sky.dances);
    }

    /// The flight of a newborn bird, out of the blossom and on its way round.
    pub fn launch(&self, rng: &mut Rng) -> Flight {
        let point = self.canopy.any_point(rng);
        let outward = point.truncate().normalize();
        let bearing = Vec2::from_angle(self.river.spin() * rng.random_range(0.2..1.1));
        let speed_mps = self.flight_style.cruise_mps * rng.random_range(0.75..1.0);
        Flight::new(point * self.scale, bearing.rotate(outward), speed_mps)
    }

    /// The course home: each bird winds in to a circle of its own among the boughs.
    fn homeward(&self, bird: &Flier) -> Course {
        let position = bird.flight.position / self.scale;
        let radii_m =
            (self.canopy.radii_m() * (0.6 + 0.25 * bird.quirks.phase)).max(Vec2::splat(3.3));
        let place = position.truncate() / radii_m;
        let outward = (place / radii_m).normalize_or(Vec2::X);
        let inward = (2.0 * (place.length() - 1.0)).clamp(-1.0, 1.3);
        let direction = (outward.perp() * self.river.spin() - outward * inward).normalize();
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
    fn arrival(&self, _station: StationId, position: Vec3, left: Lap) -> Option<Lap> {
        self.river.holds(position).then_some(left)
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
        } else {
            self.river.course(flier)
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
            .set_rate(pulse, self.in_step, flier.quirks.lane, reach);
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
