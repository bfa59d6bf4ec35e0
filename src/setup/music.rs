//! The band, a track, or no music.

use egui::{DragValue, Ui};

use super::files::FileChoice;
use super::widgets::slider;
use crate::config::{MusicSettings, MusicSource};
use crate::devices::speakers::is_sound;
use crate::show::live::Report;

#[derive(Default)]
pub struct MusicPage {
    track: FileChoice,
}

impl MusicPage {
    pub fn page(&mut self, ui: &mut Ui, report: &Report, music: &mut MusicSettings) {
        ui.horizontal(|ui| {
            ui.radio_value(&mut music.source, MusicSource::Band, "The band plays");
            ui.radio_value(&mut music.source, MusicSource::Track, "A track plays");
            ui.radio_value(&mut music.source, MusicSource::None, "No music");
        });
        ui.add(slider(&mut music.volume, 0.0..=1.0).text("Music volume"));
        ui.add(
            slider(&mut music.bpm, 30.0..=300.0)
                .text("Beats a minute: the track's, or the band's at rest"),
        );
        let follow = egui::Checkbox::new(&mut music.follow, "The beat follows the players' tempo");
        ui.add_enabled(music.source != MusicSource::Track, follow);
        ui.separator();
        if self.track.show(
            ui,
            "Track",
            &mut music.track,
            &report.file.settings.file.folder(),
            is_sound,
        ) {
            let is_none = music.track.as_os_str().is_empty();
            music.source = if is_none {
                MusicSource::Band
            } else {
                MusicSource::Track
            };
            music.first_beat_seconds = 0.0;
        }
        ui.horizontal(|ui| {
            ui.label("Its first beat falls after");
            ui.add(
                DragValue::new(&mut music.first_beat_seconds)
                    .range(0.0..=600.0)
                    .speed(0.005)
                    .suffix(" s"),
            );
        });
        ui.weak("Players are judged against the track, so set its beats a minute exactly.");
    }
}
