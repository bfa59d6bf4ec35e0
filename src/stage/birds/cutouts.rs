//! A bird with flat wings as four cut-outs, for the raster. They lie where `bird.glsl` puts its parts.

use std::sync::LazyLock;

use glam::{Mat2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::plumage::{BODY_DEPTH, BODY_LENGTH, OUTLINES, Plumage, TAIL_WIDTH, WING_CHORD};
use crate::model::smoothstep;
use crate::stage::raster::{Cutout, Stencil};

/// For each outline: wing, body and tail.
static STENCILS: LazyLock<[[Stencil; 3]; OUTLINES.len()]> = LazyLock::new(|| {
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

/// From a bird's instance, in the order of painting.
pub fn cut([centre, axes, wings, tint]: &[Vec4; 4]) -> [Cutout; 4] {
    let (forward, left, up) = (centre.zw(), axes.xy(), axes.zw());
    let [phase, swing, shut, outline] = wings.to_array();
    let plumage = Plumage::of(OUTLINES[outline as usize]);
    let [wing, body, tail] = &STENCILS[outline as usize];
    let span = ((forward.length_squared() + axes.length_squared()) / 2.0).sqrt();
    let (sin, cos) = phase.sin_cos();
    let middle = centre.xy() - up * 0.03 * swing * sin;
    let deep = tint.xyz() * tint.xyz().lerp(Vec3::splat(0.85), 0.35);
    let part = |stencil, from: Vec2, along: Vec2, across: Vec2, lit: f32| Cutout {
        stencil,
        origin: middle + from,
        sides: Mat2::from_cols(along, across),
        inks: [deep, tint.xyz() * 1.06 + 0.04].map(|tone| (tone * lit).extend(1.0) * tint.w),
        edge: 0.6 * smoothstep(0.85, 1.0, tint.w) * smoothstep(9.0, 30.0, span),
    };

    let slope = |out_by: f32| {
        let beat = swing * (phase - 1.25 * out_by).sin() * (0.75 + 0.55 * out_by);
        Vec2::from_angle(beat + 0.3 - 0.5 * out_by)
    };
    let rising = (phase - 0.5).cos().max(0.0) * swing;
    let reach = (slope(0.25) + slope(0.75)) * 0.25 * (1.0 - 0.22 * rising - 0.8 * shut);
    let swept = plumage.sweep * rising + 0.2 * shut;
    let chord = (forward + up * 0.18 * swing * cos) * (1.0 - 0.3 * shut);
    let [near, far] = [1.0, -1.0].map(|side| {
        let out = left * reach.x * side + up * reach.y - forward * swept;
        let lit = 0.9 + 0.1 * side * left.y.signum() - 0.12 * sin * swing;
        part(
            wing,
            chord * WING_CHORD[0],
            out,
            chord * (WING_CHORD[1] - WING_CHORD[0]),
            lit,
        )
    });

    let heading = forward.try_normalize().unwrap_or(Vec2::X);
    let length = heading * forward.length().max(0.4 * span);
    let depth = heading.perp() * span.copysign(heading.perp_dot(up)) * BODY_DEPTH;
    let (rump, width) = (length * BODY_LENGTH[0] - depth / 2.0, left * TAIL_WIDTH);
    let trailing = up * plumage.streaming * (phase - 5.0).sin() - forward * plumage.tail_length;
    [
        part(tail, forward * -0.1 - width / 2.0, trailing, width, 1.0),
        near,
        far,
        part(
            body,
            rump,
            length * (BODY_LENGTH[1] - BODY_LENGTH[0]),
            depth,
            1.0,
        ),
    ]
}
