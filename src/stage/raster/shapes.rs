//! The brush's shapes, by the distance functions of `brush.glsl`.

use glam::{Vec2, Vec4Swizzles};

use super::fill::{Lanes, RowStrip, Slope, shaded, share};
use crate::stage::paint::{Kind, Shape};

pub fn paint(shape: &Shape, band: &mut RowStrip) {
    match shape.kind() {
        Kind::Limb => limb(shape, band),
        Kind::Ribbon => ribbon(shape, band),
        Kind::Quad => quad(shape, band),
        Kind::Oval => oval(shape, band),
        Kind::Glow => glow(shape, band),
    }
}

/// How much of a pixel is covered, when its middle is `outside` by so many pixels.
#[inline(always)]
fn edge(outside: Lanes, softness: f32) -> Lanes {
    let cover = share(0.5 - outside * softness.recip());
    cover * cover * (3.0 - 2.0 * cover)
}

fn rectangle(least: Vec2, most: Vec2) -> [Vec2; 4] {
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

fn limb(shape: &Shape, band: &mut RowStrip) {
    let (a, b, size, bulge) = (shape.ends.xy(), shape.ends.zw(), shape.size, shape.extra.x);
    let (span, margin) = (a.distance(b).max(1e-3), size.z / 2.0);
    let heading = if span > 1e-3 { (b - a) / span } else { Vec2::X };
    let (first, last) = (-size.x - margin, span + size.y + margin);
    let aside = heading.perp() * (size.x.max(size.y) + bulge + margin);
    let [start, end] = [first, last].map(|along| a + heading * along);
    let (along, across) = (Slope::new(a, heading), Slope::new(a, heading.perp()));
    band.fill(
        [start - aside, end - aside, end + aside, start + aside],
        |x, y| {
            let (along, across) = (along.at(x, y), across.at(x, y));
            let t = share(along * span.recip());
            let beyond = along - t * span;
            let radius = size.x + t * (size.y - size.x + 4.0 * bulge * (1.0 - t));
            let outside = (beyond * beyond + across * across).sqrt() - radius;
            (
                shaded(shape.inks, (along - first) * (last - first).recip()),
                edge(outside, size.z),
            )
        },
    );
}

fn ribbon(shape: &Shape, band: &mut RowStrip) {
    let (a, b, size) = (shape.ends.xy(), shape.ends.zw(), shape.size);
    let Some(heading) = (b - a).try_normalize() else {
        return;
    };
    let normals = [shape.extra.xy(), shape.extra.zw()];
    let at_a = normals[0] * (size.x + size.z / 2.0);
    let at_b = normals[1] * (size.y + size.z / 2.0);
    // Radii are measured along the normals, which slant where the ribbon bends.
    let upright = normals.map(|normal| normal.dot(heading.perp()).abs());
    let stretch = 2.0 / (upright[0] + upright[1]).max(0.1);
    let along = Slope::new(a, heading / a.distance(b));
    let across = Slope::new(a, heading.perp() * stretch);
    band.fill([a - at_a, b - at_b, b + at_b, a + at_a], |x, y| {
        let t = share(along.at(x, y));
        let outside = across.at(x, y).abs() - (size.x + t * (size.y - size.x));
        (shaded(shape.inks, t), edge(outside, size.z))
    });
}

fn quad(shape: &Shape, band: &mut RowStrip) {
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
    band.fill(rectangle(least, most), |x, y| {
        let farther = |a: &Slope, b: &Slope| a.at(x, y).fast_max(b.at(x, y));
        let outside = farther(&sides[0], &sides[1]).fast_max(farther(&sides[2], &sides[3]));
        (
            shaded(shape.inks, down.at(x, y)),
            edge(outside, shape.size.z),
        )
    });
}

fn oval(shape: &Shape, band: &mut RowStrip) {
    let (centre, radii, softness) = (shape.ends.xy(), shape.ends.zw(), shape.size.z);
    let (least, most) = (
        centre - radii - softness / 2.0,
        centre + radii + softness / 2.0,
    );
    let (squeeze, down) = (radii.recip(), downwards(least, most));
    band.fill(rectangle(least, most), |x, y| {
        let (aside, below) = ((x - centre.x) * squeeze.x, (y - centre.y) * squeeze.y);
        let squared = aside * aside + (below * below + 1e-10);
        let steepness = aside * aside * squeeze.x.powi(2) + ((below * squeeze.y).powi(2) + 1e-12);
        let outside = (squared - squared.sqrt()) / steepness.sqrt();
        (shaded(shape.inks, down.at(x, y)), edge(outside, softness))
    });
}

fn glow(shape: &Shape, band: &mut RowStrip) {
    let (centre, radii) = (shape.ends.xy(), shape.ends.zw() * 0.9);
    let (squeeze, ink) = (radii.recip(), shape.inks[0].to_array().map(Lanes::splat));
    // Farther out it would change no pixel by half a level.
    let seen = radii * (1.0 - (0.5 / 255.0 / 0.45 / shape.inks[0].max_element()).sqrt()).max(0.0);
    band.fill(rectangle(centre - seen, centre + seen), |x, y| {
        let (aside, below) = ((x - centre.x) * squeeze.x, (y - centre.y) * squeeze.y);
        let near = share(1.0 - (aside * aside + below * below).sqrt());
        (ink, near * near * (0.45 + 0.55 * near * near * near))
    });
}
