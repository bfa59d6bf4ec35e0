//! Where a person's joints are. Lengths are in their own height, with x forward, y left and z up.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::groove::Groove;
use crate::config::Gesture;
use crate::crowd::PersonView;
use crate::model::{Micros, STEP_SECONDS, smoothstep};
use crate::stage::drums::HEAD_HEIGHT_M;
use crate::stage::paint::{mix, quirk, swing};
use crate::stage::props::{COUNTER_HEIGHT_M, SEAT_HEIGHT_M};

/// The ground covered by two steps.
const STRIDE: f32 = 0.7;
/// The share of a stride for which a foot is on the ground.
const STANCE: f32 = 0.58;
const ANKLE: f32 = 0.025;
const ADULT_FROM_M: [f32; 2] = [1.05, 1.55];

/// What moves a person, beside their own errands.
#[derive(Clone, Copy)]
pub struct Moment {
    pub time: Micros,
    pub blend: f32,
    pub groove: Groove,
}

/// Pairs are left, then right.
pub struct Joints {
    pub hips: [Vec3; 2],
    pub knees: [Vec3; 2],
    pub ankles: [Vec3; 2],
    pub toes: [Vec3; 2],
    pub shoulders: [Vec3; 2],
    pub elbows: [Vec3; 2],
    pub hands: [Vec3; 2],
    pub head: Vec3,
    pub head_radius: f32,
    pub gaze: Vec3,
}

