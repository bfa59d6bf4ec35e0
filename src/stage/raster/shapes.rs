//! The brush's shapes, by the distance functions of `brush.glsl`.

use fearless_simd::prelude::*;
use glam::{Mat2, Vec2, Vec4Swizzles};

use super::lanes::{Block, Lanes, Slope, rest, shaded, share};
use super::strip::Strip;
use crate::stage::paint::{Kind, Shape};

/// A length of ribbon whose ends slant by less than this is one piece. Any other is two triangles.
const STRAIGHT_WITHIN_PX: f32 = 1.5;

#[inline(always)]
pub fn paint<S: Simd>(shape: &Shape, strip: &mut Strip<S>) {
    match shape.kind() {
        Kind::Limb => limb(shape, strip),
        Kind::Ribbon => ribbon(shape, strip),
        Kind::Quad => quad(shape, strip),
        Kind::Oval => oval(shape, strip),
        Kind::Glow => glow(shape, strip),
    }
}

/// How much of a pixel is covered, when its middle is `outside` by so many pixels.
#[inline(always)]
fn edge<S: Simd>(outside: Lanes<S>, softness: f32) -> Lanes<S> {
    let cover = share(outside.mul_add(-softness.recip(), 0.5));
    cover * cover * cover.mul_add(-2.0, 3.0)
}

pub fn rectangle(least: Vec2, most: Vec2) -> [Vec2; 4] {
    [
        least,
        Vec2::new(most.x, least.y),
        most,
        Vec2::new(least.x, most.y),
    ]
}

/// From 0 at the top of a box to 1 at its bottom.
fn downwards(least: Vec2, most: Vec2) -> Slope {
    Slope::new(least, Vec2::Y / (most.y - least.y))
}

#[inline(always)]
fn limb<S: Simd>(shape: &Shape, strip: &mut Strip<S>) {
    let (a, b, size, bulge) = (shape.ends.xy(), shape.ends.zw(), shape.size, shape.extra.x);
    let (span, margin) = (a.distance(b).max(1e-3), size.z / 2.0);
    let heading = if span > 1e-3 { (b - a) / span } else { Vec2::X };
    let (first, last) = (-size.x - margin, span + size.y + margin);
    let aside = heading.perp() * (size.x.max(size.y) + bulge + margin);
    let [start, end] = [first, last].map(|along| a + heading * along);
    let (along, across) = (Slope::new(a, heading), Slope::new(a, heading.perp()));
    strip.fill(
        [start - aside, end - aside, end + aside, start + aside],
        #[inline(always)]
        |block: Block<S>| {
            let (along, across) = (along.at(block), across.at(block));
            let t = share(along * span.recip());
            let beyond = along - t * span;
            let radius = t.mul_add(rest(t).mul_add(4.0 * bulge, size.y - size.x), size.x);
            let outside = beyond.mul_add(beyond, across * across).sqrt() - radius;
            (
                shaded(shape.inks, (along - first) * (last - first).recip()),
                edge::<S>(outside, size.z),
            )
        },
    );
}

#[inline(always)]
fn ribbon<S: Simd>(shape: &Shape, strip: &mut Strip<S>) {
    let (a, b, size) = (shape.ends.xy(), shape.ends.zw(), shape.size);
    let Some(heading) = (b - a).try_normalize() else {
        return;
    };
    let normals = [shape.extra.xy(), shape.extra.zw()];
    let at_a = normals[0] * (size.x + size.z / 2.0);
    let at_b = normals[1] * (size.y + size.z / 2.0);
    let corners = [a - at_a, b - at_b, b + at_b, a + at_a];
    // Radii are measured along the normals, which slant where the ribbon bends.
    let slants = normals.map(|normal| normal.dot(heading).abs());
    let reaches = [size.x, size.y].map(|radius| radius + size.z / 2.0);
    if slants[0].max(slants[1]) * reaches[0].max(reaches[1]) < STRAIGHT_WITHIN_PX {
        let upright = normals.map(|normal| normal.dot(heading.perp()).abs());
        let stretch = 2.0 / (upright[0] + upright[1]).max(0.1);
        let along = Slope::new(a, heading / a.distance(b));
        return ribbon_piece(
            shape,
            corners,
            [along, Slope::new(a, heading.perp() * stretch)],
            strip,
        );
    }
    let [first, second, third, fourth] = corners;
    let widening = reaches[1] - reaches[0];
    for (corners, middle, side, normal, outwards) in [
        (
            [first, second, fourth, fourth],
            a,
            second - first,
            normals[0],
            -widening,
        ),
        (
            [third, second, fourth, fourth],
            b,
            third - fourth,
            normals[1],
            widening,
        ),
    ] {
        let per_px = Mat2::from_cols(side, normal).inverse().transpose();
        let across = Slope::new(middle, per_px.y_axis + per_px.x_axis * outwards);
        ribbon_piece(
            shape,
            corners,
            [Slope::new(fourth, per_px.x_axis), across],
            strip,
        );
    }
}

