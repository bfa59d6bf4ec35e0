//! The sound card, and how loud everything is.

use egui::{DragValue, Ui};

use super::widgets::{device_choice, slider};
use crate::config::{Config, MusicSource};
use crate::devices::speakers;

pub fn page(ui: &mut Ui, draft: &mut Config, outputs: &mut Option<Vec<String>>) {
    ui.horizontal(|ui| {
        device_choice(
            ui,
            "output",
            &mut draft.sound.device,
            outputs,
            speakers::list,
        );
        ui.label("Speakers");
    });
    for (volume, title) in [
        (&mut draft.sound.volume, "Volume"),
        (&mut draft.sound.max_volume, "Never louder than"),
        (&mut draft.music.volume, "Music"),
        (
            &mut draft.attract.volume,
            "The crowd's drumming, when nobody plays",
        ),
    ] {
        ui.add(slider(volume, 0.0..=1.0).text(title));
    }
    ui.checkbox(
        &mut draft.sound.drums,
        "Drum sounds (off for kits that make their own)",
    );
    let music = &mut draft.music;
    if music.source != MusicSource::Track {
        ui.horizontal(|ui| {
            ui.radio_value(&mut music.source, MusicSource::Band, "The band plays");
            ui.radio_value(&mut music.source, MusicSource::None, "No music");
        });
        ui.checkbox(&mut music.follow, "The beat follows the players' tempo");
    }
    ui.separator();
    ui.weak("With a multichannel sound card, each station can have a speaker of its own.");
    for (index, station) in draft.stations.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let mut has_own = station.speaker.is_some();
            if ui
                .checkbox(&mut has_own, format!("Station {}", index + 1))
                .changed()
            {
                station.speaker = has_own.then_some(index as u16 + 1);
            }
            if let Some(channel) = &mut station.speaker {
                ui.add(
                    DragValue::new(channel)
                        .range(1..=64)
                        .speed(0.05)
                        .prefix("channel "),
                );
            }
        });
    }
}
