//! How things stand, as the show last told the staff page.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;

use crate::config::Config;
use crate::engine::{EngineStatus, Obstacles};
use crate::model::{Act, CircleGame, Control, DrumTrouble, Fault, Override, Workshop};
use crate::upkeep::{Faults, health};

/// The show posts many times a second.
const STALE: Duration = Duration::from_secs(10);

#[derive(Clone, Serialize)]
pub struct Status {
    name: String,
    pub(super) open: bool,
    pub(super) muted: bool,
    pub(super) volume: f32,
    /// The settings leave nothing to hear.
    silent: bool,
    has_hours: bool,
    /// What the hours say.
    due_open: bool,
    /// Whether staff keep the show awake or asleep.
    kept_open: Option<bool>,
    held: bool,
    /// The staff's overrides, and when they end.
    overruled: Option<String>,
    presets: Vec<String>,
    preset: Option<String>,
    /// The preset that staff have chosen over the timetable.
    chosen_preset: Option<String>,
    act: Option<Act>,
    game: Option<CircleGame>,
    obstacles: Obstacles,
    has_password: bool,
    /// Some device has yet to be tried, so `faults` may be too few.
    #[serde(skip)]
    pub(super) is_checking: bool,
    pub(super) faults: Vec<ListedFault>,
    stations: Vec<StationStatus>,
    #[serde(skip)]
    pub(super) config: Arc<Config>,
    #[serde(skip)]
    pub(super) config_path: Arc<Path>,
}

#[derive(Clone, Serialize)]
pub struct ListedFault {
    #[serde(flatten)]
    pub fault: Fault,
    /// A drum's tile tells of it in plainer words.
    is_on_a_tile: bool,
}

#[derive(Clone, Serialize)]
struct StationStatus {
    /// The venue's name for it, or empty.
    name: String,
    /// As in CSS.
    colour: String,
    /// Real ones, since the start.
    strokes: u64,
    visits_today: u64,
    in_play: bool,
    /// What is wrong with it, and what floor staff can do.
    trouble: Option<[&'static str; 2]>,
}

impl From<Fault> for ListedFault {
    fn from(fault: Fault) -> Self {
        Self {
            is_on_a_tile: fault.drums.is_some(),
            fault,
        }
    }
}

fn for_floor_staff(trouble: DrumTrouble) -> [&'static str; 2] {
    match trouble {
        DrumTrouble::Unplugged => [
            "is not connected",
            "Push its cable in at both ends, in the same socket as before, and see that it is switched on. If that does not help, untick In play and tell the technician.",
        ],
        DrumTrouble::Microphone => [
            "is not being heard",
            "Push its microphone's cable in at both ends, and see that the box that it leads to is on. If that does not help, untick In play and tell the technician.",
        ],
        DrumTrouble::Clipping => [
            "is too loud for its microphone",
            "It still plays. Move the microphone back if it has slipped, or tell the technician.",
        ],
        DrumTrouble::Stuck => [
            "is playing by itself",
            "Take off anything that lies on it, and push its cable in. If that does not help, untick In play and tell the technician.",
        ],
        DrumTrouble::Unplayed => [
            "may be dead",
            "Nobody has been heard at it while the others were busy. Hit it. If it does not light up here, push its cable in, or untick In play and tell the technician.",
        ],
    }
}

impl Status {
    /// `visits_today` is given a station's index.
    pub fn of(
        engine: &EngineStatus,
        faults: &Faults,
        visits_today: impl Fn(usize) -> u64,
        config_path: &Path,
    ) -> Self {
        let (config, is_checking, present) =
            (&engine.config, faults.is_checking(), faults.present());
        let stations = (config.stations.iter().enumerate()).map(|(index, station)| StationStatus {
            name: station.name.clone(),
            colour: config.station_light(index).to_string(),
            strokes: engine.drums[index].strokes,
            visits_today: visits_today(index),
            in_play: !station.out_of_play,
            trouble: (present.iter().find_map(|it| it.trouble_at(index)))
                .filter(|_| !station.out_of_play)
                .map(for_floor_staff),
        });
        Self {
            name: config.alerts.name.clone(),
            open: engine.is_open,
            muted: engine.overrides.is_muted(),
            volume: engine.in_force.sound.volume,
            silent: engine.in_force.is_silent(),
            has_hours: config.hours.ever_closes(),
            due_open: engine.is_due_open,
            kept_open: engine.overrides.open(),
            held: engine.overrides.is_held(),
            overruled: engine.overruled.clone(),
            presets: config.presets.iter().map(|it| it.name.clone()).collect(),
            preset: engine.in_force.preset_name().map(str::to_owned),
            chosen_preset: engine.overrides.preset().map(str::to_owned),
            act: engine.act,
            game: engine.game,
            obstacles: engine.obstacles,
            has_password: !config.web.password.is_none(),
            is_checking,
            stations: stations.collect(),
            faults: present.into_iter().map(Into::into).collect(),
            config: Arc::clone(config),
            config_path: config_path.into(),
        }
    }

    pub(super) fn obstacle_to(&self, control: &Control) -> Option<&'static str> {
        match control {
            Control::Workshop(workshop) => self.obstacles.to(*workshop),
            _ => None,
        }
    }

    pub(super) fn shows(&self, control: &Control) -> bool {
        match control {
            Control::Override(Override::Mute(muted), _) => self.muted == *muted,
            Control::Override(Override::Hold(held), _) => self.held == *held,
            Control::Override(Override::Open(open), None) => self.open == *open,
            Control::Override(Override::Open(open), Some(_)) => self.kept_open == Some(*open),
            Control::Override(Override::Preset(name), _) => {
                let chosen = self.chosen_preset.as_deref().unwrap_or_default();
                self.config.preset_called(chosen) == self.config.preset_called(name)
            }
            Control::Volume(volume) => self.volume == *volume,
            Control::InPlay(station, in_play) => {
                (self.stations.get(station.index())).is_none_or(|it| it.in_play == *in_play)
            }
            Control::Workshop(Workshop::Restart) => self.game.is_none(),
            Control::Workshop(Workshop::Finale) => self.act.is_some_and(Act::holds_the_stage),
            Control::Workshop(Workshop::Game(game)) => self.game == Some(*game),
        }
    }
}

#[derive(Clone, Default)]
pub struct SharedStatus(Arc<Mutex<Option<(Instant, Status)>>>);

impl SharedStatus {
    /// It never waits for the page's thread, which may have been set aside while reading.
    pub fn post(&self, status: Status) {
        if let Some(mut notice) = self.0.try_lock() {
            *notice = Some((Instant::now(), status));
        }
    }

    pub(super) fn read(&self) -> Option<Status> {
        let (posted_at, mut status) = self.0.lock().clone()?;
        if posted_at.elapsed() > STALE {
            status.faults.push(health::no_answer().into());
        } else if status.is_checking && status.faults.is_empty() {
            let cause = "the show is still trying its devices";
            status
                .faults
                .push(Fault::new(cause, "wait a moment").into());
        }
        Some(status)
    }
}
