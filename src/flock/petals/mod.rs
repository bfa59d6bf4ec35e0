//! The finale's birds: one more species, with an Aviary of its own. They are born in the crown, and
//! the wheel gives each a drum to answer. At the end only the tree has any weight.

mod canopy;
mod choreography;
mod finale_routes;
mod formation;

use super::aviary::{Aviary, Ids};
use super::flier::Quirks;
use super::lures::Lures;
use super::neighbours::Neighbours;
use super::pages::PagePool;
use super::sky::Sky;
use super::table::Table;
use super::thread_pool::Joiner;
use super::ways::Ways;
use super::wings::PulseBeat;
use crate::config::{Config, FinaleSettings, Species};
use crate::model::{
    Act, Beat, Finale, MAX_STATIONS, Micros, Ratings, STEP_SECONDS, Staging, as_share,
};
pub use choreography::FigurePose;
use finale_routes::FinaleRoutes;

/// The finale's ids start far above any other bird's.
const FIRST_ID: u64 = 1 << 40;
/// How fast the time for circling passes: in flight, and when it is time to settle.
const HASTE: (f32, f32) = (1.5, 2.8);
/// A newcomer's weight before there is any rating, as a merit.
const WELCOME: f32 = 0.3;
/// Whoever has struck a drum within this long gets a bow, though she may have stopped to watch.
const PLAYED_WITHIN_S: f32 = 22.0;
/// The space that each bird keeps, in a finale of the usual size.
const PERSONAL_SPACE_M: f32 = 0.3;

pub struct Petals {
    pub aviary: Aviary,
    pub routes: FinaleRoutes,
    neighbours: Neighbours,
    spare: PagePool,
    settings: FinaleSettings,
    /// How many birds memory is set aside for.
    pub room: usize,
    /// How much each station has been playing.
    weights: [f32; MAX_STATIONS],
}

impl Petals {
    pub fn new(config: &Config, seed: u64) -> Self {
        let kind = Species::blossom(&config.species);
        let (ids, room) = (
            Ids {
                next: FIRST_ID,
                stride: 1,
            },
            wanted(config.finale, None),
        );
        Self {
            aviary: Aviary::new(&kind, config.species.len(), room, ids, seed),
            routes: FinaleRoutes::new(config, &kind),
            neighbours: Neighbours::new(room),
            spare: PagePool::new(room, 1),
            settings: config.finale,
            room,
            weights: std::array::from_fn(|station| f32::from(station < config.stations.len())),
        }
    }

    /// Takes over the birds of `old`, and keeps its own routes, drums and index as a species.
    pub fn take_over(&mut self, mut old: Self) {
        std::mem::swap(self, &mut old);
        (self.routes, self.aviary.species) = (old.routes, old.aviary.species);
    }

    /// Takes up new settings, which apply from the next finale.
    pub fn adjust(&mut self, settings: FinaleSettings) {
        self.settings = settings;
    }

    /// Weighs each station by its playing. When all have walked away, the weights stay.
    pub fn update_weights(&mut self, ratings: &Ratings, lures: &Lures) {
        let mut weights = [0.0; MAX_STATIONS];
        for ((weight, rating), lure) in weights
            .iter_mut()
            .zip(&ratings.stations)
            .zip(&lures.stations)
        {
            *weight = as_share(rating.merit).max(WELCOME * lure.welcome());
        }
        if weights.iter().any(|weight| *weight >= WELCOME) {
            self.weights = weights;
        }
    }

    pub fn step(
        &mut self,
        now: Micros,
        staging: &Staging,
        (sky, beat): (&Sky, &Beat),
        looking: bool,
        joiner: Joiner,
    ) {
        let finale = staging.finale;
        let flight = finale.filter(|finale| finale.act == Act::Flight);
        if flight.is_none() && self.aviary.stored() == 0 {
            if self.room != wanted(self.settings, finale) {
                self.room = wanted(self.settings, finale);
                (self.neighbours, self.spare) =
                    (Neighbours::new(self.room), PagePool::new(self.room, 1));
            }
            return;
        }
        let has_played = |at: usize| sky.dances[at].is_played_within(PLAYED_WITHIN_S, now);
        match flight {
            Some(flight) => (self.routes.choreography).fly(
                flight.age_s(now),
                staging.seasons.present,
                has_played,
            ),
            None => self.routes.choreography.dissolve(),
        }
        self.routes.dance(now, sky, beat);
        self.weigh(flight.is_some());
        if looking {
            self.routes.drift(flight.map(|it| (it, it.age_s(now))));
            self.neighbours.clear();
            self.aviary
                .decide(&mut self.routes, &mut self.spare, &mut self.neighbours);
            self.neighbours
                .look(joiner, PERSONAL_SPACE_M * sky.scale.min(1.0));
        }
        if flight.is_some() {
            self.hatch();
        }
        let pulse = PulseBeat::new(
            self.routes.flight_style(0).wingbeat_hz,
            beat,
            now - Micros::of_step(1),
        );
        self.aviary.fly(
            joiner,
            &self.routes,
            looking.then_some((&self.neighbours, [pulse; MAX_STATIONS])),
        );
    }

    fn weigh(&mut self, is_in_flight: bool) {
        let (table, haste) = match is_in_flight {
            true => (
                Table {
                    stations: self.weights,
                    tree: 0.0,
                },
                HASTE.0,
            ),
            false => (Table::default(), HASTE.1),
        };
        (self.aviary.table, self.aviary.haste) = (table, [haste; MAX_STATIONS]);
    }

    /// Releases birds from the crown as fast as its blossom goes.
    fn hatch(&mut self) {
        let due = (self.room as f32 * STEP_SECONDS / Finale::RELEASE_S).ceil() as usize;
        for _ in 0..due.min(self.room.saturating_sub(self.aviary.stored())) {
            let place = self.aviary.table.draw_a_station(&mut self.aviary.rng);
            let flight = self.routes.launch(&mut self.aviary.rng);
            let adapt = |quirks: &mut Quirks| {
                quirks.phase = self.routes.nearest_rib(flight.position, quirks.phase)
            };
            self.aviary.release(flight, place, adapt, &mut self.spare);
        }
    }
}

/// A finale has its birds even if finales are switched off: it had begun, or staff have brought it on.
fn wanted(settings: FinaleSettings, finale: Option<Finale>) -> usize {
    settings.birds * usize::from(settings.enabled || finale.is_some())
}
