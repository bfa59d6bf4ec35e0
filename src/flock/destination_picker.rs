//! What a bird may ask of its Aviary.

use rand::RngExt;

use super::flight::LOOK_SECONDS;
use super::table::{Place, Table};
use crate::model::{MAX_STATIONS, Rng, StationId};

/// How long a bird circles before it asks again, while its station has room for it.
const CIRCLE_SECONDS: std::ops::Range<f32> = 4.0..10.0;
const CROWDED_FROM_HASTE: f32 = 2.2;

pub struct DestinationPicker<'a> {
    pub table: &'a Table,
    pub haste: &'a [f32; MAX_STATIONS],
    /// Whether the species makes a fine soloist.
    pub is_showy: bool,
    pub species: usize,
    pub rng: &'a mut Rng,
}

impl DestinationPicker<'_> {
    /// One roulette-wheel draw over the table.
    pub fn where_to(&mut self) -> Place {
        self.table.draw(self.rng)
    }

    pub fn a_while_s(&mut self) -> f32 {
        self.rng.random_range(CIRCLE_SECONDS)
    }

    /// Whether so many more circle at `station` than it has won that none should wait to leave.
    pub fn is_crowded(&self, station: StationId) -> bool {
        self.haste[station.index()] > CROWDED_FROM_HASTE
    }

    /// How much circling time has passed at `station` since the last look.
    pub fn waited_s(&self, station: StationId) -> f32 {
        LOOK_SECONDS * self.haste[station.index()]
    }
}
