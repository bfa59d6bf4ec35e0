//! A bird as cut-outs, which lie where `bird.glsl` puts its parts.

use std::sync::LazyLock;

use fearless_simd::Simd;
use glam::{Mat2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::cutout::{Cutout, Stencil};
use super::shapes::rectangle;
use super::strip::Strip;
use crate::model::smoothstep;
use crate::stage::birds::plumage::{
    BODY_DEPTH, BODY_LENGTH, OUTLINES, Plumage, TAIL_WIDTH, WING_CHORD,
};
use crate::stage::birds::{TAIL_LENGTHS, WING_LENGTHS};
use crate::stage::paint::Ink;

/// A flat wing of a bird of this span is under half a pixel from a bent one.
const FLAT_UP_TO_PX: f32 = 9.0;
const GOLD: Vec3 = Vec3::new(1.0, 0.85, 0.45);

/// For each outline: wing, body and tail.
pub static STENCILS: LazyLock<[[Stencil; 3]; OUTLINES.len()]> = LazyLock::new(|| {
    let (chord, length) = (
        WING_CHORD[1] - WING_CHORD[0],
        BODY_LENGTH[1] - BODY_LENGTH[0],
    );
    OUTLINES.map(Plumage::of).map(|plumage| {
        [
            Stencil::new(0.5 * chord, |at| plumage.wing(at.x, at.y)),
            Stencil::new(length * BODY_DEPTH, |at| plumage.body(at.x, at.y)),
            Stencil::new(plumage.tail_length * TAIL_WIDTH, |at| {
                plumage.tail(at.x, at.y)
            }),
        ]
    })
});

/// A line across a part, from the stencil's one side to its other.
#[derive(Clone, Copy)]
struct Rib {
    start: Vec2,
    across: Vec2,
}

pub struct Bird {
    pub instance: [Vec4; 4],
    /// Whether its wings and its tail bend, and its edges are smoothed with more care.
    pub is_fine: bool,
}

impl Bird {
    pub fn bounds(&self) -> [Vec2; 2] {
        let [centre, axes, wings, _] = self.instance;
        let squares = [centre.zw(), axes.xy(), axes.zw()].map(Vec2::length_squared);
        let tail_length = Plumage::of(OUTLINES[wings.w as usize]).tail_length;
        let reach = Vec3::from(squares).max_element().sqrt() * (0.3 + tail_length).max(0.7) + 2.0;
        [centre.xy() - reach, centre.xy() + reach]
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, strip: &mut Strip<S>) {
        let simd = strip.simd;
        self.cut(&mut |cutout, corners| {
            simd.vectorize(
                #[inline(always)]
                || cutout.stamp(corners, self.is_fine, strip),
            );
        });
    }

    /// Gives each piece and its corners, in the order of painting.
    fn cut(&self, stamp: &mut dyn FnMut(&Cutout, [Vec2; 4])) {
        let [centre, axes, wings, tint] = self.instance;
        let (forward, left, up) = (centre.zw(), axes.xy(), axes.zw());
        let [phase, swing, shut, outline] = wings.to_array();
        let plumage = Plumage::of(OUTLINES[outline as usize]);
        let [wing, body, tail] = &STENCILS[outline as usize];
        let span = ((forward.length_squared() + axes.length_squared()) / 2.0).sqrt();
        let beat = Vec2::from_angle(phase);
        let middle = centre.xy() - up * 0.03 * swing * beat.y;
        // The error of a straight length falls with the square of their number.
        let bending = f32::from(self.is_fine) * (span / FLAT_UP_TO_PX).sqrt();
        let lengths = |share: f32, most: u32| ((bending * share) as u32 + 1).min(most) as usize;
        let sheen = (plumage.streaming * 8.0).min(1.0);
        let edge = 0.6 * smoothstep(0.85, 1.0, tint.w) * smoothstep(9.0, 30.0, span);
        let (plain, gilt) = (inks(tint), inks((GOLD * tint.y).extend(tint.w)));
        let mut part = |stencil, ribs: &[Rib], lit: f32, sheen: f32| {
            let light = Vec3::splat(lit).extend(1.0);
            let (first, last) = (ribs[0], ribs[ribs.len() - 1]);
            let across = first.across.midpoint(last.across);
            let whole = Cutout {
                stencil,
                origin: middle + first.start + (first.across - across) / 2.0,
                sides: Mat2::from_cols(
                    last.start - first.start + (last.across - first.across) / 2.0,
                    across,
                ),
                inks: [plain[0] * light, plain[1] * light],
                sheen: (gilt[0] - plain[0]).lerp(gilt[1] - plain[1], 0.3) * light * sheen,
                edge,
            };
            match ribs.len() {
                2 => lay_flat(&whole, stamp),
                _ => bend(&whole, middle, ribs, stamp),
            }
        };
        let mut ribs = [Rib {
            start: Vec2::ZERO,
            across: Vec2::ZERO,
        }; TAIL_LENGTHS as usize + 1];

        let count = lengths(8.0 * plumage.streaming.sqrt(), TAIL_LENGTHS);
        for (index, rib) in ribs[..=count].iter_mut().enumerate() {
            let along = index as f32 / count as f32;
            let streaming = plumage.streaming * along;
            let wave = match streaming > 0.0 {
                true => streaming * (phase - 5.0 * along).sin(),
                false => 0.0,
            };
            rib.across = (left + up * streaming * 6.0) * TAIL_WIDTH;
            rib.start =
                forward * (-0.1 - plumage.tail_length * along) + up * wave - rib.across / 2.0;
        }
        part(tail, &ribs[..=count], 1.0, sheen);

        let slope = |out_by: f32| {
            let beat = swing * (phase - 1.25 * out_by).sin() * (0.75 + 0.55 * out_by);
            Vec2::from_angle(beat + 0.3 - 0.5 * out_by)
        };
        let rising = beat.dot(Vec2::from_angle(0.5)).max(0.0) * swing;
        let count = lengths(1.0, WING_LENGTHS);
        let mut bones = [(Vec2::ZERO, forward); WING_LENGTHS as usize + 1];
        for (index, (reach, chord)) in bones[..=count].iter_mut().enumerate().skip(1) {
            let along = index as f32 / count as f32;
            let drawn_in = 1.0 - 0.22 * rising * along - 0.8 * shut;
            *reach = (slope(along * 0.25) + slope(along * 0.75)) * 0.25 * along * drawn_in;
            *chord += up * 0.35 * swing * (phase - along).cos() * along;
        }
        for side in [1.0, -1.0] {
            for (index, (rib, (reach, chord))) in ribs[..=count].iter_mut().zip(bones).enumerate() {
                let along = index as f32 / count as f32;
                let swept = (plumage.sweep * rising + 0.2 * shut) * along * along;
                let breadth = 1.0 - 0.3 * shut;
                rib.start = left * reach.x * side
                    + up * reach.y
                    + chord * (WING_CHORD[0] * breadth - swept);
                rib.across = chord * (WING_CHORD[1] - WING_CHORD[0]) * breadth;
            }
            let lit = 0.9 + 0.1 * side * left.y.signum() - 0.12 * beat.y * swing;
            part(wing, &ribs[..=count], lit, 0.35 * sheen);
        }

        let heading = forward.try_normalize().unwrap_or(Vec2::X);
        let length = heading * forward.length().max(0.4 * span);
        let across = heading.perp() * span.copysign(heading.perp_dot(up)) * BODY_DEPTH;
        let ends = BODY_LENGTH.map(|end| Rib {
            start: length * end - across / 2.0,
            across,
        });
        part(body, &ends, 1.0, 0.0);
    }
}

/// Feathers deepen in hue where they are least pale.
fn inks(tint: Vec4) -> [Ink; 2] {
    let deep = tint.xyz() * tint.xyz().lerp(Vec3::splat(0.85), 0.35);
    [deep, tint.xyz() * 1.06 + 0.04].map(|tone| tone.extend(1.0) * tint.w)
}

fn lay_flat(whole: &Cutout, stamp: &mut dyn FnMut(&Cutout, [Vec2; 4])) {
    let [least, most] = whole.reach();
    let corners = rectangle(least, most);
    stamp(
        whole,
        corners.map(|corner| whole.origin + whole.sides * corner),
    );
}

/// Stretches the stencil over two triangles between each rib and the next.
fn bend(whole: &Cutout, middle: Vec2, ribs: &[Rib], stamp: &mut dyn FnMut(&Cutout, [Vec2; 4])) {
    let ([least, most], count) = (whole.reach(), (ribs.len() - 1) as f32);
    for (index, pair) in ribs.windows(2).enumerate() {
        let ends =
            |rib: Rib| [least.y, most.y].map(|across| middle + rib.start + rib.across * across);
        let ([a, b], [c, d]) = (ends(pair[0]), ends(pair[1]));
        let first = Vec2::new(index as f32 / count, least.y);
        let last = Vec2::new((index + 1) as f32 / count, most.y);
        for (corners, place, along, across) in [
            ([a, b, c, c], first, c - a, pair[0].across),
            ([d, b, c, c], last, d - b, pair[1].across),
        ] {
            let sides = Mat2::from_cols(along * count, across);
            let origin = corners[0] - sides * place;
            stamp(
                &Cutout {
                    origin,
                    sides,
                    ..*whole
                },
                corners,
            );
        }
    }
}
