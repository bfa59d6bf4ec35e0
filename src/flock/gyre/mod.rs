//! The flock before one station. It always has a ring before her. As it fills, a spiral and then
//! ribbons rise out of that and pour back into it, and thousands make a murmuration. A bird takes up
//! another form as it next passes the drum, so one unwinds into the next.

mod airspace;
mod approach;
mod circling;
mod forms;
mod lap;
mod sheet;
mod skein;

use glam::{Vec2, Vec3, Vec3A};
use rand::RngExt;

use super::cycles::Cycles;
use super::dance::DanceFigure;
use super::flight::LOOK_SECONDS;
use super::flight_style::FlightStyle;
use super::murmuration::Murmuration;
use super::route::Route;
use crate::config::Config;
use crate::model::Rng;
use airspace::Airspace;
use forms::{Form, FormParams};
pub use lap::Lap;

/// A flock is full with `flock.birds`, or with this many if that is more.
const LEAST_FULL_FLOCK: f32 = 300.0;
/// The fullness from which a flock takes each form, and the room that ribbons need.
const SPIRAL_FROM: f32 = 0.37;
const RIBBONS_FROM: f32 = 0.56;
const RIBBONS_NEED_M: f32 = 13.0;
/// Under a tall form the ring keeps this part of a full flock, which is about what a child wins, but
/// no more than the second part of the birds that there are.
const RING_KEEPS: (f32, f32) = (0.31, 0.5);
const MURMURATION_FROM_BIRDS: f32 = 1500.0;
/// A flock keeps a form down to this part of what it took to get it.
const KEEPS_DOWN_TO: f32 = 0.85;
/// A flock that fills this fast passes over the spiral, which would only strand a few birds.
const LEAPING_PER_S: f32 = 0.04;
const GROWTH_SECONDS: f32 = 0.8;
/// With this many birds, a flock claims its share of the sky and has soloists.
const FLOCK_FROM_BIRDS: f32 = 20.0;
/// The time between one soloist and the next.
const SOLO_SECONDS: std::ops::Range<f32> = 4.0..8.0;

/// One species' part in the ring under a tall form.
#[derive(Clone, Copy, Default)]
struct RingPlaces {
    free: f32,
    /// Its birds that have been seen there since the last look.
    counted: f32,
}

pub struct Gyre {
    pub airspace: Airspace,
    full_flock: f32,
    /// Keeps the gyres out of step with each other.
    head_start_s: f64,
    birds: f32,
    form: Form,
    is_murmuration: bool,
    murmuration: Murmuration,
    routes: [Route; Form::ALL.len()],
    /// For each species and form, how far its skeins have gone, and how much of the way they fill.
    skeins: Vec<[Vec2; Form::ALL.len()]>,
    ring_turns: f32,
    braid_turns: f32,
    middle: Vec2,
    radius_m: f32,
    next_solo_s: f32,
    /// How many birds may leave the ring now. They go by a few, so a tall form fills end to end.
    places: f32,
    /// By species.
    ring_places: Vec<RingPlaces>,
    /// How many birds were in the ring at the last look.
    in_ring: f32,
    usual_cruise_mps: f32,
    figure: DanceFigure,
}

impl Gyre {
    pub fn new(config: &Config, station: usize, usual_cruise_mps: f32, rng: &mut Rng) -> Self {
        Self {
            airspace: Airspace::new(config, station),
            full_flock: (config.flock.birds.min(config.flock.max_birds) as f32)
                .max(LEAST_FULL_FLOCK),
            head_start_s: rng.random_range(0.0..1000.0),
            birds: 0.0,
            form: Form::Ring,
            is_murmuration: false,
            murmuration: Murmuration::new(usual_cruise_mps),
            routes: Default::default(),
            skeins: config
                .species
                .iter()
                .map(|_| Form::ALL.map(|_| rng.random::<[f32; 2]>().into()))
                .collect(),
            ring_turns: 0.0,
            braid_turns: 0.0,
            middle: Vec2::ZERO,
            radius_m: 0.0,
            next_solo_s: 0.0,
            places: 0.0,
            in_ring: 0.0,
            ring_places: vec![RingPlaces::default(); config.species.len()],
            usual_cruise_mps,
            figure: DanceFigure::default(),
        }
    }

    pub fn is_flock(&self) -> bool {
        self.birds >= FLOCK_FROM_BIRDS
    }

    pub fn is_ring(&self) -> bool {
        self.form == Form::Ring
    }

