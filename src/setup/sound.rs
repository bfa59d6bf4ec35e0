//! The sound card, how loud everything is, and each station's drum and speaker.

use std::path::{Path, PathBuf};

use egui::{Button, ComboBox, Grid, Ui};

use super::widgets::{channel_choice, device_choice, slider, station_titles};
use crate::config::{BuiltInDrum, Config, DrumChoice};
use crate::devices::speakers;
use crate::engine::Command;
use crate::model::StationId;
use crate::music::Mix;
use crate::show::live::{Report, Show, ShowLink};

/// Lists are made when first needed, and again each time that they drop down.
#[derive(Default)]
pub struct SoundPage {
    outputs: Option<Vec<String>>,
    own_drums: Option<Vec<PathBuf>>,
}

impl SoundPage {
    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, draft: &mut Config) {
        ui.horizontal(|ui| {
            device_choice(
                ui,
                "output",
                &mut draft.sound.device,
                &mut self.outputs,
                speakers::list,
            );
            ui.label("Speakers");
        });
        ui.horizontal_wrapped(|ui| test_tones(ui, show, report));
        volumes(ui, draft);
        ui.separator();
        let folder = report.file.settings.file.folder().join("drums");
        Grid::new("drums").show(ui, |ui| {
            let titles = station_titles("Station", draft);
            for (index, station) in draft.stations.iter_mut().enumerate() {
                ui.label(titles[index].clone());
                self.drum_choice(ui, index, &mut station.drum, &folder);
                let sounds = station.sounds(false, &draft.sound) && report.latency.is_some();
                let on_stroke = ui.add_enabled(sounds, Button::new("Hear"));
                if on_stroke
                    .on_disabled_hover_text("It needs working speakers, and drum sounds")
                    .clicked()
                {
                    show.send(Command::Audition(StationId::from_index(index)));
                }
                speaker_choice(ui, index, &mut station.speaker);
                ui.end_row();
            }
        });
        ui.weak(format!(
            "Sound files, and folders of them, in {} are offered as drums.",
            folder.display()
        ));
    }

    fn drum_choice(&mut self, ui: &mut Ui, index: usize, chosen: &mut DrumChoice, folder: &Path) {
        let choice = ComboBox::from_id_salt(("drum", index))
            .width(160.0)
            .height(320.0)
            .truncate();
        let shown = choice.selected_text(title(chosen)).show_ui(ui, |ui| {
            let own = self
                .own_drums
                .get_or_insert_with(|| speakers::drums_in(folder));
            let built_in = BuiltInDrum::ALL.into_iter().map(DrumChoice::BuiltIn);
            for drum in built_in.chain(
                own.iter()
                    .filter(|it| it.to_str().is_some())
                    .cloned()
                    .map(DrumChoice::Own),
            ) {
                let title = title(&drum);
                ui.selectable_value(chosen, drum, title);
            }
        });
        if shown.response.clicked() {
            self.own_drums = None;
        }
    }
}

fn title(drum: &DrumChoice) -> String {
    match drum.path().and_then(Path::file_name) {
        Some(name) => format!("{} (your own)", name.display()),
        None => drum.to_string(),
    }
}

fn volumes(ui: &mut Ui, draft: &mut Config) {
    ui.add(slider(&mut draft.sound.volume, 0.0..=1.0).text("Volume"));
    ui.add(slider(&mut draft.sound.max_volume, 0.0..=1.0).text("Never louder than"));
    let mut ambience = draft.ambience();
    if ui
        .add(slider(&mut ambience, 0.0..=1.0).text("Birds and plaza"))
        .changed()
    {
        draft.sound.ambience = Some(ambience);
    }
    ui.checkbox(
        &mut draft.sound.drums,
        "Drum sounds (off for kits that make their own)",
    );
}

fn test_tones(ui: &mut Ui, show: &Show, report: &Report) {
    ui.label("Test tone");
    let mix = Mix::of(&report.engine.config);
    for channel in (0..mix.channels_wanted()).filter(|it| mix.has_music_on(*it)) {
        let title = ["Left", "Right"]
            .get(channel)
            .map_or_else(|| format!("Channel {}", channel + 1), |&it| it.to_owned());
        let button = ui.add_enabled(
            report.latency.is_some() && !report.engine.overrides.is_muted(),
            Button::new(title),
        );
        if button
            .on_disabled_hover_text("It needs working speakers that are not muted")
            .clicked()
        {
            show.send(Command::TestTone(channel));
        }
    }
}

fn speaker_choice(ui: &mut Ui, index: usize, speaker: &mut Option<u16>) {
    let mut has_own = speaker.is_some();
    if ui.checkbox(&mut has_own, "A speaker of its own").changed() {
        *speaker = has_own.then_some(index as u16 + 1);
    }
    if let Some(channel) = speaker {
        channel_choice(ui, channel);
    }
}
