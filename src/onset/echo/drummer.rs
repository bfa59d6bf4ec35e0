//! Whether a drummer is at a microphone, told from the strokes that no echo explains.

/// This many within `SPAN_CELLS` show a drummer. Fewer may be a speaker's crackle.
const ARRIVAL_STROKES: usize = 3;
/// From then on one in each span is enough, since fewer pass as the band falls in.
const SPAN_CELLS: i64 = 300;

pub struct Drummer {
    /// Newest first.
    strokes: [i64; ARRIVAL_STROKES],
    present_until: i64,
}

impl Drummer {
    pub const NOBODY: Self = Self {
        strokes: [i64::MIN; ARRIVAL_STROKES],
        present_until: i64::MIN,
    };

    pub fn strikes(&mut self, cell: i64) {
        self.strokes.rotate_right(1);
        self.strokes[0] = cell;
        if self.is_present(cell) || cell <= self.strokes[ARRIVAL_STROKES - 1] + SPAN_CELLS {
            self.present_until = cell + SPAN_CELLS;
        }
    }

    pub fn is_present(&self, cell: i64) -> bool {
        cell <= self.present_until
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(strokes: &[i64]) -> Drummer {
        let mut drummer = Drummer::NOBODY;
        strokes.iter().for_each(|cell| drummer.strikes(*cell));
        drummer
    }

    #[test]
    fn sparse_strokes_keep_a_drummer_present_but_do_not_bring_one() {
        assert!(!after(&[100, 350, 600, 850]).is_present(860));
        let drummer = after(&[0, 50, 100, 350, 600, 850]);
        assert!(drummer.is_present(1100) && !drummer.is_present(1200));
    }
}
