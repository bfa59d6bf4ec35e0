//! The technician's screen. Each page edits a draft of the config, which is tried out at once
//! and saved a moment later.

mod hours;
mod layout;
mod learning;
mod microphones;
mod overlay;
mod pads;
mod picture;
mod sound;
mod status;
mod tapping;

use egui::{Color32, Context, Ui};

use super::wiring::Show;
use crate::config::{Config, save_changes};
use crate::model::Micros;
use crate::show::Settings;
use crate::show::viewer::Viewer;
pub use overlay::Overlay;

/// Longer than the config watcher takes, so that one save is read back before the next.
const SAVE_AFTER: Micros = Micros::from_millis(800);
/// A screen that was left open must not stay open for visitors.
const CLOSE_WHEN_UNTOUCHED: Micros = Micros::from_millis(600_000);
const GOOD: Color32 = Color32::from_rgb(120, 220, 150);
const BAD: Color32 = Color32::from_rgb(255, 140, 120);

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
}

const PAGES: [(Page, &str); 8] = [
    (Page::Status, "Status"),
    (Page::Pads, "Pads"),
    (Page::Microphones, "Microphones"),
    (Page::Timing, "Timing"),
    (Page::Sound, "Sound"),
    (Page::Stations, "Stations"),
    (Page::Picture, "Picture"),
    (Page::Hours, "Hours"),
];

pub struct SetUp {
    page: Page,
    draft: Config,
    /// The last draft that passed its checks, and what the file holds.
    accepted: Config,
    saved: Config,
    /// The draft that was last checked, and what was wrong with it.
    checked: (Config, Option<String>),
    save_at: Option<Micros>,
    save_error: Option<String>,
    touched_at: Micros,
    is_typing: bool,
    status: status::Status,
    pads: pads::Pads,
    microphones: microphones::MicrophonePage,
    tapping: tapping::Tapping,
    outputs: Option<Vec<String>>,
}

impl SetUp {
    pub fn open(show: &mut Show) -> Self {
        log::info!("the set-up screen is open");
        show.doors.is_held_open = true;
        let config = || show.config.clone();
        Self {
            page: Page::Status,
            draft: config(),
            accepted: config(),
            saved: show.settings.config.clone(),
            checked: (config(), None),
            save_at: None,
            save_error: None,
            touched_at: show.clock.now(),
            is_typing: false,
            status: status::Status::default(),
            pads: pads::Pads::default(),
            microphones: microphones::MicrophonePage::default(),
            tapping: tapping::Tapping::default(),
            outputs: None,
        }
    }

    pub fn close(mut self, show: &mut Show, viewer: &mut Viewer) {
        log::info!("the set-up screen is closed");
        show.doors.is_held_open = false;
        self.save(show);
        if show.config != self.accepted {
            show.apply(&self.accepted, Some(viewer));
        }
    }

