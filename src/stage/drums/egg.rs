//! The egg, in its nest on the rim of the drum. Light rises in it, and at last it cracks.

use glam::{Vec2, Vec3};

use super::footing::Footing;
use crate::model::smoothstep;
use crate::stage::paint::{Brush, FLAME, Ink, mix, quirk, rgb, shine, solid, swing};
use crate::stage::view::DrawContext;
use crate::visit::EggView;

/// Where it stands, from the middle of the drum head, and its height.
pub const EGG_M: (Vec2, f32) = (Vec2::new(1.15, 0.02), 1.05);
const SHELL: Vec3 = rgb(0x8C84A8);
const LINE: Vec3 = rgb(0x24142C);
const STRAW: Vec3 = rgb(0xB87A54);
const SLICES: u8 = 22;
/// A zigzag across the shell, in shares of its height.
const CRACK: [(f32, f32); 7] = [
    (-0.35, 0.56),
    (-0.22, 0.48),
    (-0.11, 0.61),
    (0.0, 0.49),
    (0.12, 0.62),
    (0.22, 0.5),
    (0.34, 0.57),
];

/// Half the width of an egg of height 1, at this height.
fn girth(up: f32) -> f32 {
    (4.0 * up * (1.0 - up)).max(0.0).sqrt() * (0.43 - 0.12 * up)
}

/// Paints the part of an egg between two heights. `at` places a point of it in the picture.
fn paint(
    brush: &mut Brush,
    at: &dyn Fn(Vec2) -> Vec2,
    [from, to]: [f32; 2],
    ink: &dyn Fn(f32) -> Ink,
) {
    // The slices are closer at the ends, where the outline turns.
    let level = |slice: u8| smoothstep(0.0, SLICES.into(), slice.into()).clamp(from, to);
    for slice in 0..SLICES {
        // Each reaches back over the last, so that no seam shows.
        let (low, high) = (level(slice.saturating_sub(1)), level(slice + 1));
        let corners = [(-1.0, low), (1.0, low), (1.0, high), (-1.0, high)];
        let corners = corners.map(|(side, up)| at(Vec2::new(side * girth(up), up)));
        brush.quad(corners, [ink(high); 2]);
    }
}

/// It rocks when the drum is `struck`.
pub fn draw(
    brush: &mut Brush,
    context: &DrawContext,
    view: &EggView,
    footing: &Footing,
    struck: f32,
) {
    let shown = smoothstep(0.0, 1.0, view.shown);
    let height_m = EGG_M.1 * shown * mix(0.8, 1.0, view.fill);
    let eager = smoothstep(0.75, 1.0, view.fill) * swing(context.time, 0.45, 0.0);
    let rock = Vec2::from_angle((0.13 * eager - 0.2 * struck) * context.motion());
    let at = |point: Vec2| footing.top + footing.way(EGG_M.0 + rock.rotate(point) * height_m);
    let size = height_m * footing.metre;
    let light = |up: f32| {
        solid(
            footing
                .colour
                .lerp(FLAME, 0.15 + 0.75 * smoothstep(-0.1, view.fill + 0.1, up)),
        )
    };

    let middle = at(Vec2::Y * 0.45);
    brush.glow(
        middle,
        Vec2::splat(1.3 * size),
        solid(context.light.shade) * 0.7,
    );
    let halo = shine(
        footing.colour.lerp(FLAME, 0.4),
        0.7 * view.fill * context.glow(),
    );
    brush.glow(middle, Vec2::splat(1.5 * size), halo);
    let rim = |point: Vec2| at((point - Vec2::Y * 0.5) * Vec2::new(1.1, 1.07) + Vec2::Y * 0.5);
    paint(brush, &rim, [0.0, 1.0], &|_| solid(LINE));
    paint(brush, &at, [0.0, 1.0], &|up| {
        solid(SHELL * mix(0.6, 1.0, up))
    });
    paint(brush, &at, [0.0, mix(0.14, 1.0, view.fill)], &light);
    for speck in 0..7 {
        let up = mix(0.25, 0.85, speck as f32 / 6.0);
        let across = (2.0 * quirk(footing.name, speck) - 1.0) * 0.7 * girth(up);
        let ink = solid(footing.colour.lerp(LINE, 0.45)) * 0.8;
        brush.dot(at(Vec2::new(across, up)), 0.032 * size, ink);
    }
    let cracks = (smoothstep(0.7, 0.98, view.fill) * (CRACK.len() - 1) as f32) as usize;
    for ends in CRACK.array_windows().take(cracks) {
        brush.limb(
            ends.map(|it| at(it.into())),
            [0.02 * size; 2],
            [solid(LINE); 2],
        );
    }
    draw_nest(brush, footing, shown);
}

fn draw_nest(brush: &mut Brush, footing: &Footing, shown: f32) {
    let at = |x: f32, y: f32| footing.top + footing.way(EGG_M.0 + Vec2::new(x, y) * shown);
    let radius = 0.042 * footing.metre * shown;
    brush.limb(
        [at(-0.65, -0.22), at(0.0, -0.1)],
        [radius; 2],
        [solid(STRAW * 0.7); 2],
    );
    for (half, y, tilt, tone) in [
        (0.25, -0.1, 0.0, 0.6),
        (0.38, -0.02, 0.04, 0.85),
        (0.42, 0.06, -0.04, 1.0),
    ] {
        let ends = [at(-half, y - tilt), at(half, y + tilt)];
        brush.limb(ends, [1.2 * radius; 2], [solid(STRAW * tone); 2]);
    }
}

/// The shell of an egg that hatched `age_s` ago: the top flies off, and the rest fades in the nest.
pub fn draw_shell_halves(brush: &mut Brush, footing: &Footing, age_s: f32) {
    let ink = |up: f32| solid(footing.colour.lerp(FLAME, 0.4 + 0.55 * up));
    let flown_m = Vec2::new(1.1 * age_s, 4.2 * age_s - 3.2 * age_s * age_s);
    let (spin, left) = (Vec2::from_angle(-4.0 * age_s), smoothstep(1.3, 0.9, age_s));
    let top = |point: Vec2| {
        let turned = spin.rotate(point - Vec2::Y * 0.75) * left + Vec2::Y * 0.75;
        footing.top + footing.way(EGG_M.0 + flown_m + turned * EGG_M.1)
    };
    paint(brush, &top, [0.55, 1.0], &ink);
    let left = smoothstep(5.0, 4.0, age_s);
    let cup = |point: Vec2| footing.top + footing.way(EGG_M.0 + point * EGG_M.1 * left);
    paint(brush, &cup, [0.0, 0.48], &ink);
    for ends in CRACK.array_windows() {
        let radii = [0.035 * footing.metre * left; 2];
        brush.limb(
            ends.map(|(x, y)| cup(Vec2::new(x, y - 0.06))),
            radii,
            [ink(0.5); 2],
        );
    }
    draw_nest(brush, footing, left);
}