impl Joints {
    /// `stoop` bends the back, in radians. One who is `carrying` holds the left hand out.
    pub fn of(person: &PersonView, moment: Moment, stoop: f32, carrying: bool) -> Self {
        let (height, seated) = (person.height_m, person.seated);
        let grown = smoothstep(ADULT_FROM_M[0], ADULT_FROM_M[1], height);
        let (leg, back, head_radius) = (mix(0.44, 0.5, grown), 0.3, mix(0.088, 0.062, grown));
        let speed = person.velocity.length();
        let walking = smoothstep(0.02, 0.3, speed) * smoothstep(0.12, 0.0, seated);
        let travel = Vec2::from_angle(-person.heading)
            .rotate(person.velocity)
            .normalize_or_zero();
        let walked_m = person.walked_m - speed * (1.0 - moment.blend) * STEP_SECONDS;
        let stride = walked_m / (STRIDE * height) + quirk(person.id, 20);
        let idle = |period_s: f32, aspect| swing(moment.time, period_s, quirk(person.id, aspect));
        let groove = moment.groove;
        let sway = groove.sway;
        let bob = walking * 0.016 * ((2.0 * TAU * (stride - 0.25)).cos() - 1.0) - groove.dip;
        let shift = (1.0 - walking) * (0.012 * idle(7.0, 23) + 0.03 * sway);
        // Children bounce as they cheer.
        let glee =
            (1.0 - grown) * person.applauding * person.gazing * 0.03 * (idle(0.45, 34) - 1.0);
        let standing = Vec3::new(0.0, shift, leg + ANKLE - 0.002 + bob + glee);
        let pelvis = standing.lerp(
            Vec3::new(-0.04, 0.0, SEAT_HEIGHT_M / height + 0.045),
            seated,
        );
        // Sitting down and standing up both pass through a lean over the feet.
        let effort = if person.gesture == Gesture::Push {
            0.3
        } else {
            0.1
        } * person.gesturing;
        let lean = stoop + 0.05 * walking + 0.6 * (seated * PI).sin() - 0.1 * seated + effort
            - (0.12 + 0.5 * stoop) * person.gazing;
        let spine = Vec3::new(lean.sin(), 0.13 * sway - shift, lean.cos()).normalize();
        let chest = pelvis + spine * back;
        let gaze = Vec2::from_angle(person.head_turn)
            .extend(0.35 * person.gazing)
            .normalize();
        let nod = person.chatting * 0.008 * idle(1.3, 24) + groove.nod;
        let head = chest + spine * (head_radius + 0.042) + gaze * (0.012 + nod + 0.1 * stoop)
            - Vec3::X * 0.03 * person.gazing
            - Vec3::Z * groove.nod;

        let side = |side: f32| {
            let phase = (stride + 0.25 + 0.25 * side).rem_euclid(1.0);
            let (ahead, lift, heel) = footfall(phase);
            let hip = pelvis + Vec3::Y * side * 0.042;
            let rest = Vec2::new(
                0.025 * side * (quirk(person.id, 25) - 0.5) * 2.0,
                side * 0.052,
            );
            let afoot = (rest.lerp(Vec2::Y * side * 0.04 + travel * ahead, walking))
                .extend(ANKLE + lift * walking)
                + groove.step(side) * (1.0 - walking);
            let (knee, ankle) = bend(
                hip,
                afoot + Vec3::X * seated * (0.25 + 0.03 * side),
                leg / 2.0,
                Vec3::new(1.0, 0.1 * side, 0.3),
            );
            let toe = ankle + Vec3::new(0.068, 0.012 * side, -0.01 - heel * walking);

            let shoulder = chest
                + Vec3::new(
                    -0.012 * side * walking * (phase * TAU).cos(),
                    side * 0.074,
                    -0.026,
                );
            let hanging = shoulder
                + Vec3::new(
                    0.02 - 0.115 * walking * (phase * TAU).cos(),
                    side * 0.04,
                    -0.33,
                );
            let mut hand = hanging.lerp(pelvis + Vec3::new(0.16, side * 0.05, 0.055), seated);
            if carrying && side > 0.0 {
                hand = shoulder + Vec3::new(0.19, 0.06, -0.2);
            }
            let talk = chest
                + Vec3::new(
                    0.2,
                    side * (0.12 + 0.05 * idle(1.7, 26)),
                    -0.13 + 0.05 * idle(1.1, 27),
                );
            hand = hand.lerp(
                talk,
                person.chatting * smoothstep(-0.1, 0.6, side * idle(5.3, 28)),
            );
            // With a bent elbow and nearly straight up, so that it cannot pass for a salute.
            let waves = quirk(person.id, 33) < 0.45;
            if side < 0.0 || waves {
                let aside = side * (0.08 + 0.04 * idle(if waves { 0.9 } else { 4.0 }, 32));
                hand = hand.lerp(shoulder + Vec3::new(0.07, aside, 0.305), person.pointing);
            }
            hand = groove.hand(side, hand, chest);
            let cheer = smoothstep(0.7, 0.75, quirk(person.id, 29));
            let clap = chest
                + Vec3::new(
                    0.17,
                    side * (0.07 + 0.065 * idle(0.36, 30)),
                    -0.04 + 0.3 * cheer,
                );
            hand = hand.lerp(clap, person.applauding);
            if let Some(target) = gesture(person, side, chest) {
                hand = hand.lerp(target, person.gesturing);
            }
            let (elbow, hand) = bend(shoulder, hand, 0.172, Vec3::new(-0.7, side * 0.55, -0.5));
            [hip, knee, ankle, toe, shoulder, elbow, hand]
        };
        let (left, right) = (side(1.0), side(-1.0));
        let [hips, knees, ankles, toes, shoulders, elbows, hands] =
            std::array::from_fn(|joint| [left[joint], right[joint]]);
        Self {
            hips,
            knees,
            ankles,
            toes,
            shoulders,
            elbows,
            hands,
            head,
            head_radius,
            gaze,
        }
    }
}

/// How far ahead a foot is, how high, and how far its heel is above its toe. On the ground it
/// goes back exactly as fast as the body goes on, so it does not slide.
fn footfall(phase: f32) -> (f32, f32, f32) {
    let reach = STRIDE * STANCE / 2.0;
    if phase < STANCE {
        let heel = 0.04 * smoothstep(STANCE * 0.65, STANCE, phase);
        return (reach - STRIDE * phase - 0.03, heel, heel);
    }
    let swung = (phase - STANCE) / (1.0 - STANCE);
    let heel = 0.04 * smoothstep(0.8, 0.0, swung);
    (
        mix(-reach, reach, smoothstep(0.0, 1.0, swung)) - 0.03,
        heel + 0.03 * (swung * PI).sin(),
        heel,
    )
}

