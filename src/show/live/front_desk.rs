//! What staff have set, and what they are told.

use std::path::Path;
use std::sync::Arc;

use log::Level;

use super::clerk::Clerk;
use super::doors::Doors;
use super::scorer;
use super::wires::LiveWires;
use crate::config::Config;
use crate::devices::Heartbeat;
use crate::model::{Fault, Micros};
use crate::show::Settings;
use crate::show::trace::Event;
use crate::stage::station_rgb;
use crate::upkeep::{Alarm, Faults, Overrules, health};
use crate::web::{Noticeboard, StationStatus, Status};

const ROUND_EVERY: Micros = Micros::from_millis(1000);
/// How many rounds a thread may stand still. Scoring waits for no disk or driver, as the others may.
const SCORING_ROUNDS: u32 = 2;
const OTHER_ROUNDS: u32 = 20;
const POST_EVERY: Micros = Micros::from_millis(50);

pub struct FrontDesk {
    pub clerk: Clerk,
    pads_alarm: Alarm,
    threads_alarm: Alarm,
    config_path: Arc<Path>,
    board: Noticeboard,
    faults: Faults,
    told: Overrules,
    next_round: Micros,
    next_post: Micros,
}

impl FrontDesk {
    pub fn open(settings: &Settings, board: Noticeboard, start: Micros, faults: &Faults) -> Self {
        Self {
            clerk: Clerk::start(&settings.file.path, faults),
            pads_alarm: faults
                .alarm(Level::Warn, "The other drums still play")
                .unchecked("the pads"),
            threads_alarm: faults.alarm(Level::Error, "The rest of the show goes on"),
            config_path: settings.file.path.as_path().into(),
            board,
            faults: faults.clone(),
            told: Overrules::default(),
            // The devices are found meanwhile.
            next_round: start + ROUND_EVERY,
            next_post: start,
        }
    }

    /// Once a second.
    pub fn is_round_due(&mut self, now: Micros) -> bool {
        let is_due = now >= self.next_round;
        if is_due {
            self.next_round = (self.next_round + ROUND_EVERY).max(now + POST_EVERY);
        }
        is_due
    }

    /// Looks for the faults that no device reports. Call it once in each round.
    pub fn inspect(&self, config: &Config, mut missing_pads: Vec<Fault>) {
        if config.stations.iter().all(|it| it.out_of_play) {
            missing_pads.push(health::nothing_in_play());
        }
        self.pads_alarm.set(missing_pads);
        let stalled = Heartbeat::count_missed()
            .into_iter()
            .filter(|(name, missed)| {
                *missed
                    >= if *name == scorer::THREAD {
                        SCORING_ROUNDS
                    } else {
                        OTHER_ROUNDS
                    }
            });
        let faults = stalled.map(|(name, _)| {
            Fault::new(
                format!("a part of worldtree ({name}) has frozen"),
                "restart the show, and keep the log",
            )
        });
        self.threads_alarm.set(faults.collect());
    }

    /// Keeps and tells a mute, sleep or wake that has begun or ended, and posts to the staff page.
    pub fn tell(&mut self, doors: &Doors, config: &Arc<Config>, wires: &LiveWires, now: Micros) {
        let told = std::mem::replace(&mut self.told, doors.overrules);
        if told != self.told {
            self.clerk.keep(self.told);
        }
        if (told.muted, told.open) != (self.told.muted, self.told.open) {
            let Overrules { muted, open, .. } = self.told;
            wires.tracer.note(now, Event::Overruled { muted, open });
            log::info!(
                "{}",
                doors
                    .overrules_in_words(&config.hours)
                    .as_deref()
                    .unwrap_or("sound and hours are as usual again")
            );
        }
        if config.web.enabled && now >= self.next_post {
            self.next_post = now + POST_EVERY;
            self.board.post(self.status(doors, config, wires));
        }
    }

    fn status(&self, doors: &Doors, config: &Arc<Config>, wires: &LiveWires) -> Status {
        let ids = config.drum_ids();
        let stations = config
            .stations
            .iter()
            .enumerate()
            .map(|(index, station)| StationStatus {
                colour: format!("#{:06X}", station_rgb(ids, index)),
                strokes: wires.real_strokes[index],
                visits_today: wires.scribe.visits_today(ids.at(index)),
                in_play: !station.out_of_play,
            });
        Status {
            open: doors.are_open(),
            muted: doors.overrules.muted,
            volume: config.sound.volume,
            due_open: doors.are_due_open,
            overruled: doors.overrules_in_words(&config.hours),
            is_checking: self.faults.is_checking(),
            faults: self.faults.present(),
            stations: stations.collect(),
            config: Arc::clone(config),
            config_path: Arc::clone(&self.config_path),
        }
    }
}
