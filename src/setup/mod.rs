//! The technician's screen. Each page edits a draft of the config, which is tried out at once
//! and saved a moment later. It reads the show's `Report` and sends it `Command`s, and nothing else.

mod draft;
mod frame_facts;
mod hours;
mod layout;
mod learning;
mod microphones;
mod overlay;
mod pads;
mod picture;
mod sound;
mod staff;
mod status;
mod tapping;
mod widgets;

use std::rc::Rc;

use egui::{Context, Ui};

use crate::model::Micros;
use crate::show::live::{Command, Report, Show};
use crate::upkeep::Alarm;
use draft::Draft;
pub use frame_facts::FrameFacts;
pub use overlay::Overlay;
use widgets::BAD;

/// A screen that was left open must not stay open for visitors.
const CLOSE_WHEN_UNTOUCHED: Micros = Micros::from_millis(600_000);

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Status,
    Pads,
    Microphones,
    Timing,
    Sound,
    Stations,
    Picture,
    Hours,
    Staff,
}

const PAGES: [(Page, &str); 9] = [
    (Page::Status, "Status"),
    (Page::Pads, "Pads"),
    (Page::Microphones, "Microphones"),
    (Page::Timing, "Timing"),
    (Page::Sound, "Sound"),
    (Page::Stations, "Stations"),
    (Page::Picture, "Picture"),
    (Page::Hours, "Hours"),
    (Page::Staff, "Staff"),
];

pub struct SetUp {
    page: Page,
    draft: Draft,
    touched_at: Micros,
    is_typing: bool,
    status: status::Status,
    pads: pads::Pads,
    microphones: microphones::MicrophonePage,
    tapping: tapping::Tapping,
    sound: sound::SoundPage,
    staff: staff::StaffPage,
}

impl SetUp {
    pub fn open(show: &Show, save_alarm: Rc<Alarm>) -> Self {
        log::info!("the set-up screen is open");
        show.send(Command::SetUp(true));
        let report = show.report();
        Self {
            page: Page::Status,
            draft: Draft::of(&report, save_alarm),
            touched_at: report.now,
            is_typing: false,
            status: status::Status::default(),
            pads: pads::Pads::default(),
            microphones: microphones::MicrophonePage::default(),
            tapping: tapping::Tapping::default(),
            sound: sound::SoundPage::default(),
            staff: staff::StaffPage::default(),
        }
    }

    pub fn close(mut self, show: &Show) {
        log::info!("the set-up screen is closed");
        show.send(Command::SetUp(false));
        show.send(Command::Click(None));
        let report = show.report();
        self.draft.take_edits_of_the_file(&report);
        self.draft.save();
        if *report.config != self.draft.accepted {
            show.send(Command::TryOut(Box::new(self.draft.accepted)));
        }
    }

    /// Whether keys are going into a text field, and so play no drum.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    /// Draws the screen and acts on it. Returns whether it should close.
    pub fn frame(&mut self, context: &Context, show: &Show, frame: &FrameFacts) -> bool {
        let report = show.report();
        let now = report.now;
        self.draft.take_edits_of_the_file(&report);
        let is_still_choosing = context.input(|input| {
            (self.is_typing || input.pointer.any_down()) && !input.pointer.any_pressed()
        });
        if !is_still_choosing {
            self.draft.drop_what_was_refused();
        }
        let station_count = self.draft.config.stations.len();
        self.status.listen(frame);
        self.pads.listen(frame);
        self.microphones.listen(&report, &mut self.draft.config);
        self.tapping
            .listen(show, &report, frame, &mut self.draft.config);

        let mut is_done = false;
        let window = egui::Window::new("World Tree set-up").default_pos([60.0, 50.0]);
        window
            .default_width(640.0)
            .resizable(false)
            .show(context, |ui| {
                ui.horizontal(|ui| {
                    for (page, title) in PAGES {
                        ui.selectable_value(&mut self.page, page, title);
                    }
                    is_done = ui.button("Close").clicked();
                });
                ui.separator();
                let area = egui::ScrollArea::vertical()
                    .max_height(480.0)
                    .min_scrolled_height(480.0);
                area.show(ui, |ui| self.page(ui, show, &report, frame));
                ui.separator();
                self.draft.footer(ui);
                if let Some(overruled) = &report.overruled {
                    ui.colored_label(egui::Color32::YELLOW, format!("{overruled}. See Staff"));
                }
                if self.page != Page::Status && !report.faults.is_empty() {
                    ui.colored_label(BAD, "Something is wrong. See Status");
                }
            });
        if self.page == Page::Picture {
            picture::keystone_handles(context, &mut self.draft.config.picture);
        }
        self.is_typing = context.wants_keyboard_input();
        let is_dragging = context.input(|input| input.pointer.any_down());
        if context.input(|input| input.pointer.is_moving() || input.pointer.any_down()) {
            self.touched_at = now;
        }
        if self.draft.config.stations.len() != station_count {
            // What was under way knows its station by a number that may now be another's.
            self.pads.stop_learning();
            self.microphones.stop_calibrating();
            self.tapping.end(show);
        }
        self.draft.settle(now, is_dragging);
        let mut wanted = self.draft.accepted.clone();
        self.tapping.make_room_for_clicks(&mut wanted);
        if wanted != *report.config {
            show.send(Command::TryOut(Box::new(wanted)));
        }
        is_done || now - self.touched_at > CLOSE_WHEN_UNTOUCHED
    }

    fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, frame: &FrameFacts) {
        let draft = &mut self.draft.config;
        match self.page {
            Page::Status => self.status.page(ui, report, frame),
            Page::Pads => self.pads.page(ui, report, draft),
            Page::Microphones => self.microphones.page(ui, show, report, draft),
            Page::Timing => self.tapping.page(ui, show, report, draft),
            Page::Sound => self.sound.page(ui, show, report, draft),
            Page::Stations => layout::page(ui, draft),
            Page::Picture => picture::page(ui, &mut draft.picture),
            Page::Staff => self.staff.page(ui, show, report, draft),
            Page::Hours => hours::page(ui, &mut draft.hours),
        }
    }
}
