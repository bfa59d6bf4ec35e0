//! A guide bird for each drum. Only one of them asks for attention at a time.

mod antics;
mod game;
mod lessons;
mod run;

use std::ops::Range;

use rand::RngExt;

use super::news::Outbox;
use crate::config::Config;
use crate::model::{
    Act, Attendance, Cue, Finale, MAX_STATIONS, Micros, Performer, Ratings, Rng, StationId, Stroke,
    TapKind, rng_for,
};
pub use antics::GuideView;
use game::{Game, GamePhase, OtherDrums};

/// A guide keeps off a drum for this long after a stroke, and none pecks for as long after any.
const MAKES_WAY: Micros = Micros::from_millis(5000);
/// From one guide's pecking until the next one's.
const PECK_EVERY_S: Range<f64> = 1.8..3.2;
/// Staff hear it all day, so nearly all pecking is silent.
const HEARD_EVERY_S: Range<f64> = 25.0..45.0;
/// When each peck comes, in milliseconds.
const PECKINGS: [&[i64]; 3] = [&[300, 600, 900], &[300, 540, 1020], &[300, 780, 1020]];
const PECK_VELOCITY: u8 = 85;

/// What the guides see round them.
pub struct Surroundings {
    pub is_open: bool,
    pub attendance: Attendance,
    /// By station: one of the crowd has stepped up to it.
    pub is_manned: [bool; MAX_STATIONS],
}

struct Guide {
    game: Game,
    view: GuideView,
    pecks: Vec<Micros>,
    is_out_of_play: bool,
}

pub struct Guides {
    guides: Vec<Guide>,
    start: Micros,
    /// The silence after which attract mode begins, if it does.
    attract_after: Option<Micros>,
    /// When any drum was last struck, by a visitor or the crowd.
    struck_at: Option<Micros>,
    /// Whose turn it is to peck, when, and when that may next be heard.
    pecker: usize,
    pecks_at: Micros,
    heard_from: Micros,
    owes_farewell: bool,
    rng: Rng,
}

impl Guides {
    pub fn new(config: &Config, seed: u64, start: Micros) -> Self {
        let mut guides = Self {
            guides: Vec::new(),
            start,
            attract_after: None,
            struck_at: None,
            pecker: 0,
            pecks_at: start + Micros::from_millis(500),
            heard_from: start,
            owes_farewell: false,
            rng: rng_for("guides", seed),
        };
        guides.reconfigure(config);
        guides
    }

    pub fn reconfigure(&mut self, config: &Config) {
        let after_s = config.attract.after_seconds;
        self.attract_after = (after_s > 0.0).then(|| Micros::from_seconds(after_s));
        let count = config.stations.len() * usize::from(config.guide.enabled);
        self.guides.truncate(count);
        self.guides
            .extend((self.guides.len()..count).map(|index| Guide {
                game: Game::new(StationId::from_index(index)),
                view: GuideView::default(),
                pecks: Vec::new(),
                is_out_of_play: false,
            }));
        for (guide, station) in self.guides.iter_mut().zip(&config.stations) {
            guide.is_out_of_play = station.out_of_play;
        }
    }

    pub fn reset(&mut self, outbox: &mut Outbox) {
        for (index, guide) in self.guides.iter_mut().enumerate() {
            guide.game.give_up(outbox);
            guide.game = Game::new(StationId::from_index(index));
        }
    }

    pub fn game_at(&self) -> Option<StationId> {
        let index = self.guides.iter().position(|guide| guide.game.is_on());
        index.map(StationId::from_index)
    }

    pub fn views(&self) -> impl Iterator<Item = GuideView> {
        self.guides.iter().map(|guide| guide.view)
    }

    pub fn on_stroke(&mut self, stroke: &Stroke, outbox: &mut Outbox) {
        self.struck_at = Some(stroke.time);
        if stroke.performer() != Performer::Visitor {
            return;
        }
        for guide in &mut self.guides {
            guide.game.interrupt(outbox);
            if guide.pecks.last().is_some_and(|last| *last > stroke.time) {
                guide.pecks.clear();
                outbox.cues.push(Cue::CallEnded);
            }
        }
        if let Some(guide) = self.guides.get_mut(stroke.station.index()) {
            guide.game.on_stroke(stroke);
        }
    }

