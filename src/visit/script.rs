//! The four circle games: what the guides show, and what they then ask of each player.
//! Times are in seconds from the beginning of the game.

use crate::model::{CircleGame, Micros, StationId};
use crate::visit::prompt::Accent;

/// The guides call everybody together, and then begin.
const SHOWS_FROM_S: f32 = 1.6;
/// From "your turn" to the first stroke that is asked for.
const COUNT_IN_S: f32 = 1.0;
pub const RUMBLE_SHOWN_S: (f32, f32) = (SHOWS_FROM_S, 4.8);
pub const RUMBLE_ASKED_S: (f32, f32) = (6.2, 12.4);
/// When the roll of `stop` begins, when the sign comes, and when the great stroke does.
pub const STOP_SHOWN_S: [f32; 3] = [SHOWS_FROM_S, 3.0, 4.8];
pub const STOP_ASKED_S: [f32; 3] = [6.4, 9.0, 11.8];
pub const WIND_UP_S: f32 = 0.9;
pub const PULSE_S: f32 = 1.0;
pub const LANDINGS: usize = 4;
/// The light goes round in about this long, and takes from the second to the third between two drums.
const LAP_S: (f32, f32, f32) = (4.6, 0.42, 1.3);
/// No stroke is asked for later, so that a game takes under 20 s.
const LAST_ASKED_S: f32 = 18.0;
/// A game goes on for this long after its last stroke, for those who are late.
const GRACE_S: f32 = 0.9;

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub game: CircleGame,
    /// In the order in which they stand round the tree.
    pub players: Vec<StationId>,
    /// Those of them who were playing slowly, and may be on a switch.
    pub slow_players: Vec<StationId>,
    pub began: Micros,
    pub is_by_staff: bool,
}

impl Script {
    pub fn place_of(&self, station: usize) -> Option<usize> {
        self.players.iter().position(|it| it.index() == station)
    }

    pub fn at(&self, age_s: f32) -> Micros {
        self.began + Micros::from_seconds(age_s.into())
    }

    pub fn age_s(&self, time: Micros) -> f32 {
        (time - self.began).seconds() as f32
    }

    /// When the guides leave the drums to the players.
    pub fn turn_s(&self) -> f32 {
        match self.game {
            CircleGame::Rumble => RUMBLE_ASKED_S.0 - COUNT_IN_S,
            CircleGame::Stop => STOP_ASKED_S[0] - COUNT_IN_S,
            CircleGame::Pulse => SHOWS_FROM_S + LANDINGS as f32 * PULSE_S,
            CircleGame::Round => SHOWS_FROM_S + self.players.len() as f32 * self.pass_s(),
        }
    }

    /// When it is lost, unless it has been won.
    pub fn ends(&self) -> Micros {
        let last = self.asked(self.players.len() - 1).pop();
        last.map_or(self.began, |it| it.0) + Micros::from_seconds(GRACE_S.into())
    }

    /// What the guide at this place plays first.
    pub fn shown(&self, place: usize) -> Vec<Accent> {
        let first_s = SHOWS_FROM_S;
        match self.game {
            CircleGame::Rumble => self.swelling_roll(RUMBLE_SHOWN_S),
            CircleGame::Stop => self.roll_and_stroke(STOP_SHOWN_S),
            CircleGame::Pulse => self.even(first_s, PULSE_S, self.turn_s() - PULSE_S / 2.0),
            CircleGame::Round => vec![(self.at(first_s + place as f32 * self.pass_s()), 105)],
        }
    }

    /// What the player at this place is to play.
    pub fn asked(&self, place: usize) -> Vec<Accent> {
        let first_s = self.turn_s() + COUNT_IN_S;
        match self.game {
            CircleGame::Rumble => self.swelling_roll(RUMBLE_ASKED_S),
            CircleGame::Stop => self.roll_and_stroke(STOP_ASKED_S),
            CircleGame::Pulse => self.even(first_s, PULSE_S, LAST_ASKED_S),
            CircleGame::Round => {
                let (own_s, lap_s) = (place as f32 * self.pass_s(), self.turn_s() - SHOWS_FROM_S);
                let last_s = LAST_ASKED_S + own_s - (lap_s - self.pass_s());
                self.even(first_s + own_s, lap_s, last_s)
            }
        }
    }

    /// Where the light of `round` is: between which two drums, and how far.
    pub fn light(&self, now: Micros) -> Option<([StationId; 2], f32)> {
        let stops = (self.players.iter().enumerate()).flat_map(|(place, station)| {
            let strokes = self.shown(place).into_iter().chain(self.asked(place));
            strokes.map(|(time, _)| (time, *station))
        });
        let stops = (self.game == CircleGame::Round).then_some(stops)?;
        let last = stops.clone().filter(|it| it.0 <= now).max();
        let next = stops.filter(|it| it.0 > now).min();
        let (from, to) = (last.or(next)?, next.or(last)?);
        let through = (now - from.0).0 as f32 / (to.0 - from.0).0.max(1) as f32;
        Some(([from.1, to.1], through.clamp(0.0, 1.0)))
    }

    fn pass_s(&self) -> f32 {
        (LAP_S.0 / self.players.len() as f32).clamp(LAP_S.1, LAP_S.2)
    }

    fn even(&self, first_s: f32, gap_s: f32, last_s: f32) -> Vec<Accent> {
        let ages = std::iter::successors(Some(first_s), |age_s| Some(age_s + gap_s));
        let ages = ages.take_while(|age_s| *age_s <= last_s);
        ages.map(|age_s| (self.at(age_s), 105)).collect()
    }

    /// It grows quicker as well as louder, which a key or a switch can do too.
    fn swelling_roll(&self, (from_s, to_s): (f32, f32)) -> Vec<Accent> {
        let grown = |age_s: f32| (age_s - from_s) / (to_s - from_s);
        let next = |age_s: &f32| Some(age_s + 0.36 - 0.22 * grown(*age_s));
        let ages = std::iter::successors(Some(from_s), next).take_while(|age_s| *age_s <= to_s);
        ages.map(|age_s| (self.at(age_s), (45.0 + 80.0 * grown(age_s)) as u8))
            .collect()
    }

    fn roll_and_stroke(&self, [from_s, sign_s, stroke_s]: [f32; 3]) -> Vec<Accent> {
        let mut strokes = self.even(from_s, 0.28, sign_s - 0.15);
        strokes.push((self.at(stroke_s), 127));
        strokes
    }
}
