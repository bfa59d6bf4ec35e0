//! The season's weather, and its rare visitors in the sky. Each is a function of time alone.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::config::{SkyFigure, Swing, View, Weather};
use crate::model::smoothstep;
use crate::stage::paint::{Brush, CRISP_PX, lap, mix, quirk, solid};
use crate::stage::view::DrawContext;

/// Weather comes or stays away for this long at a time, and takes the second share of that to change.
const SPELL: (f32, f32) = (75.0, 0.12);
/// A visitor may come this often, with this chance, and takes this long to cross a usual picture.
const VISITOR_EVERY_S: f32 = 100.0;
const VISITOR_CHANCE: f32 = 0.45;
const CROSSING_S: f32 = 42.0;
/// Half the air that a season's counts are for, across and back, at a tree scale of 1.
const USUAL_AIR_M: Vec2 = Vec2::new(17.0, 9.0);
/// What glows and does not fall begins among the people.
const LOW_M: (f32, f32) = (0.3, 3.0);

/// What drifts in front of everything.
pub fn draw(brush: &mut Brush, context: &DrawContext) {
    for (season, share) in context.seasons() {
        for (weather, kind) in season.weather.iter().zip(0..) {
            let strength = share
                * weather
                    .spells
                    .map_or(1.0, |spells| spell(context, kind, spells));
            if strength > 0.0 {
                draw_one_kind(brush, context, weather, kind, strength);
            }
        }
    }
}

/// How far a spell of this kind of weather has set in, 0..1. The show begins in fair weather.
fn spell(context: &DrawContext, kind: u64, chance: f32) -> f32 {
    let (number, through) = lap(context.time, SPELL.0, 0.0);
    let is_on = |number: u64| f32::from(number > 0 && quirk(number, 40 + kind) < chance);
    mix(
        is_on(number.saturating_sub(1)),
        is_on(number),
        smoothstep(0.0, SPELL.1, through),
    )
}

fn draw_one_kind(
    brush: &mut Brush,
    context: &DrawContext,
    weather: &Weather,
    kind: u64,
    strength: f32,
) {
    let camera = &context.camera;
    let seen_m = camera.size / 2.0 / camera.px_per_m(Vec3::ZERO) / context.scale;
    let air_m = match camera.view {
        View::Wall => Vec2::new(seen_m.x, USUAL_AIR_M.y),
        View::Table => Vec2::splat(seen_m.min_element()),
    };
    // A tall picture has weather all the way up.
    let top_m = match camera.view {
        View::Wall => (camera.project(Vec3::ZERO).y / camera.px_per_m(Vec3::ZERO) / context.scale)
            .max(-weather.drift_m.y),
        View::Table => -weather.drift_m.y,
    };
    let falls = weather.drift_m.y < 0.0;
    let longer = if falls {
        top_m / -weather.drift_m.y
    } else {
        1.0
    };
    let drift_m = Vec3::new(weather.drift_m.x, 0.0, weather.drift_m.y) * longer;
    let count = context
        .motes((weather.count as f32 * (longer * air_m.x / USUAL_AIR_M.x).min(3.0)) as usize);
    for mote in 0..count {
        // A spell begins with a few.
        let shown = smoothstep(0.0, 0.2, 1.2 * strength - mote as f32 / count as f32);
        let name = mote + (kind << 12);
        let (life, through) = lap(
            context.time,
            weather.seconds * longer * mix(0.75, 1.25, quirk(name, 0)),
            quirk(name, 1),
        );
        let chance = |aspect| quirk(life.wrapping_mul(1 << 16).wrapping_add(name), aspect);
        let ground = (Vec2::new(chance(2), chance(3)) * 2.0 - 1.0) * air_m;
        let start = (ground - Vec2::X * drift_m.x / 2.0).extend(if falls {
            top_m
        } else {
            mix(LOW_M.0, LOW_M.1, chance(4))
        });
        let whirl = TAU * (through * weather.seconds / 7.0 + chance(5));
        let wander = Vec3::new(
            whirl.sin(),
            0.7 * (0.8 * whirl).cos(),
            0.4 * (1.4 * whirl).sin(),
        ) * f32::from(weather.streak_m == 0.0)
            * 0.6;
        let point = (start + drift_m * through + wander) * context.scale;
        let (at, size) = (
            camera.project(point),
            weather.size_m * camera.px_per_m(point) * context.scale,
        );
        if weather.glows {
            let glow = (through * PI).sin().powi(4) * mix(0.5, 0.9, context.light.night);
            context.spark(brush, at, size, weather.colour.0, shown * glow);
            continue;
        }
        let (size, fade) = (
            size * mix(0.6, 1.2, chance(6)),
            smoothstep(0.0, 0.08, through) * smoothstep(1.0, 0.93, through),
        );
        let ink = solid(weather.colour.0) * shown * fade;
        if weather.streak_m > 0.0 {
            let tail =
                camera.project(point - drift_m.normalize() * weather.streak_m * context.scale);
            brush.limb([tail, at], [size; 2], [ink * 0.0, ink * 0.55]);
        } else if weather.tumbles {
            let way = Vec2::from_angle(2.3 * whirl) * size;
            let ink = ink * Vec3::new(1.0, mix(0.55, 1.15, chance(7)), 1.0).extend(1.0);
            brush.leaf(
                [at - way, at + way],
                size * (0.15 + 0.4 * (3.1 * whirl).sin().abs()),
                [ink; 2],
            );
        } else {
            brush.dot(at, size, ink * 0.75);
        }
    }
}

