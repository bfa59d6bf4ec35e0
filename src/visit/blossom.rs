//! Blossom is a visit's progress. It grows with good playing, faster together, and ebbs without it.

use super::echo::Echo;
use crate::model::{
    Attendance, MAX_STATIONS, Micros, Performer, Rating, Ratings, STEP_SECONDS, StationId, Stroke,
    as_share, follow_share, rise_along, smoothstep,
};

/// Merit, and the part of the crown that it opens in a second. A child who keeps a beat has about
/// 0.44, and a fine drummer 0.75. Straight lines join the points.
const GROWTH: [(f32, f32); 6] = [
    (0.2, 0.0),
    (0.28, 1.0 / 150.0),
    (0.42, 1.0 / 118.0),
    (0.52, 1.0 / 104.0),
    (0.62, 1.0 / 78.0),
    (0.9, 1.0 / 57.0),
];
/// A stumble counts as the merit of about this long before it, up to the second.
const USUAL_S: f32 = 10.0;
const STUMBLING: f32 = 0.42;
/// What the others' playing adds to the best player's, and what locking in with them adds.
const COMPANY: f32 = 0.35;
const TOGETHER: f32 = 0.25;
/// No ensemble fills the crown sooner.
const SHORTEST_S: f32 = 38.0;
/// A perfect echo of so many taps opens this much, over this long. Shorter ones come by luck too.
const FULL_CALL: usize = 5;
const ECHO: f32 = 0.11;
const ECHO_S: f32 = 0.8;
/// After this long with no growth it ebbs, and would be gone from a full crown in this long.
const HOLDS_S: f32 = 6.0;
const EBB_S: f32 = 120.0;
/// Listening to a guide holds off the ebb for this long after the last real progress.
const LISTENS_S: f32 = 45.0;
/// A rating outlasts the playing, and blossom grows only this long after a stroke.
const STILL_PLAYING: Micros = Micros::from_millis(2500);

#[derive(Default)]
struct Grower {
    is_clockwork: bool,
    attendance: Attendance,
    /// Carries a child through a stumble.
    usual_merit: f32,
    grown: f32,
}

#[derive(Default)]
pub struct Blossom {
    growers: [Grower; MAX_STATIONS],
    share: f32,
    /// Yet to open, or if negative to close.
    buds: f32,
    /// How much playing has been missing lately.
    wanting_s: f32,
    listened_s: f32,
}

impl Blossom {
    /// How far the tree is in flower, 0..1.
    pub fn share(&self) -> f32 {
        self.share
    }

    pub fn is_full(&self) -> bool {
        self.share == 1.0
    }

    pub fn best_grower(&self) -> Option<StationId> {
        let growers = self.growers.iter().enumerate();
        let best = growers.max_by(|a, b| a.1.grown.total_cmp(&b.1.grown));
        best.filter(|(_, grower)| grower.grown > 0.0)
            .map(|(index, _)| StationId::from_index(index))
    }

    pub fn on_stroke(&mut self, stroke: &Stroke, is_clockwork: bool) {
        let grower = &mut self.growers[stroke.station.index()];
        grower.is_clockwork = is_clockwork;
        grower.attendance.on_stroke(stroke.performer(), stroke.time);
    }

    pub fn reward(&mut self, station: StationId, echo: Echo, taps: usize) {
        let worth = (taps.min(FULL_CALL) - 2) as f32 / (FULL_CALL - 2) as f32;
        let buds = ECHO * worth * echo.likeness;
        self.buds += buds;
        self.growers[station.index()].grown += buds;
        if taps >= FULL_CALL {
            self.listened_s = 0.0;
        }
    }

    /// All of it closes again, within seconds.
    pub fn wither(&mut self) {
        (self.buds, self.growers) = (-self.share, Default::default());
    }

    fn forget_growers(&mut self) {
        self.growers.iter_mut().for_each(|it| it.grown = 0.0);
    }

    pub fn shed(&mut self) {
        (self.share, self.buds) = (0.0, 0.0);
        self.forget_growers();
    }

    /// It does not ebb while a visitor `is_listening` to a guide.
    pub fn step(&mut self, now: Micros, ratings: &Ratings, is_listening: bool) {
        let (mut best, mut sum, mut bond) = (0.0_f32, 0.0, 0.0_f32);
        for (grower, rating) in self.growers.iter_mut().zip(&ratings.stations) {
            let rate = grower.step(now, rating);
            (best, sum) = (best.max(rate), sum + rate);
            bond = bond.max(f32::from(rate > 0.0) * as_share(rating.style.together));
        }
        let together = TOGETHER * best * smoothstep(0.25, 0.65, bond) * f32::from(sum > best);
        let rate = (best + COMPANY * (sum - best) + together).min(1.0 / SHORTEST_S);
        let most = ECHO / ECHO_S * STEP_SECONDS;
        let opening = self.buds.clamp(-most, most);
        self.buds -= opening;

        let change_s = if rate > 0.0 {
            -2.0
        } else {
            f32::from(is_listening)
        } * STEP_SECONDS;
        self.listened_s = (self.listened_s + change_s).clamp(0.0, LISTENS_S);
        // A flailer's lucky second must not put off the ebb for another six.
        let is_kept = rate > 0.0 || (is_listening && self.listened_s < LISTENS_S);
        let change_s = if is_kept { -2.0 } else { 1.0 } * STEP_SECONDS;
        self.wanting_s = (self.wanting_s + change_s).clamp(0.0, HOLDS_S);
        let ebb = f32::from(self.wanting_s == HOLDS_S) / EBB_S;
        self.share = (self.share + opening + (rate - ebb) * STEP_SECONDS).clamp(0.0, 1.0);
        if self.share == 0.0 {
            (self.buds, self.listened_s) = (self.buds.max(0.0), 0.0);
            self.forget_growers();
        }
    }
}

impl Grower {
    /// Returns the part of the crown that it opens in a second.
    fn step(&mut self, now: Micros, rating: &Rating) -> f32 {
        let is_playing = self.attendance.has_visitor(now, STILL_PLAYING);
        if !is_playing || self.is_clockwork || rating.performer != Performer::Visitor {
            self.usual_merit = 0.0;
            return 0.0;
        }
        // A low difficulty is for children, and must not lift a flailer.
        let strict = rating.merit - rating.lenience;
        let merit = as_share(strict + rating.lenience * smoothstep(0.2, 0.35, strict));
        follow_share(&mut self.usual_merit, merit, USUAL_S);
        let merit = merit.max(self.usual_merit.min(STUMBLING));
        let rate = rise_along(&GROWTH, merit);
        self.grown += rate * STEP_SECONDS;
        rate
    }
}
