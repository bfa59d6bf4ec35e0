//! The life of a flock's own birds: which route each takes, and how its skein flies there.

use glam::Vec2;
use rand::RngExt;

use super::forms::Form;
use super::skein::{PACE, Skein};
use super::{Gyre, Lap, SOLO_SECONDS};
use crate::flock::course::Course;
use crate::flock::cycles::wave;
use crate::flock::flier::Flier;
use crate::flock::flight::LOOK_SECONDS;
use crate::flock::flight_style::FlightStyle;
use crate::model::Rng;

impl Gyre {
    /// As a bird passes the drum, it takes the flock's present form unless the ring needs it, or now
    /// and then a solo.
    pub fn lead_on(&mut self, lap: &mut Lap, species: usize, is_showy: bool, rng: &mut Rng) {
        self.ring_places[species].counted += f32::from(lap.is_in_ring());
        if lap.along < self.route(lap.form).end() {
            return;
        }
        let is_due = self.next_solo_s <= if is_showy { 0.0 } else { -SOLO_SECONDS.start };
        let has_solo = is_due && self.is_flock() && lap.form != Form::Solo;
        if has_solo {
            self.next_solo_s = rng.random_range(SOLO_SECONDS);
        }
        self.ring_places[species].free += f32::from(lap.is_in_ring());
        let is_needed = self.ring_places[species].free >= 0.5;
        let form = if has_solo {
            Form::Solo
        } else if is_needed || (lap.is_in_ring() && self.places < 1.0) {
            Form::Ring
        } else {
            self.places = (self.places - 1.0).max(-self.most_places());
            self.form
        };
        *lap = Lap {
            form,
            along: lap.along.fract(),
        };
        self.ring_places[species].free -= f32::from(lap.is_in_ring());
    }

    pub(super) fn most_places(&self) -> f32 {
        2.0 + 0.02 * self.birds
    }

    /// Whether a bird can leave from here, and be seen to go in company.
    pub fn lets_go(&self, lap: Lap) -> bool {
        self.is_murmuration || (0.0..1.0).contains(&(lap.form.crest() - lap.along))
    }

    pub fn circle(&self, bird: &Flier, lap: &mut Lap, flight_style: &FlightStyle) -> Course {
        if self.is_murmuration {
            *lap = Lap::AT_THE_DRUM;
            return self.murmuration.course(bird, flight_style);
        }
        let route = self.route(lap.form);
        let (birds, form) = match lap.is_in_ring() {
            true => (self.in_ring, Form::Ring),
            false => ((self.birds - self.in_ring).max(0.0), self.form),
        };
        let birds_per_m = birds / self.route(form).length_m() * self.airspace.scale;
        let (flown_turns, fill) = self.skeins[flight_style.species][lap.form as usize].into();
        let skein = Skein {
            route,
            count: lap.form.skeins(),
            fill,
            flown_turns,
            pace: if lap.form == Form::Ring {
                PACE * self.usual_cruise_mps / flight_style.cruise_mps
            } else {
                PACE
            },
            zest: self.zest(lap.form),
            sway: if lap.is_in_ring() {
                1.0
            } else {
                self.zest(lap.form)
            },
            braid_turns: self.braid_turns,
            girth: (birds_per_m / 7.0).sqrt().clamp(0.55, 2.0)
                * self.zest(lap.form).max(0.5)
                * self.airspace.scale,
            spin: self.airspace.spin(),
            figure: &self.figure,
        };
        skein.course(bird, &mut lap.along, flight_style)
    }

    /// How freely a form dances. A spiral has little room between its turns, and the ring under a tall
    /// form leaves the bursts to those aloft.
    fn zest(&self, form: Form) -> f32 {
        match form {
            Form::Ring if self.form != Form::Ring => 0.35,
            Form::Spiral => 0.55,
            _ => 1.0,
        }
    }

    /// How much the picture is to make of a circling bird, so that a form is not lost in its own tangle.
    pub fn regard(&self, lap: Lap) -> f32 {
        match lap.form {
            Form::Spiral if (18.6..23.0).contains(&lap.along) => 0.0,
            // By the drum both legs lie over the ring, and would flicker. There they show as light.
            Form::Ribbons if !(2.0..9.8).contains(&lap.along) => 0.2,
            Form::Spiral if !(3.0..23.0).contains(&lap.along) => 0.2,
            // The far side of each turn.
            Form::Spiral => 0.86 + 0.14 * wave(lap.along / 6.0 + 0.3),
            _ => 1.0,
        }
    }

    /// In the ring the species follow one another, each on an arc as long as its `share`.
    /// On the longer routes each flies at its own speed, and they overtake.
    pub(super) fn move_skeins(&mut self, share: impl Fn(usize) -> f32, styles: &[FlightStyle]) {
        let laps = |form: Form, cruise_mps: f32| {
            PACE * cruise_mps * LOOK_SECONDS / self.routes[form as usize].length_m()
        };
        self.ring_turns = (self.ring_turns + laps(Form::Ring, self.usual_cruise_mps)).fract();
        let mut taken = 0.0;
        for (skeins, flight_style) in self.skeins.iter_mut().zip(styles) {
            let share = share(flight_style.species);
            for (skein, form) in skeins.iter_mut().zip(Form::ALL) {
                let turns = match form {
                    Form::Ring => self.ring_turns + taken + share / 2.0,
                    _ => skein.x + laps(form, flight_style.cruise_mps) * form.skeins(),
                };
                *skein = Vec2::new(turns.fract(), form.fill(share));
            }
            taken += share;
        }
    }
}
