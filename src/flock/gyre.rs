//! The flock before one station. As it fills it takes one form after another: a ring, a spiral,
//! ribbons, and with thousands a murmuration. A bird takes up the new form as it next passes the
//! drum, so one form unwinds into the next.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};
use rand::RngExt;

use super::airspace::Airspace;
use super::course::{Course, HEIGHT_RESPONSE};
use super::cycles::Cycles;
use super::dance::Figure;
use super::flier::Flier;
use super::flight::LOOK_SECONDS;
use super::forms::{Form, Mould};
use super::manner::Manner;
use super::murmuration::Murmuration;
use super::route::Route;
use super::skein::{PACE, Skein};
use crate::config::Config;
use crate::model::Chance;

/// A flock is full with `flock.birds`, or with this many if that is more.
const LEAST_FULL_FLOCK: f32 = 300.0;
/// The fullness from which a flock takes each form, and the room that ribbons need.
const SPIRAL_FROM: f32 = 0.37;
const RIBBONS_FROM: f32 = 0.56;
const RIBBONS_NEED_M: f32 = 12.0;
const MURMURATION_FROM_BIRDS: f32 = 1500.0;
/// A flock keeps a form down to this part of what it took to get it.
const KEEPS_DOWN_TO: f32 = 0.85;
const GROWTH_SECONDS: f32 = 0.8;
/// With this many birds, a flock claims its share of the sky and has soloists.
const FLOCK_FROM_BIRDS: f32 = 20.0;
/// The time between one soloist and the next.
const SOLO_SECONDS: std::ops::Range<f32> = 4.0..8.0;

// Lengths are for a world of scale 1.
/// A bird has arrived within this many radii of the ring's middle, or this near to the crest.
const ARRIVAL_RADII: f32 = 1.35;
const ARRIVAL_M: f32 = 2.2;
/// Travellers arc up to a ring, and swoop down between crests, by this part of the way that is left.
const ARC_SLOPE: f32 = 0.35;
const ARC_M: f32 = 2.6;
const TRAVEL_PACE: f32 = 1.08;
/// How sharply a bird heads for the ring: the tangent of the angle, for each radius off.
const RING_PULL: f32 = 1.6;

/// Where a bird is on the routes of its flock.
#[derive(Clone, Copy, Debug)]
pub struct Lap {
    pub form: Form,
    pub along: f32,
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
    /// For each species and form, how far its skeins have gone.
    flown_turns: Vec<[f32; Form::ALL.len()]>,
    braid_turns: f32,
    middle: Vec2,
    radius_m: f32,
    next_solo_s: f32,
    figure: Figure,
}

impl Gyre {
    pub fn new(
        config: &Config,
        station: usize,
        usual_cruise_mps: f32,
        chance: &mut Chance,
    ) -> Self {
        Self {
            airspace: Airspace::new(config, station),
            full_flock: (config.flock.birds as f32).max(LEAST_FULL_FLOCK),
            head_start_s: chance.random_range(0.0..1000.0),
            birds: 0.0,
            form: Form::Ring,
            is_murmuration: false,
            murmuration: Murmuration::new(usual_cruise_mps),
            routes: Default::default(),
            flown_turns: config.species.iter().map(|_| chance.random()).collect(),
            braid_turns: 0.0,
            middle: Vec2::ZERO,
            radius_m: 0.0,
            next_solo_s: 0.0,
            figure: Figure::default(),
        }
    }

    pub fn is_flock(&self) -> bool {
        self.birds >= FLOCK_FROM_BIRDS
    }

    pub fn is_murmuration(&self) -> bool {
        self.is_murmuration
    }

    /// Takes the shape that it has at `time_s`, on its way to having `birds`.
    pub fn drift(&mut self, time_s: f64, birds: f32, figure: Figure, manners: &[Manner]) {
        self.birds += (birds - self.birds) * LOOK_SECONDS / GROWTH_SECONDS;
        self.birds = self.birds.max(1e-3);
        self.next_solo_s = (self.next_solo_s - LOOK_SECONDS).max(0.0);
        self.figure = figure;
        self.choose_form();

        let scale = self.airspace.scale;
        let mould = Mould {
            airspace: &self.airspace,
            cycles: Cycles::at(time_s + self.head_start_s, scale),
            fullness: (self.birds / self.full_flock).min(1.0),
            tightness: figure.tightness,
        };
        (self.middle, self.radius_m) = (mould.middle(), mould.ring_radius_m() * scale);
        self.braid_turns = mould.cycles.turns(27.1);
        if self.is_murmuration {
            self.murmuration.drift(&mould, self.birds, &figure);
        }
        let [ring, spiral, ribbons, solo] = &mut self.routes;
        ring.lay(&mould.ring());
        spiral.lay(&mould.spiral());
        ribbons.lay(&mould.ribbons());
        solo.lay(&mould.solo());
        for (flown, manner) in self.flown_turns.iter_mut().zip(manners) {
            for ((turns, route), form) in flown.iter_mut().zip(&self.routes).zip(Form::ALL) {
                let laps = PACE * manner.cruise_mps * LOOK_SECONDS / route.length_m();
                *turns = (*turns + laps * form.skeins()).fract();
            }
        }
    }