    pub fn is_murmuration(&self) -> bool {
        self.is_murmuration
    }

    /// Takes the flock's shape at `time_s`, on its way to having so many birds of each species.
    pub fn drift(
        &mut self,
        time_s: f64,
        of_species: impl Fn(usize) -> f32,
        figure: DanceFigure,
        styles: &[FlightStyle],
    ) {
        let birds: f32 = (0..styles.len()).map(&of_species).sum();
        self.birds += (birds - self.birds) * LOOK_SECONDS / GROWTH_SECONDS;
        self.birds = self.birds.max(1e-3);
        self.next_solo_s = (self.next_solo_s - LOOK_SECONDS).max(-SOLO_SECONDS.start);
        self.figure = figure;
        self.in_ring = self.ring_places.iter().map(|it| it.counted).sum();
        let kept = (RING_KEEPS.0 * self.full_flock).min(RING_KEEPS.1 * self.birds);
        for (species, places) in self.ring_places.iter_mut().enumerate() {
            *places = RingPlaces {
                free: kept * of_species(species) / birds.max(1e-3) - places.counted,
                counted: 0.0,
            };
        }
        self.choose_form((birds - self.birds) / (GROWTH_SECONDS * self.full_flock));

        let scale = self.airspace.scale;
        let params = FormParams {
            airspace: &self.airspace,
            cycles: Cycles::at(time_s + self.head_start_s, scale),
            fullness: (self.birds / self.full_flock).min(1.0),
            tightness: figure.tightness,
        };
        (self.middle, self.radius_m) = (params.middle(), params.ring_radius_m() * scale);
        self.braid_turns = params.cycles.turns(27.1);
        if self.is_murmuration {
            self.murmuration.drift(&params.sheet(self.birds), &figure);
        }
        let [ring, spiral, ribbons, solo] = &mut self.routes;
        ring.set_points(&params.ring());
        spiral.set_points(&params.spiral());
        ribbons.set_points(&params.ribbons());
        solo.set_points(&params.solo());
        let laps = self.usual_cruise_mps * LOOK_SECONDS / self.route(self.form).length_m();
        self.places =
            (self.places + self.birds * laps / self.form.fill(1.0)).min(self.most_places());
        self.move_skeins(|species| of_species(species) / birds.max(1e-3), styles);
    }

    fn choose_form(&mut self, growth_per_s: f32) {
        let has = |measure: f32, needed: f32, has_it: bool| {
            measure >= needed * if has_it { KEEPS_DOWN_TO } else { 1.0 }
        };
        let (fullness, has_ribbons) = (self.birds / self.full_flock, self.form == Form::Ribbons);
        let room_m = self.airspace.room_m.element_sum();
        self.is_murmuration = has(self.birds, MURMURATION_FROM_BIRDS, self.is_murmuration);
        self.form = if has(fullness, RIBBONS_FROM, has_ribbons)
            && has(room_m, RIBBONS_NEED_M, has_ribbons)
        {
            Form::Ribbons
        } else if has(fullness, SPIRAL_FROM, self.form > Form::Ring)
            && (self.form > Form::Ring || growth_per_s < LEAPING_PER_S)
        {
            Form::Spiral
        } else {
            Form::Ring
        };
    }

    /// Where the flock's waves start, and how far they go.
    pub fn source(&self) -> (Vec3A, f32) {
        let extent_m = match (self.is_murmuration, self.form) {
            (true, _) => 11.0,
            (_, Form::Ring | Form::Solo) => 5.5,
            (_, Form::Spiral) => 11.0,
            (_, Form::Ribbons) => 21.0,
        };
        (
            self.airspace
                .ground(Vec2::Y * -2.0)
                .extend(self.airspace.scale)
                .into(),
            extent_m * self.airspace.scale,
        )
    }

    pub fn ring(&self) -> [Vec3; 6] {
        let route = self.route(Form::Ring);
        let sway_m = self.figure.sway_m;
        let point = |at: usize| {
            let on_line = Vec3::from(route.at(at as f32).position);
            on_line
                + ((on_line.truncate() - self.middle).normalize_or_zero() * sway_m.x)
                    .extend(sway_m.y)
        };
        std::array::from_fn(|at| {
            if route.end() > 0.0 {
                point(at)
            } else {
                Vec3::ZERO
            }
        })
    }

    pub fn figure(&self) -> &DanceFigure {
        &self.figure
    }

    fn route(&self, form: Form) -> &Route {
        &self.routes[form as usize]
    }
}
