//! Learning which pads are whose, and a meter, floor and curve for each.

use egui::{DragValue, Grid, Label, Ui};

use super::frame_info::FrameInfo;
use super::learning::{learn, pad_rule};
use super::status::Peak;
use super::widgets::{BAD, GOOD, meter, slider, station_titles};
use crate::config::{Config, PadResponse};
use crate::devices::ports::Ignored;
use crate::model::StationId;
use crate::patchbay::{Hit, Rejection, response_of};
use crate::show::live::Report;

const MAX_LISTED: usize = 96;
/// While learning, a pad that stays under this share of the hardest hit was only shaken.
const SHAKEN_SHARE: f32 = 0.4;

struct PadMeter {
    last: Hit,
    outcome: Result<StationId, Rejection>,
    /// Its hardest hit since learning began.
    hardest: u8,
}

#[derive(Default)]
pub struct Pads {
    seen: Vec<PadMeter>,
    learning: Option<usize>,
}

impl Pads {
    pub fn listen(&mut self, frame: &FrameInfo) {
        for routed in frame.routed {
            let Some(hit) = &routed.hit else { continue };
            let mut pad = PadMeter {
                last: hit.clone(),
                outcome: routed.outcome.map(|stroke| stroke.station),
                hardest: if routed.outcome == Err(Rejection::Stuck) {
                    0
                } else {
                    hit.velocity
                },
            };
            let is_same = |seen: &PadMeter| {
                let last = &seen.last;
                (&last.instrument, last.channel, last.note)
                    == (&hit.instrument, hit.channel, hit.note)
            };
            match self.seen.iter().position(is_same) {
                Some(index) => {
                    pad.hardest = pad.hardest.max(self.seen[index].hardest);
                    self.seen[index] = pad;
                }
                None if self.seen.len() < MAX_LISTED => self.seen.push(pad),
                None => {}
            }
        }
    }

    pub fn page(&mut self, ui: &mut Ui, report: &Report, draft: &mut Config) {
        match self.learning.filter(|&index| index < draft.stations.len()) {
            Some(index) => self.learn(ui, report, draft, index),
            None => self.stations(ui, draft),
        }
        self.strays(ui, report, draft);
        ui.separator();
        ui.add(slider(&mut draft.midi.crosstalk, 0.0..=0.9).text("Crosstalk rejection"));
        ui.weak("Raise it if one station still sets off its neighbour after ten strokes. Try 0.4.");
        ui.separator();
        ui.weak(
            "Hit a pad to list it. Floor drops softer hits; a curve under 1 livens a dull pad.",
        );
        Grid::new("pads").striped(true).show(ui, |ui| {
            for pad in &self.seen {
                pad_row(ui, report, draft, pad);
                ui.end_row();
            }
        });
    }

    pub fn stop_learning(&mut self) {
        self.learning = None;
    }

    fn strays(&self, ui: &mut Ui, report: &Report, draft: &mut Config) {
        for port in Ignored::by(draft).strays(&report.ports) {
            ui.horizontal(|ui| {
                ui.colored_label(BAD, format!("{} has no station", port.name));
                let is_new = !draft.midi.ignore.contains(&port.name);
                if is_new && ui.button("It is no drum: ignore it").clicked() {
                    draft.midi.ignore.push(port.name.clone());
                }
            });
        }
    }

    fn stations(&mut self, ui: &mut Ui, draft: &mut Config) {
        Grid::new("learned").show(ui, |ui| {
            let titles = station_titles("Learn station", draft);
            for (index, station) in draft.stations.iter_mut().enumerate() {
                if ui.button(titles[index].clone()).clicked() {
                    self.learning = Some(index);
                    self.seen.iter_mut().for_each(|pad| pad.hardest = 0);
                }
                if let Some(rule) = station.midi.first() {
                    let port = rule.port.as_deref().unwrap_or("any device");
                    let mark = rule.serial.as_ref().or(rule.socket.as_ref());
                    ui.label(format!("{port} {}", mark.map_or("", String::as_str)));
                    if ui.button("Forget").clicked() {
                        station.midi.clear();
                    }
                }
                ui.end_row();
            }
        });
        ui.weak(
            "With none learned, each device takes a free station. Learn one, and learn them all.",
        );
    }

    fn learn(&mut self, ui: &mut Ui, report: &Report, draft: &mut Config, index: usize) {
        let hardest = self.seen.iter().map(|pad| pad.hardest).max().unwrap_or(0);
        let was_hit = |pad: &&PadMeter| f32::from(pad.hardest) > SHAKEN_SHARE * f32::from(hardest);
        let hit: Vec<_> = self.seen.iter().filter(was_hit).collect();
        ui.horizontal(|ui| {
            if ui
                .add_enabled(!hit.is_empty(), egui::Button::new("Done"))
                .clicked()
            {
                let hits: Vec<_> = hit.iter().map(|pad| pad.last.clone()).collect();
                learn(&mut draft.stations, index, &hits, &report.ports);
                self.learning = None;
            }
            if ui.button("Cancel").clicked() {
                self.learning = None;
            }
            let (number, count) = (index + 1, hit.len());
            ui.colored_label(
                GOOD,
                format!("Hit the pads of station {number}, firmly. Heard so far: {count}"),
            );
        });
    }
}

fn pad_row(ui: &mut Ui, report: &Report, draft: &mut Config, pad: &PadMeter) {
    let hit = &pad.last;
    ui.add_sized([150.0, 18.0], Label::new(&hit.instrument.name).truncate());
    ui.label(format!("note {}", hit.note));
    meter(ui, Peak::new(hit.time, hit.velocity).level(report.now));
    ui.label(hit.velocity.to_string());
    match pad.outcome {
        Ok(station) => ui.label(
            station_titles("station", draft)
                .into_iter()
                .nth(station.index())
                .unwrap_or_default(),
        ),
        Err(Rejection::NoStation) => ui.colored_label(BAD, "not learned"),
        Err(Rejection::UnderFloor) => ui.label("under floor"),
        Err(Rejection::Crosstalk) => ui.label("crosstalk"),
        Err(Rejection::SecondCable) => ui.colored_label(BAD, "second cable"),
        Err(Rejection::OutOfPlay(_)) => ui.label("out of play"),
        Err(Rejection::Stuck) => ui.colored_label(BAD, "stuck, muted"),
    };
    let responses = &mut draft.midi.pads;
    let current = response_of(responses, hit).map(|index| &responses[index]);
    let before = current.map_or((0, 1.0), |response| (response.floor, response.curve));
    let (mut floor, mut curve) = before;
    ui.add(DragValue::new(&mut floor).range(0..=127).prefix("floor "));
    ui.add(
        DragValue::new(&mut curve)
            .range(0.2..=5.0)
            .speed(0.01)
            .prefix("curve "),
    );
    if (floor, curve) != before {
        let pad = pad_rule(hit, &report.ports);
        responses.retain(|response| response.pad != pad);
        // In front, because of rules that are as exact the first wins.
        responses.insert(0, PadResponse { pad, floor, curve });
    }
}
