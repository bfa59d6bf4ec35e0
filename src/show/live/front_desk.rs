//! What staff have set, and what they are told.

use std::path::Path;
use std::sync::Arc;

use log::Level;

use super::host::LiveHost;
use super::open_state::OpenState;
use super::scorer;
use super::settings_writer::SettingsWriter;
use crate::config::Config;
use crate::devices::Heartbeat;
use crate::model::{Fault, Micros};
use crate::show::Settings;
use crate::show::trace::Event;
use crate::stage::station_rgb;
use crate::upkeep::{Alarm, Faults, StaffOverrides, health};
use crate::web::{SharedStatus, StationStatus, Status};

const ROUND_EVERY: Micros = Micros::from_millis(1000);
/// How many rounds a thread may stand still. Scoring waits for no disk or driver, as the others may.
const SCORING_ROUNDS: u32 = 2;
const OTHER_ROUNDS: u32 = 20;
const POST_EVERY: Micros = Micros::from_millis(50);

pub struct FrontDesk {
    pub settings_writer: SettingsWriter,
    pads_alarm: Alarm,
    threads_alarm: Alarm,
    config_path: Arc<Path>,
    shared_status: SharedStatus,
    faults: Faults,
    told: StaffOverrides,
    next_round: Micros,
    next_post: Micros,
}

impl FrontDesk {
    pub fn open(
        settings: &Settings,
        shared_status: SharedStatus,
        start: Micros,
        faults: &Faults,
    ) -> Self {
        Self {
            settings_writer: SettingsWriter::start(&settings.file.path, faults),
            pads_alarm: faults
                .alarm(Level::Warn, "The other drums still play")
                .unchecked("the pads"),
            threads_alarm: faults.alarm(Level::Error, "The rest of the show goes on"),
            config_path: settings.file.path.as_path().into(),
            shared_status,
            faults: faults.clone(),
            told: StaffOverrides::default(),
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
    pub fn tell(
        &mut self,
        open_state: &OpenState,
        config: &Arc<Config>,
        host: &LiveHost,
        now: Micros,
    ) {
        let told = std::mem::replace(&mut self.told, open_state.overrides);
        if told != self.told {
            self.settings_writer.keep(self.told);
        }
        if (told.muted, told.open) != (self.told.muted, self.told.open) {
            let StaffOverrides { muted, open, .. } = self.told;
            host.tracer.note(now, Event::Overruled { muted, open });
            log::info!(
                "{}",
                open_state
                    .overrides_in_words(&config.hours)
                    .as_deref()
                    .unwrap_or("sound and hours are as usual again")
            );
        }
        if config.web.enabled && now >= self.next_post {
            self.next_post = now + POST_EVERY;
            self.shared_status
                .post(self.status(open_state, config, host));
        }
    }

    fn status(&self, open_state: &OpenState, config: &Arc<Config>, host: &LiveHost) -> Status {
        let ids = config.drum_ids();
        let stations = config
            .stations
            .iter()
            .enumerate()
            .map(|(index, station)| StationStatus {
                colour: format!("#{:06X}", station_rgb(ids, index)),
                strokes: host.real_strokes[index],
                visits_today: host.records.visits_today(ids.at(index)),
                in_play: !station.out_of_play,
            });
        Status {
            open: open_state.are_open(),
            muted: open_state.overrides.muted,
            volume: config.sound.volume,
            due_open: open_state.are_due_open,
            overruled: open_state.overrides_in_words(&config.hours),
            is_checking: self.faults.is_checking(),
            faults: self.faults.present(),
            stations: stations.collect(),
            config: Arc::clone(config),
            config_path: Arc::clone(&self.config_path),
        }
    }
}
