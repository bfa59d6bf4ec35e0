//! What the pages share.

use egui::{Color32, RichText, Ui};

use crate::config::{Config, Station};

pub const GOOD: Color32 = Color32::from_rgb(120, 220, 150);
pub const BAD: Color32 = Color32::from_rgb(255, 140, 120);

/// How a calibration or a trial ended.
pub enum Conclusion {
    Good(String),
    Bad(String),
}

impl Conclusion {
    pub fn show(&self, ui: &mut Ui) -> egui::Response {
        match self {
            Self::Good(text) => ui.colored_label(GOOD, text),
            Self::Bad(text) => ui.colored_label(BAD, text),
        }
    }
}

pub fn station_colour(config: &Config, index: usize) -> Color32 {
    let [red, green, blue] = config.station_light(index).bytes();
    Color32::from_rgb(red, green, blue)
}

/// For each station: these words with its number and name, in its drum's colour.
pub fn station_titles(words: &str, config: &Config) -> Vec<RichText> {
    /// A longer name would push the rest of a row off the panel.
    const MOST_LETTERS: usize = 18;
    let title = |(index, station): (usize, &Station)| {
        let cut = if station.name.chars().count() > MOST_LETTERS {
            "…"
        } else {
            ""
        };
        let name: String = station.name.chars().take(MOST_LETTERS).collect();
        let text = format!("{words} {} {name}{cut}", index + 1);
        RichText::new(text.trim_end()).color(station_colour(config, index))
    };
    config.stations.iter().enumerate().map(title).collect()
}

pub fn meter(ui: &mut Ui, level: f32) {
    ui.add(
        egui::ProgressBar::new(level)
            .desired_width(110.0)
            .desired_height(10.0)
            .corner_radius(1)
            .fill(GOOD),
    );
}

/// A choice among devices. They are listed when first needed, as that can take a moment.
pub fn device_choice(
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

pub fn channel_choice(ui: &mut Ui, channel: &mut u16) {
    let value = egui::DragValue::new(channel).range(1..=64);
    ui.add(value.speed(0.05).prefix("channel "));
}

/// A slider that leaves a value from the file alone until it is moved.
pub fn slider<'a, T: egui::emath::Numeric>(
    value: &'a mut T,
    range: std::ops::RangeInclusive<T>,
) -> egui::Slider<'a> {
    let least = if *value < *range.start() {
        *value
    } else {
        *range.start()
    };
    let most = if *value > *range.end() {
        *value
    } else {
        *range.end()
    };
    egui::Slider::new(value, least..=most).clamping(egui::SliderClamping::Edits)
}