    /// Whether keys are going into a text field, and so play no drum.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    /// Draws the screen and acts on it. Returns whether it should close.
    pub fn frame(
        &mut self,
        context: &Context,
        show: &mut Show,
        viewer: &mut Viewer,
        frame_time: Micros,
    ) -> bool {
        let now = show.clock.now();
        self.take_edits_of_the_file(show);
        self.status.listen(show, frame_time);
        self.pads.listen(show);
        self.microphones.listen(show, &mut self.draft);
        self.tapping.listen(show, &mut self.draft);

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
                area.show(ui, |ui| self.page(ui, show, viewer));
                ui.separator();
                self.footer(ui, show);
            });
        if self.page == Page::Picture {
            picture::keystone_handles(context, &mut self.draft.picture);
        }
        self.is_typing = context.wants_keyboard_input();
        let is_dragging = context.input(|input| input.pointer.any_down());
        if context.input(|input| input.pointer.is_moving() || input.pointer.any_down()) {
            self.touched_at = now;
        }
        self.try_out(show, viewer, is_dragging);
        if !is_dragging && self.save_at.is_some_and(|time| time <= now) {
            self.save(show);
        }
        is_done || now - self.touched_at > CLOSE_WHEN_UNTOUCHED
    }

    fn page(&mut self, ui: &mut Ui, show: &Show, viewer: &Viewer) {
        let draft = &mut self.draft;
        match self.page {
            Page::Status => self.status.page(ui, show, viewer),
            Page::Pads => self.pads.page(ui, show, draft),
            Page::Microphones => self.microphones.page(ui, show, draft),
            Page::Timing => self.tapping.page(ui, show, draft),
            Page::Sound => sound::page(ui, draft, &mut self.outputs),
            Page::Stations => layout::page(ui, draft),
            Page::Picture => picture::page(ui, &mut draft.picture),
            Page::Hours => hours::page(ui, &mut draft.hours),
        }
    }

    fn footer(&self, ui: &mut Ui, show: &Show) {
        let path = show.settings.file.path.display();
        match (
            &self.checked.1,
            self.save_error.as_ref().or(show.bad_edit.as_ref()),
        ) {
            (Some(mistake), _) => ui.colored_label(BAD, format!("Not applied. {mistake}")),
            (_, Some(error)) => ui.colored_label(BAD, error),
            _ if self.save_at.is_some() => ui.label("Saving…"),
            _ => ui.weak(format!("Changes apply at once and are saved to {path}")),
        };
    }

    fn take_edits_of_the_file(&mut self, show: &Show) {
        // A change that is about to be saved comes back with the file's own edits.
        if show.has_just_reloaded && self.save_at.is_none() && show.settings.config != self.saved {
            self.saved = show.settings.config.clone();
            self.draft = self.saved.clone();
            self.accepted = self.saved.clone();
        }
    }

    fn try_out(&mut self, show: &mut Show, viewer: &mut Viewer, is_dragging: bool) {
        // A moved drum rebuilds the plaza, which waits until it is let go.
        let has_moved = !self.draft.has_same_layout(&self.accepted);
        if self.draft != self.checked.0 && !(is_dragging && has_moved) {
            let parts_agree = || {
                if has_moved {
                    Settings::parts_agree(&self.draft)
                } else {
                    Ok(())
                }
            };
            let mistake = self.draft.check().and_then(|()| parts_agree()).err();
            if mistake.is_none() && self.draft != self.accepted {
                self.accepted = self.draft.clone();
                self.save_at = Some(show.clock.now() + SAVE_AFTER);
            }
            self.checked = (
                self.draft.clone(),
                mistake.map(|mistake| mistake.to_string()),
            );
        }
        let mut wanted = self.accepted.clone();
        self.tapping.make_room_for_clicks(&mut wanted);
        if wanted != show.config {
            show.apply(&wanted, Some(viewer));
        }
    }

    fn save(&mut self, show: &Show) {
        self.save_at = None;
        if self.saved == self.accepted {
            return;
        }
        self.save_error = save_changes(&show.settings.file.path, &self.saved, &self.accepted).err();
        match &self.save_error {
            Some(error) => log::error!("{error}"),
            None => self.saved = self.accepted.clone(),
        }
    }
}

fn meter(ui: &mut Ui, level: f32) {
    ui.add(
        egui::ProgressBar::new(level)
            .desired_width(110.0)
            .desired_height(10.0)
            .corner_radius(1)
            .fill(GOOD),
    );
}

/// A choice among devices. They are listed when first needed, as that can take a moment.
fn device_choice(
    ui: &mut Ui,
    id: impl std::hash::Hash,
    chosen: &mut String,
    names: &mut Option<Vec<String>>,
    list: fn() -> Vec<String>,
) {
    let choice = egui::ComboBox::from_id_salt(id).width(200.0).truncate();
    let shown = choice.selected_text(chosen.clone()).show_ui(ui, |ui| {
        let others = names
            .get_or_insert_with(list)
            .iter()
            .filter(|name| *name != "default");
        for name in ["default"].into_iter().chain(others.map(String::as_str)) {
            ui.selectable_value(chosen, name.to_owned(), name);
        }
    });
    if shown.response.clicked() {
        *names = None;
    }
}

/// A slider that leaves a value from the file alone until it is moved.
fn slider<'a, T: egui::emath::Numeric>(
    value: &'a mut T,
    range: std::ops::RangeInclusive<T>,
) -> egui::Slider<'a> {
    egui::Slider::new(value, range).clamping(egui::SliderClamping::Edits)
}
