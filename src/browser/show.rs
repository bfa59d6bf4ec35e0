//! The instance in a worker: engine, judge and stage.

use serde::Deserialize;

use super::card::VisitLog;
use super::mail::{Mail, Notice, Outlet};
use super::settings::Settings;
use crate::config::Config;
use crate::engine::{Command, Effect, Lockstep, LockstepSetup, Record};
use crate::model::{Fault, Micros, Source};
use crate::scoring::{Catalogue, Judge};
use crate::stage::{FrameParams, Stage, write_png};
use crate::visit::OwnBird;

/// The longest that one turn may spend on catching up. A slow frame leaves many steps to take.
const STEPPING_BUDGET: Micros = Micros::from_millis(100);
const KEEPSAKE_SIZE: [u32; 2] = [1280, 720];

#[derive(Deserialize)]
pub struct ShowSetup {
    pub settings: Settings,
    pub seed: u64,
    pub is_demo: bool,
    pub is_traced: bool,
    pub has_picture: bool,
    pub has_keyboard: bool,
}

/// `page/types.d.ts` has the same.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ShowCommand {
    Settings(Settings),
    Demo,
}

pub struct Show {
    lockstep: Lockstep,
    stage: Option<Stage>,
    log: VisitLog,
    is_traced: bool,
    show_keys: bool,
    last_frame: Option<Micros>,
}

impl Show {
    pub fn new(setup: ShowSetup, outlet: &mut impl Outlet) -> Self {
        let (config, start) = (setup.settings.over(&Config::default()), outlet.now());
        let judge = Judge::new(&config, &Catalogue::default(), start);
        Self {
            lockstep: Lockstep::new(LockstepSetup {
                judge: judge.expect("the default heuristic is built in"),
                config,
                seed: setup.seed,
                start,
                is_demo: setup.is_demo,
                has_scene: setup.has_picture,
            }),
            stage: None,
            log: VisitLog::default(),
            is_traced: setup.is_traced,
            show_keys: setup.has_keyboard,
            last_frame: None,
        }
    }

    pub fn obey(&mut self, command: ShowCommand, outlet: &mut impl Outlet) {
        let command = match command {
            ShowCommand::Settings(settings) => {
                Command::FileChanged(Ok(settings.over(self.lockstep.engine.config()).into()))
            }
            ShowCommand::Demo => {
                if let Some(log) = self.log.end() {
                    self.hand_out_card(log, outlet);
                }
                Command::Demo
            }
        };
        self.lockstep.obey(command);
        self.carry_out_effects(outlet);
    }

    pub fn receive(&mut self, mail: &Mail) {
        if let Mail::Stroke(stroke) = *mail {
            self.show_keys =
                stroke.source == Source::Key || self.show_keys && stroke.source == Source::Touch;
            self.lockstep.engine.on_stroke(stroke);
        }
    }

    /// Brings the world up to the present.
    pub fn advance(&mut self, outlet: &mut impl Outlet) {
        let now = outlet.now();
        self.lockstep.engine.skip_if_behind(now);
        while self.lockstep.engine.next_step_time() <= now && outlet.now() - now <= STEPPING_BUDGET
        {
            self.lockstep.step(None);
            self.carry_out_effects(outlet);
            if let Some(log) = self.log.follow(self.lockstep.engine.world()) {
                self.hand_out_card(log, outlet);
            }
        }
        self.lockstep.engine.hear_all();
        self.carry_out_effects(outlet);
    }

    /// Draws the world as it stands. Only while the window is open.
    pub fn draw(&mut self, outlet: &mut impl Outlet) -> Result<(), Fault> {
        let engine = &mut self.lockstep.engine;
        let stage = match &mut self.stage {
            Some(stage) => stage,
            none => {
                let stage = none.insert(Stage::new(engine.config())?);
                stage.label_keys(&engine.config().stations, str::to_owned);
                stage
            }
        };
        let time = outlet.now();
        let last_frame = self.last_frame.replace(time);
        let params = FrameParams {
            // A step is taken only once all its strokes have been played.
            bodies_at: time - Micros::of_step(1),
            show_keys: self.show_keys,
            ..FrameParams::at(time)
        };
        if let Some(scene) = engine.update_scene(time) {
            // A picture that is too large for the driver is drawn smaller, which will do.
            stage
                .draw(scene, &params, time - last_frame.unwrap_or(time))
                .ok();
        }
        if last_frame.is_none() {
            outlet.tell(Notice::Shown);
        }
        Ok(())
    }

    fn carry_out_effects(&mut self, outlet: &mut impl Outlet) {
        for effect in self.lockstep.take_effects().collect::<Vec<_>>() {
            let world = self.lockstep.engine.world();
            match effect {
                Effect::Cue(cue) => outlet.send(Mail::Cue(cue)),
                Effect::Record(Record::Stroke { stroke, .. }) => self.log.on_stroke(stroke, world),
                Effect::Trace(time, event) if self.is_traced => outlet.tell(Notice::Trace {
                    line: event.to_line(time - world.start()),
                }),
                Effect::Reconfigure(config) => {
                    self.stage
                        .iter_mut()
                        .for_each(|stage| stage.adjust(&config));
                }
                // The page has no staff, no opening hours and no network, and keeps no records.
                _ => {}
            }
        }
    }

    fn hand_out_card(&mut self, log: VisitLog, outlet: &mut impl Outlet) {
        let card = log.card(self.lockstep.engine.world());
        if let Some(picture) = self.keepsake(log.bird.as_ref()) {
            outlet.attach("picture", &picture);
        }
        outlet.attach("recording", &log.into_recording());
        outlet.tell(Notice::Card(card));
    }

    /// The picture as it is now, with her bird in front, as a PNG file.
    fn keepsake(&mut self, bird: Option<&OwnBird>) -> Option<Vec<u8>> {
        let (stage, time) = (self.stage.as_mut()?, self.lockstep.engine.world().time());
        let scene = self.lockstep.engine.update_scene(time)?;
        let rgba = stage
            .portray(scene, &FrameParams::at(time), KEEPSAKE_SIZE, bird)
            .ok()?;
        let mut file = Vec::new();
        write_png(&mut file, KEEPSAKE_SIZE, &rgba).ok()?;
        Some(file)
    }
}
