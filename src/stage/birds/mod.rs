//! The birds: instanced, flapping, banking, with halos and trails.

mod plumage;
mod trails;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::brush::{Brush, CRISP_PX, Knot, Painter, shine};
use super::camera::Camera;
use super::curves::{ease, mix, quirk};
use super::gpu::{Blend, Buffer, Image, Mesh, Program, QUAD, Recipe};
use super::light::LAMPLIGHT;
use super::shot::Shot;
use crate::config::{Config, View};
use crate::flock::BirdView;
use crate::model::{MAX_STATIONS, Micros, STEP_SECONDS, StationId};
use plumage::{OUTLINES, Plumage};
use trails::Trails;

/// A bird with room round it is drawn larger than life: this much when far, and when near.
const ENLARGED: [f32; 2] = [0.95, 1.6];
/// The squares of a flock's wingspans may add up to this, at a tree scale of 1, before its birds
/// are drawn smaller to keep sky between them.
const ROOM_M2: f32 = 64.0;
/// So many birds of even the densest flock keep their full size.
const SOLOISTS: f32 = 42.0;
/// Until there are this many, birds are larger and brighter still: a first stroke must be answered plainly.
const FIRST_FEW: f32 = 60.0;
const CROWDING_EASES_S: f32 = 2.5;
/// No wingspan is less than this share of the picture's shorter side.
const SMALLEST: f32 = 0.005;
/// The wall turns each bird by up to this much, in radians, to show its wings: edge on they are a line.
const WALL_TILT: f32 = 0.62;

struct Kind {
    outline: usize,
    colour: Vec3,
    wingspan_m: f32,
    wingbeat_hz: f32,
    rare: bool,
}

/// How much there is of a flock.
#[derive(Clone, Copy, Default)]
struct Throng {
    birds: f32,
    wings_m2: f32,
}

impl Throng {
    /// 1 for a soloist, 0 for one of the mass.
    fn prominence(&self, bird: u64) -> f32 {
        ease(1.0, 0.25, quirk(bird, 2) * self.birds / SOLOISTS)
    }
}

/// How much of the picture one bird may take.
#[derive(Clone, Copy)]
struct Billing {
    prominence: f32,
    /// The enlargement that leaves room in the densest flock.
    in_the_mass: f32,
    /// 1 in an empty sky.
    first_few: f32,
}

/// Which side of the trunk.
#[derive(Clone, Copy)]
pub enum Side {
    Behind,
    Before,
}

pub struct Birds {
    kinds: Vec<Kind>,
    trails: Trails,
    densest: Throng,
    fine: (Program, Mesh),
    /// With flat wings.
    plain: (Program, Mesh),
    sharp: Image,
    /// Small enough to do without mipmaps, which cost a software renderer dearly.
    blunt: Image,
    /// Nearness and index, far to near.
    order: Vec<(f32, u32)>,
    instances: Vec<[Vec4; 4]>,
    buffer: Buffer,
}

impl Birds {
    pub fn new(config: &Config) -> Result<Self, String> {
        let program = |switch| {
            Program::new(&Recipe {
                source: &[switch, include_str!("../shaders/bird.glsl")],
                per_vertex: &["corner"],
                per_instance: &["centre", "axes", "wings", "tint"],
                uniforms: 1 + OUTLINES.len(),
                images: &["plumage"],
                blend: Blend::Over,
            })
        };
        let kinds = config.species.iter().map(|species| Kind {
            outline: OUTLINES
                .iter()
                .position(|known| *known == species.outline)
                .unwrap_or(0),
            colour: Vec3::from(species.rgb().unwrap_or([255; 3]).map(f32::from)) / 255.0,
            wingspan_m: species.wingspan_m,
            wingbeat_hz: species.wingbeat_hz,
            rare: species.rare,
        });

        Ok(Self {
            kinds: kinds.collect(),
            trails: Trails::default(),
            densest: Throng::default(),

            fine: (program("#define FINE")?, mesh(5, 9)),
            plain: (program("")?, mesh(1, 1)),
            sharp: plumage::image(128).with_mipmaps(),
            blunt: plumage::image(32),
            order: Vec::new(),
            instances: Vec::new(),
            buffer: Buffer::for_vertices(),
        })
    }

