//! The band, a track, or no music.

use egui::{Button, DragValue, Ui};

use super::files::FileChoice;
use super::widgets::slider;
use crate::config::{MusicSettings, MusicSource};
use crate::devices::speakers::{is_sound, remark_on_track};
use crate::engine::Command;
use crate::model::TrackBeat;
use crate::show::live::{Report, Show, ShowLink};

const BPM: std::ops::RangeInclusive<f64> = 30.0..=300.0;

#[derive(Default)]
pub struct MusicPage {
    track: FileChoice,
    is_bands_tempo: bool,
}

impl MusicPage {
    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, music: &mut MusicSettings) {
        ui.horizontal(|ui| {
            ui.radio_value(&mut music.source, MusicSource::Band, "The band plays");
            // The band's resting tempo says nothing of the track's.
            if ui
                .radio_value(&mut music.source, MusicSource::Track, "A track plays")
                .changed()
            {
                music
                    .bpm
                    .take_if(|_| std::mem::take(&mut self.is_bands_tempo));
            }
            ui.radio_value(&mut music.source, MusicSource::None, "No music");
        });
        ui.add(slider(&mut music.volume, 0.0..=1.0).text("Music volume"));
        ui.add_enabled_ui(music.source != MusicSource::Track, |ui| {
            let mut bpm = music.resting_bpm();
            if ui
                .add(slider(&mut bpm, BPM).text("The band's beats a minute, at rest"))
                .changed()
            {
                (music.bpm, self.is_bands_tempo) = (Some(bpm), true);
            }
            ui.checkbox(&mut music.follow, "The beat follows the players' tempo");
        });
        ui.separator();
        let was_track = music.source == MusicSource::Track;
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
            if !is_none || was_track {
                (music.bpm, music.first_beat_seconds) = (None, None);
            }
        }
        let is_read = music.track == report.engine.config.music.track;
        match report.track_beat.filter(|_| is_read) {
            _ if music.source != MusicSource::Track => {}
            Some(beat) => track_beat(ui, show, beat, music),
            None => drop(ui.weak("The track has not been read yet.")),
        }
    }
}

fn track_beat(ui: &mut Ui, show: &Show, beat: TrackBeat, music: &mut MusicSettings) {
    let mut bpm = music.bpm.unwrap_or(beat.bpm);
    let mut first_beat_s = music.first_beat_seconds.unwrap_or(beat.first_beat_s);
    ui.horizontal(|ui| {
        ui.label("Beats a minute");
        let value = DragValue::new(&mut bpm)
            .range(BPM)
            .speed(0.01)
            .max_decimals(3);
        if ui.add(value).changed() {
            music.bpm = Some(bpm);
        }
        for (name, other) in [("Halve", bpm / 2.0), ("Double", bpm * 2.0)] {
            if ui
                .add_enabled(BPM.contains(&other), Button::new(name))
                .clicked()
            {
                music.bpm = Some(other);
            }
        }
    });
    ui.horizontal(|ui| {
        ui.label("Its first beat falls after");
        let value = DragValue::new(&mut first_beat_s)
            .range(0.0..=600.0)
            .speed(0.005);
        if ui.add(value.suffix(" s")).changed() {
            music.first_beat_seconds = Some(first_beat_s);
        }
    });
    ui.horizontal(|ui| {
        if ui.button("Play a click over it").clicked() {
            show.send(Command::Click);
        }
        let is_typed = music.bpm.or(music.first_beat_seconds).is_some();
        if ui
            .add_enabled(is_typed, Button::new("Find both again"))
            .clicked()
        {
            (music.bpm, music.first_beat_seconds) = (None, None);
        }
    });
    match remark_on_track(beat) {
        Some(remark) => ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("{}: {}.", remark.key, remark.cause),
        ),
        None => {
            ui.weak("Players are judged against the click, so it should fall on the track's beat.")
        }
    };
}
