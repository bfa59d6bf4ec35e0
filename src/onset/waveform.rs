//! The last seconds of a sound's shape, by which an echo is known for a copy.
//!
//! It is kept at one rate and without its bass. A drum rings alike at every stroke, but only a
//! copy has the same crackle.

const RATE_HZ: i64 = 24_000;
/// A point is the difference of two sums this long, which favours 1 to 5 kHz.
const SPAN: usize = 3;
const WHOLE: f32 = (1_u64 << 32) as f32;
const KEPT: usize = points_in(6000) as usize;
/// What is older goes in batches of this many.
const SPARE: usize = points_in(2000) as usize;
/// A pop has this share of its energy within this many points, which last 0.7 ms. The driest of
/// the recorded hand claps have between 0.6 and 0.65.
const POP_SHARE: f32 = 0.7;
const POP_POINTS: usize = 16;
static UNKNOWN: [f32; points_in(1200) as usize] = [0.0; _];

pub const fn points_in(milliseconds: i64) -> i64 {
    milliseconds * RATE_HZ / 1000
}

/// Both lengths should be multiples of eight, as every whole number of milliseconds is.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0_f32; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    lanes.iter().sum()
}

pub fn energy(points: &[f32]) -> f32 {
    dot(points, points)
}

/// A place is a count of points from the start of the stream.
pub struct Waveform {
    /// From one point to the next, in samples times `WHOLE`.
    step: u64,
    points: Vec<f32>,
    first_place: i64,
    /// How far the next point lies past the last sample, likewise.
    due: u64,
    /// The sound summed up to each of the last points, oldest first, and then to the new ones.
    totals: Vec<f32>,
    /// The sound summed up to each edge of the samples in hand.
    running: Vec<f32>,
}

impl Waveform {
    pub fn new(rate_hz: u32) -> Self {
        Self {
            step: (u64::from(rate_hz.max(1)) << 32) / RATE_HZ as u64,
            points: Vec::with_capacity(KEPT + 2 * SPARE),
            first_place: 0,
            due: 0,
            totals: vec![0.0; 2 * SPAN],
            running: vec![0.0],
        }
    }

    /// Takes a few milliseconds.
    pub fn extend(&mut self, samples: impl Iterator<Item = f32>) {
        let mut sum = 0.0;
        self.running.truncate(1);
        self.running.extend(samples.map(|sample| {
            sum += sample;
            sum
        }));
        let (end, due, step) = ((self.running.len() as u64 - 1) << 32, self.due, self.step);
        let count = end.saturating_sub(due).div_ceil(step);
        let running = &self.running[..];
        self.totals.extend((0..count).map(|point| {
            let at = due + point * step;
            let (index, part) = ((at >> 32) as usize, at as u32 as f32 / WHOLE);
            running[index] + (running[index + 1] - running[index]) * part
        }));
        self.due = due + count * step - end;

        let scale = WHOLE / (step as f32 * SPAN as f32);
        let spans = self.totals.windows(2 * SPAN + 1);
        self.points
            .extend(spans.map(|it| (it[2 * SPAN] - 2.0 * it[SPAN] + it[0]) * scale));
        self.totals.drain(..self.totals.len() - 2 * SPAN);
        self.totals.iter_mut().for_each(|total| *total -= sum);
        if self.points.len() > KEPT + SPARE {
            self.points.drain(..SPARE);
            self.first_place += SPARE as i64;
        }
    }

    pub fn end(&self) -> i64 {
        self.first_place + self.points.len() as i64
    }

    /// The `length` points up to `place`, or silence if any of them is not kept.
    pub fn before(&self, place: i64, length: i64) -> &[f32] {
        let start = usize::try_from(place - length - self.first_place).ok();
        let kept = start.and_then(|start| self.points.get(start..start + length as usize));
        kept.unwrap_or_else(|| &UNKNOWN[..length as usize])
    }

    /// Whether the 14 ms up to `place` are only a pop: a few points hold most of their energy,
    /// where a drum would ring on.
    pub fn is_a_pop(&self, place: i64) -> bool {
        let points = self.between(place - points_in(14), place);
        let loudest = points.windows(POP_POINTS).map(energy).fold(0.0, f32::max);
        loudest > POP_SHARE * energy(points)
    }

    /// All that is kept of the places from `start` to `end`.
    pub fn between(&self, start: i64, end: i64) -> &[f32] {
        let index = |place: i64| (place - self.first_place).clamp(0, self.points.len() as i64);
        &self.points[index(start) as usize..index(end.max(start)) as usize]
    }
}
