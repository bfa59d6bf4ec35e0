//! One step of the show, the same live, offline and in a benchmark.
//! It has no clock, device or thread: all that lies beyond its [`Host`].

use super::trace::Event;
use crate::model::{Cue, Micros, Ratings, Stroke};
use crate::music::Feed;
use crate::scoring::Judge;
use crate::visit::News;
use crate::world::World;

/// The core's surroundings. No call may wait.
pub trait Host {
    /// The next stroke from outside the world that was played by `until`. It has been given to the
    /// mixer already.
    fn next_stroke(&mut self, until: Micros) -> Option<Stroke>;

    /// A verdict that is new by the step at `now`.
    fn ratings(&mut self, now: Micros) -> Option<Ratings>;

    fn tell_judge(&mut self, evidence: JudgeInput);

    /// Each stroke that the world has heard, whoever played it.
    fn heard(&mut self, stroke: &Stroke);

    fn trace(&mut self, time: Micros, event: Event);

    /// For whoever keeps count, or runs the lights.
    fn announce(&mut self, _news: &News) {}
}

/// What the judge is told.
pub enum JudgeInput {
    Stroke(Stroke),
    StandInsDismissed,
}

impl JudgeInput {
    pub fn put_before(&self, judge: &mut Judge) {
        match self {
            Self::Stroke(stroke) => judge.on_stroke(stroke),
            Self::StandInsDismissed => judge.dismiss_stand_ins(),
        }
    }
}

pub struct Core {
    pub world: World,
    feed: Feed,
}

impl Core {
    /// Hears what is played at the very start, and tells how things stand.
    pub fn begin(world: World, feed: Feed, host: &mut impl Host) -> Self {
        let mut core = Self { world, feed };
        core.listen(core.world.time(), host);
        core.tell(host);
        core
    }

    pub fn step(&mut self, host: &mut impl Host) {
        self.listen(self.world.next_time(), host);
        self.world.step();
        self.tell(host);
    }

    /// Hears the strokes from outside. A stroke's first bird need not wait for the next step.
    pub fn hear_until(&mut self, until: Micros, host: &mut impl Host) {
        while let Some(stroke) = host.next_stroke(until) {
            self.on_stroke(&stroke, host);
        }
    }

    /// Visitors come first, since they dismiss the crowd, and the verdict last.
    fn listen(&mut self, now: Micros, host: &mut impl Host) {
        self.hear_until(now, host);
        while let Some(stroke) = self.world.own_stroke_due(now) {
            if self.world.is_open {
                self.on_stroke(&stroke, host);
            }
        }
        if let Some(ratings) = host.ratings(now) {
            self.world.take_ratings(ratings);
        }
    }

    fn on_stroke(&mut self, stroke: &Stroke, host: &mut impl Host) {
        self.world.on_stroke(stroke);
        self.pass_on_cues(host);
        host.tell_judge(JudgeInput::Stroke(*stroke));
        host.trace(stroke.time, Event::stroke(stroke));
        host.heard(stroke);
    }

    fn tell(&mut self, host: &mut impl Host) {
        self.pass_on_cues(host);
        for event in Event::of_step(&self.world) {
            host.trace(self.world.time(), event);
        }
        self.world
            .visit
            .news()
            .iter()
            .for_each(|news| host.announce(news));
    }

    fn pass_on_cues(&mut self, host: &mut impl Host) {
        for cue in self.world.take_cues() {
            self.feed.cue(cue);
            if matches!(cue, Cue::StandInsDismissed) {
                host.tell_judge(JudgeInput::StandInsDismissed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::model::{Performer, Rating, Source, StationId};
    use crate::music::Mixer;

    /// A judge who goes on praising the crowd, as one whose verdict is late would.
    #[derive(Default)]
    struct Script {
        stroke: Option<Stroke>,
        told: Vec<Option<Performer>>,
    }

    impl Host for Script {
        fn next_stroke(&mut self, _until: Micros) -> Option<Stroke> {
            self.stroke.take()
        }

        fn ratings(&mut self, now: Micros) -> Option<Ratings> {
            let mut ratings = Ratings::silent(Micros::ZERO, 96.0);
            ratings.time = now;
            (ratings.stations[0].merit, ratings.stations[0].performer) = (0.9, Performer::Crowd);
            Some(ratings)
        }

        fn tell_judge(&mut self, evidence: JudgeInput) {
            self.told.push(match evidence {
                JudgeInput::Stroke(stroke) => Some(stroke.performer()),
                JudgeInput::StandInsDismissed => None,
            });
        }

        fn heard(&mut self, _stroke: &Stroke) {}

        fn trace(&mut self, _time: Micros, _event: Event) {}
    }

    /// The show just as the crowd announces a stroke, some way into its turn.
    fn crowd_at_the_drums() -> (Core, Script, Feed) {
        let (feed, mut script) = (Feed::default(), Script::default());
        let world = World::new(&Config::with("attract.after_seconds = 15"), 1, Micros::ZERO);
        let mut core = Core::begin(world, feed.clone(), &mut script);
        while script.told.len() < 12 || core.world.events().iter().all(|it| it.stroke().is_none()) {
            assert!(core.world.time() < Micros::from_seconds(120.0));
            feed.clear();
            core.step(&mut script);
        }
        (core, script, feed)
    }

    fn sounds(feed: &Feed, from: Micros) -> bool {
        let mut mixer = Mixer::new(
            &Config::with("music.source = 'none'"),
            &Default::default(),
            48_000,
            1,
            1,
        );
        let mut samples = [0.0; 9600];
        feed.deliver_to(&mut mixer);
        mixer.render(&mut samples, from);
        samples.iter().any(|sample| sample.abs() > 0.001)
    }

    #[test]
    fn a_visitor_dismisses_the_crowd_from_band_judge_and_sky_at_once() {
        let (core, _, feed) = crowd_at_the_drums();
        assert!(sounds(&feed, core.world.time()));
        assert_eq!(core.world.ratings.stations[0].merit, 0.9);

        let (mut core, mut script, feed) = crowd_at_the_drums();
        let (time, birds) = (core.world.time(), core.world.flock.len());
        let station = StationId::from_index(0);
        script.told.clear();
        script.stroke = Some(Stroke {
            time,
            station,
            note: 38,
            velocity: 90,
            source: Source::Midi,
        });
        core.hear_until(time, &mut script);
        assert!(!sounds(&feed, time));
        for _ in 0..15 * 60 {
            assert_eq!(core.world.ratings.stations[0], Rating::default());
            assert!(core.world.flock.len() <= birds + 1);
            core.step(&mut script);
        }
        assert_eq!(script.told, [None, Some(Performer::Visitor)]);
    }
}
