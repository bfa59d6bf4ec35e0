//! Giving stations a microphone, and calibrating it to its room.

use egui::{DragValue, Grid, Ui};

use super::widgets::{BAD, Conclusion, GOOD, device_choice, meter};
use crate::config::{Config, Mic};
use crate::devices::microphones::{self, CalibrationProgress};
use crate::model::StationId;
use crate::show::live::{Command, Report, Show};

#[derive(Default)]
pub struct MicrophonePage {
    inputs: Option<Vec<String>>,
    calibrating: Option<StationId>,
    /// How the last calibration ended.
    conclusion: Option<Conclusion>,
}

impl MicrophonePage {
    pub fn listen(&mut self, report: &Report, draft: &mut Config) {
        let (Some(station), Some(progress)) = (self.calibrating, self.progress(report)) else {
            return;
        };
        self.conclusion = Some(match progress {
            CalibrationProgress::Done(mic) => {
                if let Some(settings) = draft.stations.get_mut(station.index()) {
                    settings.mic = Some(mic.clone());
                }
                Conclusion::Good(format!("Station {} is calibrated", station.number()))
            }
            CalibrationProgress::Failed(cause) => Conclusion::Bad(cause.clone()),
            _ => return,
        });
        self.calibrating = None;
    }

    fn progress<'a>(&self, report: &'a Report) -> Option<&'a CalibrationProgress> {
        Some(
            &report
                .microphones
                .get(self.calibrating?.index())?
                .calibration,
        )
    }

    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, draft: &mut Config) {
        Grid::new("microphones").show(ui, |ui| {
            for (index, settings) in draft.stations.iter_mut().enumerate() {
                let mut has_one = settings.mic.is_some();
                if ui
                    .checkbox(&mut has_one, format!("Station {}", index + 1))
                    .changed()
                {
                    settings.mic = has_one.then(Mic::default);
                }
                if let Some(mic) = &mut settings.mic {
                    let level = report.microphones.get(index).and_then(|mic| mic.level);
                    self.row(ui, show, level, StationId::from_index(index), mic);
                }
                ui.end_row();
            }
        });
        ui.separator();
        match (self.progress(report), &self.conclusion) {
            (Some(CalibrationProgress::ListeningToRoom { seconds_left }), _) => {
                ui.colored_label(GOOD, format!("Do not drum. Talk and clap as visitors would: {seconds_left:.0} s"))
            }
            (Some(CalibrationProgress::AwaitingStrokes { left }), _) => {
                ui.colored_label(GOOD, format!("Now hit the drum as a visitor would: {left} more"))
            }
            (None, Some(conclusion)) => conclusion.show(ui),
            _ => ui.weak("Tick a station to give it a microphone. Calibrate it so that voices and applause are ignored."),
        };
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        show: &Show,
        level: Option<f32>,
        station: StationId,
        mic: &mut Mic,
    ) {
        let before = (mic.device.clone(), mic.channel);
        device_choice(
            ui,
            ("input", station),
            &mut mic.device,
            &mut self.inputs,
            microphones::list,
        );
        ui.add(
            DragValue::new(&mut mic.channel)
                .range(1..=64)
                .speed(0.05)
                .prefix("channel "),
        );
        if (&mic.device, mic.channel) != (&before.0, before.1) {
            // A calibration holds for one input only.
            *mic = Mic {
                device: mic.device.clone(),
                channel: mic.channel,
                ..Mic::default()
            };
        }
        let Some(level) = level else {
            ui.colored_label(BAD, "not working");
            return;
        };
        meter(ui, level.sqrt());
        if ui.button("Calibrate").clicked() {
            show.send(Command::Calibrate(station));
            (self.calibrating, self.conclusion) = (Some(station), None);
        }
    }
}
