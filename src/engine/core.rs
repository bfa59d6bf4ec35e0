//! One step of the show: the world hears its strokes, moves, and tells what came of it.

use std::collections::VecDeque;

use super::effect::{Effect, JudgeInput, OscMessage, Record};
use super::event::Event;
use crate::config::Config;
use crate::model::{Cue, Micros, Source, Stroke, Workshop};
use crate::stage::{Scene, Stage};
use crate::visit::News;
use crate::world::World;

pub struct Core {
    pub world: World,
    pub scene: Option<Scene>,
    /// Strokes from outside the world, which have been given to the mixer already.
    pub unheard: VecDeque<Stroke>,
    /// What a technician plays is recorded, but is no visit.
    pub is_setting_up: bool,
    /// A step hears strokes up to its end, which may be later than a frame within it.
    undrawn: VecDeque<Stroke>,
    has_begun: bool,
    seed: u64,
}

impl Core {
    pub fn new(config: &Config, seed: u64, start: Micros) -> Self {
        Self {
            world: World::new(config, seed, start),
            scene: None,
            unheard: VecDeque::new(),
            is_setting_up: false,
            undrawn: VecDeque::new(),
            has_begun: false,
            seed,
        }
    }

    /// Starts afresh only the parts whose settings differ.
    pub fn reconfigure(&mut self, old: &Config, new: &Config) {
        self.world.reconfigure(old, new);
        if self.scene.is_some() && Stage::is_outdated_by(old, new) {
            self.scene = Some(Scene::new(new, self.seed));
        }
    }

    pub fn lead(&mut self, workshop: Workshop, effects: &mut Vec<Effect>) {
        self.hear_until(self.world.time(), effects);
        self.world.lead(workshop);
        self.pass_on_cues(effects);
        effects
            .extend((workshop == Workshop::Restart).then_some(Effect::Judge(JudgeInput::Restart)));
    }

    pub fn begin_demo(&mut self, config: &Config, effects: &mut Vec<Effect>) {
        self.lead(Workshop::Restart, effects);
        self.world.begin_demo(config);
    }

    pub fn next_time(&self) -> Micros {
        match self.has_begun {
            true => self.world.next_time(),
            false => self.world.time(),
        }
    }

    pub fn step(&mut self, effects: &mut Vec<Effect>) {
        self.listen(effects);
        if std::mem::replace(&mut self.has_begun, true) {
            self.draw_strokes_until(self.world.time());
            self.world.step();
            (self.scene.iter_mut()).for_each(|scene| scene.follow(&self.world));
        }
        self.pass_on_cues(effects);
        let time = self.world.time();
        effects.extend(Event::of_step(&self.world).map(|event| Effect::Trace(time, event)));
        (self.world.visit.news().iter()).for_each(|news| announce(news, effects));
    }

    /// Hears the strokes of the next step. Visitors come first, since they dismiss the crowd.
    pub fn listen(&mut self, effects: &mut Vec<Effect>) {
        let until = self.next_time();
        self.hear_until(until, effects);
        while let Some(stroke) = self.world.own_stroke_due(until) {
            if self.world.is_open {
                self.hear(stroke, effects);
            }
        }
    }

    pub fn hear_until(&mut self, until: Micros, effects: &mut Vec<Effect>) {
        while let Some(stroke) = self.unheard.pop_front_if(|stroke| stroke.time <= until) {
            self.hear(stroke, effects);
        }
    }

    pub fn update_scene(&mut self, time: Micros) -> Option<&Scene> {
        self.draw_strokes_until(time);
        let scene = self.scene.as_mut()?;
        scene.look_at(&self.world);
        Some(scene)
    }

    fn hear(&mut self, stroke: Stroke, effects: &mut Vec<Effect>) {
        self.world.on_stroke(&stroke);
        self.pass_on_cues(effects);
        self.undrawn.push_back(stroke);
        effects.extend([
            Effect::Judge(JudgeInput::Stroke(stroke)),
            Effect::Trace(stroke.time, Event::stroke(&stroke)),
            Effect::Osc(OscMessage::Stroke(stroke)),
        ]);
        if !stroke.source.is_stand_in() {
            let is_counted = !self.is_setting_up && stroke.source != Source::File;
            effects.push(Effect::Record(Record::Stroke { stroke, is_counted }));
        }
    }

    fn draw_strokes_until(&mut self, time: Micros) {
        while let Some(stroke) = self.undrawn.pop_front_if(|stroke| stroke.time <= time) {
            (self.scene.iter_mut()).for_each(|scene| scene.on_stroke(&stroke));
        }
    }

    fn pass_on_cues(&mut self, effects: &mut Vec<Effect>) {
        for cue in self.world.take_cues() {
            effects.push(Effect::Cue(cue));
            if matches!(cue, Cue::StandInsDismissed) {
                effects.push(Effect::Judge(JudgeInput::StandInsDismissed));
            }
        }
    }
}

/// Tells the statistics and the lighting desks of what has come about.
fn announce(news: &News, effects: &mut Vec<Effect>) {
    let record = match *news {
        News::Answer { station, echo, .. } if echo.is_accepted() => Some(Record::Echo(station)),
        News::FinaleBegins {
            is_by_staff: true, ..
        } => Some(Record::StaffFinale),
        News::FinaleBegins { station, .. } => station.map(Record::Finale),
        News::Hatch { station, .. } => Some(Record::Hatching(station)),
        News::GameBegins(ref script) if script.is_by_staff => Some(Record::StaffGame),
        News::GameBegins(ref script) => Some(Record::Game(script.players[0])),
        _ => None,
    };
    let message = match news {
        News::FinaleBegins { .. } => Some(OscMessage::Finale(true)),
        News::FinaleEnds => Some(OscMessage::Finale(false)),
        News::Act(act) => Some(OscMessage::Act(*act)),
        News::Hatch { station, bird } => Some(OscMessage::Hatch(*station, bird.grade)),
        News::GameBegins(script) => Some(OscMessage::Game(script.game, None)),
        News::GameEnds { script, is_won } => Some(OscMessage::Game(script.game, Some(*is_won))),
        News::Call { .. } | News::Answer { .. } => None,
    };
    effects.extend(
        message
            .map(Effect::Osc)
            .into_iter()
            .chain(record.map(Effect::Record)),
    );
}
