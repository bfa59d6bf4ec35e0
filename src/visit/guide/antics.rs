//! What a guide's body does. Everything that it has to say can be seen.

use super::game::{Game, GamePhase, LEAP, MOST_TAPS, Purpose};
use crate::model::{Micros, STEP_SECONDS, smoothstep};

/// It gets out of the way in this long.
const DODGE_S: f32 = 0.25;
/// A hop is never longer in the air than this, and is then as high as any.
const LONGEST_HOP_S: f32 = 0.55;
const PECK_S: f32 = 0.11;
const LANDING_S: f32 = 0.14;
const PARTING_S: f32 = 0.9;
const JOY_S: f32 = 1.3;

/// Every share is in 0..1, and changes smoothly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GuideView {
    /// 0 on the drum, and 1 on the perch beside it.
    pub aside: f32,
    /// How high it has hopped. It is 0 at each tap.
    pub hop: f32,
    /// 1 as its feet or its beak meet the drum, dying away.
    pub impact: f32,
    /// 1 with its beak on the drum.
    pub peck: f32,
    /// Its head is cocked, for an answer.
    pub heed: f32,
    /// It is the visitor's turn, and she has not begun.
    pub beckon: f32,
    /// How far through its dance for a good echo it is, or 0.
    pub joy: f32,
    /// It has the visitor's attention.
    pub spotlight: f32,
    /// The phrase, as a row of lights.
    pub beads: [Bead; MOST_TAPS],
    /// The row is on its way out.
    pub parting: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bead {
    /// Seconds from the middle of the phrase.
    pub place_s: f32,
    /// It rises from the drum at its tap.
    pub risen: f32,
    /// It is hollow while it waits for the visitor's stroke.
    pub filled: f32,
    /// It swells as its stroke comes due.
    pub due: f32,
}

impl GuideView {
    pub(super) fn step(&mut self, now: Micros, game: &Game, pecks: &[Micros], makes_way: bool) {
        let since_s = |time: Micros| (now - time).seconds() as f32;
        let is_calling = matches!(game.turn, GamePhase::Calling { .. });
        // It stays on the drum for a moment, so that its last landing is seen.
        let has_just_called = game.run.silence(now) > LEAP
            && (game.taps.last()).is_some_and(|(last, _)| (0.0..0.25).contains(&since_s(*last)));
        let is_aside = (makes_way || game.is_on()) && !is_calling && !has_just_called;
        let move_s = if is_aside {
            DODGE_S
        } else {
            LEAP.seconds() as f32 - STEP_SECONDS
        };
        slide(&mut self.aside, is_aside, move_s);
        slide(&mut self.spotlight, game.is_on(), 0.3);
        let is_heeding = matches!(
            game.turn,
            GamePhase::Listening { .. } | GamePhase::Answering
        );
        slide(&mut self.heed, is_heeding, 0.3);

        let taps = game.taps.iter().map(|(time, _)| *time);
        let taps = taps.filter(|_| is_calling || has_just_called);
        let hop = hop(now, taps.clone());
        // Cut short in the air, it falls.
        self.hop = if is_calling {
            hop
        } else {
            (self.hop - STEP_SECONDS / DODGE_S).max(0.0)
        };
        let nearness = |time: &Micros| 1.0 - since_s(*time).abs() / PECK_S;
        self.peck = pecks.iter().map(nearness).fold(0.0, f32::max) * (1.0 - self.aside);
        let impacts = taps.chain(pecks.iter().copied()).map(since_s);
        let has_hit = |age_s: f32| (-0.5..0.5).contains(&(age_s / STEP_SECONDS));
        self.impact = match { impacts }.any(has_hit) && self.aside < 0.5 {
            true => 1.0,
            false => (self.impact - STEP_SECONDS / LANDING_S).max(0.0),
        };
        self.joy = match game.turn {
            GamePhase::Resting {
                since,
                is_pleased: true,
                ..
            } if since == now => f32::EPSILON,
            _ if self.joy > 0.0 && self.joy < 1.0 => self.joy + STEP_SECONDS / JOY_S,
            _ => 0.0,
        };
        self.string_beads(now, game);
    }

    pub(super) fn beckon(&mut self, is_her_turn: bool) {
        slide(
            &mut self.beckon,
            is_her_turn,
            if is_her_turn { 0.4 } else { 0.15 },
        );
    }

    fn string_beads(&mut self, now: Micros, game: &Game) {
        let answered = match game.turn {
            GamePhase::Calling { .. } => usize::MAX,
            GamePhase::Listening { .. } => 0,
            GamePhase::Answering => game.run.count,
            GamePhase::Idle | GamePhase::Waiting { .. } | GamePhase::Resting { .. } => {
                for bead in self.beads.iter_mut().filter(|bead| bead.risen > 0.0) {
                    slide(&mut bead.risen, true, 0.25);
                }
                return slide(&mut self.parting, true, PARTING_S);
            }
        };
        let (Some((first, _)), Some((last, _))) = (game.taps.first(), game.taps.last()) else {
            return;
        };
        if now < *first {
            return slide(&mut self.parting, true, LEAP.seconds() as f32 / 2.0);
        }
        if std::mem::take(&mut self.parting) > 0.0 {
            self.beads = Default::default();
        }
        let is_offer = !matches!(
            game.turn,
            GamePhase::Calling {
                purpose: Purpose::Copy | Purpose::Farewell,
                ..
            }
        );
        for (index, (bead, (time, _))) in self.beads.iter_mut().zip(&game.taps).enumerate() {
            bead.place_s = ((*time - *first).seconds() - (*last - *first).seconds() / 2.0) as f32;
            slide(&mut bead.risen, *time <= now + Micros::of_step(1), 0.25);
            let gap_s = index
                .checked_sub(1)
                .map(|last| (*time - game.taps[last].0).seconds());
            let due = gap_s.map_or(0.0, |gap_s| {
                (game.run.silence(now).seconds() / gap_s).min(1.0)
            });
            let is_next = index == answered;
            bead.due = if is_next {
                due as f32
            } else {
                (bead.due - STEP_SECONDS / LANDING_S).max(0.0)
            };
            let is_filled = index < answered || !is_offer;
            slide(
                &mut bead.filled,
                is_filled,
                if is_filled { 0.05 } else { 0.5 },
            );
        }
    }
}

/// The height of a hop between taps. It is a ball's bounce, since the eye can foresee where that lands.
fn hop(now: Micros, taps: impl Iterator<Item = Micros> + Clone) -> f32 {
    let Some(next) = taps.clone().find(|time| *time > now) else {
        return 0.0;
    };
    let last = taps.take_while(|time| *time <= now).last();
    let flight_s = ((next - last.unwrap_or(next - LEAP)).seconds() as f32).min(LONGEST_HOP_S);
    let left = ((next - now).seconds() as f32 / flight_s).min(1.0);
    4.0 * left * (1.0 - left) * (0.25 + 0.75 * smoothstep(0.1, LONGEST_HOP_S, flight_s))
}

fn slide(share: &mut f32, is_on: bool, seconds: f32) {
    let change = if is_on { STEP_SECONDS } else { -STEP_SECONDS } / seconds;
    *share = (*share + change).clamp(0.0, 1.0);
}