#[inline(always)]
fn ribbon_piece<S: Simd>(
    shape: &Shape,
    corners: [Vec2; 4],
    [along, across]: [Slope; 2],
    strip: &mut Strip<S>,
) {
    let size = shape.size;
    strip.fill(
        corners,
        #[inline(always)]
        |block: Block<S>| {
            let t = share(along.at(block));
            let outside = across.at(block).abs() - t.mul_add(size.y - size.x, size.x);
            (shaded(shape.inks, t), edge::<S>(outside, size.z))
        },
    );
}

#[inline(always)]
fn quad<S: Simd>(shape: &Shape, strip: &mut Strip<S>) {
    let [a, b, c, d] = [
        shape.ends.xy(),
        shape.ends.zw(),
        shape.extra.xy(),
        shape.extra.zw(),
    ];
    let winding = (c - a).perp_dot(d - b).signum();
    // A side of no length gives way to the next.
    let sides = [[a, b, c], [b, c, d], [c, d, a], [d, a, b]].map(|[from, to, next]| {
        let side = (to - from)
            .try_normalize()
            .unwrap_or_else(|| (next - from).normalize_or_zero());
        Slope::new(from, -side.perp() * winding)
    });
    let margin = shape.size.z / 2.0;
    let (least, most) = (
        a.min(b).min(c).min(d) - margin,
        a.max(b).max(c).max(d) + margin,
    );
    let down = downwards(least, most);
    strip.fill(
        rectangle(least, most),
        #[inline(always)]
        |block: Block<S>| {
            let outside = sides[0].at(block).max(sides[1].at(block));
            let outside = outside.max(sides[2].at(block).max(sides[3].at(block)));
            (
                shaded(shape.inks, down.at(block)),
                edge::<S>(outside, shape.size.z),
            )
        },
    );
}

#[inline(always)]
fn oval<S: Simd>(shape: &Shape, strip: &mut Strip<S>) {
    let (centre, radii, softness) = (shape.ends.xy(), shape.ends.zw(), shape.size.z);
    let (least, most) = (
        centre - radii - softness / 2.0,
        centre + radii + softness / 2.0,
    );
    let (squeeze, down) = (radii.recip(), downwards(least, most));
    strip.fill(
        rectangle(least, most),
        #[inline(always)]
        |block: Block<S>| {
            let (aside, below) = (
                (block.x - centre.x) * squeeze.x,
                (block.y - centre.y) * squeeze.y,
            );
            let squared = aside * aside + (below * below + 1e-10);
            let steepness = aside * aside * squeeze.x.powi(2)
                + (below * below).mul_add(squeeze.y.powi(2), 1e-12);
            let outside = (squared - squared.sqrt()) / steepness.sqrt();
            (
                shaded(shape.inks, down.at(block)),
                edge::<S>(outside, softness),
            )
        },
    );
}

#[inline(always)]
fn glow<S: Simd>(shape: &Shape, strip: &mut Strip<S>) {
    let (centre, radii) = (shape.ends.xy(), shape.ends.zw() * 0.9);
    let squeeze = radii.recip();
    let ink = shaded([shape.inks[0]; 2], Lanes::<S>::splat(strip.simd, 0.0));
    // Farther out it would change no pixel by half a level.
    let seen = radii * (1.0 - (0.5 / 255.0 / 0.45 / shape.inks[0].max_element()).sqrt()).max(0.0);
    strip.fill(
        rectangle(centre - seen, centre + seen),
        #[inline(always)]
        |block: Block<S>| {
            let (aside, below) = (
                (block.x - centre.x) * squeeze.x,
                (block.y - centre.y) * squeeze.y,
            );
            let near = rest(aside.mul_add(aside, below * below).sqrt()).max(0.0);
            (ink, near * near * (near * near).mul_add(near * 0.55, 0.45))
        },
    );
}