    fn choose_form(&mut self) {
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
        } else if has(fullness, SPIRAL_FROM, self.form > Form::Ring) {
            Form::Spiral
        } else {
            Form::Ring
        };
    }

    /// A traveller who left one flock from high up joins the next at its crest, if it has one.
    fn crest_for(&self, left: Lap) -> Option<Vec3A> {
        let is_aloft = matches!(left.form, Form::Spiral | Form::Ribbons) && self.form != Form::Ring;
        is_aloft.then(|| self.route(self.form).at(self.form.crest()).position)
    }

    /// The lap on which a traveller finds itself, if it has arrived.
    pub fn arrival(&self, position: Vec3, left: Lap) -> Option<Lap> {
        if self.is_murmuration {
            return self
                .murmuration
                .holds(position.into())
                .then_some(Lap::AT_THE_DRUM);
        }
        if let Some(crest) = self.crest_for(left) {
            let is_there =
                crest.truncate().distance(position.truncate()) < ARRIVAL_M * self.airspace.scale;
            return is_there.then_some(Lap {
                form: self.form,
                along: self.form.crest(),
            });
        }
        let off = position.truncate() - self.middle;
        (off.length() < ARRIVAL_RADII * self.radius_m).then(|| {
            let [across, back] = self.airspace.axes();
            let turns = off.dot(across).atan2(-off.dot(back)) / TAU;
            Lap {
                form: Form::Ring,
                along: turns.rem_euclid(1.0) * self.route(Form::Ring).end(),
            }
        })
    }

    /// As a bird passes the drum, it takes the flock's present form, or now and then a solo.
    pub fn lead_on(&mut self, lap: &mut Lap, chance: &mut Chance) {
        if lap.along < self.route(lap.form).end() {
            return;
        }
        let has_solo = self.next_solo_s == 0.0 && self.is_flock() && lap.form != Form::Solo;
        if has_solo {
            self.next_solo_s = chance.random_range(SOLO_SECONDS);
        }
        *lap = Lap {
            form: if has_solo { Form::Solo } else { self.form },
            along: lap.along.fract(),
        };
    }

    /// Whether a bird can leave from here, and be seen to go in company.
    pub fn lets_go(&self, lap: Lap) -> bool {
        self.is_murmuration || (0.0..1.0).contains(&(lap.form.crest() - lap.along))
    }

    /// Where its waves start, and how far they go.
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

    pub fn circle(&self, bird: &Flier, lap: &mut Lap, manner: &Manner) -> Course {
        if self.is_murmuration {
            *lap = Lap::AT_THE_DRUM;
            return self.murmuration.course(bird, manner);
        }
        let route = self.route(lap.form);
        let birds_per_m = self.birds / self.route(self.form).length_m() * self.airspace.scale;
        let skein = Skein {
            route,
            count: lap.form.skeins(),
            flown_turns: self.flown_turns[manner.species][lap.form as usize],
            braid_turns: self.braid_turns,
            girth: (birds_per_m / 7.0).sqrt().clamp(0.55, 2.0) * self.airspace.scale,
            spin: self.airspace.spin(),
            figure: &self.figure,
        };
        skein.course(bird, &mut lap.along, manner)
    }

    /// The way here from afar: up to the crest, or into the ring at a tangent.
    pub fn approach(&self, bird: &Flier, left: Lap, manner: &Manner) -> Course {
        if self.is_murmuration {
            return self.murmuration.course(bird, manner);
        }
        let (position, scale) = (bird.flight.position, self.airspace.scale);
        let arc_m = |way_m: f32| (ARC_SLOPE * way_m).clamp(0.0, ARC_M * scale);
        let (direction, height_m) = if let Some(crest) = self.crest_for(left) {
            let way = crest.truncate() - position.truncate();
            // Each way keeps to its own side, so that two streams pass and do not meet.
            let direction = way.normalize_or(bird.flight.bearing);
            let arc_m = arc_m(way.length() - ARRIVAL_M * scale) * (1.0 + 0.4 * direction.x);
            // Before the crown they swoop, and behind it they rise to stay in sight.
            let swoop_m = if position.y < 0.0 {
                arc_m
            } else {
                -0.3 * arc_m
            };
            (
                (direction + 0.2 * direction.perp()).normalize(),
                crest.z - swoop_m,
            )
        } else {
            let off = position.truncate() - self.middle;
            let outward = off.normalize_or(Vec2::X);
            let radii_off = off.length() / self.radius_m - 1.0;
            let direction =
                outward.perp() * self.airspace.spin() - outward * (RING_PULL * radii_off);
            let ring_m = self.route(Form::Ring).at(1.5).position.z;
            (
                direction.normalize_or(outward),
                ring_m + arc_m(off.length() - ARRIVAL_RADII * self.radius_m),
            )
        };
        let height_m = height_m + (0.4 * manner.strand.y + 0.25 * bird.quirks.level) * scale;
        let level = direction * (TRAVEL_PACE * manner.cruise_mps);
        Course {
            velocity: level
                .extend(HEIGHT_RESPONSE * (height_m - position.z))
                .into(),
            curve_per_m: 0.0,
            freedom: 1.0,
            flair: 0.8,
        }
    }

    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    fn route(&self, form: Form) -> &Route {
        &self.routes[form as usize]
    }
}

impl Lap {
    pub const AT_THE_DRUM: Self = Self {
        form: Form::Ring,
        along: 0.0,
    };

    /// How much a circling bird is to be made of: 1 in the middle of a solo.
    pub fn limelight(self) -> f32 {
        f32::from(self.form == Form::Solo && (0.9..4.6).contains(&self.along))
    }
}
