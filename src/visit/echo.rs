//! How like a call an answer is.
//!
//! People echo at their own speed, and often with a stroke too many. Their errors do not add up, as
//! each gap is timed from the last stroke. So gaps are compared, and not times: at each tempo the
//! cheapest way to pair the call's gaps with the answer's is found, as in an edit distance.

use crate::model::Micros;

/// Strokes closer than this are one: a stick that bounces.
const BOUNCE: Micros = Micros::from_millis(110);
/// Tempi are tried in so many steps to each side, each this far in the logarithm: 0.62 to 1.6 in all.
const TEMPO_STEPS: i8 = 8;
const TEMPO_STEP: f32 = 0.06;
const TEMPO_COST: f32 = 2.0;
/// Gaps are compared as ratios once this is added to both, since short ones are no more exact.
const SLACK_S: f32 = 0.3;
const TOLERANCE: f32 = 0.15;
/// Beyond about this cost a wrong gap grows little worse, so one slip does not spoil the rest.
const LENIENCE: f32 = 2.0;
/// A stroke too many or too few, within the phrase and at an end of it.
const EXTRA_COST: f32 = 2.5;
const MISSING_COST: f32 = 4.0;
const EXTRA_AT_END_COST: f32 = 2.2;
const MISSING_AT_END_COST: f32 = 2.5;
/// The cost is shared among the call's gaps and this many more; but among fewer for three taps, which
/// chance would else match too often.
const SPARE_GAPS: f32 = 1.5;
const ACCEPTED_FROM: f32 = 0.39;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Echo {
    /// 0..1, in hundredths.
    pub likeness: f32,
}

impl Echo {
    /// No call has more strokes than this.
    pub const LONGEST_CALL: usize = 64;

    /// Each is in order, and counts from its own first stroke.
    pub fn of(call: &[Micros], answer: &[Micros]) -> Self {
        let (call, answer) = (onsets_s(call), onsets_s(answer));
        // Any two strokes are like any other two, at some tempo.
        let is_comparable = (call.len().min(3)..=3 * call.len()).contains(&answer.len());
        if call.is_empty() || !is_comparable {
            return Self { likeness: 0.0 };
        }
        let costs = (-TEMPO_STEPS..=TEMPO_STEPS).map(|step| {
            let slowing = TEMPO_STEP * f32::from(step);
            cost(&call, &answer, slowing.exp()) + TEMPO_COST * slowing * slowing
        });
        let least = costs.fold(f32::INFINITY, f32::min);
        let gaps = if call.len() > 3 {
            (call.len() - 1) as f32 + SPARE_GAPS
        } else {
            1.7
        };
        let likeness = (-least / gaps).exp();
        Self {
            likeness: (likeness * 100.0).round() / 100.0,
        }
    }

    pub fn is_accepted(self) -> bool {
        self.likeness >= ACCEPTED_FROM
    }
}

fn onsets_s(strokes: &[Micros]) -> Vec<f32> {
    let mut onsets = strokes.to_vec();
    onsets.dedup_by(|later, kept| *later - *kept < BOUNCE);
    let since_first = |time: &Micros| (*time - strokes[0]).seconds() as f32;
    onsets.iter().map(since_first).collect()
}

fn cost(call: &[f32], answer: &[f32], slowness: f32) -> f32 {
    // The least cost of all that comes before, if this tap is answered by this stroke.
    let mut paired = vec![vec![f32::INFINITY; answer.len()]; call.len()];
    let mut least = f32::INFINITY;
    for tap in 0..call.len() {
        for stroke in 0..answer.len() {
            let opening = match (tap, stroke) {
                (0, 0) => 0.0,
                (0, 1) => EXTRA_AT_END_COST,
                (1, 0) => MISSING_AT_END_COST,
                _ => f32::INFINITY,
            };
            let moves = [(1, 1, 0.0), (1, 2, EXTRA_COST), (2, 1, MISSING_COST)];
            let ways = moves.into_iter().filter_map(|(taps, strokes, fee)| {
                let (from_tap, from_stroke) =
                    (tap.checked_sub(taps)?, stroke.checked_sub(strokes)?);
                let due_s = slowness * (call[tap] - call[from_tap]);
                let played_s = answer[stroke] - answer[from_stroke];
                Some(paired[from_tap][from_stroke] + fee + gap_cost(due_s, played_s))
            });
            paired[tap][stroke] = ways.fold(opening, f32::min);
            let unpaired = (answer.len() - 1 - stroke) as f32 * EXTRA_AT_END_COST
                + (call.len() - 1 - tap) as f32 * MISSING_AT_END_COST;
            least = least.min(paired[tap][stroke] + unpaired);
        }
    }
    least
}

fn gap_cost(due_s: f32, played_s: f32) -> f32 {
    let miss = ((played_s + SLACK_S) / (due_s + SLACK_S)).ln() / TOLERANCE;
    LENIENCE * (miss * miss / LENIENCE).ln_1p()
}
