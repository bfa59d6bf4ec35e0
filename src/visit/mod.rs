//! A visit's beginning, middle and end: the guides, the blossom and the finale.
//! Pure; imports only `model` and `config`.

mod blossom;
mod clockwork;
mod demo;
mod echo;
mod guide;
mod news;
mod programme;
#[cfg(test)]
mod tests;

pub use demo::Demo;
pub use echo::Echo;
pub use guide::{GuideView, Surroundings};
pub use news::News;

use crate::config::Config;
use crate::model::{Act, Cue, MAX_STATIONS, Micros, Performer, Ratings, Staging, Stroke};
use blossom::Blossom;
use clockwork::Clockwork;
use guide::Guides;
use news::Outbox;
use programme::Programme;

pub struct Visit {
    guides: Guides,
    blossom: Blossom,
    clockworks: [Clockwork; MAX_STATIONS],
    programme: Programme,
    has_finale: bool,
    outbox: Outbox,
}

impl Visit {
    pub fn new(config: &Config, seed: u64, start: Micros) -> Self {
        Self {
            guides: Guides::new(config, seed, start),
            blossom: Blossom::default(),
            clockworks: Default::default(),
            programme: Programme::default(),
            has_finale: config.finale.enabled,
            outbox: Outbox::default(),
        }
    }

    /// A finale that has begun is played to its end.
    pub fn reconfigure(&mut self, config: &Config) {
        self.guides.reconfigure(config);
        self.has_finale = config.finale.enabled;
    }

    pub fn on_stroke(&mut self, stroke: &Stroke) {
        if stroke.performer() == Performer::Visitor {
            let clockwork = &mut self.clockworks[stroke.station.index()];
            clockwork.on_stroke(stroke);
            // It would keep every guide quiet for good.
            if clockwork.is_stuck(stroke.time) {
                return;
            }
            self.blossom.on_stroke(stroke, clockwork.is_ticking());
            self.programme.on_stroke(stroke.time);
        }
        self.guides.on_stroke(stroke, &mut self.outbox);
    }

    /// What the demo has won is no visitor's to inherit. A finale that has begun goes on.
    pub fn dismiss_demo(&mut self) {
        self.blossom.wither();
        self.guides.reset(&mut self.outbox);
    }

    pub fn step(&mut self, now: Micros, ratings: &Ratings, surroundings: &Surroundings) {
        self.outbox.news.clear();
        match self.programme.step(now, &ratings.beat) {
            Some(Act::Settling) => self.blossom.shed(),
            Some(Act::Lull) => self.outbox.news.push(News::FinaleEnds),
            _ => {}
        }
        self.guides.step(
            now,
            ratings,
            self.programme.finale(),
            surroundings,
            &mut self.outbox,
        );
        if self.programme.finale().is_some() {
            return;
        }
        for news in &self.outbox.news {
            if let News::Answer {
                station,
                echo,
                taps,
            } = *news
                && echo.is_accepted()
            {
                self.blossom.reward(station, echo, taps);
            }
        }
        self.blossom
            .step(now, ratings, self.guides.game_at().is_some());
        if self.has_finale && surroundings.is_open && self.blossom.is_full() {
            self.programme.begin(now);
            let station = self.blossom.best_grower();
            self.outbox.news.push(News::FinaleBegins { station });
        }
    }

    pub fn staging(&self) -> Staging {
        Staging {
            game_at: self.guides.game_at(),
            finale: self.programme.finale(),
        }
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

    /// What happened in the last step.
    pub fn news(&self) -> &[News] {
        &self.outbox.news
    }

    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.outbox.cues.drain(..)
    }
}
