//! Giving stations a microphone, and calibrating it to its room.

use egui::{DragValue, Grid, Ui};

use super::{BAD, GOOD, device_choice, meter};
use crate::config::{Config, Mic};
use crate::devices::microphones::{self, CalibrationProgress, Microphones};
use crate::model::StationId;
use crate::show::live::wiring::Show;

#[derive(Default)]
pub struct MicrophonePage {
    inputs: Option<Vec<String>>,
    calibrating: Option<StationId>,
    /// How the last calibration ended.
    verdict: Option<Result<String, String>>,
}

impl MicrophonePage {
    pub fn listen(&mut self, show: &Show, draft: &mut Config) {
        let (Some(station), Some(all)) = (self.calibrating, &show.microphones) else {
            return;
        };
        self.verdict = Some(match all.calibration(station) {
            CalibrationProgress::Done(mic) => {
                if let Some(settings) = draft.stations.get_mut(station.index()) {
                    settings.mic = Some(mic);
                }
                Ok(format!("Station {} is calibrated", station.number()))
            }
            CalibrationProgress::Failed(cause) => Err(cause),
            _ => return,
        });
        self.calibrating = None;
    }

    pub fn page(&mut self, ui: &mut Ui, show: &Show, draft: &mut Config) {
        let Some(all) = &show.microphones else { return };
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
                    self.row(ui, all, StationId::from_index(index), mic);
                }
                ui.end_row();
            }
        });
        ui.separator();
        match (self.calibrating.map(|station| all.calibration(station)), &self.verdict) {
            (Some(CalibrationProgress::ListeningToRoom { seconds_left }), _) => {
                ui.colored_label(GOOD, format!("Do not drum. Talk and clap as visitors would: {seconds_left:.0} s"))
            }
            (Some(CalibrationProgress::AwaitingStrokes { left }), _) => {
                ui.colored_label(GOOD, format!("Now hit the drum as a visitor would: {left} more"))
            }
            (None, Some(Ok(verdict))) => ui.colored_label(GOOD, verdict),
            (None, Some(Err(cause))) => ui.colored_label(BAD, cause),
            _ => ui.weak("Tick a station to give it a microphone. Calibrate it so that voices and applause are ignored."),
        };
    }

    fn row(&mut self, ui: &mut Ui, all: &Microphones, station: StationId, mic: &mut Mic) {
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
        let Some(level) = all.level(station) else {
            ui.colored_label(BAD, "not working");
            return;
        };
        meter(ui, level.sqrt());
        if ui.button("Calibrate").clicked() {
            all.calibrate(station);
            (self.calibrating, self.verdict) = (Some(station), None);
        }
    }
}
