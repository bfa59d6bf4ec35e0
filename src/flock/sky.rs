//! What all birds steer by: the trunk, and each station's gyre and dance.

use glam::{Vec3, Vec3A};

use super::cycles::Cycles;
use super::dance::{Dance, REACHES, zest};
use super::flight_style::FlightStyle;
use super::gyre::Gyre;
use super::trunk::Trunk;
use crate::config::Config;
use crate::model::{Beat, MAX_STATIONS, Micros, Rng, StationId};

/// Birds edge away from those within this distance, at scale 1.
const PERSONAL_SPACE_M: f32 = 0.65;

pub struct Sky {
    pub trunk: Trunk,
    pub personal_space_m: f32,
    pub scale: f32,
    pub is_calm: bool,
    /// A finale has begun, and the way home is into the crown.
    pub is_gathering: bool,
    /// The time since the last finale began.
    pub gathered_s: f32,
    /// By station: a guide has the visitor's attention, and her flock keeps in the background.
    pub is_upstaged: [bool; MAX_STATIONS],
    pub dances: [Dance; MAX_STATIONS],
    pub styles: Vec<FlightStyle>,
    gyres: Vec<Gyre>,
    swells: [Swell; MAX_STATIONS],
}

/// The waves of one station's strokes, as they spread from its drum.
#[derive(Clone, Copy, Default)]
struct Swell {
    source: Vec3A,
    per_m: f32,
    /// Waves start at the nearest bird, so that some bird answers at once.
    nearest_m: f32,
    next_nearest_m2: f32,
    sizes: [f32; REACHES],
}

impl Swell {
    /// Starlings copy each other's rolls, which pass through a murmuration as dark bands.
    fn agitate(&mut self, cycles: Cycles, zest: f32) {
        const BANDS: f32 = 2.6;
        for (reach, size) in self.sizes.iter_mut().enumerate() {
            let behind_turns = BANDS * reach as f32 / REACHES as f32;
            let band =
                cycles.wave(1.5, behind_turns) * (1.1 + 0.5 * cycles.wave(5.3, 0.2 * behind_turns));
            *size = size.max(zest * band);
        }
    }
}

impl Sky {
    pub fn new(config: &Config, rng: &mut Rng) -> Self {
        let scale = config.tree.scale;
        let styles: Vec<FlightStyle> = (0..config.species.len())
            .map(|species| FlightStyle::new(&config.species[species], species, scale))
            .collect();
        let shares = || config.species.iter().map(|species| species.share);
        let cruises = shares().zip(&styles).map(|(share, m)| share * m.cruise_mps);
        let usual_cruise_mps = cruises.sum::<f32>() / shares().sum::<f32>();
        let gyre = |station| Gyre::new(config, station, usual_cruise_mps, rng);
        Self {
            trunk: Trunk::new(&config.tree),
            personal_space_m: PERSONAL_SPACE_M * scale.min(1.0),
            scale,
            is_calm: config.picture.calm,
            is_gathering: false,
            gathered_s: f32::INFINITY,
            is_upstaged: Default::default(),
            dances: Default::default(),
            gyres: (0..config.stations.len()).map(gyre).collect(),
            styles,
            swells: Default::default(),
        }
    }

    pub fn gyre(&self, station: StationId) -> &Gyre {
        &self.gyres[station.index()]
    }

    pub fn gyre_mut(&mut self, station: StationId) -> &mut Gyre {
        &mut self.gyres[station.index()]
    }

    /// Steps the dances. Strokes and beat go by the show's clock, and drift by the flock's `age`.
    pub fn dance(&mut self, now: Micros, age: Micros, beats: &[Beat; MAX_STATIONS]) {
        for (((dance, swell), gyre), beat) in self
            .dances
            .iter_mut()
            .zip(&mut self.swells)
            .zip(&self.gyres)
            .zip(beats)
        {
            dance.step(now, beat, self.is_calm);
            swell.sizes = dance.waves(now, self.is_calm);
            if gyre.is_murmuration() {
                swell.agitate(Cycles::at(age.seconds(), 1.0), zest(self.is_calm));
            }
        }
    }

    /// Moves the gyres on by one look. `birds` gives the number for a species at a station.
    pub fn drift(&mut self, age: Micros, birds: impl Fn(usize, usize) -> f32) {
        for station in 0..self.gyres.len() {
            let others = self
                .gyres
                .iter()
                .enumerate()
                .filter(|(other, gyre)| *other != station && gyre.is_flock());
            let room_m = self.gyres[station]
                .airspace
                .room_beside(others.map(|(_, gyre)| &gyre.airspace));
            let (gyre, swell) = (&mut self.gyres[station], &mut self.swells[station]);
            gyre.airspace.yield_to(room_m);
            gyre.drift(
                age.seconds(),
                |species| birds(species, station),
                self.dances[station].figure,
                &self.styles,
            );
            let (source, extent_m) = gyre.source();
            (swell.source, swell.per_m) = (source, extent_m.recip());
            swell.nearest_m = std::mem::replace(&mut swell.next_nearest_m2, f32::MAX).sqrt();
        }
    }

    /// Notes one of a station's birds, so that its waves can start at the nearest.
    pub fn note_nearest(&mut self, station: StationId, position: Vec3) {
        let swell = &mut self.swells[station.index()];
        swell.next_nearest_m2 = swell
            .next_nearest_m2
            .min(swell.source.distance_squared(position.into()));
    }

    /// How far a station's waves have to go to reach `position`, in 0..1.
    pub fn reach(&self, station: StationId, position: Vec3) -> f32 {
        let swell = &self.swells[station.index()];
        ((swell.source.distance(position.into()) - swell.nearest_m) * swell.per_m).clamp(0.0, 1.0)
    }

    pub fn swell(&self, station: StationId, reach: u8) -> f32 {
        self.swells[station.index()].sizes[usize::from(reach) % REACHES]
    }
}
