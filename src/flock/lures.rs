//! How strongly each station lures birds: its rating, steadied, and the welcome that a
//! newcomer gets before there is any rating.

use crate::config::{Config, Station};
use crate::model::{
    Act, Micros, Performer, Rating, Ratings, STEP_SECONDS, Staging, Stroke, Style, as_share,
    rise_along,
};

/// Merit, and the part of a full flock that it earns. Straight lines join the points.
const EARNINGS: [(f32, f32); 6] = [
    (0.12, 0.0),
    (0.35, 0.19),
    (0.47, 0.27),
    (0.62, 0.72),
    (0.85, 1.0),
    (1.0, 1.05),
];
const RISE_SECONDS: f32 = 1.0;
/// A lure holds this long before it follows a rating down, so that a fill costs little.
const HOLD_SECONDS: f32 = 1.5;
const FALL_SECONDS: f32 = 1.8;
/// A lure that is fading to nothing ends here.
const FAINTEST: f32 = 0.002;
const STYLE_SECONDS: f32 = 2.0;
/// Ratings that stand still for this long come from a judge that has stopped.
const STALE_SECONDS: f32 = 1.0;

/// A station is quiet after this long without a stroke.
const QUIET_SECONDS: f32 = 3.0;
/// A newcomer's first strokes bring a bird each: this many, at least this far apart.
pub const GREETINGS: u8 = 5;
const GREETING_GAP_SECONDS: f32 = 0.2;
/// A welcome lasts long enough for the bird to arrive and circle, then fades.
const WELCOME_SECONDS: f32 = 5.0;
const WELCOME_FADE_SECONDS: f32 = 2.0;
/// A drum further than this from the tree gets longer, for a bird of this speed. Both are for a scale of 1.
const NEAR_M: f32 = 12.5;
const SLOW_BIRD_MPS: f32 = 3.3;
/// All rewards together earn no more than this part of a full flock.
const MOST_REWARD: f32 = 0.45;
/// So many birds wait with a visitor whose first phrase is being played back.
const LISTENERS: usize = 26;

/// What raises a station's weight, besides its rating.
#[derive(Clone, Copy)]
pub enum Reward {
    Phrase,
    Echo,
    Game,
    /// Her flock stays for her own bird's lap, even if she stops to watch.
    Hatching,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lure {
    /// The part of a full flock that the playing has earned.
    pub strength: f32,
    pub style: Style,
    pub performer: Performer,
    held_s: f32,
    /// Time left until the station counts as quiet.
    busy_s: f32,
    welcome_s: f32,
    greetings_left: u8,
    is_leak: bool,
    /// How much longer its welcome lasts, as its birds have far to come.
    far_s: f32,
}

impl Lure {
    /// The strength of the welcome: 1 just after a greeting, fading to 0.
    pub fn welcome(&self) -> f32 {
        (self.welcome_s / WELCOME_FADE_SECONDS).min(1.0)
    }

    fn full_welcome_s(&self) -> f32 {
        WELCOME_SECONDS + WELCOME_FADE_SECONDS + self.far_s
    }

    fn forget(&mut self) {
        *self = Self {
            far_s: self.far_s,
            ..Self::default()
        };
    }

    /// Raises the weight at once, as a first stroke does.
    pub fn reward(&mut self, reward: Reward, full_flock: f32) {
        let least = LISTENERS as f32 / full_flock;
        let (more, lasts_s) = match reward {
            Reward::Phrase => (0.0, 0.0),
            Reward::Echo => (0.06, 0.0),
            Reward::Game => (0.18, 6.0),
            Reward::Hatching => (0.0, 10.0),
        };
        let raised = (self.strength + more).max(least);
        self.strength = raised.min(MOST_REWARD.max(self.strength));
        (self.held_s, self.welcome_s) = (-lasts_s, self.full_welcome_s());
    }

    /// While its visitor plays with the guide, only echoes count, and nothing fades.
    fn wait(&mut self, rating: &Rating) {
        let strength = self.strength;
        self.follow(rating);
        (self.strength, self.held_s) = (strength, 0.0);
        self.welcome_s = self.welcome_s.max(WELCOME_FADE_SECONDS);
    }

