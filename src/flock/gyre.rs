//! The flock before one station. As it fills it takes one form after another: a ring, a spiral,
//! ribbons, and with thousands a murmuration. A bird takes up the new form as it next passes the
//! drum, so one form unwinds into the next.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};
use rand::RngExt;

use super::airspace::Airspace;
use super::course::{Course, HEIGHT_RESPONSE};
use super::cycles::{Cycles, wave};
use super::dance::Figure;
use super::flier::Flier;
use super::flight::LOOK_SECONDS;
use super::forms::{Form, Mould};
use super::manner::Manner;
use super::murmuration::Murmuration;
use super::route::Route;
use super::skein::{PACE, Skein};
use crate::config::Config;
use crate::model::{Chance, smoothstep};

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
const PLAIT_M: f32 = 10.0;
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
    /// For each species and form, how far its skeins have gone, and how much of the way they fill.
    skeins: Vec<[Vec2; Form::ALL.len()]>,
    ring_turns: f32,
    braid_turns: f32,
    middle: Vec2,
    radius_m: f32,
    next_solo_s: f32,
    /// How many may leave the ring now. They go a few at a time, so a tall form fills from end to end.
    places: f32,
    usual_cruise_mps: f32,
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
            skeins: config
                .species
                .iter()
                .map(|_| Form::ALL.map(|_| chance.random::<[f32; 2]>().into()))
                .collect(),
            ring_turns: 0.0,
            braid_turns: 0.0,
            middle: Vec2::ZERO,
            radius_m: 0.0,
            next_solo_s: 0.0,
            places: 0.0,
            usual_cruise_mps,
            figure: Figure::default(),
        }
    }

    pub fn is_flock(&self) -> bool {
        self.birds >= FLOCK_FROM_BIRDS
    }

    pub fn is_murmuration(&self) -> bool {
        self.is_murmuration
    }

    /// Takes the shape that it has at `time_s`, on its way to having so many birds of each species.
    pub fn drift(
        &mut self,
        time_s: f64,
        of_species: impl Fn(usize) -> f32,
        figure: Figure,
        manners: &[Manner],
    ) {
        let birds: f32 = (0..manners.len()).map(&of_species).sum();
        self.birds += (birds - self.birds) * LOOK_SECONDS / GROWTH_SECONDS;
        self.birds = self.birds.max(1e-3);
        self.next_solo_s = (self.next_solo_s - LOOK_SECONDS).max(-SOLO_SECONDS.start);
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
        let laps = self.usual_cruise_mps * LOOK_SECONDS / self.route(self.form).length_m();
        self.places =
            (self.places + self.birds * laps / self.form.fill(1.0)).min(self.most_places());
        self.move_skeins(|species| of_species(species) / birds.max(1e-3), manners);
    }

    /// In the ring the species follow one another, each on an arc as long as its `share`.
    /// On the longer routes each flies at its own speed, and they overtake.
    fn move_skeins(&mut self, share: impl Fn(usize) -> f32, manners: &[Manner]) {
        let laps = |form: Form, cruise_mps: f32| {
            PACE * cruise_mps * LOOK_SECONDS / self.routes[form as usize].length_m()
        };
        self.ring_turns = (self.ring_turns + laps(Form::Ring, self.usual_cruise_mps)).fract();
        let mut taken = 0.0;
        for (skeins, manner) in self.skeins.iter_mut().zip(manners) {
            let share = share(manner.species);
            for (skein, form) in skeins.iter_mut().zip(Form::ALL) {
                let turns = match form {
                    Form::Ring => self.ring_turns + taken + share / 2.0,
                    _ => skein.x + laps(form, manner.cruise_mps) * form.skeins(),
                };
                *skein = Vec2::new(turns.fract(), form.fill(share));
            }
            taken += share;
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
    pub fn lead_on(&mut self, lap: &mut Lap, is_showy: bool, chance: &mut Chance) {
        if lap.along < self.route(lap.form).end() {
            return;
        }
        let is_due = self.next_solo_s <= if is_showy { 0.0 } else { -SOLO_SECONDS.start };
        let has_solo = is_due && self.is_flock() && lap.form != Form::Solo;
        if has_solo {
            self.next_solo_s = chance.random_range(SOLO_SECONDS);
        }
        let form = if has_solo {
            Form::Solo
        } else if lap.form == Form::Ring && self.places < 1.0 {
            Form::Ring
        } else {
            self.places = (self.places - 1.0).max(-self.most_places());
            self.form
        };
        *lap = Lap {
            form,
            along: lap.along.fract(),
        };
    }

    fn most_places(&self) -> f32 {
        2.0 + 0.02 * self.birds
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
        let (flown_turns, fill) = self.skeins[manner.species][lap.form as usize].into();
        let skein = Skein {
            route,
            count: lap.form.skeins(),
            fill,
            flown_turns,
            pace: if lap.form == Form::Ring {
                PACE * self.usual_cruise_mps / manner.cruise_mps
            } else {
                PACE
            },
            zest: self.zest(lap.form),
            braid_turns: self.braid_turns,
            girth: (birds_per_m / 7.0).sqrt().clamp(0.55, 2.0)
                * self.zest(lap.form).max(0.6)
                * self.airspace.scale,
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
        let (direction, curve_per_m, height_m) = if let Some(crest) = self.crest_for(left) {
            let way = crest.truncate() - position.truncate();
            // Each way keeps to its own side, so that two streams pass and do not meet.
            let direction = way.normalize_or(bird.flight.bearing);
            let arc_m = arc_m(way.length() - ARRIVAL_M * scale);
            // Before the crown they swoop, and behind it they rise to stay in sight. The two ways plait.
            let plait = direction.x * wave(position.x / (PLAIT_M * scale) + self.braid_turns);
            let swoop_m = arc_m * (if position.y < 0.0 { 0.8 } else { -0.05 } + 0.4 * plait);
            (
                (direction + 0.2 * direction.perp()).normalize(),
                0.0,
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
                self.airspace.spin() * (1.0 - 0.5 * radii_off).max(0.0)
                    / off.length().max(self.radius_m),
                ring_m + arc_m(off.length() - ARRIVAL_RADII * self.radius_m),
            )
        };
        let height_m = height_m + (0.4 * manner.strand.y + 0.25 * bird.quirks.level) * scale;
        let level = direction * (TRAVEL_PACE * manner.cruise_mps);
        Course {
            velocity: level
                .extend(HEIGHT_RESPONSE * (height_m - position.z))
                .into(),
            curve_per_m,
            freedom: 1.0,
            flair: 0.8,
        }
    }

    /// How freely a form dances. A spiral has little room between its turns, and birds that wait
    /// in the ring leave the dancing to those aloft.
    fn zest(&self, form: Form) -> f32 {
        match form {
            Form::Ring if self.form != Form::Ring => 0.3,
            Form::Spiral => 0.55,
            _ => 1.0,
        }
    }

    /// How much the picture is to make of a circling bird, so that a form is not lost in its own tangle.
    pub fn regard(&self, lap: Lap) -> f32 {
        match lap.form {
            Form::Ring if self.form != Form::Ring && !self.is_murmuration => 0.25,
            Form::Spiral if (18.6..23.0).contains(&lap.along) => 0.0,
            // The far side of each turn.
            Form::Spiral => 0.78 + 0.22 * wave(lap.along / 6.0 + 0.3),
            _ => 1.0,
        }
    }

    /// The same for a newborn bird on its way here, which a small flock needs and a large one does not.
    pub fn regard_for_newcomers(&self) -> f32 {
        smoothstep(150.0, 40.0, self.birds).max(f32::from(self.is_murmuration))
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

    /// Whether it is so far round a tall form that its way home is along it.
    pub fn is_coming_down(self) -> bool {
        match self.form {
            Form::Spiral => (14.0..22.5).contains(&self.along),
            Form::Ribbons => (4.0..10.3).contains(&self.along),
            Form::Ring | Form::Solo => false,
        }
    }

    /// How much a circling bird is to be made of: 1 in the middle of a solo.
    pub fn limelight(self) -> f32 {
        f32::from(self.form == Form::Solo && (1.2..4.2).contains(&self.along))
    }
}
