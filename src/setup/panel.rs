//! The panel round the pages: their list, Undo and Close, and the foot.

use egui::{Align, Align2, Button, Color32, Context, Layout, ScrollArea, Ui, Window};

use super::draft::Draft;
use super::frame_info::FrameInfo;
use super::pages::{Page, Pages};
use super::refusals::in_words;
use super::stations;
use super::undo::UndoDirection;
use super::widgets::BAD;
use crate::config::View;
use crate::show::live::{Report, Show};

const LIST_WIDTH: f32 = 90.0;
const PAGE_WIDTH: f32 = 650.0;
const TALLEST_PAGE: f32 = 480.0;

/// What its own buttons ask for.
pub struct PanelActions {
    pub step: Option<UndoDirection>,
    pub close: bool,
}

pub struct Panel<'a> {
    pub pages: &'a mut Pages,
    pub draft: &'a mut Draft,
    pub show: &'a Show,
    pub report: &'a Report,
    pub frame: &'a FrameInfo<'a>,
    pub actions: PanelActions,
}

impl Panel<'_> {
    pub fn show(mut self, context: &Context) -> PanelActions {
        let mut chosen = self.pages.open;
        if self.pages.is_placing {
            self.stepped_aside(context);
        } else {
            let window = Window::new("World Tree set-up").default_pos([60.0, 50.0]);
            window
                .resizable(false)
                .collapsible(false)
                .show(context, |ui| {
                    ui.set_width(LIST_WIDTH + PAGE_WIDTH + ui.spacing().item_spacing.x);
                    ui.horizontal_top(|ui| {
                        let list = Layout::top_down_justified(Align::LEFT);
                        ui.allocate_ui_with_layout([LIST_WIDTH, 0.0].into(), list, |ui| {
                            self.list(ui, &mut chosen)
                        });
                        ui.vertical(|ui| self.page(ui));
                    });
                    ui.separator();
                    self.foot(ui);
                });
        }
        self.pages
            .show_handles(context, self.frame, &mut self.draft.config);
        // Last, so that a field that the click has left is still there to hand in its text.
        self.pages.open = chosen;
        self.actions
    }

    fn list(&mut self, ui: &mut Ui, chosen: &mut Page) {
        for page in Page::ALL {
            ui.selectable_value(chosen, page, format!("{page:?}"));
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| self.steps(ui));
        self.actions.close = ui.button("Close").clicked();
    }

    fn steps(&mut self, ui: &mut Ui) {
        for (direction, title, keys) in [
            (UndoDirection::Back, "Undo", "Ctrl+Z"),
            (UndoDirection::Forward, "Redo", "Ctrl+Y"),
        ] {
            if ui
                .add_enabled(self.draft.can_step(direction), Button::new(title))
                .on_hover_text(keys)
                .clicked()
            {
                self.actions.step = Some(direction);
            }
        }
    }

    fn page(&mut self, ui: &mut Ui) {
        let area = ScrollArea::vertical().id_salt(self.pages.open as usize);
        area.max_height(TALLEST_PAGE)
            .min_scrolled_height(TALLEST_PAGE)
            .show(ui, |ui| {
                ui.set_width(PAGE_WIDTH);
                self.pages
                    .show(ui, self.show, self.report, self.frame, self.draft);
                let focused = ui
                    .memory(|it| it.focused())
                    .and_then(|id| ui.ctx().read_response(id));
                if let Some(widget) = focused.filter(|it| {
                    it.gained_focus()
                        && it.layer_id == ui.layer_id()
                        && it.rect.left() >= ui.min_rect().left()
                }) {
                    ui.scroll_to_rect(widget.rect, None);
                }
            });
    }

    fn foot(&mut self, ui: &mut Ui) {
        let (report, draft) = (self.report, &*self.draft);
        self.pages.earlier.foot(ui, self.show, report);
        let path = report.file.settings.file.path.display();
        match (&draft.refusal, &report.engine.save_fault) {
            (Some(mistake), _) => {
                drop(ui.colored_label(BAD, format!("Not applied. {}", in_words(mistake))))
            }
            _ if report.file.is_refused => {}
            (_, Some(fault)) => drop(ui.colored_label(BAD, fault.to_string())),
            _ if draft.is_loading() => drop(ui.label("Reading the file…")),
            _ if report.engine.is_saving => drop(ui.label("Saving…")),
            _ => drop(ui.weak(format!("Changes apply at once and are saved to {path}"))),
        }
        if let Some(overruled) = &report.engine.overruled {
            ui.colored_label(Color32::YELLOW, format!("{overruled}. See Staff"));
        }
        if let Some(name) = report.engine.in_force.preset_name() {
            let words = format!(
                "{name} is in force, so what it changes is not as these pages say. See Presets"
            );
            ui.colored_label(Color32::YELLOW, words);
        }
        if self.pages.open != Page::Status && !report.faults.is_empty() {
            ui.colored_label(BAD, "Something is wrong. See Status");
        }
    }

    /// Over the crown, where no drum stands.
    fn stepped_aside(&mut self, context: &Context) {
        let (anchor, offset) = match self.draft.accepted.picture.view {
            View::Wall => (Align2::CENTER_TOP, [0.0, 20.0]),
            View::Table => (Align2::CENTER_CENTER, [0.0, 0.0]),
        };
        let window = Window::new("placing")
            .title_bar(false)
            .anchor(anchor, offset);
        window.resizable(false).show(context, |ui| {
            ui.set_width(240.0);
            ui.label(stations::HOW_TO_PLACE);
            ui.horizontal(|ui| stations::placing_buttons(ui, &mut self.draft.config));
            ui.horizontal(|ui| {
                self.steps(ui);
                self.pages.is_placing = !ui.button("Done").clicked();
            });
        });
    }
}