    /// Takes in a stroke, and returns whether it is answered with a bird.
    fn try_greet(&mut self) -> bool {
        let quiet = self.busy_s == 0.0;
        self.busy_s = QUIET_SECONDS;
        if quiet {
            self.greetings_left = match self.performer {
                Performer::Visitor => GREETINGS,
                Performer::Crowd => 1,
            };
        }
        let too_soon = self.welcome_s > self.full_welcome_s() - GREETING_GAP_SECONDS;
        if self.greetings_left == 0 || too_soon || self.is_leak {
            return false;
        }
        self.greetings_left -= 1;
        self.welcome_s = self.full_welcome_s();
        true
    }

    fn follow(&mut self, rating: &Rating) {
        self.busy_s = (self.busy_s - STEP_SECONDS).max(0.0);
        self.is_leak = rating.is_leak;
        self.welcome_s = if self.is_leak {
            0.0
        } else {
            (self.welcome_s - STEP_SECONDS).max(0.0)
        };

        let earned = rise_along(&EARNINGS, as_share(rating.merit));
        if earned >= self.strength {
            self.held_s -= self.held_s.clamp(-STEP_SECONDS, STEP_SECONDS);
            self.strength += (earned - self.strength) * STEP_SECONDS / RISE_SECONDS;
        } else if self.held_s < HOLD_SECONDS {
            self.held_s += STEP_SECONDS;
        } else {
            self.strength += (earned - self.strength) * STEP_SECONDS / FALL_SECONDS;
        }
        if earned == 0.0 {
            if self.strength < FAINTEST {
                (self.strength, self.held_s, self.style) = (0.0, 0.0, Style::default());
            }
            return;
        }
        let take_up = |quality: &mut f32, heard: f32| {
            *quality += (as_share(heard) - *quality) * STEP_SECONDS / STYLE_SECONDS;
        };
        take_up(&mut self.style.steady, rating.style.steady);
        take_up(&mut self.style.syncopated, rating.style.syncopated);
        take_up(&mut self.style.soft, rating.style.soft);
        take_up(&mut self.style.strong, rating.style.strong);
        take_up(&mut self.style.together, rating.style.together);
    }
}

pub struct Lures {
    pub stations: Vec<Lure>,
    rated_at: Micros,
    unrated_s: f32,
}

impl Lures {
    pub fn new(config: &Config) -> Self {
        let lure = |station: &Station| Lure {
            far_s: (station.at.length() / config.tree.scale - NEAR_M).max(0.0) / SLOW_BIRD_MPS,
            ..Lure::default()
        };
        Self {
            stations: config.stations.iter().map(lure).collect(),
            rated_at: Micros::ZERO,
            unrated_s: 0.0,
        }
    }

    /// Takes in a stroke, and returns whether it is answered with a bird.
    pub fn on_stroke(&mut self, stroke: &Stroke) -> bool {
        let lure = self.stations.get_mut(stroke.station.index());
        lure.is_some_and(|lure| {
            lure.performer = stroke.performer();
            lure.try_greet()
        })
    }

    pub fn hold_at(&mut self, station: usize, most_strength: f32) {
        if let Some(lure) = self.stations.get_mut(station) {
            lure.strength = lure.strength.min(most_strength);
        }
    }

    pub fn forget_all(&mut self) {
        self.stations.iter_mut().for_each(Lure::forget);
    }

    pub fn dismiss_crowd(&mut self) {
        for lure in self
            .stations
            .iter_mut()
            .filter(|lure| lure.performer == Performer::Crowd)
        {
            lure.forget();
        }
    }

    /// Follows the ratings for one step.
    pub fn update(&mut self, ratings: &Ratings, staging: Staging) {
        if ratings.time == self.rated_at {
            self.unrated_s += STEP_SECONDS;
        } else {
            (self.rated_at, self.unrated_s) = (ratings.time, 0.0);
        }
        for (index, (lure, rating)) in self.stations.iter_mut().zip(&ratings.stations).enumerate() {
            if staging.listening[index] {
                lure.wait(rating);
            } else if self.unrated_s > STALE_SECONDS {
                lure.follow(&Rating::default());
            } else {
                if rating.performer != Performer::Visitor {
                    lure.performer = rating.performer;
                }
                lure.follow(rating);
            }
            // The finale has the sky to itself, but for a latecomer's birds: a greeting, and a flock as it ends.
            let has_flock = |act| staging.latecomers[index] && act >= Act::Settling;
            if !staging.act().is_none_or(has_flock) {
                lure.strength = 0.0;
            }
        }
    }
}
