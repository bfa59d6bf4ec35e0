//! Renews a kept image a few rows a frame, from top to bottom and round again.

use std::ops::Range;

use crate::model::Micros;

/// A slow frame renews no more than this much time asks for, or it would slow the next one too.
const LONGEST_STRIDE: Micros = Micros::from_millis(20);
/// After a gap like this, as over night, old rows would stand out.
const STALE_AFTER: Micros = Micros::from_millis(30_000);
/// Software renderers shade blocks of this many rows, whole or not.
const BLOCK_ROWS: u32 = 4;

#[derive(Default)]
pub struct Sweep {
    last: Option<Micros>,
    next_row: u32,
    owed_rows: f32,
}

impl Sweep {
    /// One that begins a lap at `time`. A default one first gives all the rows at once.
    pub fn from_the_top(time: Micros) -> Self {
        Self {
            last: Some(time),
            ..Self::default()
        }
    }

    /// The rows to repaint at `time`, so as to get through all `height` of them in `lap`.
    pub fn due(&mut self, time: Micros, height: u32, lap: Micros) -> Range<u32> {
        let elapsed = self
            .last
            .replace(time)
            .map(|last| Micros((time - last).0.abs()));
        let Some(elapsed) = elapsed.filter(|elapsed| *elapsed < STALE_AFTER) else {
            return 0..height;
        };
        self.owed_rows += height as f32 * elapsed.min(LONGEST_STRIDE).0 as f32 / lap.0 as f32;
        let rows = self.owed_rows as u32 / BLOCK_ROWS * BLOCK_ROWS;
        self.owed_rows -= rows as f32;
        let due = self.next_row..height.min(self.next_row + rows);
        self.next_row = due.end % height;
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAP: Micros = Micros::from_millis(1000);

    #[test]
    fn every_row_is_renewed_once_a_lap_at_any_refresh_rate() {
        for (height, hz) in [(1080, 60), (1081, 50), (2160, 144), (7, 60)] {
            let mut sweep = Sweep::default();
            assert_eq!(sweep.due(Micros::ZERO, height, LAP), 0..height);
            let mut counts = vec![0; height as usize];
            for frame in 1..=20 * hz {
                let rows = sweep.due(Micros(frame * 1_000_000 / hz), height, LAP);
                assert!(rows.len() as u32 <= height / 50 + BLOCK_ROWS);
                rows.for_each(|row| counts[row as usize] += 1);
            }
            assert!(
                counts.iter().all(|count| (17..=20).contains(count)),
                "{counts:?}"
            );
        }
    }

    #[test]
    fn a_stall_adds_no_work_and_a_night_renews_all() {
        let mut sweep = Sweep::default();
        let mut rows_at = |seconds: i64| sweep.due(Micros(seconds * 1_000_000), 1000, LAP).len();
        assert_eq!([0, 5, 40_000, 3].map(&mut rows_at), [1000, 20, 1000, 1000]);
    }
}
