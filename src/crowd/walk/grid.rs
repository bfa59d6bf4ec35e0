//! Finds the people near a point, in time that does not grow with the crowd.

use glam::{UVec2, Vec2};

use crate::crowd::plaza::Bounds;

const SMALLEST_CELL_M: f32 = 0.8;
/// Cells grow in a wide, empty plaza, so that sorting into them stays cheap.
const CELLS_PER_PERSON: usize = 2;

/// Everyone's index, sorted by cell, row after row.
#[derive(Clone, Debug)]
pub struct Grid {
    origin: Vec2,
    cells_per_m: f32,
    size: UVec2,
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Grid {
    pub fn new(bounds: Bounds, people: usize) -> Self {
        let size_m = bounds.size_m();
        let cells = (64 + CELLS_PER_PERSON * people) as f32;
        let cell_m = (size_m.x * size_m.y / cells).sqrt().max(SMALLEST_CELL_M);
        let size = (size_m / cell_m).as_uvec2() + 1;
        Self {
            origin: bounds.low,
            cells_per_m: cell_m.recip(),
            size,
            starts: vec![0; (size.x * size.y) as usize + 1],
            members: vec![0; people],
        }
    }

    fn cell(&self, point: Vec2) -> UVec2 {
        let cell = (point - self.origin) * self.cells_per_m;
        cell.as_uvec2().min(self.size - 1)
    }

    fn index(&self, point: Vec2) -> usize {
        let cell = self.cell(point);
        (cell.y * self.size.x + cell.x) as usize
    }

    pub fn rebuild(&mut self, positions: &[Vec2]) {
        self.starts.fill(0);
        for &position in positions {
            let cell = self.index(position);
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (person, &position) in positions.iter().enumerate() {
            let cell = self.index(position);
            self.starts[cell] -= 1;
            self.members[self.starts[cell] as usize] = person as u32;
        }
    }

    /// Calls `each` for all who were within `reach_m` at the last rebuild, and some further off.
    pub fn each_near(&self, point: Vec2, reach_m: f32, mut each: impl FnMut(usize)) {
        let (low, high) = (self.cell(point - reach_m), self.cell(point + reach_m));
        for row in low.y..=high.y {
            let start = |column: u32| self.starts[(row * self.size.x + column) as usize] as usize;
            for &person in &self.members[start(low.x)..start(high.x + 1)] {
                each(person as usize);
            }
        }
    }
}
