//! The thread that owns the engine. It steps it by the clock, hands each effect to whoever carries
//! it out, and publishes snapshots. Nothing here waits for a frame, a device or a disk.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, Select, Sender};

use super::config_thread::ConfigRequest;
use super::frames::FrameWriter;
use super::records_thread::RecordsLink;
use super::router::{Numbered, RouterLink};
use super::scorer::Scorer;
use super::state_files::StateLink;
use super::supervisor::{EngineUpdate, SupervisorLink};
use super::tracer::Tracer;
use crate::devices::osc::OscSender;
use crate::devices::speakers::Speakers;
use crate::devices::{Clock, InputQueue, Worker};
use crate::engine::{Command, Effect, Engine, EngineStatus, Event, Now, OscMessage};
use crate::model::Micros;
use crate::music::Feed;
use crate::upkeep::Faults;

/// The longest that one turn may spend on catching up, before it publishes what it has.
const STEPPING_BUDGET: Micros = Micros::from_millis(15);
const STATUS_EVERY: Micros = Micros::from_millis(40);

pub struct EngineThread {
    pub engine: Engine,
    pub clock: Clock,
    pub inbox: Inbox,
    pub outputs: Outputs,
    pub frames: FrameWriter,
    pub progress: Progress,
}

pub struct Inbox {
    pub inputs: Receiver<Numbered>,
    /// Keeps `inputs` open after the router has ended, as a closed channel is always ready.
    pub _inputs_sender: Sender<Numbered>,
    /// From the staff page, OSC, the supervisor and the config thread.
    pub commands: Receiver<Command>,
    /// Apart from the others, so that they can be counted and no flood can crowd them out.
    pub window_commands: Receiver<Command>,
}

/// The ways to those who carry out effects. None of them makes its caller wait.
pub struct Outputs {
    pub speakers: Arc<Speakers>,
    pub feed: Feed,
    pub router: RouterLink,
    pub scorer: Scorer,
    pub supervisor: SupervisorLink,
    pub config_thread: Sender<ConfigRequest>,
    pub state: StateLink,
    pub records: RecordsLink,
    pub tracer: Tracer,
    pub osc: OscSender,
    /// Keeps the count of what did not fit.
    pub input_queue: InputQueue,
    pub faults: Faults,
}

#[derive(Default)]
pub struct Progress {
    window_commands: u64,
    next_status: Micros,
    /// What the log last said of the overrides and of the preset.
    logged: [Option<String>; 2],
}

impl EngineThread {
    /// Dropping the worker has the engine finish first.
    pub fn spawn(mut self) -> Worker {
        Worker::spawn("engine", move |stop| {
            let inputs = self.inbox.inputs.clone();
            let commands = [&self.inbox.commands, &self.inbox.window_commands].map(Clone::clone);
            let mut news = Select::new();
            news.recv(&inputs);
            for commands in &commands {
                news.recv(commands);
            }
            while stop.continues_after(Duration::ZERO) {
                let rest = self.turn() - self.clock.now();
                news.ready_timeout(rest.duration()).ok();
            }
            self.take_inputs();
            self.obey_commands();
            self.engine.finish();
            self.pass_on_effects();
        })
    }

    /// Brings the show up to the present, and returns when it next has something to do.
    fn turn(&mut self) -> Micros {
        self.take_inputs();
        self.obey_commands();
        self.step_until(self.clock.now());
        self.take_inputs();
        self.engine.hear_all();
        let now = self.now();
        let next_turn = self.engine.tick(now);
        self.pass_on_effects();
        self.frames.publish(&mut self.engine);
        if now.time >= self.progress.next_status {
            self.progress.next_status = now.time + STATUS_EVERY;
            let status = self.engine.status(now);
            self.log_changes(&status);
            self.outputs.supervisor.updates.post(EngineUpdate {
                status,
                window_commands: self.progress.window_commands,
            });
        }
        next_turn
    }

    fn now(&self) -> Now {
        Now {
            time: self.clock.now(),
            wall_clock: jiff::Timestamp::now(),
        }
    }

