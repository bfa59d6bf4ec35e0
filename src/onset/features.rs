//! What the network is told of each frame. All of it is measured against the sound's own recent
//! level, so gain does not matter. A change here needs new weights: see docs/microphone.md.

use std::array::from_fn;

use super::decibels::{self, roughly};
use super::familiarity::Familiarity;
use super::growth::Growth;
use super::spectrum::{BANDS, Bands, HOP_SECONDS, SpectrumFrame, louder};
use super::waveform::dot;

pub const PER_BAND: usize = 13;
pub const OVERALL: usize = 8;
/// No feature is further from zero.
pub const LIMIT: f32 = 3.0;

/// A power of two, for the ring's sake.
const KEPT: usize = 16;
/// A little above the rounding noise of 16 bits.
const QUIETEST_POWER: f32 = 1e-11;
/// What lies further under the loudest band is as good as silence.
const DEPTH_DB: f32 = 70.0;
const USUAL_SECONDS: f32 = 3.0;
const PEAK_FALL_DB: f32 = 3.0 * HOP_SECONDS;
const BACKGROUND_CLIMB_DB: f32 = 6.0 * HOP_SECONDS;
/// A steady noise flutters by about this much, and no band counts for more than the second.
const RISE_DB: (f32, f32) = (0.5, 4.0);
/// A mean rise of this size is an attack.
const ATTACK_DB: f32 = 0.9;

#[derive(Clone, Copy)]
pub struct Features {
    pub per_band: [Bands; PER_BAND],
    pub overall: [f32; OVERALL],
}

/// One frame's power, and the level of it and the frame before together.
#[derive(Clone, Copy)]
struct Past {
    power: Bands,
    level_db: Bands,
    smooth_db: Bands,
}

#[derive(Clone)]
pub struct FeatureMeter {
    past: [Past; KEPT],
    frames: usize,
    usual: Bands,
    recent_db: Bands,
    peak_db: Bands,
    loudest_db: f32,
    background_db: Bands,
    flutter_db: Bands,
    /// The levels that attacks have lately reached.
    landing_db: Bands,
    familiarity: Familiarity,
    growth: Growth,
}

impl FeatureMeter {
    pub fn new() -> Self {
        let silence_db = [roughly(QUIETEST_POWER); BANDS];
        let silence = Past {
            power: [0.0; BANDS],
            level_db: silence_db,
            smooth_db: silence_db,
        };
        Self {
            past: [silence; KEPT],
            frames: 0,
            usual: [0.0; BANDS],
            recent_db: silence_db,
            peak_db: silence_db,
            loudest_db: silence_db[0],
            background_db: [0.0; BANDS],
            flutter_db: [0.0; BANDS],
            landing_db: silence_db,
            familiarity: Familiarity::new(),
            growth: Growth::new(),
        }
    }

    #[inline(always)]
    fn at(&self, age: usize) -> &Past {
        &self.past[self.frames.wrapping_sub(age) % KEPT]
    }

    #[inline(always)]
    fn mean(&self, ages: std::ops::Range<usize>) -> Bands {
        let share = 1.0 / ages.len() as f32;
        ages.fold([0.0; BANDS], |sum, age| {
            both(&sum, &self.at(age).power, |sum, power| sum + power * share)
        })
    }

    #[inline(always)]
    fn most_db(&self, ages: std::ops::Range<usize>) -> Bands {
        ages.fold([f32::MIN; BANDS], |most, age| {
            louder(&most, &self.at(age).smooth_db)
        })
    }

