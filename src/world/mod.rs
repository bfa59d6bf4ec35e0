//! Flock, crowd and visit, stepped together at a fixed rate, and who has the drums.
//! Pure; imports `model`, `config`, `flock`, `crowd` and `visit`.

mod ambience_levels;
#[cfg(feature = "bench")]
pub mod bench;

use std::slice::from_ref;

use crate::config::Config;
use crate::crowd::{Crowd, CrowdEvent};
use crate::flock::{Flock, Reward};
use crate::model::{
    Act, Attendance, Cue, Micros, Performer, Rating, Ratings, STEPS_PER_SECOND, StationId, Stroke,
    Workshop,
};
use crate::visit::{Demo, News, Surroundings, Visit};

const STEPS_PER_AMBIENCE: i64 = 6;

pub struct World {
    pub flock: Flock,
    pub crowd: Crowd,
    pub visit: Visit,
    /// After hours nothing new begins, and what is played within the world goes unheard.
    pub is_open: bool,
    pub attendance: Attendance,
    /// The latest verdict; it stays in force until the next.
    pub ratings: Ratings,
    pub station_count: usize,
    /// The name of the preset in force.
    pub preset: Option<String>,
    seed: u64,
    start: Micros,
    steps: i64,
    events: Vec<CrowdEvent>,
    /// Until a real stroke takes over.
    demo: Option<Demo>,
    /// Crowd and demo announce their strokes early, so that they can sound on time.
    upcoming: Vec<Stroke>,
    /// From the crowd's first stroke until a visitor's.
    has_crowd_played: bool,
    cues: Vec<Cue>,
}

impl World {
    pub fn new(config: &Config, seed: u64, start: Micros) -> Self {
        let mut crowd = Crowd::new(config, seed);
        crowd.adjust(config);
        Self {
            flock: Flock::new(config, seed),
            crowd,
            visit: Visit::new(config, seed, start),
            is_open: true,
            demo: None,
            attendance: Attendance::default(),
            ratings: Ratings::silent(start, config.music.resting_bpm()),
            station_count: config.stations.len(),
            preset: config.preset_name().map(str::to_owned),
            seed,
            start,
            steps: 0,
            events: Vec::new(),
            upcoming: Vec::new(),
            has_crowd_played: false,
            cues: Vec::new(),
        }
    }

    /// Adds a made-up visitor who plays a whole visit.
    pub fn begin_demo(&mut self, config: &Config) {
        self.demo = Some(Demo::new(config, self.seed, self.time()));
    }

    /// Whether this edit starts the birds or the people afresh, which takes a moment.
    pub fn is_restarted_by(old: &Config, new: &Config) -> bool {
        restarts_flock(old, new) || restarts_crowd(old, new)
    }

    /// Starts afresh only the part that an edit touches.
    pub fn reconfigure(&mut self, old: &Config, new: &Config) {
        if restarts_flock(old, new) {
            let is_same_sky =
                (old.tree.scale, old.picture.view) == (new.tree.scale, new.picture.view);
            self.flock.reset(new, self.seed, is_same_sky);
        }
        self.flock.adjust(new);
        self.visit.reconfigure(new);
        if restarts_crowd(old, new) {
            self.crowd = Crowd::new(new, self.seed);
            self.upcoming
                .retain(|stroke| stroke.performer() != Performer::Crowd);
        }
        self.crowd.adjust(new);
        self.station_count = new.stations.len();
        self.preset = new.preset_name().map(str::to_owned);
    }

    pub fn start(&self) -> Micros {
        self.start
    }

    /// Steps since the start.
    pub fn steps(&self) -> i64 {
        self.steps
    }

    pub fn time(&self) -> Micros {
        self.start + Micros::of_step(self.steps)
    }

    pub fn next_time(&self) -> Micros {
        self.start + Micros::of_step(self.steps + 1)
    }

    /// Gives up on the steps before `now`, when the computer cannot catch up with them.
    pub fn skip_to(&mut self, now: Micros) {
        self.steps = self
            .steps
            .max((now - self.start).0 * STEPS_PER_SECOND / 1_000_000);
    }

    pub fn on_stroke(&mut self, stroke: &Stroke) {
        if stroke.station.index() >= self.station_count {
            return;
        }
        self.attendance
            .on_stroke(stroke.performer(), self.next_time());
        match stroke.performer() {
            Performer::Visitor => self.dismiss_crowd(),
            Performer::Crowd => {}
        }
        if !stroke.source.is_stand_in() && self.demo.take().is_some() {
            self.upcoming.clear();
            self.visit.dismiss_demo();
            self.flock.send_home();
            self.ratings.stations.fill(Rating::default());
            self.cues.push(Cue::StandInsDismissed);
        }
        self.visit.on_stroke(stroke);
        self.flock.on_stroke(stroke);
        self.crowd.on_stroke(stroke);
    }

    /// The crowd leaves the drums to a workshop, as to a visitor.
    pub fn lead(&mut self, workshop: Workshop) {
        self.attendance
            .on_stroke(Performer::Visitor, self.next_time());
        self.dismiss_crowd();
        self.visit.lead(workshop);
        if workshop == Workshop::Restart {
            self.flock.send_home();
            self.ratings.stations.fill(Rating::default());
        }
    }

