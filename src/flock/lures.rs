//! How strongly each station lures birds: its rating, steadied, and the welcome that a
//! newcomer gets before there is any rating.

use crate::model::{Micros, Rating, Ratings, STEP_SECONDS, Stroke, Style};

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

#[derive(Clone, Copy, Debug, Default)]
pub struct Lure {
    /// The part of a full flock that the playing has earned.
    pub strength: f32,
    pub style: Style,
    pub by_crowd: bool,
    held_s: f32,
    /// Time left until the station counts as quiet.
    busy_s: f32,
    welcome_s: f32,
    greetings_left: u8,
}

impl Lure {
    /// 1 just after a greeting, fading to 0.
    pub fn welcome(&self) -> f32 {
        (self.welcome_s / WELCOME_FADE_SECONDS).min(1.0)
    }

    /// Whether this stroke is answered with a bird.
    fn greets(&mut self) -> bool {
        const FULL_WELCOME_SECONDS: f32 = WELCOME_SECONDS + WELCOME_FADE_SECONDS;
        let quiet = self.busy_s == 0.0;
        self.busy_s = QUIET_SECONDS;
        if quiet {
            self.greetings_left = if self.by_crowd { 1 } else { GREETINGS };
        }
        let too_soon = self.welcome_s > FULL_WELCOME_SECONDS - GREETING_GAP_SECONDS;
        if self.greetings_left == 0 || too_soon {
            return false;
        }
        self.greetings_left -= 1;
        self.welcome_s = FULL_WELCOME_SECONDS;
        true
    }

    fn follow(&mut self, rating: &Rating) {
        self.busy_s = (self.busy_s - STEP_SECONDS).max(0.0);
        self.welcome_s = (self.welcome_s - STEP_SECONDS).max(0.0);

        let earned = earnings(rating.merit);
        if earned >= self.strength {
            self.held_s = (self.held_s - STEP_SECONDS).max(0.0);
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
            *quality += (sane(heard) - *quality) * STEP_SECONDS / STYLE_SECONDS;
        };
        take_up(&mut self.style.steady, rating.style.steady);
        take_up(&mut self.style.syncopated, rating.style.syncopated);
        take_up(&mut self.style.soft, rating.style.soft);
        take_up(&mut self.style.strong, rating.style.strong);
        take_up(&mut self.style.together, rating.style.together);
    }
}

/// A heuristic's number in 0..1, whatever it gave.
fn sane(value: f32) -> f32 {
    if value.is_finite() {
        value.clamp(0.0, 1.0)
    } else {
        0.0
    }
}

fn earnings(merit: f32) -> f32 {
    let merit = sane(merit);
    let on_line = |&[(from, low), (to, high)]: &[(f32, f32); 2]| {
        (high - low) * ((merit - from) / (to - from)).clamp(0.0, 1.0)
    };
    EARNINGS.array_windows().map(on_line).sum()
}

/// The lure of every station.
pub struct Lures {
    pub stations: Vec<Lure>,
    /// From a real stroke until the crowd next plays, its ratings count for nothing.
    crowd_dismissed: bool,
    rated_at: Micros,
    unrated_s: f32,
}

impl Lures {
    pub fn new(stations: usize) -> Self {
        Self {
            stations: vec![Lure::default(); stations],
            crowd_dismissed: false,
            rated_at: Micros::ZERO,
            unrated_s: 0.0,
        }
    }

    /// Whether this stroke is answered with a bird.
    pub fn hear(&mut self, stroke: &Stroke) -> bool {
        self.crowd_dismissed = stroke.is_real();
        if stroke.is_real() {
            for lure in self.stations.iter_mut().filter(|lure| lure.by_crowd) {
                *lure = Lure::default();
            }
        }
        let lure = self.stations.get_mut(stroke.station.index());
        lure.is_some_and(|lure| {
            lure.by_crowd = !stroke.is_real();
            lure.greets()
        })
    }

    /// Follows the ratings for one step.
    pub fn listen(&mut self, ratings: &Ratings) {
        if ratings.time == self.rated_at {
            self.unrated_s += STEP_SECONDS;
        } else {
            (self.rated_at, self.unrated_s) = (ratings.time, 0.0);
        }
        for (lure, rating) in self.stations.iter_mut().zip(&ratings.stations) {
            if self.unrated_s > STALE_SECONDS || (rating.by_crowd && self.crowd_dismissed) {
                lure.follow(&Rating::default());
            } else {
                lure.by_crowd |= rating.by_crowd;
                lure.follow(rating);
            }
        }
    }
}