    #[inline(always)]
    pub fn process(&mut self, frame: &SpectrumFrame) -> Features {
        let floor = QUIETEST_POWER + decibels::to_power(self.loudest_db - DEPTH_DB);
        let db = |power: &Bands| both(power, power, |power, _| roughly(power + floor));
        let smooth = both(&frame.power, &self.at(0).power, |now, last| {
            0.5 * (now + last)
        });
        let (level_db, smooth_db) = (db(&frame.power), db(&smooth));
        self.frames = self.frames.wrapping_add(1);
        self.past[self.frames % KEPT] = Past {
            power: frame.power,
            level_db,
            smooth_db,
        };
        // "Before" is clear of the attack itself, and spans the pulses of the deepest voice.
        let (before, most_db) = (self.mean(3..9), self.most_db(3..8));
        let lasting_db = db(&self.mean(0..4));
        let rises = both(&smooth_db, &most_db, |now, most| {
            (now - most - RISE_DB.0).clamp(0.0, RISE_DB.1)
        });
        let rise_db = dot(&rises, &[1.0 / BANDS as f32; BANDS]);
        let is_attack = rise_db > ATTACK_DB;
        self.follow(frame, &lasting_db);

        let over = |level: &Bands, base: &Bands, unit_db: f32| {
            both(level, base, |level, base| {
                limited((level - base) * (1.0 / unit_db))
            })
        };
        let per_band = [
            over(&level_db, &self.at(1).level_db, 6.0),
            over(&level_db, &self.at(3).level_db, 8.0),
            over(&smooth_db, &db(&before), 6.0),
            over(&smooth_db, &most_db, 6.0),
            // A bass wave is longer than the window, so its power wobbles.
            over(&smooth_db, &louder(&most_db, &self.most_db(8..KEPT)), 8.0),
            // A stick on a ringing cymbal adds little, but it lasts.
            over(&lasting_db, &db(&self.mean(5..15)), 5.0),
            over(&smooth_db, &self.recent_db, 12.0),
            over(&smooth_db, &db(&self.usual), 15.0),
            over(&smooth_db, &self.peak_db, 18.0),
            over(&smooth_db, &self.background_db, 20.0),
            over(&smooth_db, &[self.loudest_db - 25.0; BANDS], 18.0),
            over(&self.flutter_db, &[3.0; BANDS], 2.0),
            over(&smooth_db, &self.landing_db, 14.0),
        ];
        if is_attack {
            let share = 0.03 * rise_db.min(2.0);
            self.landing_db = towards(&self.landing_db, &smooth_db, share);
        }
        let fresh = both(&smooth, &before, |now, before| (now - before).max(0.0));
        let colour = both(&fresh, &self.usual, |fresh, usual| fresh / (usual + floor));
        let [likest, like_three] = self.familiarity.process(&colour, rise_db);
        let [whole, upper, top] = self.growth.process(&frame.power, is_attack);
        let power = dot(&frame.power, &[1.0; BANDS]) + floor;
        let crest_db = roughly((frame.peak * frame.peak + floor) / power);
        let youth = (3.0 - 0.05 * self.frames as f32).max(0.0);
        let overall = [
            likest,
            like_three,
            whole / 6.0,
            upper / 6.0,
            top / 6.0,
            crest_db / 4.0 - 1.5,
            rise_db,
            youth,
        ];
        Features {
            per_band,
            overall: overall.map(limited),
        }
    }

    /// Moves the slow measures on by the newest frame.
    #[inline(always)]
    fn follow(&mut self, frame: &SpectrumFrame, lasting_db: &Bands) {
        let Past {
            level_db,
            smooth_db,
            ..
        } = *self.at(0);
        let share = |seconds: f32| (HOP_SECONDS / seconds).max(1.0 / self.frames.max(1) as f32);
        let audible = both(&frame.power, &frame.power, |it, _| it + decibels::NO_POWER);
        self.usual = towards(&self.usual, &audible, share(USUAL_SECONDS));
        self.recent_db = towards(&self.recent_db, &smooth_db, share(0.1));
        let steps_db = both(&level_db, &self.at(3).level_db, |now, then| {
            (now - then).abs().clamp(0.1, 12.0)
        });
        self.flutter_db = towards(&self.flutter_db, &steps_db, share(0.4));
        self.peak_db = both(&self.peak_db, &smooth_db, |peak, now| {
            (peak - PEAK_FALL_DB).max(now)
        });
        self.loudest_db = self.peak_db.into_iter().fold(f32::MIN, f32::max);
        // The first frames are of a window that is still filling.
        let climb_db = if self.frames < 8 {
            DEPTH_DB
        } else {
            BACKGROUND_CLIMB_DB
        };
        self.background_db = both(&self.background_db, lasting_db, |low, now| {
            (low + climb_db).min(now)
        });
    }
}

#[inline(always)]
fn both(a: &Bands, b: &Bands, join: impl Fn(f32, f32) -> f32) -> Bands {
    from_fn(|band| join(a[band], b[band]))
}

#[inline(always)]
fn towards(from: &Bands, to: &Bands, share: f32) -> Bands {
    both(from, to, |from, to| from + (to - from) * share)
}

#[inline(always)]
fn limited(value: f32) -> f32 {
    value.clamp(-LIMIT, LIMIT)
}
