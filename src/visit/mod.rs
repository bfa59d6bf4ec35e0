//! A visit's beginning, middle and end: the guides and their games, her own bird, the blossom and
//! the finale. Pure; imports only `model` and `config`.

mod blossom;
mod circle;
mod clockwork;
mod demo;
mod echo;
mod guide;
mod hatchery;
mod moment;
mod news;
mod onset;
mod own_bird;
mod programme;
mod prompt;
mod script;
mod steadiness;
#[cfg(test)]
mod tests;
mod visitor;
mod year;

pub use circle::CircleView;
pub use demo::Demo;
pub use echo::Echo;
pub use guide::GuideView;
pub use hatchery::{EggView, PERCHES, Perched, Roost, RoostingBird};
pub use moment::Surroundings;
pub use news::News;
pub use own_bird::OwnBird;
pub use script::Script;
pub use steadiness::deviation_s;

use crate::config::Config;
use crate::model::{
    Act, CircleGame, Cue, MAX_STATIONS, Micros, Performer, Ratings, SeasonId, Staging, StationId,
    Stroke, Workshop,
};
use blossom::Blossom;
use circle::Circle;
use guide::Guides;
use hatchery::Hatchery;
use moment::Moment;
use news::Outbox;
use programme::Programme;
use visitor::Visitor;
use year::{SeasonHold, Year};

pub struct Visit {
    /// While it is held, no finale or game begins by itself.
    pub is_held: bool,
    is_finale_asked_for: bool,
    visitors: [Visitor; MAX_STATIONS],
    guides: Guides,
    circle: Circle,
    hatchery: Hatchery,
    blossom: Blossom,
    programme: Programme,
    year: Year,
    has_finale: bool,
    start: Micros,
    /// The silence after which attract mode begins, if it does.
    attract_after: Option<Micros>,
    staging: Staging,
    outbox: Outbox,
}

impl Visit {
    pub fn new(config: &Config, seed: u64, start: Micros) -> Self {
        let mut visit = Self {
            is_held: false,
            is_finale_asked_for: false,
            visitors: Default::default(),
            guides: Guides::new(seed, start),
            circle: Circle::default(),
            hatchery: Hatchery::new(seed),
            blossom: Blossom::default(),
            programme: Programme::default(),
            year: Year::new(SeasonId::default(), SeasonHold::None),
            has_finale: false,
            start,
            attract_after: None,
            staging: Staging::default(),
            outbox: Outbox::default(),
        };
        visit.resume(config, SeasonId::default());
        visit.reconfigure(config);
        visit
    }

    /// Starts in the season that an earlier run left, unless the config holds another.
    pub fn resume(&mut self, config: &Config, season: SeasonId) {
        self.year = Year::new(season, SeasonHold::of(config));
        self.staging.seasons = self.year.seasons;
    }

    /// The season for the next start.
    pub fn season_due(&self) -> SeasonId {
        self.year.own_season()
    }

    /// A finale that has begun is played to its end.
    pub fn reconfigure(&mut self, config: &Config) {
        self.guides.reconfigure(config);
        self.circle.reconfigure(config);
        self.hatchery.is_enabled = config.roost.enabled;
        self.has_finale = config.finale.enabled;
        self.year.hold(SeasonHold::of(config));
        let after_s = config.attract.after_seconds;
        self.attract_after = (after_s > 0.0).then(|| Micros::from_seconds(after_s));
    }

    pub fn on_stroke(&mut self, stroke: &Stroke) {
        let (station, visitor) = (stroke.station, &mut self.visitors[stroke.station.index()]);
        if stroke.performer() == Performer::Visitor {
            let is_onset = visitor.on_stroke(stroke);
            // It would keep every guide from pecking for good.
            if visitor.is_stuck() {
                return;
            }
            self.programme.on_stroke(stroke.time);
            if is_onset {
                self.guides.on_onset(station, visitor, &mut self.outbox);
                (self.hatchery).on_onset(station, visitor, stroke.source.is_stand_in());
            }
        }
        self.guides.on_stroke(stroke, &mut self.outbox);
    }

    /// What the demo has won is no visitor's to inherit. A finale that has begun goes on.
    pub fn dismiss_demo(&mut self) {
        self.hatchery.dismiss_demo();
        self.begin_afresh();
    }

    /// It takes effect at the next step.
    pub fn lead(&mut self, workshop: Workshop) {
        match workshop {
            Workshop::Restart => {
                self.begin_afresh();
                self.programme.cut_short();
                self.is_finale_asked_for = false;
            }
            Workshop::Finale => {
                let act = self.programme.finale().map(|it| it.act);
                self.is_finale_asked_for = act.is_none_or(|act| act == Act::Lull);
                self.circle.dismiss();
            }
            Workshop::Game(game) => {
                self.programme.cut_short();
                (self.circle.asked_for, self.is_finale_asked_for) = (Some(game), false);
            }
        }
    }

    fn begin_afresh(&mut self) {
        self.visitors = Default::default();
        self.blossom.wither();
        self.circle.dismiss();
        self.guides.give_up(&mut self.outbox);
        self.outbox.call_off(|_| true);
    }

