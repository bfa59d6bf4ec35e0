//! Giving stations a microphone, and calibrating it to its room.

use egui::{Grid, Ui};

use super::widgets::{BAD, Conclusion, GOOD, channel_choice, device_choice, meter, station_titles};
use crate::config::{Config, Mic};
use crate::devices::microphones::{self, CalibrationProgress};
use crate::engine::Command;
use crate::model::StationId;
use crate::show::live::{Report, Show, ShowLink};

#[derive(Default)]
pub struct MicrophonePage {
    inputs: Option<Vec<String>>,
    calibrating: Option<StationId>,
    /// How the last calibration ended.
    conclusion: Option<Conclusion>,
    /// A calibration holds for one input only, and comes back when that input does.
    calibrated: Vec<Mic>,
    /// The last that was unticked, with its station.
    unticked: Option<(usize, Mic)>,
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

    pub fn stop_calibrating(&mut self) {
        (self.calibrating, self.unticked) = (None, None);
    }

    /// The input as it was last calibrated, if it ever was.
    fn recall(&self, device: String, channel: u16) -> Mic {
        let plain = Mic {
            device,
            channel,
            ..Mic::default()
        };
        let known = self.calibrated.iter().find(|mic| mic.is_same_input(&plain));
        Mic {
            gate_dbfs: known.and_then(|mic| mic.gate_dbfs),
            stroke_dbfs: known.and_then(|mic| mic.stroke_dbfs),
            ..plain
        }
    }

    /// The one that the station had, or else the first input that no other has.
    fn first_choice(&mut self, index: usize, in_use: &[Mic]) -> Option<Mic> {
        let had = self.unticked.take_if(|(station, _)| *station == index);
        let device = in_use.first().cloned().unwrap_or_default().device;
        let fresh = (1..).map(|channel| self.recall(device.clone(), channel));
        let mut choices = had.map(|(_, mic)| mic).into_iter().chain(fresh);
        choices.find(|mic| !in_use.iter().any(|other| other.is_same_input(mic)))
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
        let in_use: Vec<Mic> = draft
            .stations
            .iter()
            .filter_map(|it| it.mic.clone())
            .collect();
        for mic in in_use
            .iter()
            .filter(|mic| mic.gate_dbfs.or(mic.stroke_dbfs).is_some())
        {
            self.calibrated.retain(|known| !known.is_same_input(mic));
            self.calibrated.push(mic.clone());
        }
        Grid::new("microphones").show(ui, |ui| {
            let titles = station_titles("Station", draft);
            for (index, settings) in draft.stations.iter_mut().enumerate() {
                let mut has_one = settings.mic.is_some();
                if ui.checkbox(&mut has_one, titles[index].clone()).changed() {
                    match settings.mic.take() {
                        Some(mic) => self.unticked = Some((index, mic)),
                        None => settings.mic = self.first_choice(index, &in_use),
                    }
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
        channel_choice(ui, &mut mic.channel);
        if (&mic.device, mic.channel) != (&before.0, before.1) {
            *mic = self.recall(mic.device.clone(), mic.channel);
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
