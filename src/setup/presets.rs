//! Making and editing presets.

use std::hash::Hash;

use egui::{ComboBox, Grid, Ui};

use super::fields::Field;
use super::files::{FileChoice, is_png};
use super::hours::periods;
use super::widgets::{GOOD, slider};
use crate::config::{
    Config, MOST_BIRDS, MusicSource, OpenPeriod, PictureSettings, Preset, Quality,
};
use crate::devices::speakers::is_sound;
use crate::engine::Command;
use crate::model::Override;
use crate::show::live::{Report, Show, ShowLink};
use crate::stage::LADDER;

#[derive(Default)]
pub struct PresetsPage {
    chosen: usize,
    track: FileChoice,
    logo: FileChoice,
}

impl PresetsPage {
    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, draft: &mut Config) {
        ui.horizontal(|ui| self.adding(ui, draft));
        ui.weak("A preset lies over the other pages' settings for a while, and never alters them.");
        ui.separator();
        self.chosen = self.chosen.min(draft.presets.len().saturating_sub(1));
        let mut chosen = self.chosen;
        ui.horizontal_wrapped(|ui| {
            for (index, preset) in draft.presets.iter().enumerate() {
                ui.selectable_value(&mut chosen, index, &preset.name);
            }
        });
        if !draft.presets.is_empty() {
            let (usual, preset) = (draft.under(self.chosen), &mut draft.presets[self.chosen]);
            let edited = ui.push_id(self.chosen, |ui| {
                let is_removed = ui.horizontal(|ui| name_row(ui, show, report, preset)).inner;
                timetable(ui, &mut preset.when);
                ui.separator();
                ui.weak("Tick what it changes.");
                Grid::new("changes").show(ui, |ui| changes(ui, preset, &usual));
                self.files(ui, report, preset);
                is_removed
            });
            if edited.inner {
                draft.presets.remove(self.chosen);
            }
        }
        // Last, so that a field that the click has left hands its text to its own preset.
        self.chosen = chosen;
    }

    fn adding(&mut self, ui: &mut Ui, draft: &mut Config) {
        ui.label("Add");
        let blank = Preset {
            name: "New preset".to_owned(),
            ..Preset::default()
        };
        for example in Preset::examples().iter().chain([&blank]) {
            if ui.button(&example.name).clicked() {
                let mut preset = example.clone();
                let numbered = (2..).map(|number| format!("{} {number}", preset.name));
                let mut names = [preset.name.clone()].into_iter().chain(numbered);
                preset.name = names
                    .find(|it| draft.preset_called(it).is_none())
                    .unwrap_or_default();
                self.chosen = draft.presets.len();
                draft.presets.push(preset);
            }
        }
    }

    fn files(&mut self, ui: &mut Ui, report: &Report, preset: &mut Preset) {
        let folder = report.file.settings.file.folder();

        for (choice, name, own, is_of_the_kind) in [
            (
                &mut self.track,
                "Its own track",
                &mut preset.music.track,
                is_sound as fn(&_) -> _,
            ),
            (
                &mut self.logo,
                "Its own logo",
                &mut preset.picture.logo,
                is_png,
            ),
        ] {
            let mut path = own.clone().unwrap_or_default();
            if choice.show(ui, name, &mut path, &folder, is_of_the_kind) {
                *own = Some(path).filter(|it| !it.as_os_str().is_empty());
            }
        }
    }
}

/// Returns whether the preset is to be removed.
fn name_row(ui: &mut Ui, show: &Show, report: &Report, preset: &mut Preset) -> bool {
    ui.label("Name");
    Field::new(ui.id().with("name"), 180.0).edit(ui, &mut preset.name);
    let is_removed = ui.button("Remove it").clicked();
    let is_chosen = report.engine.overrides.preset() == Some(&preset.name);
    let (title, name) = match is_chosen {
        true => ("Back to the timetable", String::new()),
        false => ("Try it now", preset.name.clone()),
    };
    if ui.button(title).clicked() {
        show.send(Command::Control(Override::Preset(name).into()));
    }
    if report.engine.in_force.preset_name() == Some(&preset.name) {
        ui.colored_label(GOOD, "In force");
    }
    is_removed
}

fn timetable(ui: &mut Ui, when: &mut Vec<OpenPeriod>) {
    periods(ui, when);
    ui.horizontal(|ui| {
        if ui.button("Add a weekly time").clicked() {
            let [days, from, to] = ["tue", "10:00", "11:00"].map(str::to_owned);
            when.push(OpenPeriod {
                days: vec![days],
                from,
                to,
            });
        }
        ui.weak("Staff can also choose it on their page at any time.");
    });
}