    pub fn step(&mut self, now: Micros, ratings: &Ratings, surroundings: &Surroundings) {
        self.outbox.news.clear();
        self.step_finale(now, ratings, surroundings);
        self.year.step(self.programme.finale().map(|it| it.act));
        let (awaited, hatching) = (self.guides.awaiting_answers(), self.hatchery.hatching());
        let (due, mid_phrase) = (self.hatchery.due(), self.guides.mid_phrase());
        for (index, visitor) in self.visitors.iter_mut().enumerate() {
            if hatching[index] {
                visitor.stays_until(now);
            }
            let has_reason = awaited[index] || due[index] || self.circle.has_the_room(now);
            visitor.step(now, ratings.stations[index], has_reason);
        }
        let is_attract_mode =
            (surroundings.attendance).is_deserted(self.start, now, self.attract_after);
        let moment = &Moment {
            now,
            beat: ratings.beat,
            visitors: &self.visitors,
            finale: self.programme.act(),
            surroundings,
            is_deserted: is_attract_mode && !surroundings.is_manned.contains(&true),
        };
        let outbox = &mut self.outbox;
        let has_attention = self.is_held || hatching.contains(&true) || mid_phrase.contains(&true);
        self.circle.step(moment, has_attention, outbox);
        let game = self.circle.script.as_ref();
        let in_game = |index| game.is_some_and(|it| it.place_of(index).is_some());
        let has_game = self.circle.has_the_room(now);
        (self.hatchery).step(moment, |at| has_game || mid_phrase[at], outbox);
        (self.guides).step(moment, &self.hatchery, game, outbox);
        // Only now, for its players' guides have just called off what they were saying.
        if let Some(script) = game.filter(|it| it.began == now) {
            script.sound(outbox);
        }
        outbox.send_due(now);

        let at_echo = self.guides.at_call_and_echo();
        let plays_alone = |at: usize| !at_echo[at] && self.visitors[at].is_playing(now);
        self.staging = Staging {
            listening: std::array::from_fn(|at| at_echo[at] || in_game(at)),
            latecomers: self.visitors.each_ref().map(|it| moment.is_latecomer(it)),
            is_hushed: game.is_some()
                || (at_echo.contains(&true) && !(0..MAX_STATIONS).any(plays_alone)),
            finale: self.programme.finale(),
            seasons: self.year.seasons,
        };
        self.reward();
    }

    fn step_finale(&mut self, now: Micros, ratings: &Ratings, surroundings: &Surroundings) {
        let news = &mut self.outbox.news;
        let is_on = |it: &Programme| it.finale().is_some_and(|it| it.act.holds_the_stage());
        let was_on = is_on(&self.programme);
        let next_act = self.programme.step(now, &ratings.beat);
        if next_act == Some(Act::Settling) {
            self.blossom.shed();
            self.year.move_on();
        }
        news.extend((was_on && !is_on(&self.programme)).then_some(News::FinaleEnds));
        news.extend(next_act.map(News::Act));
        self.blossom.count_the_house(&self.visitors);
        let act = self.programme.finale().map(|it| it.act);
        match act {
            None => self.blossom.step(&self.visitors),
            Some(Act::Gathering) => self.blossom.burst(),
            Some(_) => {}
        }
        let has_game = self.circle.script.is_some() || self.circle.asked_for.is_some();
        let is_free = act.is_none() && surroundings.is_open && !has_game;
        let is_earned = self.has_finale && !self.is_held && is_free && self.blossom.is_full();
        let is_by_staff = std::mem::take(&mut self.is_finale_asked_for);
        if is_earned || is_by_staff {
            self.programme.begin(now);
            let station = self.blossom.best_grower().filter(|_| !is_by_staff);
            news.extend([
                News::FinaleBegins {
                    station,
                    is_by_staff,
                },
                News::Act(Act::Gathering),
            ]);
        }
    }

    fn reward(&mut self) {
        for news in &self.outbox.news {
            let Some((stations, true)) = news.verdict() else {
                continue;
            };
            stations.iter().for_each(|it| self.hatchery.reward(*it));
            match *news {
                News::Answer {
                    station,
                    echo,
                    taps,
                } => self.blossom.reward_echo(station, echo, taps),
                _ => self.blossom.reward_game(stations),
            }
        }
    }

    /// Whether anybody is still at a drum.
    pub fn has_visitor(&self) -> bool {
        self.visitors.iter().any(|it| it.arrived.is_some())
    }

    pub fn staging(&self) -> Staging {
        self.staging
    }

    /// How far the crown is in flower, 0..1, even while it is in the air.
    pub fn flowering(&self) -> f32 {
        self.blossom.share()
    }

    /// How much blossom is on the tree, 0..1.
    pub fn blossom(&self, now: Micros) -> f32 {
        let flown = self.programme.finale().map_or(0.0, |it| it.bareness(now));
        self.flowering() * (1.0 - flown)
    }

    /// By station; none if they are switched off.
    pub fn guides(&self) -> impl Iterator<Item = GuideView> {
        self.guides.views()
    }

    /// By station.
    pub fn eggs(&self) -> [EggView; MAX_STATIONS] {
        self.hatchery.eggs()
    }

    pub fn circle(&self) -> CircleView {
        self.circle.view
    }

    pub fn game(&self) -> Option<CircleGame> {
        Some(self.circle.script.as_ref()?.game)
    }

    /// The stations of the circle game, if one is on.
    pub fn game_players(&self) -> &[StationId] {
        self.circle
            .script
            .as_ref()
            .map_or(&[], |script| &script.players)
    }

    /// The roost as visitors see it. Switched off, it keeps its birds out of sight.
    pub fn roost(&self) -> Option<&Roost> {
        Some(&self.hatchery.roost).filter(|_| self.hatchery.is_enabled)
    }

    pub fn roost_mut(&mut self) -> &mut Roost {
        &mut self.hatchery.roost
    }

    /// What happened in the last step.
    pub fn news(&self) -> &[News] {
        &self.outbox.news
    }

    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.outbox.cues.drain(..)
    }
}
