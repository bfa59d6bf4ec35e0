//! Whether the players have done what a circle game asks. Children are late and loose, and some can
//! only press a switch, so each game asks for its idea and not for its exact strokes.

use std::ops::Range;

use crate::model::{CircleGame, Micros};
use crate::visit::onset::Onset;
use crate::visit::script::{LANDINGS, RUMBLE_ASKED_S, RUMBLE_SHOWN_S, STOP_ASKED_S, Script};
use crate::visit::visitor::Visitor;

/// No game is over sooner.
const SHORTEST_S: f32 = 10.0;
/// Each player's roll must grow this many times as strong, and all of them together by the second.
const SWELL: (f32, f32) = (1.2, 1.45);
/// A player has this long to see the sign and stop, and must then keep still for the second.
const STOPS_WITHIN_S: f32 = 1.4;
const STILL_S: f32 = 0.9;
const TOGETHER: Micros = Micros::from_millis(300);
/// A stroke lands from this early to this late, after this long of holding back: on a pulse, and in a round.
const ON_PULSE_S: [f32; 3] = [0.22, 0.36, 0.42];
const ON_LIGHT_S: [f32; 3] = [0.35, 0.7, 0.9];

impl Script {
    /// Whoever has not played since the guides asked has gone, and is not waited for.
    pub fn is_won(&self, now: Micros, visitors: &[Visitor]) -> bool {
        let is_last_moment = now >= self.ends();
        let players = self.players.iter().map(|it| &visitors[it.index()]);
        let has_stayed = |it: &Visitor| !it.onsets_since(self.at(self.turn_s())).is_empty();
        let players: Vec<_> = players.enumerate().filter(|it| has_stayed(it.1)).collect();
        if self.age_s(now) < SHORTEST_S || players.len() < self.players.len().min(2) {
            return false;
        }
        let has_landed = |&(place, visitor): &(usize, &Visitor)| {
            self.landings(place, visitor) >= self.landings_needed(place)
        };
        let visitors = players.iter().map(|(_, visitor)| *visitor);
        let is_done = match self.game {
            CircleGame::Rumble => {
                is_last_moment
                    && self.has_swelled(
                        players
                            .iter()
                            .filter(|it| !self.is_slow(it.0))
                            .map(|it| it.1),
                    )
            }
            CircleGame::Stop => {
                let strokes = visitors.map(|it| self.great_stroke(it));
                let (first, last) = (strokes.clone().min().flatten(), strokes.max().flatten());
                (first.zip(last)).is_some_and(|(first, last)| last - first <= TOGETHER)
            }
            CircleGame::Pulse | CircleGame::Round => players.iter().all(has_landed),
        };
        is_done && (is_last_moment || players.len() == self.players.len())
    }

    /// Her first stroke after she should have stopped, if she did stop.
    pub(super) fn great_stroke(&self, visitor: &Visitor) -> Option<Micros> {
        let strokes = visitor.onsets_since(self.at(STOP_ASKED_S[1] + STOPS_WITHIN_S));
        let stroke_s = self.age_s(strokes.first()?.time);
        let was_still = self
            .played(visitor, stroke_s - STILL_S..stroke_s - 0.01)
            .is_empty();
        was_still.then_some(strokes[0].time)
    }

    pub(super) fn landings(&self, place: usize, visitor: &Visitor) -> usize {
        let ([early_s, late_s, still_s], most_strokes) = match self.game {
            CircleGame::Round => (ON_LIGHT_S, 2),
            _ => (ON_PULSE_S, 1),
        };
        let has_landed = |from_s: &f32| {
            let strokes = |span| self.played(visitor, span).len();
            strokes(from_s - still_s..*from_s) == 0
                && (1..=most_strokes).contains(&strokes(*from_s..from_s + early_s + late_s))
        };
        let asked = self.asked(place).into_iter();
        (asked.map(|(time, _)| self.age_s(time) - early_s))
            .filter(has_landed)
            .count()
    }

    /// A slow player has time for only every third beat.
    pub(super) fn landings_needed(&self, place: usize) -> usize {
        match self.game {
            CircleGame::Pulse if self.is_slow(place) => LANDINGS / 2,
            CircleGame::Pulse => LANDINGS,
            _ => 1,
        }
    }

    fn is_slow(&self, place: usize) -> bool {
        self.slow_players.contains(&self.players[place])
    }

    pub(super) fn played<'a>(&self, visitor: &'a Visitor, span_s: Range<f32>) -> &'a [Onset] {
        let onsets = visitor.onsets_since(self.at(span_s.start));
        &onsets[..onsets.partition_point(|it| it.time < self.at(span_s.end))]
    }

    /// Quicker counts as much as harder. A slow player need only join in.
    fn has_swelled<'a>(&self, visitors: impl Iterator<Item = &'a Visitor>) -> bool {
        let (from_s, to_s) = RUMBLE_ASKED_S;
        let (mut all_before, mut all_after) = (0.0, 0.0);
        for visitor in visitors {
            let strength = |from_s: f32| {
                let onsets = self.played(visitor, from_s..from_s + 2.5).iter();
                let of = |it: &Onset| it.strokes.min(2) as f32 * f32::from(it.velocity).powi(2);
                onsets.map(of).sum::<f32>()
            };
            // Some roll along with the guides from the first, and some wait for their turn.
            let (along, in_turn) = (strength(RUMBLE_SHOWN_S.0 + 0.5), strength(from_s + 0.6));
            let before = if along > 0.0 {
                along.min(in_turn)
            } else {
                in_turn
            };
            let after = strength(to_s - 2.1);
            if after <= SWELL.0 * before {
                return false;
            }
            (all_before, all_after) = (all_before + before, all_after + after);
        }
        all_after >= SWELL.1 * all_before
    }
}