    /// The crowd leaves the drums at once, and nothing that it has played counts any longer.
    /// Band and judge learn of it from the cue.
    fn dismiss_crowd(&mut self) {
        self.crowd.dismiss();
        if std::mem::take(&mut self.has_crowd_played) {
            self.upcoming.clear();
            self.flock.dismiss_crowd();
            self.take_ratings(self.ratings);
            self.cues.push(Cue::StandInsDismissed);
        }
    }

    pub fn take_ratings(&mut self, ratings: Ratings) {
        self.ratings = ratings;
        // Live, a verdict on the crowd may have been on its way as a visitor came.
        for rating in &mut self.ratings.stations {
            if rating.performer == Performer::Crowd && !self.has_crowd_played {
                *rating = Rating::default();
            }
        }
    }

    pub fn step(&mut self) {
        self.steps += 1;
        self.events.clear();
        self.step_visit();
        self.crowd.step(
            self.time(),
            &self.ratings,
            &self.attendance,
            &mut self.events,
        );
        self.flock.step(self.time(), &self.ratings);
        for stroke in self.events.iter().filter_map(CrowdEvent::stroke) {
            self.has_crowd_played = true;
            self.upcoming.push(stroke);
            self.cues.push(Cue::Stroke(stroke));
        }
        self.cues.push(Cue::Ratings(self.ratings));
        if self.steps % STEPS_PER_AMBIENCE == 0 {
            let turn = (self.steps / STEPS_PER_AMBIENCE) as usize;
            self.cues
                .push(Cue::AmbienceLevels(ambience_levels::ambience_of(
                    &self.flock,
                    &self.crowd,
                    turn,
                )));
        }
    }

    fn step_visit(&mut self) {
        let now = self.time();
        let surroundings = Surroundings {
            is_open: self.is_open,
            attendance: self.attendance,
            is_manned: self.crowd.manned_drums(),
        };
        self.visit.step(now, &self.ratings, &surroundings);
        let (staging, news) = (self.visit.staging(), self.visit.news());
        // Whoever listens to a guide or watches the finale is still there.
        if staging.listening.contains(&true) || staging.act().is_some_and(Act::holds_the_stage) {
            self.attendance.on_stroke(Performer::Visitor, now);
        }
        self.flock.set_staging(staging);
        self.crowd.set_finale(staging.finale, now);
        self.crowd.set_game(self.visit.game_players());
        self.cues.push(Cue::Staging(staging));
        for (stations, reward) in news.iter().filter_map(birds_for) {
            (stations.iter()).for_each(|it| self.flock.reward(*it, reward));
        }
        (self.cues).extend(news.iter().filter_map(News::occasion).map(Cue::Occasion));
        if let Some(demo) = &mut self.demo {
            for stroke in demo.step(now, news, staging.finale, &self.ratings.beat) {
                self.upcoming.push(stroke);
                self.cues.push(Cue::Stroke(stroke));
            }
        }
    }

    /// What it has to tell the band. To be taken after each stroke and each step.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..).chain(self.visit.take_cues())
    }

    /// What the crowd did in the last step.
    pub fn events(&self) -> &[CrowdEvent] {
        &self.events
    }

    /// The next of the crowd's or the demo's strokes whose time has come by `now`.
    pub fn own_stroke_due(&mut self, now: Micros) -> Option<Stroke> {
        let due = self
            .upcoming
            .iter()
            .enumerate()
            .filter(|(_, s)| s.time <= now);
        let (index, _) = due.min_by_key(|(_, stroke)| stroke.time)?;
        Some(self.upcoming.remove(index))
    }
}

/// The stations for which a piece of news brings birds.
fn birds_for(news: &News) -> Option<(&[StationId], Reward)> {
    match (news, news.verdict()) {
        (News::Answer { .. }, Some((stations, true))) => Some((stations, Reward::Echo)),
        (_, Some((stations, true))) => Some((stations, Reward::Game)),
        (News::Hatch { station, .. }, _) => Some((from_ref(station), Reward::Hatching)),
        (
            News::Call {
                station,
                times,
                is_copy,
            },
            _,
        ) if *is_copy && times.len() >= 3 => Some((from_ref(station), Reward::Phrase)),
        _ => None,
    }
}

/// Flocks take their forms for the viewer, and people keep out of the line of sight.
fn has_moved(old: &Config, new: &Config) -> bool {
    !old.has_same_layout(new) || old.picture.view != new.picture.view
}

fn restarts_flock(old: &Config, new: &Config) -> bool {
    has_moved(old, new) || old.flock != new.flock || old.species != new.species
}

fn restarts_crowd(old: &Config, new: &Config) -> bool {
    has_moved(old, new) || old.crowd != new.crowd || old.plaza != new.plaza
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crowd_takes_up_a_new_view_and_is_left_alone_by_a_new_volume() {
        let people = |world: &World| world.crowd.people().collect::<Vec<_>>();
        let table = Config::with("picture.view = 'table'");
        let wall = Config::default();
        let mut world = World::new(&table, 1, Micros::ZERO);
        world.reconfigure(&table, &wall);
        assert_eq!(people(&world), people(&World::new(&wall, 1, Micros::ZERO)));

        (0..60).for_each(|_| world.step());
        let before = people(&world);
        world.reconfigure(&wall, &Config::with("attract.volume = 0.1"));
        assert_eq!(people(&world), before);
    }
}