fn changes(ui: &mut Ui, preset: &mut Preset, usual: &Config) {
    let share = |ui: &mut Ui, it: &mut f32| drop(ui.add(slider(it, 0.0..=1.0)));
    let switch = |ui: &mut Ui, it: &mut bool| {
        ui.radio_value(it, true, "On");
        ui.radio_value(it, false, "Off");
    };
    let Preset {
        sound,
        music,
        picture,
        ..
    } = preset;
    row(ui, "Volume", &mut sound.volume, usual.sound.volume, share);
    row(
        ui,
        "Never louder than",
        &mut sound.max_volume,
        usual.sound.max_volume,
        share,
    );
    row(
        ui,
        "Birds and plaza",
        &mut sound.ambience,
        usual.ambience(),
        share,
    );
    row(
        ui,
        "Drum sounds",
        &mut sound.drums,
        usual.sound.drums,
        switch,
    );
    row(
        ui,
        "Music",
        &mut music.source,
        usual.music.source,
        |ui, it| {
            for source in [MusicSource::Band, MusicSource::Track, MusicSource::None] {
                ui.radio_value(it, source, format!("{source:?}"));
            }
        },
    );
    row(
        ui,
        "Music's volume",
        &mut music.volume,
        usual.music.volume,
        share,
    );
    row(
        ui,
        "Tempo",
        &mut music.bpm,
        usual.music.resting_bpm(),
        |ui, it| drop(ui.add(slider(it, 40.0..=200.0).max_decimals(1))),
    );
    row(
        ui,
        "The band follows",
        &mut music.follow,
        usual.music.follow,
        switch,
    );
    row(ui, "Calm", &mut picture.calm, usual.picture.calm, switch);
    row(
        ui,
        "Season",
        &mut picture.season,
        usual.picture.season.clone(),
        |ui, it| {
            let seasons = PictureSettings::season_choices().into_iter();
            choice(
                ui,
                "season",
                it,
                seasons.map(|name| (name.to_owned(), name.to_owned())),
            );
        },
    );
    row(
        ui,
        "Quality",
        &mut picture.quality,
        usual.picture.quality,
        |ui, it| {
            choice(
                ui,
                "quality",
                it,
                [Quality::Auto]
                    .into_iter()
                    .chain(LADDER)
                    .map(|it| (it, format!("{it:?}"))),
            );
        },
    );
    row(
        ui,
        "Caption",
        &mut picture.caption,
        usual.picture.caption.clone(),
        |ui, captions| {
            let field = Field::new(ui.id().with("caption"), 320.0).hint("none");
            if let Some(typed) = field.entry(ui, captions.first().map_or("", String::as_str)) {
                let first = Some(typed.trim().to_owned()).filter(|it| !it.is_empty());
                captions.splice(..captions.len().min(1), first);
            }
        },
    );
    row(
        ui,
        "Difficulty",
        &mut preset.scoring.difficulty,
        usual.scoring.difficulty,
        share,
    );
    row(
        ui,
        "Silence before people drum",
        &mut preset.attract.after_seconds,
        usual.attract.after_seconds,
        |ui, it| {
            ui.add(
                slider(it, 0.0..=600.0)
                    .max_decimals(0)
                    .text("seconds; at 0 they never do"),
            );
        },
    );
    row(
        ui,
        "Their volume",
        &mut preset.attract.volume,
        usual.attract.volume,
        share,
    );
    row(
        ui,
        "Guide",
        &mut preset.guide.enabled,
        usual.guide.enabled,
        switch,
    );
    row(
        ui,
        "Circle games",
        &mut preset.games.enabled,
        usual.games.enabled,
        switch,
    );
    row(
        ui,
        "Roost",
        &mut preset.roost.enabled,
        usual.roost.enabled,
        switch,
    );
    row(
        ui,
        "Finale",
        &mut preset.finale.enabled,
        usual.finale.enabled,
        switch,
    );
    row(
        ui,
        "Birds in the finale",
        &mut preset.finale.birds,
        usual.finale.birds,
        |ui, it| {
            ui.add(slider(it, 10..=MOST_BIRDS).logarithmic(true));
        },
    );
}

/// One setting. Ticked, it starts from the `usual` value.
fn row<T>(
    ui: &mut Ui,
    title: &str,
    change: &mut Option<T>,
    usual: T,
    edit: impl FnOnce(&mut Ui, &mut T),
) {
    let mut is_changed = change.is_some();
    if ui.checkbox(&mut is_changed, title).changed() {
        *change = is_changed.then_some(usual);
    }
    if let Some(value) = change {
        ui.push_id(title, |ui| ui.horizontal(|ui| edit(ui, value)));
    }
    ui.end_row();
}

fn choice<T: PartialEq>(
    ui: &mut Ui,
    id: impl Hash,
    chosen: &mut T,
    choices: impl Iterator<Item = (T, String)>,
) {
    let choices = Vec::from_iter(choices);
    let title = choices
        .iter()
        .find(|it| it.0 == *chosen)
        .map(|it| it.1.clone());
    ComboBox::from_id_salt(id)
        .selected_text(title.unwrap_or_default())
        .show_ui(ui, |ui| {
            for (value, title) in choices {
                ui.selectable_value(chosen, value, title);
            }
        });
}
