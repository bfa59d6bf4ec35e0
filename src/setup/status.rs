//! Is everything working: faults, devices, frame rate, latency, and a meter for each station.

use egui::{Grid, Ui};

use super::frame_info::FrameInfo;
use super::widgets::{BAD, GOOD, meter, station_titles};
use crate::config::Quality;
use crate::devices::speakers::FELT_LATENCY;
use crate::model::{DeviceEvent, DeviceKind, Drops, MAX_STATIONS, Micros};
use crate::show::live::Report;

/// Under a 50 Hz display's rate, with room for a stray frame.
const SMOOTH_RATE: f64 = 45.0;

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
pub struct StatusPage {
    frame_seconds: Option<f64>,
    peaks: [Peak; MAX_STATIONS],
}

impl StatusPage {
    pub fn listen(&mut self, frame: &FrameInfo) {
        let smoothed = self.frame_seconds.get_or_insert(frame.took.seconds());
        *smoothed += 0.1 * (frame.took.seconds() - *smoothed);
        for stroke in frame.strokes() {
            self.peaks[stroke.station.index()] = Peak::new(stroke.time, stroke.velocity);
        }
    }

    pub fn page(&self, ui: &mut Ui, report: &Report, frame: &FrameInfo) {
        for fault in &report.faults {
            ui.colored_label(BAD, fault.to_string());
        }
        if !report.faults.is_empty() {
            ui.separator();
        }
        let rate = 1.0 / self.frame_seconds.unwrap_or(1.0).max(0.001);
        let quality = format!("{:?}", frame.quality).to_lowercase();
        let picture = format!("Picture: {rate:.0} frames a second, at {quality} quality");
        if rate < SMOOTH_RATE {
            let remedy = match frame.quality {
                Quality::Lowest => {
                    "Try fewer birds and people under Life, a lower resolution, or another graphics driver"
                }
                _ => {
                    "Try a lower quality, fewer birds and people under Life, or another graphics driver"
                }
            };
            ui.colored_label(BAD, format!("{picture}, which is slow. {remedy}"));
        } else {
            ui.colored_label(GOOD, picture);
        }
        match report.latency {
            Some(latency) => {
                let sound = format!(
                    "Sound: {:.1} ms from stroke to speaker",
                    latency.seconds() * 1000.0
                );
                if latency > FELT_LATENCY {
                    ui.colored_label(
                        BAD,
                        format!(
                            "{sound}, which is late. Choose the audio interface by name under Sound"
                        ),
                    )
                } else {
                    ui.colored_label(GOOD, sound)
                }
            }
            None => ui.colored_label(BAD, "Sound: no working output. Choose one under Sound"),
        };
        let Drops {
            strokes,
            osc_packets,
        } = report.drops;
        ui.label(format!(
            "Dropped: {strokes} strokes in floods, {osc_packets} malformed OSC packets"
        ));
        ui.separator();
        if !report.devices.iter().any(DeviceEvent::is_working_drum) {
            ui.label("No MIDI device or game drum is plugged in");
        }
        for device in &report.devices {
            let kind = match device.kind {
                DeviceKind::Midi => "MIDI",
                DeviceKind::Gamepad => "Gamepad",
                DeviceKind::Speakers => "Speakers",
                DeviceKind::Microphone => "Microphone",
            };
            let (colour, state) = match (device.connected, report.silent_devices.contains(device)) {
                (false, _) => (BAD, "missing"),
                (true, true) => (BAD, "silent"),
                (true, false) => (GOOD, "working"),
            };
            ui.colored_label(colour, format!("{kind} {}: {state}", device.name));
        }
        ui.separator();
        Grid::new("stations").show(ui, |ui| {
            for title in ["", "Strokes", "Rating", "Microphone"] {
                ui.weak(title);
            }
            ui.end_row();
            let titles = station_titles("Station", &report.engine.config);
            for (index, station) in report.engine.config.stations.iter().enumerate() {
                ui.label(titles[index].clone());
                meter(ui, self.peaks[index].level(report.now));
                meter(ui, report.engine.ratings.stations[index].merit);
                if let Some(level) = report.microphones.get(index).and_then(|mic| mic.level) {
                    meter(ui, level.sqrt());
                } else if station.mic.is_some() {
                    ui.colored_label(BAD, "not working");
                }
                ui.end_row();
            }
        });
    }
}
