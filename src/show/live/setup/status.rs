//! Is everything working: devices, frame rate, latency, and a meter for each station.

use egui::{Grid, Ui};

use super::{BAD, GOOD, meter};
use crate::devices::DeviceKind;
use crate::model::{MAX_STATIONS, Micros, StationId};
use crate::show::live::wiring::Show;
use crate::show::viewer::Viewer;

/// Players notice a longer way from stroke to sound.
const FELT_LATENCY: Micros = Micros::from_millis(10);

/// The last hit on something, as a level that falls.
#[derive(Clone, Copy, Default)]
pub struct Peak {
    time: Micros,
    velocity: u8,
}

impl Peak {
    pub fn new(time: Micros, velocity: u8) -> Self {
        Self { time, velocity }
    }

    pub fn level(self, now: Micros) -> f32 {
        f32::from(self.velocity) / 127.0 * (-2.0 * (now - self.time).seconds() as f32).exp()
    }
}

#[derive(Default)]
pub struct Status {
    frame_seconds: Option<f64>,
    peaks: [Peak; MAX_STATIONS],
}

impl Status {
    pub fn listen(&mut self, show: &Show, frame_time: Micros) {
        let smoothed = self.frame_seconds.get_or_insert(frame_time.seconds());
        *smoothed += 0.1 * (frame_time.seconds() - *smoothed);
        for stroke in show.routed.iter().filter_map(|routed| routed.outcome.ok()) {
            self.peaks[stroke.station.index()] = Peak::new(stroke.time, stroke.velocity);
        }
    }

    pub fn page(&self, ui: &mut Ui, show: &Show, viewer: &Viewer) {
        let rate = 1.0 / self.frame_seconds.unwrap_or(1.0).max(0.001);
        let quality = format!("{:?}", viewer.stage().quality()).to_lowercase();
        ui.label(format!(
            "Picture: {rate:.0} frames a second, at {quality} quality"
        ));
        match show.speakers.latency() {
            Some(latency) => {
                let colour = if latency > FELT_LATENCY { BAD } else { GOOD };
                let millis = latency.seconds() * 1000.0;
                ui.colored_label(
                    colour,
                    format!("Sound: {millis:.1} ms from stroke to speaker"),
                )
            }
            None => ui.colored_label(BAD, "Sound: no working output. Choose one under Sound"),
        };
        let [strokes, packets] = show.inlet.drops();
        ui.label(format!(
            "Dropped: {strokes} strokes in floods, {packets} malformed OSC packets"
        ));
        ui.separator();
        if !show.has_midi_device() {
            ui.label("No MIDI device is plugged in");
        }
        for ((kind, name), &connected) in &show.devices {
            let kind = match kind {
                DeviceKind::Midi => "MIDI",
                DeviceKind::Speakers => "Speakers",
                DeviceKind::Microphone => "Microphone",
            };
            let (colour, state) = if connected {
                (GOOD, "working")
            } else {
                (BAD, "missing")
            };
            ui.colored_label(colour, format!("{kind} {name}: {state}"));
        }
        ui.separator();
        Grid::new("stations").show(ui, |ui| {
            for title in ["", "Strokes", "Rating", "Microphone"] {
                ui.weak(title);
            }
            ui.end_row();
            for index in 0..show.config.stations.len() {
                ui.label(format!("Station {}", index + 1));
                meter(ui, self.peaks[index].level(show.clock.now()));
                meter(ui, show.world.ratings.stations[index].merit);
                let station = StationId::from_index(index);
                if let Some(level) = show.microphones.as_ref().and_then(|all| all.level(station)) {
                    meter(ui, level.sqrt());
                } else if show.config.stations[index].mic.is_some() {
                    ui.colored_label(BAD, "not working");
                }
                ui.end_row();
            }
        });
    }
}