    /// Takes only what has arrived by now, so that a flood cannot hold up a turn.
    fn take_inputs(&mut self) {
        for input in self.inbox.inputs.try_iter().take(self.inbox.inputs.len()) {
            self.engine.on_input(&input.routed);
            self.frames.note(input);
        }
    }

    fn obey_commands(&mut self) {
        let waiting = |queue: &Receiver<_>| queue.try_iter().take(queue.len()).collect::<Vec<_>>();
        let from_window = waiting(&self.inbox.window_commands);
        self.progress.window_commands += from_window.len() as u64;
        for command in waiting(&self.inbox.commands).into_iter().chain(from_window) {
            self.engine.obey(command, self.now());
            self.progress.next_status = Micros::ZERO;
        }
        self.pass_on_effects();
    }

    fn step_until(&mut self, now: Micros) {
        self.engine.skip_if_behind(now - STEPPING_BUDGET);
        while self.engine.next_step_time() <= now && self.clock.now() - now <= STEPPING_BUDGET {
            if let Some(ratings) = self.outputs.scorer.latest() {
                self.engine.on_ratings(ratings);
            }
            self.engine.step();
            self.frames.is_outdated = true;
            self.pass_on_effects();
        }
    }

    fn pass_on_effects(&mut self) {
        for effect in self.engine.take_effects() {
            self.outputs.pass_on(effect);
        }
    }

    fn log_changes(&mut self, status: &EngineStatus) {
        let preset =
            (status.in_force.preset_name()).map(|name| format!("the preset {name:?} applies"));
        let news = [
            (
                status.overruled.clone(),
                "sound and hours are as usual again",
            ),
            (preset, "no preset applies"),
        ];
        for (logged, (words, usual)) in self.progress.logged.iter_mut().zip(news) {
            if *logged != words {
                log::info!("{}", words.as_deref().unwrap_or(usual));
                *logged = words;
            }
        }
    }
}

impl Outputs {
    fn pass_on(&mut self, effect: Effect) {
        match effect {
            Effect::Cue(cue) => self.feed.cue(cue),
            Effect::Sound(stroke) => self.feed.strike(stroke),
            Effect::Judge(input) => {
                if !self.scorer.send(input) {
                    self.input_queue.count_drop();
                }
            }
            Effect::Trace(time, event) => {
                match event {
                    Event::Hours { open: true } => log::info!("open"),
                    Event::Hours { .. } => log::info!("closed: dark and silent until opening time"),
                    _ => {}
                }
                self.tracer.note(time, event);
            }
            Effect::Osc(message) => self.send_osc(&message),
            Effect::Record(record) => self.records.record(record),
            Effect::Gate { is_open, is_muted } => {
                self.router.set_open(is_open);
                self.speakers.set_open(is_open);
                self.speakers.set_muted(is_muted);
            }
            // The devices, which may take long over it, follow the supervisor's next update.
            Effect::Reconfigure(config) => {
                self.router.reconfigure(&config);
                self.scorer.reconfigure(&config);
                self.records.reconfigure(&config);
                self.osc.reconfigure(&config.osc, &self.faults);
            }
            Effect::SaveConfig(edit) => ConfigRequest::Save(edit).send_to(&self.config_thread),
            Effect::SaveOverrides(overrides) => self.state.overrides.post(overrides),
            Effect::SaveRoost(roost) => self.state.roost.post(roost),
            Effect::SaveSeason(season) => self.state.season.post(season),
            Effect::Calibrate(station) => drop(self.supervisor.calibrations.try_send(station)),
        }
    }

    fn send_osc(&self, message: &OscMessage) {
        match *message {
            OscMessage::Stroke(ref stroke) => self.osc.stroke(stroke),
            OscMessage::Ratings(ref merits) => self.osc.ratings(merits),
            OscMessage::Blossom(share) => self.osc.blossom(share),
            OscMessage::Finale(begins) => self.osc.finale(begins),
            OscMessage::Act(act) => self.osc.act(act),
            OscMessage::Hatch(station, grade) => self.osc.hatch(station, grade),
            OscMessage::Game(game, is_won) => self.osc.game(game, is_won),
            OscMessage::Beat { count, bpm } => self.osc.beat(count, bpm),
            OscMessage::Health { is_open, faults } => self.osc.health(is_open, faults),
        }
    }
}
