//! What the band makes of the players: how much to play, how loud, and whether to swing.

use crate::model::{
    Attendance, Beat, MAX_STATIONS, Micros, Performer, Ratings, Stroke, rise_along, smoothstep,
};

/// The energy that any visitor's playing earns: enough for pulse, bass and broken chords.
const SOMEBODY_THERE: f32 = 0.56;
/// Merit, and the energy that it earns. A child who keeps a beat gets the whole band but the chimes.
const EARNINGS: [(f32, f32); 4] = [(0.0, 0.0), (0.1, 0.28), (0.38, 0.76), (0.85, 1.0)];
const STILL_THERE: Micros = Micros::from_millis(5000);
/// The energy that the simulated crowd can earn. The gallery is empty, so it stays hushed.
const CROWD_AT_MOST: f32 = 0.12;
/// What the other players' merit adds to the best one's.
const COMPANY_SHARE: f32 = 0.2;
const FORGOTTEN: f64 = 0.001;
const RISE_SECONDS: f64 = 0.8;
const FALL_SECONDS: f64 = 7.0;

/// Under this mean velocity the band plays softer too, so that it never drowns a child.
const FIRM_VELOCITY: f32 = 80.0;
const SOFTEST_LEVEL: f32 = 0.4;
/// The mean is over about this many strokes.
const VELOCITY_STROKES: f32 = 30.0;

/// Strokes a second, each counted by the square of its force: where a din begins, and where it is full.
const DIN: (f32, f32) = (3.0, 10.0);
/// Between so many strokes a second, the band rises from keeping under one child's tune to carrying a room.
const BUSY: (f32, f32) = (3.6, 6.5);
const UNDER_A_TUNE: f32 = 0.66;
const IN_COMPANY: f32 = 1.25;
const DIN_SECONDS: f32 = 2.5;
/// From this mean pitch, the band's chords go under the visitors' tunes and not over them.
const HIGH_REGISTER: f32 = 66.0;
const STRAIGHT: f64 = 0.5;
const SWUNG: f64 = 2.0 / 3.0;
/// A stroke this near to a place in the beat counts as played there.
const NEAR_BEATS: f64 = 0.06;
/// How much one stroke moves the band's opinion, and the merit that it takes to be heard.
const SWAY: f64 = 0.1;
const HEEDED_MERIT: f32 = 0.5;
/// The opinion, from -1 for straight to 1 for swung, at which the band changes over.
const CONVINCED: f64 = 0.4;

#[derive(Default)]
pub struct Feel {
    energy: f64,
    earned: f32,
    /// Follows the strokes as they sound. The world's attendance is a step later, and also counts
    /// a visitor who only listens to a guide or watches the finale.
    attendance: Attendance,
    /// How far the players stay under a firm stroke, as a share of it.
    softness: f32,
    /// Taken from the strokes and not their sound, as real drums make a din too.
    hammering: f32,
    /// Strokes a second, however hard.
    pace: f32,
    heeded: [bool; MAX_STATIONS],
    /// How late the players are on the beat itself, which must not pass for swing.
    lag_beats: f64,
    swing_opinion: f64,
    swings: bool,
    /// The mean pitch of the visitors' tunes, if they play any.
    register: Option<f32>,
}

impl Feel {
    /// From 0 in an empty gallery, through about 0.8 for a child, to 1 for a fine drummer.
    pub fn energy(&self) -> f32 {
        self.energy as f32
    }

    pub fn din(&self) -> f32 {
        smoothstep(DIN.0, DIN.1, self.hammering)
    }

    /// The gain for the band's next notes.
    pub fn level(&self) -> f32 {
        1.0 - (1.0 - SOFTEST_LEVEL) * self.softness.max(0.0)
    }

    /// A further gain, for how many there are to accompany.
    pub fn balance(&self) -> f32 {
        let lone = self.register.map_or(1.0, |_| UNDER_A_TUNE);
        lone + (IN_COMPANY - lone) * smoothstep(BUSY.0, BUSY.1, self.pace)
    }

    /// Where in the beat its second note falls.
    pub fn off_beat(&self, beat: &Beat) -> f64 {
        if self.swings || beat.is_compound {
            SWUNG
        } else {
            STRAIGHT
        }
    }

    /// The lowest pitch of the band's broken chords, and how far its tune is moved: away from the visitors' own notes.
    pub fn room(&self) -> (i32, i32) {
        match self.register {
            Some(pitch) if pitch < HIGH_REGISTER => (67, 0),
            Some(_) => (50, 12),
            None => (55, 0),
        }
    }

    pub fn follow(&mut self, ratings: &Ratings) {
        let (mut best, mut sum, mut crowd) = (0.0_f32, 0.0, 0.0_f32);
        for (rating, heeded) in ratings.stations.iter().zip(&mut self.heeded) {
            // `max` also turns NaN into 0.
            let merit = rating.merit.max(0.0);
            *heeded = rating.performer == Performer::Visitor && merit > HEEDED_MERIT;
            match rating.performer {
                Performer::Visitor => (best, sum) = (best.max(merit), sum + merit),
                Performer::Crowd => crowd = crowd.max(merit),
            }
        }
        let visitors = best + COMPANY_SHARE * (sum - best);
        self.earned = rise_along(&EARNINGS, visitors).max(crowd.min(1.0) * CROWD_AT_MOST);
    }

    pub fn on_stroke(&mut self, stroke: &Stroke, pitch: Option<i32>, beat: &Beat) {
        self.attendance.on_stroke(stroke.performer(), stroke.time);
        if stroke.performer() != Performer::Visitor {
            return;
        }
        if let Some(pitch) = pitch.map(|it| it as f32) {
            let usual = self.register.get_or_insert(pitch);
            *usual += (pitch - *usual) / 16.0;
        }
        self.pace += DIN_SECONDS.recip();
        self.hammering += (f32::from(stroke.velocity) / 127.0).powi(2) / DIN_SECONDS;
        let softness = 1.0 - f32::from(stroke.velocity) / FIRM_VELOCITY;
        self.softness += (softness - self.softness) / VELOCITY_STROKES;
        if self.heeded[stroke.station.index()] {
            self.follow_phase((beat.count_at(stroke.time) - self.lag_beats).rem_euclid(1.0));
        }
    }

    pub fn pass(&mut self, seconds: f64, now: Micros) {
        self.pace *= 1.0 - seconds as f32 / DIN_SECONDS;
        self.hammering *= 1.0 - seconds as f32 / DIN_SECONDS;
        let somebody_there = self.attendance.has_visitor(now, STILL_THERE);
        let target = f64::from(self.earned.max(SOMEBODY_THERE * f32::from(somebody_there)));
        let rising = target > self.energy;
        let pace = if rising { RISE_SECONDS } else { FALL_SECONDS };
        self.energy += (target - self.energy) * seconds / pace;
        // The next visitor starts afresh.
        if !rising && self.energy < FORGOTTEN {
            *self = Self {
                earned: self.earned,
                ..Self::default()
            };
        }
    }

    fn follow_phase(&mut self, phase: f64) {
        let from_beat = phase - phase.round();
        if from_beat.abs() < 2.0 * NEAR_BEATS {
            self.lag_beats = (self.lag_beats + SWAY * from_beat).clamp(-0.15, 0.15);
        }
        for (place, opinion) in [(STRAIGHT, -1.0), (SWUNG, 1.0)] {
            if (phase - place).abs() < NEAR_BEATS {
                self.swing_opinion += SWAY * (opinion - self.swing_opinion);
            }
        }
        if self.swing_opinion.abs() > CONVINCED {
            self.swings = self.swing_opinion > 0.0;
        }
    }
}
