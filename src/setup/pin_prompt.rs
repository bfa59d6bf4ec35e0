//! What stands between a kiosk's keyboard and the set-up screen.

use egui::{Align2, Context, Key, TextEdit, Window};

use super::widgets::BAD;
use crate::config::Secret;
use crate::model::Micros;

/// The keys play no drum meanwhile, so it soon goes by itself.
const SHOWN_FOR: Micros = Micros::from_millis(30_000);
const FREE_GUESSES: u32 = 2;
const LONGEST_WAIT_S: i64 = 60;

#[derive(Default)]
pub struct PinPrompt {
    shown_until: Option<Micros>,
    typed: String,
    /// Since the last right one. Closing the prompt does not forget them.
    wrong_guesses: u32,
    waits_until: Micros,
}

impl PinPrompt {
    pub fn is_shown(&self) -> bool {
        self.shown_until.is_some()
    }

    pub fn show(&mut self, now: Micros) {
        self.shown_until = Some(now + SHOWN_FOR);
    }

    pub fn hide(&mut self) {
        (self.shown_until, self.typed) = (None, String::new());
    }

    /// Draws it, and returns whether the right PIN has been entered. With no `pin`, none is.
    pub fn frame(&mut self, context: &Context, pin: Option<&Secret>, now: Micros) -> bool {
        let window = Window::new("World Tree set-up").id("pin".into());
        let window = window.anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        window
            .resizable(false)
            .collapsible(false)
            .show(context, |ui| {
                ui.label("Type the PIN, then Enter. Esc goes back.");
                let field = TextEdit::singleline(&mut self.typed)
                    .password(true)
                    .char_limit(64);
                let mut field = field.return_key(None).show(ui);
                field.response.request_focus();
                // Or Ctrl+Z would bring the last PIN back for anybody.
                field.state.clear_undoer();
                field.state.store(context, field.response.id);
                if now < self.waits_until {
                    let seconds = (self.waits_until - now).seconds().ceil();
                    ui.colored_label(BAD, format!("Wrong PIN. Try again in {seconds} s."));
                } else if self.wrong_guesses > 0 {
                    ui.colored_label(BAD, "The last PIN was wrong.");
                }
                ui.weak("The technician's guide, install.md, says where to read it.");
            });
        let is_entered = context.input(|it| it.key_pressed(Key::Enter)) && !self.typed.is_empty();
        let is_right = is_entered && self.guess(pin, now);
        if is_right || self.shown_until < Some(now) {
            self.hide();
        }
        is_right
    }

    /// One that comes too soon is not looked at, be it right or wrong.
    fn guess(&mut self, pin: Option<&Secret>, now: Micros) -> bool {
        let typed = std::mem::take(&mut self.typed);
        if now < self.waits_until {
            return false;
        }
        if pin.is_some_and(|pin| pin.is(typed.trim().as_bytes())) {
            self.wrong_guesses = 0;
            return true;
        }
        log::warn!("a wrong PIN was typed for the set-up screen");
        self.wrong_guesses = self.wrong_guesses.saturating_add(1);
        if let doublings @ 1.. = self.wrong_guesses.saturating_sub(FREE_GUESSES) {
            let wait_s = 2_i64.saturating_pow(doublings).min(LONGEST_WAIT_S);
            self.waits_until = now + Micros::from_millis(1000 * wait_s);
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_does_not_bring_back_a_pin_that_was_typed() {
        let (mut prompt, pin) = (PinPrompt::default(), Secret("2468".to_owned()));
        let (context, mut time) = (Context::default(), 0.0);
        let key = |key, modifiers| egui::Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        let mut opens_after = |event: egui::Event| {
            prompt.show(Micros::ZERO);
            let (enter, mut opens) = (key(Key::Enter, egui::Modifiers::NONE), false);
            for events in [vec![], vec![], vec![event], vec![], vec![], vec![enter]] {
                time += 2.0;
                let input = egui::RawInput {
                    events,
                    time: Some(time),
                    ..Default::default()
                };
                drop(context.run(input, |it| {
                    opens |= prompt.frame(it, Some(&pin), Micros::ZERO)
                }));
            }
            opens
        };
        assert!(opens_after(egui::Event::Text("2468".to_owned())));
        assert!(!opens_after(key(Key::Z, egui::Modifiers::COMMAND)));
    }

    #[test]
    fn an_hour_allows_few_guesses_and_the_right_pin_opens_after_the_wait() {
        let (mut prompt, pin) = (PinPrompt::default(), Secret("2468".to_owned()));
        let mut guess = |text: &str, second: i64| {
            prompt.hide();
            text.clone_into(&mut prompt.typed);
            (
                prompt.guess(Some(&pin), Micros::from_millis(1000 * second)),
                prompt.wrong_guesses,
            )
        };
        let looked_at = (0..3600).map(|second| guess("0000", second).1).max();
        assert_eq!(looked_at, Some(66));
        assert_eq!(
            [guess("2468", 3600).0, guess("2468", 3660).0],
            [false, true]
        );
    }
}
