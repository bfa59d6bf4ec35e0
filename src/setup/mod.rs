//! The technician's screen. Each page edits a draft of the config, which the engine applies at once
//! and saves a moment later. It reads the show's `Report` and writes through a `ShowLink` only.

mod alerts;
mod background_task;
mod draft;
mod earlier;
mod fields;
mod files;
mod focus;
mod frame_info;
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
mod presets;
mod qr_code;
mod refusals;
mod sound;
mod staff;
mod stations;
mod status;
mod timing;
mod touring;
mod undo;
mod widgets;
mod words;

use egui::{Context, Key, Modifiers};

use crate::config::Station;
use crate::engine::Command;
use crate::show::live::{Report, Show, ShowLink};
use draft::Draft;
use focus::Focus;
pub use frame_info::FrameInfo;
pub use overlay::Overlay;
use pages::Pages;
use panel::{Panel, PanelActions};
pub use pin_prompt::PinPrompt;
use undo::UndoDirection;
pub use undo::UndoHistory;

pub struct SetUp {
    pages: Pages,
    draft: Draft,
    focus: Focus,
    /// Presses of Esc that have yet to be obeyed, one in each frame.
    escapes: u8,
    is_closing: bool,
}

impl SetUp {
    pub fn open(show: &Show, history: UndoHistory) -> Self {
        log::info!("the set-up screen is open");
        show.send(Command::SetUp(true));
        let report = show.report();
        Self {
            pages: Pages::default(),
            draft: Draft::new(
                &report.engine.config,
                &report.file.settings.catalogue,
                history,
            ),
            focus: Focus::from(report.now),
            escapes: 0,
            is_closing: false,
        }
    }

    pub fn close(mut self, show: &Show) -> UndoHistory {
        log::info!("the set-up screen is closed");
        self.pages.stop_all(show);
        let history = self.draft.close(self.focus.gesture, show);
        show.send(Command::SetUp(false));
        history
    }

    /// Whether keys are going into a text field, and so play no drum.
    pub fn is_typing(&self) -> bool {
        self.focus.is_typing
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
    pub fn frame(&mut self, context: &Context, show: &Show, frame: &FrameInfo) -> bool {
        let report = show.report();
        let (now, station_count) = (report.now, self.draft.accepted.stations.len());
        if report.is_current {
            self.draft.follow(&report.engine.config);
        }
        self.pages
            .listen(show, &report, frame, &mut self.draft.config);
        self.back_out(context, &report);
        let actions = PanelActions {
            step: self.step_by_keys(context),
            close: false,
        };
        let (pages, draft) = (&mut self.pages, &mut self.draft);
        let actions = Panel {
            pages,
            draft,
            show,
            report: &report,
            frame,
            actions,
        }
        .show(context);

        let focus = &mut self.focus;
        focus.observe(context, now);
        let is_holding = focus.is_holding && actions.step.is_none();
        if self.draft.settle(focus.gesture, is_holding, show) {
            focus.blame_the_widget_in_hand();
        }
        if let Some(direction) = actions.step {
            self.draft.step(direction, show);
        }
        focus.mark(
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
        self.is_closing || actions.close
    }

    fn back_out(&mut self, context: &Context, report: &Report) {
        if let Some(left) = self.escapes.checked_sub(1) {
            self.escapes = left;
            self.is_closing |=
                !self.focus.back_out(context) && !std::mem::take(&mut self.pages.is_placing);
        }
        self.is_closing |= self.focus.has_left(report.now);
        if self.is_closing {
            context.memory_mut(|it| {
                it.stop_text_input();
                it.close_popup();
            });
        }
    }

    /// In a text field, the same keys undo the typing.
    fn step_by_keys(&self, context: &Context) -> Option<UndoDirection> {
        let shortcuts = [
            (
                Modifiers::COMMAND | Modifiers::SHIFT,
                Key::Z,
                UndoDirection::Forward,
            ),
            (Modifiers::COMMAND, Key::Y, UndoDirection::Forward),
            (Modifiers::COMMAND, Key::Z, UndoDirection::Back),
        ];
        let mut pressed = shortcuts.into_iter().filter(|(held, key, _)| {
            !self.is_typing() && context.input_mut(|it| it.consume_key(*held, *key))
        });
        pressed.next().map(|(.., direction)| direction)
    }
}
