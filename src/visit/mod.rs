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
pub use guide::{GuideView, Plaza};
pub use news::News;

use crate::config::Config;
use crate::model::{Act, Cue, Micros, Performer, Ratings, Staging, Stroke};
use blossom::Blossom;
use guide::Guides;
use news::Post;
use programme::Programme;

pub struct Visit {
    guides: Guides,
    blossom: Blossom,
    programme: Programme,
    has_finale: bool,
    post: Post,
}

impl Visit {
    pub fn new(config: &Config, seed: u64, start: Micros) -> Self {
        Self {
            guides: Guides::new(config, seed, start),
            blossom: Blossom::default(),
            programme: Programme::default(),
            has_finale: config.finale.enabled,
            post: Post::default(),
        }
    }

    /// A finale that has begun is played to its end.
    pub fn reconfigure(&mut self, config: &Config) {
        self.guides.reconfigure(config);
        self.has_finale = config.finale.enabled;
    }

    pub fn hear(&mut self, stroke: &Stroke) {
        self.guides.hear(stroke, &mut self.post);
        if stroke.performer() == Performer::Visitor {
            self.blossom.hear(stroke);
            self.programme.hear(stroke.time);
        }
    }

    /// A real visitor goes on from where the demo was, and what it did is not put down to them.
    pub fn take_over_from_demo(&mut self) {
        self.blossom.forget_growers();
        self.guides.start_afresh(&mut self.post);
    }

    pub fn step(&mut self, now: Micros, ratings: &Ratings, plaza: &Plaza) {
        self.post.news.clear();
        match self.programme.step(now, &ratings.beat) {
            Some(Act::Settling) => self.blossom.shed(),
            Some(Act::Lull) => self.post.news.push(News::FinaleEnds),
            _ => {}
        }
        self.guides
            .step(now, ratings, self.programme.finale(), plaza, &mut self.post);
        if self.programme.finale().is_some() {
            return;
        }
        for station in self.post.news.iter().filter_map(News::good_echo) {
            self.blossom.reward(station);
        }
        self.blossom
            .step(now, ratings, self.guides.game_at().is_some());
        if self.has_finale && plaza.is_open && self.blossom.is_full() {
            self.programme.begin(now);
            let station = self.blossom.best_grower();
            self.post.news.push(News::FinaleBegins { station });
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
        &self.post.news
    }

    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.post.cues.drain(..)
    }
}