/// Now and then something crosses the sky, behind the tree.
pub fn draw_visitor(brush: &mut Brush, context: &DrawContext) {
    let (number, through) = lap(context.time, VISITOR_EVERY_S, 0.0);
    let crossed = through * VISITOR_EVERY_S / CROSSING_S;
    // In the sky one thing asks for attention at a time.
    let shown = smoothstep(0.0, 0.08, crossed)
        * smoothstep(1.0, 0.92, crossed)
        * (1.0 - context.effects.nightfall.max(context.effects.wonder));
    if number == 0 || quirk(number, 50) > VISITOR_CHANCE || shown < 0.01 {
        return;
    }
    for (season, share) in context.seasons() {
        let figure = &season.visitors[(quirk(number, 51) * season.visitors.len() as f32) as usize];
        draw_crossing(brush, context, figure, (number, crossed), shown * share);
    }
}

fn draw_crossing(
    brush: &mut Brush,
    context: &DrawContext,
    figure: &SkyFigure,
    (number, crossed): (u64, f32),
    shown: f32,
) {
    let camera = &context.camera;
    let facing = (quirk(number, 52) - 0.5).signum();
    let across = facing * (2.0 * crossed - 1.0);
    let (middle, forward) = match camera.view {
        View::Wall => (
            Vec3::new(
                18.0 * across,
                0.0,
                mix(12.8, 14.0, quirk(number, 53)) + 0.5 * (4.0 * across).sin(),
            ),
            Vec2::X,
        ),
        View::Table => {
            let outward = Vec2::from_angle(TAU * quirk(number, 53) + 1.5 * across);
            (
                (outward * 8.2).extend(14.0),
                outward.perp() * Vec2::new(1.0, -1.0),
            )
        }
    };
    let (at, metre) = (
        camera.project(middle * context.scale),
        0.8 * camera.px_per_m(middle * context.scale) * context.scale,
    );
    let swing = Swing {
        turns: lap(context.time, 1.6, 0.0).1,
        zest: context.motion(),
    };
    for part in &figure.parts {
        let mover = figure.mover(part, swing);
        let pixel_of = |point| at + forward.rotate(mover(point) * Vec2::new(facing, -1.0)) * metre;
        brush.figure_part(
            part,
            pixel_of,
            metre,
            solid(part.colour.0) * shown,
            CRISP_PX,
        );
    }
}
