//! The guide itself: a round bird with a crest and a cocked tail, seen from the side.
//! Lengths are in its own height, forward and up from its feet.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::model::smoothstep;
use crate::stage::paint::{Brush, lap, mix, quirk, rgb, solid, swing};
use crate::stage::view::DrawContext;
use crate::visit::GuideView;

const DOWN: Vec3 = rgb(0xFFF1D8);
const LINE: Vec3 = rgb(0x24142C);
const BEAK: Vec3 = rgb(0xFF9A38);
const CHEEK: Vec3 = rgb(0xFF9C96);
const LINE_WIDTH: f32 = 0.024;
const HIP: Vec2 = Vec2::new(0.0, 0.2);
const NECK: Vec2 = Vec2::new(0.13, 0.58);

/// Angles are in radians, anticlockwise for a bird that faces right.
pub struct Stance {
    lean: f32,
    nod: f32,
    /// Below 1 as it lands, and above in the air.
    stretch: f32,
    wing: f32,
    tail: f32,
    crest: f32,
    gape: f32,
    eye_open: f32,
}

impl Stance {
    pub fn of(view: &GuideView, airborne: f32, name: u64, context: &DrawContext) -> Self {
        // Now and then, for this part of a cycle.
        let twitch = |period_s: f32, aspect: u64, part: f32| {
            let through = lap(
                context.time,
                period_s * mix(0.8, 1.2, quirk(name, aspect)),
                quirk(name, aspect + 1),
            )
            .1;
            (PI * (through / part).min(1.0)).sin()
        };
        let (peck, heed) = (
            smoothstep(0.0, 1.0, view.peck),
            smoothstep(0.0, 1.0, view.heed),
        );
        let joy = (PI * view.joy).sin().max(0.0).sqrt();
        // Beside a player it nods to the beat.
        let groove =
            view.aside * (1.0 - view.spotlight) * context.effects.company * context.pulse();
        let glance =
            smoothstep(0.0, 0.4, twitch(5.3, 0, 0.3)) * (1.0 - view.spotlight) * (1.0 - peck);
        let (halt, shrug) = (smoothstep(0.0, 1.0, view.halt), (PI * view.shrug).sin());
        let flutter = swing(context.time, 0.16, 0.0) * context.motion();
        Self {
            lean: -0.95 * peck - 0.3 * heed - 0.2 * groove + 0.25 * joy + 0.3 * halt,
            nod: -0.45 * peck
                + heed * (0.1 + 0.2 * swing(context.time, 1.5, 0.0))
                + 0.3 * glance
                + 0.4 * joy
                - shrug * (0.45 + 0.25 * (6.0 * PI * view.shrug).sin()),
            stretch: 1.0 + 0.1 * airborne - 0.24 * view.impact * (1.0 - peck) - 0.06 * groove
                + 0.015 * swing(context.time, 2.4, quirk(name, 2)),
            wing: (1.2 * airborne)
                .max(1.7 * halt)
                .max(joy * (1.3 + 0.5 * flutter)),
            tail: 0.3 * twitch(3.1, 4, 0.08) + 0.35 * groove - 0.5 * airborne,
            crest: 0.5 * heed.max(joy).max(halt) - 0.3 * airborne - 0.7 * shrug,
            gape: joy,
            eye_open: (1.0 - twitch(3.7, 6, 0.05)) * (1.0 - 0.75 * joy),
        }
    }
}

