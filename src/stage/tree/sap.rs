//! The light that strokes send along a root, up the trunk and out into the crown. A root also
//! fills with light, from the drum towards the crown, as its player gets better.

use glam::{Vec2, Vec3};

use super::skeleton::Skeleton;
use super::wind::Wind;
use crate::config::{Config, View};
use crate::model::{smoothstep, spline};
use crate::stage::paint::{Brush, CRISP_PX, Emblem, FLAME, Knot, meander, mix, quirk, shine};
use crate::stage::scene::Mark;
use crate::stage::view::DrawContext;

const ROUTES: usize = 7;
const ROOT_POINTS: usize = 30;
const JOURNEY_S: f32 = 2.3;
/// The share of the journey that is in the ground, and the share after which the light has arrived.
const IN_GROUND: f32 = 0.3;
const ARRIVED: f32 = 0.72;
/// The root is full at 1, and the branches at 2.
const FILLED_BY_MERIT: f32 = 2.6;
const COMET_LENGTH: f32 = 0.075;
const COMET_KNOTS: usize = 9;

/// One station's ways into the crown, in metres.
pub struct Vein {
    root: Vec<Vec3>,
    routes: Vec<Vec<Vec3>>,
    colour: Vec3,
}

impl Vein {
    pub fn all(config: &Config, tree: &Skeleton) -> Vec<Self> {
        let (view, scale) = (config.picture.view, config.tree.scale);
        let widest = config
            .stations
            .iter()
            .map(|station| station.at.x.abs())
            .fold(1.0, f32::max);
        let vein = |(index, at): (usize, Vec2)| {
            // On the wall it climbs the trunk's face, to its own side of the hollow.
            let aside = (0.66 + 0.42 * at.x.abs() / widest).copysign(at.x);
            let (foot, aim) = match view {
                View::Wall => (
                    Vec2::new(aside * 1.55, -1.5),
                    Vec2::new(at.x / widest * 9.0, -1.0),
                ),
                View::Table => (at.normalize_or_zero() * 1.2, at.normalize_or_zero() * 5.0),
            };
            let mut tips: Vec<usize> = (0..tree.nodes.len())
                .filter(|tip| tree.nodes[*tip].radius < 0.02)
                .collect();
            let astray = |tip: &usize| {
                tree.nodes[*tip].at.truncate().distance(aim) + 9.0 * quirk(*tip as u64, 0)
            };
            tips.sort_by(|a, b| astray(a).total_cmp(&astray(b)));
            let route = |tip: &usize| {
                let climb = |point: Vec3| match view {
                    View::Wall => {
                        let flare = smoothstep(1.8, -0.3, point.z).powi(2);
                        let bark = Vec2::new(aside + 0.1 * meander(index as u64, point.z), -0.9)
                            .lerp(foot, flare);
                        bark.lerp(point.truncate(), smoothstep(3.8, 6.6, point.z))
                            .extend(point.z)
                    }
                    View::Table => foot
                        .lerp(point.truncate(), smoothstep(0.0, 7.0, point.z))
                        .extend(point.z),
                };
                tree.path_to(*tip)
                    .iter()
                    .map(|node| climb(node.at) * scale)
                    .collect()
            };
            let root = (0..ROOT_POINTS).map(|step| {
                let along = step as f32 / (ROOT_POINTS - 1) as f32;
                let span = foot * scale - at;
                let snake = 0.06
                    * meander(index as u64 + 40, along * 5.0)
                    * (4.0 * along * (1.0 - along)).sqrt();
                (at + span * along + span.perp() * snake).extend(0.0)
            });
            Self {
                root: root.collect(),
                routes: tips.iter().take(ROUTES).map(route).collect(),
                colour: Emblem::of(config, index).colour,
            }
        };
        config
            .stations
            .iter()
            .map(|station| station.at)
            .enumerate()
            .map(vein)
            .collect()
    }

    /// Where in the crown its light gathers.
    pub fn crown(&self) -> Vec3 {
        self.routes
            .iter()
            .filter_map(|route| route.last())
            .sum::<Vec3>()
            / ROUTES as f32
    }

    pub fn colour(&self) -> Vec3 {
        self.colour
    }

