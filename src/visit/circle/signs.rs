//! What each guide shows of a circle game.

use crate::model::{CircleGame, Micros, smoothstep};
use crate::visit::prompt::{Hand, Light, Prompt};
use crate::visit::script::{
    LANDINGS, PULSE_S, RUMBLE_ASKED_S, RUMBLE_SHOWN_S, STOP_ASKED_S, STOP_SHOWN_S, Script,
    WIND_UP_S,
};
use crate::visit::visitor::Visitor;

const SWELL_LIGHTS: usize = 6;
/// The hand comes this long before a stroke, and stays as long after it.
const HAND_REACH: Micros = Micros::from_millis(700);
/// The hand comes down for the great stroke in this long.
const SLAM_S: f32 = 0.3;
const GREAT_FORCE: f32 = 1.8;

impl Script {
    pub fn prompt(&self, place: usize, now: Micros, visitor: &Visitor) -> Prompt {
        let age_s = self.age_s(now);
        let is_asked = age_s >= self.turn_s();
        let hops = if is_asked {
            self.asked(place)
        } else {
            self.shown(place)
        };
        let hand = Hand::striking(now, &hops, HAND_REACH).filter(|_| is_asked);
        Prompt {
            has_stage: true,
            is_on_drum: !is_asked,
            heeds: false,
            hand: self.stopping_hand(age_s).or(hand),
            hops,
            lights: self.lights(place, now, visitor),
        }
    }

    /// How far apart the hands are of someone who claps along at this place, 0..1.
    pub(super) fn hands_apart(&self, place: usize, now: Micros) -> f32 {
        const OPEN_IN_S: f32 = 0.22;
        let strokes = self.shown(place).into_iter().chain(self.asked(place));
        strokes
            .map(|(time, _)| (time - now).seconds().abs() as f32 / OPEN_IN_S)
            .fold(1.0, f32::min)
    }

    /// From the sign of `stop` on, it is held up, draws back, and comes down.
    fn stopping_hand(&self, age_s: f32) -> Option<Hand> {
        let is_asked = age_s >= self.turn_s();
        let [_, sign_s, stroke_s] = if is_asked { STOP_ASKED_S } else { STOP_SHOWN_S };
        let left_s = stroke_s - age_s;
        let halts = left_s > WIND_UP_S;
        let hand = Hand {
            through: match left_s > 0.0 {
                true => 1.0 - 0.5 * (left_s / SLAM_S).min(1.0),
                false => -0.5 * left_s,
            },
            force: 1.0 + (GREAT_FORCE - 1.0) * smoothstep(WIND_UP_S, SLAM_S, left_s),
            halts,
        };
        (self.game == CircleGame::Stop && age_s >= sign_s && (is_asked || halts)).then_some(hand)
    }

    /// They rise full as the guide shows the game, turn hollow, and fill as she plays her part.
    fn lights(&self, place: usize, now: Micros, visitor: &Visitor) -> Vec<Light> {
        let age_s = self.age_s(now);
        let light = |place_s: f32, size: f32, rises_s: f32, is_earned: bool| Light {
            place_s,
            size,
            is_risen: age_s >= rises_s,
            is_filled: age_s < self.turn_s() || is_earned,
            due: 0.0,
        };
        let has_played = |from_s: f32, to_s: f32| !self.played(visitor, from_s..to_s).is_empty();
        let part = |(from_s, to_s): (f32, f32), share: f32| from_s + (to_s - from_s) * share;
        // The light that she is to fill next swells as its stroke comes due.
        let coming = |light: Light, from_s: f32| {
            let mut asked = self
                .asked(place)
                .into_iter()
                .map(|(time, _)| self.age_s(time));
            let left_s = asked
                .find(|due_s| *due_s > age_s)
                .map_or(f32::MAX, |due_s| due_s - age_s);
            let due = (1.0 - left_s / from_s).max(0.0) * f32::from(!light.is_filled);
            Light { due, ..light }
        };
        match self.game {
            CircleGame::Rumble => (0..SWELL_LIGHTS)
                .map(|at| {
                    let share = at as f32 / SWELL_LIGHTS as f32;
                    let is_earned = has_played(part(RUMBLE_ASKED_S, share), f32::from(u8::MAX));
                    let place_s = 1.25 * share + 1.15 * share * share - 0.95;
                    light(
                        place_s,
                        0.45 + 1.4 * share,
                        part(RUMBLE_SHOWN_S, share),
                        is_earned,
                    )
                })
                .collect(),
            CircleGame::Stop => {
                let ([shown_s, _, stroke_s], [asked_s, sign_s, _]) = (STOP_SHOWN_S, STOP_ASKED_S);
                let small = [0.0, 0.25, 0.5, 0.75].map(|share| {
                    let is_earned = has_played(part((asked_s, sign_s), share), sign_s);
                    light(0.85 * share - 1.0, 0.7, shown_s + share, is_earned)
                });
                let is_struck = (self.great_stroke(visitor))
                    .is_some_and(|time| self.age_s(time) > STOP_ASKED_S[2] - WIND_UP_S / 2.0);
                let great = light(0.75, 1.7, stroke_s, is_struck);
                let great = if age_s > sign_s {
                    coming(great, STOP_ASKED_S[2] - sign_s)
                } else {
                    great
                };
                [&small[..], &[great]].concat()
            }
            CircleGame::Pulse | CircleGame::Round => {
                let shown = self.shown(place);
                let landed = self.landings(place, visitor) * LANDINGS / self.landings_needed(place);
                let middle = (shown.len() - 1) as f32 / 2.0;
                let lights = shown.iter().enumerate().map(|(at, (time, _))| {
                    let own = light(
                        0.5 * (at as f32 - middle),
                        1.3,
                        self.age_s(*time),
                        at < landed,
                    );
                    if at == landed {
                        coming(own, PULSE_S)
                    } else {
                        own
                    }
                });
                lights.collect()
            }
        }
    }
}
