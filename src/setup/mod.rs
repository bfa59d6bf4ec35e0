//! The technician's screen. Each page edits a draft of the config, which is tried out at once
//! and saved a moment later. It reads the show's `Report` and sends it `Command`s, and nothing else.

mod attention;
mod draft;
mod earlier;
mod fields;
mod files;
mod frame_facts;
mod handles;
mod hours;
mod learning;
mod life;
mod microphones;
mod music;
mod overlay;
mod pads;
mod pages;
mod panel;
mod picture;
mod pin_prompt;
mod refusals;
mod sound;
mod staff;
mod stations;
mod status;
mod steps;
mod tapping;
mod widgets;
mod words;

use std::rc::Rc;

use egui::{Context, Key, Modifiers};

use crate::config::Station;
use crate::model::Control;
use crate::show::live::{Command, Report, Show};
use crate::upkeep::Alarm;
use attention::Attention;
use draft::Draft;
pub use frame_facts::FrameFacts;
pub use overlay::Overlay;
use pages::Pages;
use panel::{Panel, Wishes};
pub use pin_prompt::PinPrompt;
pub use steps::Steps;
use steps::Way;

pub struct SetUp {
    pages: Pages,
    draft: Draft,
    attention: Attention,
    /// Presses of Esc that have yet to be obeyed, one in each frame.
    escapes: u8,
    is_closing: bool,
}

impl SetUp {
    pub fn open(show: &Show, save_alarm: Rc<Alarm>, steps: Steps) -> Self {
        log::info!("the set-up screen is open");
        show.send(Command::SetUp(true));
        let report = show.report();
        Self {
            pages: Pages::default(),
            draft: Draft::of(&report.config, &report.settings, save_alarm, steps),
            attention: Attention::from(report.now),
            escapes: 0,
            is_closing: false,
        }
    }

    pub fn close(mut self, show: &Show) -> Steps {
        log::info!("the set-up screen is closed");
        show.send(Command::SetUp(false));
        self.pages.stop_all(show);
        let report = show.report();
        self.draft
            .follow(&report.settings, report.config.sound.volume);
        self.draft.settle(report.now, self.attention.gesture, false);
        self.draft.save();
        self.try_out(show, &report);
        self.draft.into_steps()
    }

    /// Whether keys are going into a text field, and so play no drum.
    pub fn is_typing(&self) -> bool {
        self.attention.is_typing
    }

    /// As they stand on the screen, where one may be in mid-drag.
    pub fn stations(&self) -> &[Station] {
        &self.draft.config.stations
    }

    /// Backs out of one thing, and last of all out of the screen.
    pub fn escape(&mut self) {
        self.escapes = self.escapes.saturating_add(1);
    }

    /// After one more frame, in which a field hands in its text.
    pub fn ask_to_close(&mut self) {
        self.is_closing = true;
    }

    /// Draws the screen and acts on it. Returns whether it should close.
    pub fn frame(&mut self, context: &Context, show: &Show, frame: &FrameFacts) -> bool {
        let report = show.report();
        let (now, station_count) = (report.now, self.draft.accepted.stations.len());
        self.draft
            .follow(&report.settings, report.config.sound.volume);
        self.pages
            .listen(show, &report, frame, &mut self.draft.config);
        self.back_out(context, &report);
        let wishes = Wishes {
            step: self.step_by_keys(context),
            close: false,
        };
        let (pages, draft) = (&mut self.pages, &mut self.draft);
        let wishes = Panel {
            pages,
            draft,
            show,
            report: &report,
            frame,
            wishes,
        }
        .show(context);

        let attention = &mut self.attention;
        attention.observe(context, now);
        let is_holding = attention.is_holding && wishes.step.is_none();
        if self.draft.settle(now, attention.gesture, is_holding) {
            attention.blame_the_widget_in_hand();
        }
        if let Some(way) = wishes.step {
            self.draft.step(way, now);
        }
        attention.mark(
            context,
            self.draft
                .refusal
                .as_ref()
                .map(refusals::in_words)
                .as_deref(),
        );
        if self.draft.accepted.stations.len() != station_count {
            self.pages.stop_all(show);
        }
        self.try_out(show, &report);
        self.is_closing || wishes.close
    }

    fn back_out(&mut self, context: &Context, report: &Report) {
        if let Some(left) = self.escapes.checked_sub(1) {
            self.escapes = left;
            self.is_closing |=
                !self.attention.back_out(context) && !std::mem::take(&mut self.pages.is_placing);
        }
        self.is_closing |= self.attention.has_left(report.now);
        if self.is_closing {
            context.memory_mut(|it| {
                it.stop_text_input();
                it.close_popup();
            });
        }
    }

    /// In a text field, the same keys undo the typing.
    fn step_by_keys(&self, context: &Context) -> Option<Way> {
        let shortcuts = [
            (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, Way::Forward),
            (Modifiers::COMMAND, Key::Y, Way::Forward),
            (Modifiers::COMMAND, Key::Z, Way::Back),
        ];
        let mut pressed = shortcuts.into_iter().filter(|(held, key, _)| {
            !self.is_typing() && context.input_mut(|it| it.consume_key(*held, *key))
        });
        pressed.next().map(|(.., way)| way)
    }

    fn try_out(&self, show: &Show, report: &Report) {
        let mut wanted = self.draft.accepted.clone();
        if wanted.sound.volume != report.config.sound.volume {
            show.send(Command::Control(Control::Volume(wanted.sound.volume)));
        }
        self.pages.tapping.make_room_for_clicks(&mut wanted);
        if wanted != *report.config {
            show.send(Command::TryOut(Box::new(wanted)));
        }
    }
}