    pub fn step(
        &mut self,
        now: Micros,
        ratings: &Ratings,
        finale: Option<Finale>,
        surroundings: &Surroundings,
        outbox: &mut Outbox,
    ) {
        let act = finale.map(|finale| finale.act);
        let is_upstaged = act.is_some_and(|act| act < Act::Lull);
        self.owes_farewell =
            act.is_some() && surroundings.is_open && (self.owes_farewell || is_upstaged);
        for index in 0..self.guides.len() {
            let neighbours = self.neighbours_of(index, now, ratings);
            let game = &mut self.guides[index].game;
            if is_upstaged || !surroundings.is_open || ratings.stations[index].is_leak {
                game.give_up(outbox);
            } else {
                game.step(now, neighbours, &mut self.rng, outbox);
            }
        }
        if self.owes_farewell && !is_upstaged {
            self.say_farewell(now, outbox);
        }
        let is_quiet = self.struck_at.is_none_or(|last| now - last > MAKES_WAY);
        if now >= self.pecks_at && is_quiet && finale.is_none() && self.game_at().is_none() {
            self.peck(now, surroundings, outbox);
        }
        for (index, guide) in self.guides.iter_mut().enumerate() {
            let is_played =
                guide.game.run.silence(now) < MAKES_WAY || surroundings.is_manned[index];
            guide.view.step(now, &guide.game, &guide.pecks, is_played);
            let is_listening = matches!(guide.game.turn, GamePhase::Listening { .. });
            guide
                .view
                .beckon(is_listening || (act == Some(Act::Breath) && is_played));
        }
    }

    fn neighbours_of(&self, own: usize, now: Micros, ratings: &Ratings) -> OtherDrums {
        let others = (self.guides.iter().zip(&ratings.stations).enumerate())
            .filter(|(index, (_, rating))| *index != own && !rating.is_leak)
            .map(|(_, (guide, _))| &guide.game);
        let silences = others.clone().map(|game| game.run.silence(now));
        OtherDrums {
            silence: silences.min().unwrap_or(Micros(i64::MAX)),
            are_called: others.clone().any(Game::is_on),
            have_struck_up: { others }.any(|game| game.run.count > 2 && !game.run.is_over(now)),
        }
    }

    /// Once all have stopped, to whoever played last.
    fn say_farewell(&mut self, now: Micros, outbox: &mut Outbox) {
        if self.guides.iter().any(|guide| !guide.game.run.is_over(now)) {
            return;
        }
        self.owes_farewell = false;
        let is_free = self.game_at().is_none();
        let games = self.guides.iter_mut().map(|guide| &mut guide.game);
        let last = games
            .filter(|_| is_free)
            .min_by_key(|game| game.run.silence(now));
        last.into_iter()
            .for_each(|game| game.say_farewell(now, outbox));
    }

    fn peck(&mut self, now: Micros, surroundings: &Surroundings, outbox: &mut Outbox) {
        self.pecks_at = now + Micros::from_seconds(self.rng.random_range(PECK_EVERY_S));
        self.pecker = (self.pecker + 1) % self.guides.len().max(1);
        let Some(guide) = self
            .guides
            .get_mut(self.pecker)
            .filter(|it| it.view.aside == 0.0 && !it.is_out_of_play)
        else {
            return;
        };
        let pecking = PECKINGS[self.rng.random_range(0..PECKINGS.len())];
        guide.pecks = pecking
            .iter()
            .map(|ms| now + Micros::from_millis(*ms))
            .collect();
        let attendance = &surroundings.attendance;
        if now >= self.heard_from
            && attendance.is_deserted(self.start, now, self.attract_after)
            && !surroundings.is_manned.contains(&true)
        {
            self.heard_from = now + Micros::from_seconds(self.rng.random_range(HEARD_EVERY_S));
            let sound = |time: &Micros| guide.game.tap(*time, PECK_VELOCITY, TapKind::Peck);
            outbox.cues.extend(guide.pecks.iter().map(sound));
        }
    }
}
