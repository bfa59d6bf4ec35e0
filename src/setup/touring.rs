//! A touring copy, to and from a USB stick.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded};
use egui::{Button, Ui};
use jiff::Timestamp;

use super::background_task::BackgroundTask;
use super::fields::Field;
use super::files::usual_folders;
use crate::config::{expand_home, has_extension, visible_files_in};
use crate::devices::sticks;
use crate::show::live::Report;
use crate::show::touring::{export, import};

const LOOK_EVERY: Duration = Duration::from_secs(2);
const MOST_LISTED: usize = 12;

/// Where a copy can go, and the archives that lie there.
#[derive(Default)]
struct Places {
    sticks: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    archives: Vec<PathBuf>,
}

#[derive(Default)]
pub struct TouringPage {
    places: Places,
    /// A stick can be slow to answer, so another thread looks. This is when it began.
    looking: Option<(Instant, Receiver<Places>)>,
    typed: String,
    /// The archive that has been chosen, until it is confirmed.
    chosen: Option<PathBuf>,
    copying: BackgroundTask,
}

fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

/// The `typed` path may be a folder of archives too.
fn look(typed: Option<PathBuf>) -> Places {
    let (sticks, folders) = (
        sticks::mounted(),
        Vec::from_iter(usual_folders().into_iter().filter(|it| it.is_dir())),
    );
    let typed = typed.filter(|it| !sticks.contains(it) && !folders.contains(it));
    let files = typed
        .iter()
        .chain(&sticks)
        .chain(&folders)
        .flat_map(|it| visible_files_in(it).unwrap_or_default());
    Places {
        archives: files.filter(|it| is_zip(it)).take(MOST_LISTED).collect(),
        sticks,
        folders,
    }
}

impl TouringPage {
    pub fn page(&mut self, ui: &mut Ui, report: &Report) {
        self.keep_looking();
        ui.label("A touring copy holds the settings, with their tracks, drums and logos. The password, the PIN, the alerts and the statistics stay on each computer.");
        let is_ready = !self.copying.is_running() && !report.engine.is_saving;
        ui.add_enabled_ui(is_ready, |ui| {
            ui.horizontal(|ui| {
                let field = Field::new("touring path", 420.0)
                    .hint("a folder or a .zip file that is not offered below; then Enter");
                field.edit(ui, &mut self.typed);
            });
            let typed = self.typed_path();
            ui.separator();
            self.exporting(ui, report, typed.clone());
            ui.separator();
            self.importing(ui, report, typed.filter(|it| is_zip(it)));
        });
        self.copying.show(ui, "Copying. Leave the stick in…");
    }

    fn typed_path(&self) -> Option<PathBuf> {
        Some(expand_home(self.typed.as_ref())).filter(|_| !self.typed.is_empty())
    }

    fn keep_looking(&mut self) {
        let found = self
            .looking
            .as_ref()
            .map(|(since, found)| (since.elapsed(), found.try_recv()));
        match found {
            Some((_, Ok(places))) => self.places = places,
            Some((waited, Err(error))) if error.is_empty() || waited < LOOK_EVERY => {}
            _ => {
                let ((answer, found), typed) = (bounded(1), self.typed_path());
                drop(std::thread::Builder::new().spawn(move || answer.send(look(typed)).is_ok()));
                self.looking = Some((Instant::now(), found));
            }
        }
    }

    fn exporting(&mut self, ui: &mut Ui, report: &Report, typed: Option<PathBuf>) {
        if self.places.sticks.is_empty() {
            ui.weak("No USB stick is seen. Plug one in, and wait a moment.");
        }
        for place in typed
            .iter()
            .chain(&self.places.sticks)
            .chain(&self.places.folders)
        {
            if offer(ui, "Export to", place) {
                let now = report.engine.config.hours.local(Timestamp::now());
                let out = match is_zip(place) {
                    true => place.clone(),
                    false => place.join(now.strftime("worldtree-%Y-%m-%d-%H%M.zip").to_string()),
                };
                let (settings, is_on_a_stick) = (
                    Arc::clone(&report.file.settings),
                    self.places.sticks.contains(place),
                );
                self.copying.start(move || {
                    export(&settings, &out)
                        .map_err(|it| it.into_fault("nothing is written"))
                        .map(|()| {
                            let then = if is_on_a_stick {
                                " You may pull the stick out."
                            } else {
                                ""
                            };
                            format!("{} is written.{then}", out.display())
                        })
                });
            }
        }
    }

    fn importing(&mut self, ui: &mut Ui, report: &Report, typed: Option<PathBuf>) {
        let Some(archive) = self.chosen.clone() else {
            if typed.is_none() && self.places.archives.is_empty() {
                ui.weak("There is no .zip file to import in those places.");
            }
            for archive in typed.iter().chain(&self.places.archives) {
                if offer(ui, "Import", archive) {
                    self.chosen = Some(archive.clone());
                }
            }
            return;
        };
        ui.label(format!(
            "{} will replace the settings. The present ones stay under Earlier.",
            archive.display()
        ));
        ui.horizontal(|ui| {
            if ui.button("Cancel").clicked() {
                self.chosen = None;
            }
            if ui.button("Replace them").clicked() {
                let settings = Arc::clone(&report.file.settings);
                self.copying.start(move || {
                    import(&archive, &settings.file.path, &settings.catalogue).map(|it| it + ".")
                });
                self.chosen = None;
            }
        });
    }
}

fn offer(ui: &mut Ui, title: &str, path: &Path) -> bool {
    let row = ui.horizontal(|ui| {
        let is_clicked = ui.add_sized([70.0, 18.0], Button::new(title)).clicked();
        ui.add(egui::Label::new(path.display().to_string()).truncate());
        is_clicked
    });
    row.inner
}