    pub fn step(&mut self, time: Micros, birds: &[BirdView]) {
        let mut flocks = [Throng::default(); MAX_STATIONS + 1];
        for bird in birds {
            let flock = &mut flocks[bird.station.map_or(MAX_STATIONS, StationId::index)];
            flock.birds += 1.0;
            flock.wings_m2 += self
                .kinds
                .get(bird.species)
                .map_or(0.0, |kind| kind.wingspan_m.powi(2));
        }
        let follow = |value: &mut f32, of: fn(&Throng) -> f32| {
            *value = mix(
                *value,
                flocks.iter().map(of).fold(1.0, f32::max),
                STEP_SECONDS / CROWDING_EASES_S,
            );
        };
        follow(&mut self.densest.birds, |flock| flock.birds);
        follow(&mut self.densest.wings_m2, |flock| flock.wings_m2);
        self.trails
            .step(time, birds, |bird| self.densest.prominence(bird) > 0.0);
    }

    /// Comes before the two calls of `draw`.
    pub fn sort(&mut self, birds: &[BirdView], camera: &Camera) {
        let known = birds
            .iter()
            .zip(0..)
            .filter(|(bird, _)| bird.species < self.kinds.len());
        self.order.clear();
        self.order
            .extend(known.map(|(bird, index)| (camera.nearness(bird.position), index)));
        self.order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// Draws what the brush holds, then the birds on one side of the trunk.
    pub fn draw(
        &mut self,
        side: Side,
        birds: &[BirdView],
        blend: f32,
        shot: &Shot,
        painter: &mut Painter,
        brush: &mut Brush,
    ) {
        let (behind, before) = self
            .order
            .split_at(self.order.partition_point(|(nearness, _)| *nearness < 0.0));
        let order = match side {
            Side::Behind => behind,
            Side::Before => before,
        };
        let in_the_mass = (ROOM_M2 / self.densest.wings_m2.max(1.0)).sqrt() * shot.scale;
        let first_few = ease(FIRST_FEW, 0.0, self.densest.birds);
        self.instances.clear();
        for bird in order.iter().map(|(_, index)| &birds[*index as usize]) {
            let kind = &self.kinds[bird.species];
            let lag_s = (1.0 - blend) * STEP_SECONDS;
            let at = bird.position - bird.velocity * lag_s;
            let prominence = if kind.rare {
                self.densest.prominence(bird.id).max(0.6)
            } else {
                self.densest.prominence(bird.id)
            };
            let billing = Billing {
                prominence,
                in_the_mass,
                first_few,
            };
            let (instance, span_px) = kind.pose(bird, at, bird.age_s - lag_s, billing, shot);
            let opacity = instance[3].w * prominence.sqrt();
            if shot.detail.finery && prominence > 0.0 {
                let strength = 0.26 * opacity * shot.glow() * mix(0.45, 1.5, first_few);
                brush.glow(
                    shot.camera.project(at),
                    Vec2::splat(span_px * 0.95),
                    shine(kind.colour, strength),
                );
            }
            if let Some(trail) = self
                .trails
                .of(bird.id)
                .filter(|trail| trail.rank < shot.detail.trails)
            {
                brush.ribbon(trail.knots(), CRISP_PX, |index| {
                    let (point, fresh) = trail.knot(index, at, shot.time);
                    let ink = shine(
                        kind.colour,
                        0.6 * fresh * fresh.sqrt() * opacity * shot.glow(),
                    );
                    Knot {
                        at: shot.camera.project(point),
                        radius: span_px * 0.017 * (0.3 + fresh),
                        ink,
                    }
                });
            }
            self.instances.push(instance);
        }
        painter.flush(brush, shot.camera.size);

        let mut uniforms = [shot.camera.size.recip().extend(0.0).extend(0.0); 1 + OUTLINES.len()];
        for (uniform, plumage) in uniforms[1..].iter_mut().zip(OUTLINES.map(Plumage::of)) {
            *uniform = Vec4::new(plumage.tail_length, plumage.streaming, plumage.sweep, 0.0);
        }
        let image = if shot.detail.finery || birds.len() <= shot.detail.fine_birds {
            &self.sharp
        } else {
            &self.blunt
        };
        let (program, mesh) = if birds.len() <= shot.detail.fine_birds {
            &self.fine
        } else {
            &self.plain
        };
        self.buffer.fill(&self.instances);
        program.draw(mesh, Some(&self.buffer), &uniforms, &[image.0]);
    }
}

impl Kind {
    /// A bird's instance for `bird.glsl`, and its wingspan in pixels.
    fn pose(
        &self,
        bird: &BirdView,
        at: Vec3,
        age_s: f32,
        billing: Billing,
        shot: &Shot,
    ) -> ([Vec4; 4], f32) {
        let Billing {
            prominence,
            in_the_mass,
            first_few,
        } = billing;
        let plumage = Plumage::of(OUTLINES[self.outline]);
        let [temper, build] = [0, 1].map(|aspect| quirk(bird.id, aspect));
        let forward = bird.velocity.try_normalize().unwrap_or(Vec3::X);
        let level_left = Vec3::Z.cross(forward).try_normalize().unwrap_or(Vec3::Y);
        let (level_up, (lean, upright)) = (forward.cross(level_left), bird.roll.sin_cos());
        let (left, up) = (
            level_left * upright - level_up * lean,
            level_up * upright + level_left * lean,
        );

        // It beats its wings in bursts, always when it climbs, and glides when it descends.
        let beats = age_s * self.wingbeat_hz * mix(0.88, 1.12, temper) + build;
        let burst = (2.0 * (beats / mix(5.0, 8.0, build) + temper).fract() - 1.0).abs();
        let beating = ease(
            -0.16,
            0.16,
            burst - plumage.resting + forward.z * if plumage.bounds { 0.6 } else { 2.2 },
        );
        let shut = if plumage.bounds { 1.0 - beating } else { 0.0 };
        let wings = Vec4::new(
            beats.fract() * TAU,
            plumage.stroke * mix(0.07, 1.0, beating),
            shut,
            self.outline as f32,
        );

        let (near, tilt) = match shot.camera.view {
            View::Wall => (
                ease(1.0, -7.5, at.y / shot.scale),
                Vec2::from_angle(
                    WALL_TILT * (0.6 - 5.0 * up.y).clamp(-1.0, 1.0) * (1.0 - 0.6 * forward.y.abs()),
                ),
            ),
            View::Table => (ease(1.5, 7.5, at.z / shot.scale), Vec2::Y),
        };
        // The small gain more than the large.
        let alone = (mix(ENLARGED[0], ENLARGED[1], near) + 0.6 * first_few)
            * (shot.scale * (0.6 / self.wingspan_m).sqrt()).sqrt();
        let size = mix(
            alone.min(in_the_mass * mix(0.75, 1.15, near)),
            alone,
            prominence,
        );
        let span_m = self.wingspan_m * mix(0.82, 1.12, build) * size;
        let span_px = (span_m * shot.camera.px_per_m(at))
            .max(SMALLEST * shot.camera.size.min_element())
            * mix(0.3, 1.0, bird.presence);
        let seen = |axis: Vec3| Vec2::new(axis.x, -axis.z * tilt.x - axis.y * tilt.y) * span_px;
        // Far birds sink into the dusk, and a bank that shows the wings makes a wave of light.
        let shown = up.dot(Vec3::new(0.0, -tilt.x, tilt.y)).abs();
        let light = mix(0.42, 0.85, near * near) * mix(0.72, 1.15, temper) + 0.16 * shown;
        let colour = shot.light.high.lerp(
            self.colour,
            mix(light, 0.7 + 0.4 * near, prominence).min(1.0) * mix(0.6, 1.0, shot.glow()),
        );
        let tint = LAMPLIGHT
            .lerp(colour, bird.presence)
            .extend(ease(0.0, 0.6, bird.presence));
        (
            [
                (shot.camera.project(at), seen(forward)).into(),
                (seen(left), seen(up)).into(),
                wings,
                tint,
            ],
            span_px,
        )
    }
}

/// Tail, wings and body, in the order of painting, with so many lengths to a wing and the tail.
fn mesh(wing: u32, tail: u32) -> Mesh {
    let (mut corners, mut indices) = (Vec::new(), Vec::new());
    for (part, side, lengths) in [
        (2.0, 0.0, tail),
        (0.0, 1.0, wing),
        (0.0, -1.0, wing),
        (1.0, 0.0, 1),
    ] {
        let first = corners.len() as u32;
        indices
            .extend((0..lengths).flat_map(|length| QUAD.map(|corner| first + 2 * length + corner)));
        let along = (0..=lengths).map(|length| length as f32 / lengths as f32);
        corners.extend(
            along.flat_map(|along| [0.0, 1.0].map(|across| Vec4::new(along, across, part, side))),
        );
    }
    Mesh::new(&corners, &indices)
}
