//! The list of earlier settings, each with what was new in it.

use std::path::PathBuf;
use std::sync::Arc;

use crossbeam_channel::{Receiver, bounded};
use egui::{Button, Grid, Label, Ui};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::draft::Draft;
use super::widgets::{BAD, Conclusion};
use crate::config::{Config, ConfigFile};
use crate::model::Fault;
use crate::show::Settings;
use crate::show::live::{ConfigRequest, Report, Show, ShowLink};
use crate::upkeep::history;

struct Version {
    title: String,
    file: ConfigFile,
    config: Config,
}

#[derive(Default)]
pub struct EarlierPage {
    /// With the settings that were the newest when they were listed.
    listed: Option<(Arc<Settings>, Vec<Version>)>,
    /// The answer to a going back that is under way.
    restoring: Option<Receiver<Result<Option<PathBuf>, Fault>>>,
    conclusion: Option<Conclusion>,
}

impl EarlierPage {
    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, draft: &mut Draft) {
        ui.label(
            "Settings are kept from each time that they changed. Going back can be undone too.",
        );
        self.listed
            .take_if(|(newest, _)| !Arc::ptr_eq(newest, &report.file.settings));
        let (_, versions) = self.listed.get_or_insert_with(|| {
            (
                Arc::clone(&report.file.settings),
                versions_of(&report.file.settings),
            )
        });
        let mut chosen = None;
        Grid::new("earlier").striped(true).show(ui, |ui| {
            for (index, version) in versions.iter().enumerate() {
                let changes = differences(&version.config, &draft.accepted).join(", ");
                let button = Button::new("Go back");
                let button = ui.add_enabled(!changes.is_empty() || report.file.is_refused, button);
                let button = button.on_hover_text(format!("This changes: {changes}"));
                if button
                    .on_disabled_hover_text("These are the present settings")
                    .clicked()
                {
                    chosen = Some(version.file.clone());
                }
                ui.label(&version.title);
                ui.horizontal(|ui| {
                    ui.set_width(380.0);
                    let text = summary(
                        &version.config,
                        versions.get(index + 1).map(|it| &it.config),
                    );
                    ui.add(Label::new(text).truncate());
                });
                ui.end_row();
            }
        });
        if chosen.is_some() {
            draft.refusal = None;
            self.restore(show, chosen);
        }
    }

    /// For the foot of every page: a broken file with the way out, and what came of going back.
    pub fn foot(&mut self, ui: &mut Ui, show: &Show, report: &Report) {
        if let Some(outcome) = self.restoring.as_ref().and_then(|it| it.try_recv().ok()) {
            self.conclude(outcome);
        }
        if report.file.is_refused {
            ui.colored_label(BAD, "The settings file is missing, damaged or has a mistake, so the show runs on the last good settings. Go back under Earlier, or:");
            if ui.button("Save these settings in its place").clicked() {
                self.restore(show, None);
            }
        }
        self.conclusion.iter().for_each(|it| drop(it.show(ui)));
    }

    fn restore(&mut self, show: &Show, earlier: Option<ConfigFile>) {
        let (answer, restoring) = bounded(1);
        show.ask(ConfigRequest::Restore(earlier, answer));
        (self.restoring, self.conclusion) = (Some(restoring), None);
    }

    fn conclude(&mut self, outcome: Result<Option<PathBuf>, Fault>) {
        self.conclusion = match outcome {
            Ok(kept) => kept.map(|path| {
                Conclusion::Good(format!("The file as it was is kept as {}", path.display()))
            }),
            Err(fault) => Some(Conclusion::Bad(format!(
                "Those settings cannot be put back: {}",
                fault.cause
            ))),
        };
    }
}

fn versions_of(settings: &Settings) -> Vec<Version> {
    let path = &settings.file.path;
    // They are named by the computer's clock, and shown in the hall's time zone.
    let title = |date: DateTime| {
        let in_the_hall = TimeZone::system()
            .to_timestamp(date)
            .map(|it| settings.config.hours.local(it));
        in_the_hall
            .unwrap_or(date)
            .strftime("%a %-d %b %Y, %H:%M:%S")
            .to_string()
    };
    let dated = (history::earlier(path).into_iter()).map(|(date, file)| (title(date), file));
    let installed = ("As installed".to_owned(), ConfigFile::from_bytes(path, b""));
    let version = |(title, file): (String, ConfigFile)| {
        Some(Version {
            config: file.config().ok()?,
            title,
            file,
        })
    };
    dated.chain([installed]).filter_map(version).collect()
}

fn summary(config: &Config, before: Option<&Config>) -> String {
    let layout = format!("{:?} for {}", config.picture.view, config.stations.len());
    match before
        .map(|it| differences(config, it))
        .filter(|it| !it.is_empty())
    {
        Some(news) => format!("{layout}, after a change of {}", news.join(", ")),
        None => layout,
    }
}

/// By the screen's names. What a flag may have set, such as the kiosk, is left out.
fn differences(a: &Config, b: &Config) -> Vec<&'static str> {
    macro_rules! differ {
        ($($($field:ident).+),+) => { $(a.$($field).+ != b.$($field).+)||+ };
    }
    macro_rules! stations_differ {
        ($($field:ident),+) => { a.stations.iter().zip(&b.stations).any(|(a, b)| $(a.$field != b.$field)||+) };
    }
    let moved = a.stations.len() != b.stations.len() || stations_differ!(at, keys, name, colour);
    let parts = [
        (
            "stations",
            moved || differ!(picture.view, picture.frame_on, plaza),
        ),
        ("pads", stations_differ!(midi) || differ!(midi)),
        ("microphones", stations_differ!(mic)),
        (
            "timing",
            stations_differ!(latency_ms, difficulty) || differ!(scoring),
        ),
        (
            "sound",
            stations_differ!(drum, voice, speaker) || differ!(sound),
        ),
        ("music", differ!(music)),
        (
            "picture",
            differ!(
                picture.monitor,
                picture.season,
                picture.quality,
                picture.calm,
                picture.keystone
            ),
        ),
        ("words", differ!(picture.caption, picture.logo)),
        (
            "life",
            differ!(
                flock, species, crowd, attract, guide, games, roost, finale, tree
            ),
        ),
        ("hours", differ!(hours)),
        ("presets", differ!(presets)),
        ("alerts", differ!(alerts)),
        (
            "staff",
            stations_differ!(out_of_play) || differ!(web, osc, records),
        ),
    ];
    parts
        .into_iter()
        .filter_map(|(name, differs)| differs.then_some(name))
        .collect()
}