/// `axes` are its forward and up, each as long as it is high.
pub fn draw(brush: &mut Brush, stance: &Stance, (feet, axes): (Vec2, [Vec2; 2]), colour: Vec3) {
    let size = axes[1].length();
    let standing =
        |at: Vec2| feet + axes[0] * at.x / stance.stretch.sqrt() + axes[1] * at.y * stance.stretch;
    let turned =
        |at: Vec2, about: Vec2, angle: f32| about + Vec2::from_angle(angle).rotate(at - about);
    let body = |at: Vec2| standing(turned(at, HIP, stance.lean));
    let head = |x: f32, y: f32| body(turned(Vec2::new(x, y), NECK, stance.nod));
    let torso = |x: f32, y: f32| body(Vec2::new(x, y));
    let plume =
        |root: Vec2, angle: f32, length: f32| [root, root + Vec2::from_angle(angle) * length];
    let (deep, colour) = (colour.lerp(rgb(0x5A2A6A), 0.42), colour.lerp(DOWN, 0.1));

    // First every part a little larger and dark, which leaves one line round the whole.
    for is_line in [true, false] {
        let more = LINE_WIDTH * f32::from(is_line);
        let inks = |tones: [Vec3; 2]| tones.map(|tone| solid(if is_line { LINE } else { tone }));
        let limb = |brush: &mut Brush, ends, radii: [f32; 2], tones| {
            brush.limb(
                ends,
                radii.map(|radius| (radius + more) * size),
                inks(tones),
            );
        };
        let feather = |brush: &mut Brush, [root, tip]: [Vec2; 2], radius: f32, tones| {
            let tip = tip + (tip - root).normalize_or_zero() * 2.0 * more * size;
            brush.leaf([root, tip], (radius + more) * size, inks(tones));
        };
        for foot in [-0.07, 0.06] {
            let (heel, toe) = (Vec2::new(foot, 0.01), Vec2::new(foot + 0.1, 0.0));
            limb(
                brush,
                [Vec2::new(foot, HIP.y), heel].map(standing),
                [0.016; 2],
                [BEAK; 2],
            );
            limb(brush, [heel, toe].map(standing), [0.016, 0.01], [BEAK; 2]);
        }
        for (fan, length) in [(2.72, 0.5), (2.5, 0.62)] {
            let ends = plume(Vec2::new(-0.18, 0.37), fan - stance.tail, length);
            feather(brush, ends.map(body), 0.055, [deep, colour]);
        }
        for (fan, length) in [(2.85, 0.3), (2.5, 0.38)] {
            let ends = plume(Vec2::new(0.2, 0.82), fan - stance.crest, length);
            feather(
                brush,
                ends.map(|at| head(at.x, at.y)),
                0.036,
                [colour, colour.lerp(DOWN, 0.5)],
            );
        }
        for (from, open) in [(0.7, 0.1), (0.67, -0.1)] {
            let ends = [head(0.31, from), head(0.52, 0.675 + open * stance.gape)];
            limb(brush, ends, [0.04, 0.004], [BEAK; 2]);
        }
        limb(
            brush,
            [torso(-0.17, 0.39), torso(0.03, 0.39)],
            [0.13, 0.245],
            [deep, colour],
        );
        limb(
            brush,
            [torso(0.06, 0.48), head(0.16, 0.69)],
            [0.21, 0.185],
            [colour; 2],
        );
    }
    // A pale bib, from belly to cheek.
    let bib = [torso(0.085, 0.345), head(0.215, 0.665)];
    brush.limb(bib, [0.17 * size, 0.122 * size], [solid(DOWN); 2]);
    for (fan, length, tones) in [
        (0.3, 0.34, [deep * 0.7; 2]),
        (0.0, 0.44, [deep, deep * 0.8]),
    ] {
        let angle = 3.45 - stance.wing + fan * (0.6 + stance.wing);
        let ends = plume(
            Vec2::new(0.04, 0.49),
            angle,
            length * (1.0 + 0.3 * stance.wing),
        );
        brush.leaf(ends.map(body), 0.1 * size, tones.map(solid));
    }
    brush.dot(head(0.185, 0.63), 0.04 * size, solid(CHEEK) * 0.7);
    let lids = [-1.0, 1.0].map(|side| head(0.22 + side * 0.035 * (1.0 - stance.eye_open), 0.725));
    brush.limb(
        lids,
        [mix(0.012, 0.046, stance.eye_open) * size; 2],
        [solid(LINE); 2],
    );
    brush.dot(
        head(0.232, 0.742),
        0.014 * size * stance.eye_open,
        solid(Vec3::ONE),
    );
}
