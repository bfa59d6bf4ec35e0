//! What is heard of a circle game.

use crate::model::{CircleGame, TapKind};
use crate::visit::news::Outbox;
use crate::visit::prompt::Accent;
use crate::visit::script::{STOP_ASKED_S, STOP_SHOWN_S, Script, WIND_UP_S};

impl Script {
    /// Plans it all. The guides go on playing with the players, for those who cannot see them.
    pub fn sound(&self, outbox: &mut Outbox) {
        let share = match self.game {
            CircleGame::Round => 1.0,
            // Many guides at once are no louder than three.
            _ => (3.0 / self.players.len() as f32).powf(0.7) * 0.8,
        };
        for (place, &station) in self.players.iter().enumerate() {
            let mut sound = |(time, velocity): Accent, kind| {
                outbox.sound(station, time, (f32::from(velocity) * share) as u8, kind);
            };
            sound((self.at(0.15), 110), TapKind::Rally);
            sound((self.at(self.turn_s()), 110), TapKind::YourTurn);
            for accent in self.shown(place).into_iter().chain(self.asked(place)) {
                let kind = match self.game {
                    // Each drum has its own note, by which its player knows her turn.
                    CircleGame::Round => {
                        TapKind::Song(67 + (24 * place / self.players.len()) as u8)
                    }
                    CircleGame::Stop if accent.1 == 127 => TapKind::Boom,
                    _ => TapKind::Call,
                };
                sound(accent, kind);
            }
            for [_, sign_s, stroke_s] in [STOP_SHOWN_S, STOP_ASKED_S] {
                if self.game == CircleGame::Stop {
                    sound((self.at(sign_s), 120), TapKind::Halt);
                    sound((self.at(stroke_s - WIND_UP_S), 110), TapKind::WindUp);
                }
            }
        }
    }
}
