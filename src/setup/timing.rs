//! Difficulty, and finding how late a station's strokes arrive by tapping along with a click.

use egui::{DragValue, Grid, Ui};

use super::frame_info::FrameInfo;
use super::widgets::{Conclusion, GOOD, slider, station_titles};
use crate::config::{Config, Station};
use crate::engine::{Command, Metronome};
use crate::model::{Micros, StationId};
use crate::show::live::{Report, Show, ShowLink};

const CLICK_EVERY: Micros = Micros::from_millis(600);
/// The first taps only find the pulse.
const WARM_UP_TAPS: usize = 4;
const TAPS: usize = 16;
/// The middle half of the taps must lie this close together.
const MAX_SPREAD_MS: f32 = 80.0;

struct TapTest {
    station: StationId,
    first_click: Micros,
    taps: Vec<Micros>,
}

#[derive(Default)]
pub struct TimingPage {
    trial: Option<TapTest>,
    conclusion: Option<Conclusion>,
}

impl TimingPage {
    pub fn listen(&mut self, show: &Show, report: &Report, frame: &FrameInfo, draft: &mut Config) {
        let Some(trial) = &mut self.trial else { return };
        for stroke in frame
            .strokes()
            .filter(|stroke| stroke.station == trial.station)
        {
            if trial
                .taps
                .last()
                .is_none_or(|&last| (stroke.time - last).0 > CLICK_EVERY.0 / 2)
            {
                trial.taps.push(stroke.time);
            }
        }
        if trial.taps.len() < TAPS {
            return;
        }
        let first_heard = trial.first_click + report.latency.unwrap_or_default();
        let found = lateness_ms(&trial.taps[WARM_UP_TAPS..], first_heard);
        self.conclusion = Some(
            match (found, draft.stations.get_mut(trial.station.index())) {
                (Some(late), Some(station)) => {
                    station.latency_ms = late;
                    Conclusion::Good(format!(
                        "Station {} is set to {late} ms",
                        trial.station.number()
                    ))
                }
                _ => Conclusion::Bad(
                    "The taps were too uneven. Try again, one tap on each click".to_owned(),
                ),
            },
        );
        self.end(show);
    }

    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, draft: &mut Config) {
        ui.add(
            slider(&mut draft.scoring.difficulty, 0.0..=1.0)
                .text("Difficulty: 0 is generous, 1 is strict"),
        );
        ui.separator();
        ui.weak("If a drum reaches the computer late, tap along so that it is judged fairly.");
        Grid::new("latency").show(ui, |ui| {
            let titles = station_titles("Tap along on station", draft);
            for (index, station) in draft.stations.iter_mut().enumerate() {
                if ui.button(titles[index].clone()).clicked() {
                    self.begin(show, report, StationId::from_index(index));
                }
                let range = -Station::MAX_LATENCY_MS..=Station::MAX_LATENCY_MS;
                ui.add(
                    DragValue::new(&mut station.latency_ms)
                        .range(range)
                        .suffix(" ms late"),
                );
                let mut has_own = station.difficulty.is_some();
                if ui.checkbox(&mut has_own, "Its own difficulty").changed() {
                    station.difficulty = has_own.then_some(draft.scoring.difficulty);
                }
                if let Some(difficulty) = &mut station.difficulty {
                    ui.add(slider(difficulty, 0.0..=1.0));
                }
                ui.end_row();
            }
        });
        match (&self.trial, &self.conclusion) {
            (Some(trial), _) => {
                let left = TAPS - trial.taps.len();
                ui.colored_label(GOOD, format!("Hit the drum with each click: {left} more"));
                if ui.button("Cancel").clicked() {
                    self.end(show);
                }
            }
            (_, Some(conclusion)) => drop(conclusion.show(ui)),
            _ => {}
        }
    }

    fn begin(&mut self, show: &Show, report: &Report, station: StationId) {
        self.conclusion = None;
        if report.latency.is_none() {
            self.conclusion = Some(Conclusion::Bad(
                "The click needs working speakers. See Sound".to_owned(),
            ));
            return;
        }
        let first_click = report.now + CLICK_EVERY;
        show.send(Command::Metronome(Some(Metronome {
            station,
            next_click: first_click,
            every: CLICK_EVERY,
        })));
        self.trial = Some(TapTest {
            station,
            first_click,
            taps: Vec::new(),
        });
    }

    pub fn end(&mut self, show: &Show) {
        show.send(Command::Metronome(None));
        self.trial = None;
    }
}

/// The median distance of the taps from their nearest clicks, if they agree.
fn lateness_ms(taps: &[Micros], first_heard: Micros) -> Option<f32> {
    let half = CLICK_EVERY.0 / 2;
    let offset = |tap: &Micros| {
        (((*tap - first_heard).0 + half).rem_euclid(CLICK_EVERY.0) - half) as f32 / 1000.0
    };
    let mut offsets: Vec<f32> = taps.iter().map(offset).collect();
    offsets.sort_by(f32::total_cmp);
    let quartile = |which: usize| offsets[which * offsets.len() / 4];
    (quartile(3) - quartile(1) <= MAX_SPREAD_MS).then(|| quartile(2).round())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lateness_of(errors_ms: [i64; 8]) -> Option<f32> {
        let tap = |(click, error): (i64, i64)| Micros::from_millis(1000 + 600 * click + error);
        lateness_ms(
            &(3..).zip(errors_ms).map(tap).collect::<Vec<_>>(),
            Micros::from_millis(1000),
        )
    }

    #[test]
    fn tapping_finds_a_constant_offset_past_a_slip_and_refuses_random_taps() {
        assert_eq!(lateness_of([38, 45, 40, 200, 31, 40, 52, 36]), Some(40.0));
        assert_eq!(
            lateness_of([-20, -25, -18, -20, -11, -20, -30, -22]),
            Some(-20.0)
        );
        assert_eq!(lateness_of([-250, 130, 20, 270, -90, 180, -160, 60]), None);
    }
}
