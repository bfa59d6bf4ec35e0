//! The egg on one drum, which fills as its visitor plays with intent.

use super::grade::grade;
use crate::model::{Micros, STEP_SECONDS, slide, smoothstep};
use crate::visit::prompt::MOST_LIGHTS;
use crate::visit::visitor::Visitor;

/// The light rises no faster than this, so that a bird is always something that she has waited for.
const FILLS_S: f32 = 19.0;
/// Merit that fills nothing, and that fills at the full rate.
const INTENT: (f32, f32) = (0.18, 0.3);
/// The first strokes after a pause are meant, whatever they are: a phrase, a burst, or a slow beat.
const OPENING_STROKES: usize = 3;
const OPENING_EARNS: f32 = 0.09;
const SUCCESS_EARNS: f32 = 0.2;
/// Flailing would empty it in this long, and so would falling back to the grade that she has.
const DRAINS_S: (f32, f32) = (60.0, 10.0);
const MOST_HATCHED: u8 = 3;
/// A better grade must be clearly better, so that the same playing never earns two birds.
const OUTDOING: f32 = 1.3;
/// A player who stops for this long may have let the next in line have a go, who must get an egg too.
const CHANGEOVER: Micros = Micros::from_millis(6000);
const GRADED_EVERY: Micros = Micros::from_millis(1000);

/// Both are in 0..1, and change smoothly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EggView {
    pub shown: f32,
    pub fill: f32,
}

#[derive(Default)]
pub struct Egg {
    pub view: EggView,
    /// The arrival of the visitor whose egg it is.
    owner: Option<Micros>,
    earned: f32,
    hatched: u8,
    best_grade: u8,
    is_outdoing: bool,
    graded_at: Micros,
}

impl Egg {
    pub fn on_onset(&mut self, visitor: &Visitor) {
        self.follow_owner(visitor);
        let time = visitor.run.until;
        let before = visitor.earlier_run;
        if visitor.run.count == 1 && before.count > MOST_LIGHTS && time - before.until >= CHANGEOVER
        {
            (self.hatched, self.best_grade) = (0, 0);
        }
        if self.hatched == 0 {
            let is_opening = visitor.run.count <= OPENING_STROKES && !visitor.is_ticking();
            self.earned += OPENING_EARNS * f32::from(is_opening && !visitor.rating.is_leak);
        } else if self.hatched < MOST_HATCHED && time - self.graded_at >= GRADED_EVERY {
            self.is_outdoing = grade(visitor.onsets(), OUTDOING) > self.best_grade;
            self.graded_at = time;
        }
    }

    /// For a good echo, or a game won.
    pub fn reward(&mut self) {
        self.earned += SUCCESS_EARNS * f32::from(self.hatched == 0);
    }

    pub fn step(&mut self, now: Micros, visitor: &Visitor) {
        self.follow_owner(visitor);
        let rate = match (
            self.hatched == 0 || self.is_outdoing,
            visitor.is_flailing(now),
        ) {
            (true, false) => smoothstep(INTENT.0, INTENT.1, visitor.merit) / FILLS_S,
            (true, true) => -DRAINS_S.0.recip(),
            (false, _) => -DRAINS_S.1.recip(),
        };
        // Once it is earned, nothing takes it back.
        if !self.is_earned() {
            self.earned = (self.earned + rate * STEP_SECONDS).max(0.0);
        }
        let (view, most) = (&mut self.view, STEP_SECONDS / FILLS_S);
        view.fill = (view.fill + most)
            .min(self.earned.max(view.fill - 20.0 * most))
            .min(1.0);
        // A further egg comes only once she is well on her way to it.
        let least_fill = if self.hatched == 0 { 0.0 } else { 0.15 };
        let is_there = self.owner.is_some() && view.fill >= least_fill && visitor.is_person();
        slide(&mut view.shown, is_there, [1.0, 0.5]);
    }

    pub fn is_earned(&self) -> bool {
        self.earned >= 1.0
    }

    pub fn is_ripe(&self) -> bool {
        self.view.fill == 1.0
    }

    /// Returns the bird's grade.
    pub fn hatch(&mut self, visitor: &Visitor) -> u8 {
        // She has outdone herself for as long as the egg took, whatever the last moment was like.
        self.best_grade = grade(visitor.onsets(), 1.0).max(self.best_grade + 1);
        self.hatched += 1;
        (self.view, self.earned, self.is_outdoing) = (EggView::default(), 0.0, false);
        self.best_grade
    }

    fn follow_owner(&mut self, visitor: &Visitor) {
        if self.owner != visitor.arrived {
            *self = Self {
                view: self.view,
                owner: visitor.arrived,
                ..Self::default()
            };
        }
    }
}
