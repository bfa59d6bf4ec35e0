//! The physics of one bird. Steering only sets a target; the limits here make any target graceful.
//!
//! A bird pushes forward, left and up, each with a limit on the push and on how fast it changes:
//! - acceleration is at most |(3, 12, 7)| = 14.3 m/s²;
//! - turning also swings the pushes round, so jerk is at most
//!   |(15 + 12 × 3.6, 40 + 3 × 3.6, 40)| = 87 m/s³, which leaves room for rounding in an export;
//! - level speed eases without overshoot to a target within `PACE`, so the slowest flight is at
//!   least 0.72 / |(1.08, 0.76)| = 54% of the fastest.

use glam::{Vec2, Vec3, Vec3A};

use crate::model::STEP_SECONDS;

/// Birds look round and decide every 50 ms, as real ones do, and fly on in between.
pub const STEPS_PER_LOOK: i64 = 3;
pub const LOOK_SECONDS: f32 = STEPS_PER_LOOK as f32 * STEP_SECONDS;

const MOST_PUSH_MPS2: Vec3A = Vec3A::new(3.0, 12.0, 7.0);
const MOST_PUSH_CHANGE_MPS3: Vec3A = Vec3A::new(15.0, 40.0, 40.0);
const MOST_TURN_RAD_PER_S: f32 = 3.6;
const MOST_ROLL_RAD_PER_S: f32 = 150f32.to_radians();
/// The slowest and fastest level speed, and the steepest climb or dive, as parts of cruise.
const PACE: (f32, f32) = (0.72, 1.08);
const MOST_CLIMB: f32 = 0.76;
/// Rates, per second, at which speed, climb and the pushes close on their targets. The last is four
/// times the others or more, so that nothing overshoots.
const SPEED_RESPONSE: f32 = 2.5;
const CLIMB_RESPONSE: f32 = 4.0;
const PUSH_RESPONSE: f32 = 16.0;
/// About how long a bird takes to reach the climb that steering asks for.
pub const CLIMB_LAG_SECONDS: f32 = 1.0 / CLIMB_RESPONSE + 0.5 * LOOK_SECONDS;
const GRAVITY_MPS2: f32 = 9.81;

/// What steering asks of a bird until its next look round.
#[derive(Clone, Copy, Debug)]
pub struct SteeringTarget {
    pub speed_mps: f32,
    /// One over the radius of the turn; positive is to the left.
    pub curve_per_m: f32,
    pub climb_mps: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub position: Vec3,
    /// The level direction of flight, of unit length.
    pub bearing: Vec2,
    /// The level speed, without the climb.
    pub speed_mps: f32,
    climb_mps: f32,
    /// The acceleration forward, to the left and upwards.
    push_mps2: Vec3A,
    /// The tangent of the roll.
    bank: f32,
    /// The target's speed, push to the left, and climb, within the bird's limits.
    aim: Vec3,
    pub steps: u32,
}

impl Flight {
    /// A straight and level flight.
    pub fn new(position: Vec3, bearing: Vec2, speed_mps: f32) -> Self {
        Self {
            position,
            bearing,
            speed_mps,
            climb_mps: 0.0,
            push_mps2: Vec3A::ZERO,
            bank: 0.0,
            aim: Vec3::X * speed_mps,
            steps: 0,
        }
    }

    /// Takes up as much of `target` as a bird that cruises at `cruise_mps` can.
    pub fn set_target(&mut self, target: SteeringTarget, cruise_mps: f32) {
        let turn_mps2 = target.curve_per_m * self.speed_mps * self.speed_mps;
        let (turn, climb) = (self.most_turn_mps2(), MOST_CLIMB * cruise_mps);
        let least = Vec3A::new(PACE.0 * cruise_mps, -turn, -climb);
        let most = Vec3A::new(PACE.1 * cruise_mps, turn, climb);
        let aim = Vec3A::new(target.speed_mps, turn_mps2, target.climb_mps);
        self.aim = aim.max(least).min(most).into();
    }

    /// The first half of a step. The bird banks into its turn, and by the tangent `flourish` more.
    #[inline]
    pub fn respond(&mut self, flourish: f32) {
        let response = Vec3A::new(SPEED_RESPONSE, 1.0, CLIMB_RESPONSE);
        let now = Vec3A::new(self.speed_mps, 0.0, self.climb_mps);
        let wanted = clamp_within((Vec3A::from(self.aim) - now) * response, MOST_PUSH_MPS2);
        let change = clamp_within(
            (wanted - self.push_mps2) * PUSH_RESPONSE,
            MOST_PUSH_CHANGE_MPS3,
        );
        // An angle never changes faster than its tangent.
        let most_roll = MOST_ROLL_RAD_PER_S * STEP_SECONDS;
        let bank = self.push_mps2.y * (1.0 / GRAVITY_MPS2) + flourish.copysign(self.push_mps2.y);
        self.bank += (bank - self.bank).clamp(-most_roll, most_roll);
        self.push_mps2 += change * STEP_SECONDS;
        self.steps = self.steps.saturating_add(1);
    }

    /// The second half of a step. Two short loops let a processor work on several birds at once.
    #[inline]
    pub fn advance(&mut self) {
        let push = self.push_mps2 * STEP_SECONDS;
        let turned = self.bearing + self.bearing.perp() * (push.y / (self.speed_mps + push.x));
        self.speed_mps += push.x;
        self.climb_mps += push.z;
        // So near to unit length, one Newton step does for a square root.
        self.bearing = turned * (1.5 - 0.5 * turned.length_squared());
        self.position += self.velocity() * STEP_SECONDS;
    }

    fn most_turn_mps2(&self) -> f32 {
        (MOST_TURN_RAD_PER_S * self.speed_mps).min(MOST_PUSH_MPS2.y)
    }

    /// The tightest turn that the bird can make at its present speed.
    pub fn most_curve_per_m(&self) -> f32 {
        self.most_turn_mps2() / (self.speed_mps * self.speed_mps)
    }

    pub fn curve_per_m(&self) -> f32 {
        self.push_mps2.y / (self.speed_mps * self.speed_mps)
    }

    pub fn velocity(&self) -> Vec3 {
        (self.bearing * self.speed_mps).extend(self.climb_mps)
    }

    pub fn acceleration(&self) -> Vec3 {
        let level = self.bearing.rotate(self.push_mps2.truncate());
        level.extend(self.push_mps2.z)
    }

    pub fn roll(&self) -> f32 {
        self.bank.atan()
    }
}

/// The least speed of a bird that cruises at `cruise_mps`, and the radius of its tightest turn then.
pub fn tightest_turn(cruise_mps: f32) -> (f32, f32) {
    let slowest = Flight::new(Vec3::ZERO, Vec2::X, PACE.0 * cruise_mps);
    (slowest.speed_mps, slowest.most_curve_per_m().recip())
}

fn clamp_within(value: Vec3A, limit: Vec3A) -> Vec3A {
    // Unlike `min` and `max`, this turns NaN into a number on every processor.
    let floored = Vec3A::select(value.cmpgt(-limit), value, -limit);
    Vec3A::select(floored.cmplt(limit), floored, limit)
}