/// The middle and end of a limb of two equal bones that reaches for `target` and bends `towards`.
fn bend(root: Vec3, target: Vec3, bone: f32, towards: Vec3) -> (Vec3, Vec3) {
    let reach = (target - root).clamp_length(0.01, 2.0 * bone);
    let out = (bone * bone - reach.length_squared() / 4.0).max(0.0).sqrt();
    (
        root + reach / 2.0 + towards.reject_from(reach).normalize_or_zero() * out,
        root + reach,
    )
}

/// Where a gesture has this hand, if it uses it.
fn gesture(person: &PersonView, side: f32, chest: Vec3) -> Option<Vec3> {
    let round = person.gesture_loops.rem_euclid(1.0) * TAU;
    let at_height = |height_m: f32| height_m / person.height_m;
    let leads = side < 0.0;
    match person.gesture {
        Gesture::Reach => leads.then(|| chest + Vec3::new(0.3, -0.06, 0.09 + 0.04 * round.sin())),
        Gesture::Type => Some(Vec3::new(
            0.27,
            side * 0.06,
            at_height(COUNTER_HEIGHT_M) + 0.018 * (round * 6.0 + side).sin().abs(),
        )),
        Gesture::Take => leads.then(|| {
            Vec3::new(
                0.25 - 0.12 * round.cos(),
                -0.05,
                at_height(COUNTER_HEIGHT_M) + 0.07 + 0.03 * round.cos(),
            )
        }),
        Gesture::Paint => leads.then(|| {
            chest
                + Vec3::new(
                    0.28,
                    -0.06 + 0.1 * round.sin(),
                    0.02 + 0.12 * (2.0 * round).sin(),
                )
        }),
        Gesture::Push => Some(chest + Vec3::new(0.24 - 0.06 * round.cos(), side * 0.1, -0.02)),
        Gesture::Drum => {
            let raised = (round / 2.0 + if leads { 0.0 } else { PI / 2.0 })
                .sin()
                .abs();
            Some(Vec3::new(
                0.27 - 0.05 * raised,
                side * 0.1,
                at_height(HEAD_HEIGHT_M) + 0.02 + 0.2 * raised,
            ))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOMENT: Moment = Moment {
        time: Micros::ZERO,
        blend: 1.0,
        groove: Groove::NONE,
    };

    fn person() -> PersonView {
        PersonView {
            id: 3,
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            heading: 0.0,
            head_turn: 0.0,
            height_m: 1.7,
            walked_m: 0.0,
            presence: 1.0,
            seated: 0.0,
            gesture: Gesture::Reach,
            gesturing: 0.0,
            gesture_loops: 0.0,
            groove: 0.0,
            listens_to: None,
            applauding: 0.0,
            chatting: 0.0,
            gazing: 0.0,
            pointing: 0.0,
        }
    }

    #[test]
    fn one_foot_always_stands_still_on_the_ground() {
        let ankles = |walked_m: f32| {
            let walker = PersonView {
                walked_m,
                velocity: Vec2::X * 1.2,
                ..person()
            };
            Joints::of(&walker, MOMENT, 0.0, false)
                .ankles
                .map(|ankle| walked_m + ankle.x * 1.7)
        };
        for walked_m in (0..200).map(|step| step as f32 * 0.02) {
            let (before, after) = (ankles(walked_m), ankles(walked_m + 0.02));
            let slid = (after[0] - before[0])
                .abs()
                .min((after[1] - before[1]).abs());
            assert!(slid < 0.003, "{slid} m at {walked_m} m");
        }
    }

    #[test]
    fn sitting_down_is_a_movement_that_ends_on_the_seat() {
        let pose = |step: u8| {
            Joints::of(
                &PersonView {
                    seated: f32::from(step) / 60.0,
                    ..person()
                },
                MOMENT,
                0.0,
                false,
            )
        };
        for step in 0..60 {
            let (before, after) = (pose(step), pose(step + 1));
            assert!(
                before
                    .head
                    .distance(after.head)
                    .max(before.knees[0].distance(after.knees[0]))
                    < 0.025
            );
        }
        assert!((pose(60).hips[0].z * 1.7 - SEAT_HEIGHT_M).abs() < 0.1);
    }
}
