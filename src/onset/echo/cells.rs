//! The last few seconds of a sound, coarsely, on the show's clock.

use crate::model::Micros;
use crate::onset::spectrum::{BANDS, Bands, louder};

/// A sound is kept as the loudest of each band in cells of this length.
pub const CELL: Micros = Micros::from_millis(10);
const KEPT_CELLS: usize = 256;
pub const SILENCE: Bands = [0.0; BANDS];

pub fn cell_of(time: Micros) -> i64 {
    time.0.div_euclid(CELL.0)
}

/// A ring, in which each entry knows which cell it holds.
pub struct Cells(Vec<(i64, Bands)>);

impl Cells {
    pub fn new() -> Self {
        Self(vec![(i64::MIN, SILENCE); KEPT_CELLS])
    }

    pub fn add(&mut self, cell: i64, power: &Bands) {
        let loudest = louder(self.get(cell).unwrap_or(&SILENCE), power);
        self.0[cell.rem_euclid(KEPT_CELLS as i64) as usize] = (cell, loudest);
    }

    pub fn forget(&mut self, cell: i64) {
        self.0[cell.rem_euclid(KEPT_CELLS as i64) as usize].1 = SILENCE;
    }

    pub fn get(&self, cell: i64) -> Option<&Bands> {
        let (held, power) = &self.0[cell.rem_euclid(KEPT_CELLS as i64) as usize];
        (*held == cell).then_some(power)
    }
}