    pub fn draw_root(&self, brush: &mut Brush, context: &DrawContext, station: usize) {
        let place = |along: f32| {
            let point = spline(&self.root, along);
            (
                context.camera.project(point),
                context.camera.px_per_m(point) * context.scale,
            )
        };
        let filled = context.effects.players[station].merit * FILLED_BY_MERIT;
        self.fill(
            brush,
            context,
            ROOT_POINTS,
            |along| 0.16 + 0.84 * smoothstep(0.0, 0.3, filled - along),
            &place,
        );
        for (mark, age) in context.effects.players[station].marks(context.time, JOURNEY_S) {
            self.comet(
                brush,
                context,
                age / IN_GROUND,
                COMET_LENGTH / IN_GROUND,
                mark.force,
                &place,
            );
        }
    }

    pub fn draw_branches(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        station: usize,
        wind: &Wind,
    ) {
        let player = &context.effects.players[station];
        let place = |route: usize, along: f32| {
            let point = spline(&self.routes[route], along);
            let slim = mix(0.9, 0.45, along);
            (
                wind.bend(context.camera.project(point)),
                context.camera.px_per_m(point) * context.scale * slim,
            )
        };
        let filled = player.merit * FILLED_BY_MERIT - 1.0;
        let lit_routes = match (filled > 0.0, context.detail.finery) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => 3,
        };
        for route in 0..lit_routes {
            // The routes share the trunk, which only the first lights.
            let own = |along| {
                if route == 0 {
                    1.0
                } else {
                    smoothstep(0.35, 0.6, along)
                }
            };
            let strength = |along| 0.6 * smoothstep(0.0, 0.3, filled - along) * own(along);
            self.fill(brush, context, 40, strength, &|along| place(route, along));
        }
        for (mark, age) in player.marks(context.time, JOURNEY_S) {
            let route = self.route_of(mark);
            let climb = ARRIVED - IN_GROUND;
            self.comet(
                brush,
                context,
                (age - IN_GROUND) / climb,
                COMET_LENGTH / climb,
                mark.force,
                &|along| place(route, along),
            );
        }
    }

    /// Each stroke ends as a small light among the leaves.
    pub fn draw_arrivals(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        station: usize,
        wind: &Wind,
    ) {
        for (mark, age) in context.effects.players[station].marks(context.time, JOURNEY_S) {
            let route = &self.routes[self.route_of(mark)];
            let (tip, since) = (route[route.len() - 1], (age - ARRIVED) / (1.0 - ARRIVED));
            let strength = smoothstep(-0.1, 0.1, since) * smoothstep(1.0, 0.1, since) * mark.force;
            let (at, metre) = (
                wind.bend(context.camera.project(tip)),
                context.camera.px_per_m(tip) * context.scale,
            );
            if strength > 0.0 {
                brush.glow(
                    at,
                    Vec2::splat(1.1 * metre),
                    shine(self.colour, 0.3 * strength * context.glow()),
                );
                context.spark(brush, at, 0.05 * metre, self.colour, strength);
            }
        }
    }

    fn route_of(&self, mark: Mark) -> usize {
        (quirk(mark.number, 0) * self.routes.len() as f32) as usize
    }

    fn fill(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        knots: usize,
        strength: impl Fn(f32) -> f32,
        place: &impl Fn(f32) -> (Vec2, f32),
    ) {
        let halo = 0.3 * context.camera.px_per_m(Vec3::ZERO) * context.scale;
        let layers = [(0.09, halo, 0.26 * context.glow()), (0.014, CRISP_PX, 0.75)];
        for (radius_m, softness, brightness) in &layers[usize::from(!context.detail.finery)..] {
            brush.ribbon(knots, *softness, |index| {
                let along = index as f32 / (knots - 1) as f32;
                let (at, metre) = place(along);
                Knot {
                    at,
                    radius: radius_m * metre,
                    ink: shine(self.colour, brightness * strength(along)),
                }
            });
        }
    }

    fn comet(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        head: f32,
        length: f32,
        force: f32,
        place: &impl Fn(f32) -> (Vec2, f32),
    ) {
        let (from, to) = ((head - length).max(0.0), head.min(1.0));
        if from >= to {
            return;
        }
        let strength = force * context.glow();
        brush.ribbon(COMET_KNOTS, CRISP_PX * 1.5, |index| {
            let along = mix(from, to, index as f32 / (COMET_KNOTS - 1) as f32);
            let (near_head, (at, metre)) = (1.0 - (head - along) / length, place(along));
            let ink = shine(
                self.colour.lerp(FLAME, 0.5 * near_head),
                near_head * strength,
            );
            Knot {
                at,
                radius: 0.05 * metre * near_head,
                ink,
            }
        });
        if head <= 1.0 {
            let (at, metre) = place(head);
            context.spark(brush, at, 0.06 * metre, self.colour, strength * 0.8);
        }
    }
}
