//! What stands on the plaza: the props, hedges and gates of the config, and lamps to light them.

mod drawing;
mod fixtures;
mod joinery;
mod kiosk;
mod pieces;
mod seats;
mod terrace;

use glam::{Vec2, Vec3, Vec4};

use super::paint::{Brush, LAMPLIGHT};
use super::view::DrawContext;
use crate::config::{Config, Look, View};
use pieces::Sort;
pub use pieces::{COUNTER_HEIGHT_M, Piece, SEAT_HEIGHT_M, SHADOW};

const GATE_WIDTH_M: f32 = 4.4;
const SHRUB_SPACING_M: f32 = 0.5;
/// A plaza with more hedge than this has its shrubs further apart.
const MOST_SHRUBS: f32 = 600.0;
/// As many pools of light as the backdrop can paint.
pub const MOST_POOLS: usize = 32;

pub struct Furniture {
    pub pieces: Vec<Piece>,
    /// The least and greatest corner of the plaza.
    pub paved: [Vec2; 2],
    /// Lamplight on the floor: x, y, radius, strength.
    pub pools: Vec<Vec4>,
    drums: Vec<Vec2>,
}

impl Furniture {
    pub fn new(config: &Config) -> Self {
        let (plaza, scale) = (&config.plaza, config.tree.scale);
        let corner =
            |pick: fn(Vec2, Vec2) -> Vec2| plaza.outline.iter().copied().fold(Vec2::ZERO, pick);
        let mut furniture = Self {
            pieces: Vec::new(),
            paved: [corner(Vec2::min), corner(Vec2::max)],
            pools: vec![Vec4::new(0.0, -1.6 * scale, 4.2 * scale, 0.6)],
            drums: config.stations.iter().map(|station| station.at).collect(),
        };
        if config.picture.view == View::Table {
            furniture.pools.clear();
        }
        for prop in &plaza.props {
            let (facing, size) = (
                Vec2::from_angle(prop.facing_deg.to_radians()),
                prop.size_m(),
            );
            let mut add = |sort, at| {
                furniture.pieces.push(Piece {
                    sort,
                    at,
                    facing,
                    size,
                })
            };
            let in_trunk = prop.at.length() < config.tree.trunk_radius_m();
            let pool = match if in_trunk { Look::Trunk } else { prop.look() } {
                Look::Trunk => continue,
                Look::Kiosk => {
                    add(Sort::Kiosk, prop.at);
                    (prop.at + facing * 1.7).extend(3.4).extend(1.0)
                }
                Look::Bench => {
                    for place in 0..prop.places {
                        let shares =
                            [place, place + 1].map(|edge| edge as f32 / prop.places as f32);
                        add(Sort::Seat(shares), prop.at);
                        add(Sort::Backrest(shares), prop.at);
                    }
                    // Within the bench's footprint, so that nobody walks through it.
                    let post = prop.at - facing * 0.2 + facing.perp() * (size.y / 2.0 - 0.03);
                    add(Sort::Lamp, post);
                    post.lerp(prop.at, 0.4).extend(3.2).extend(0.75)
                }
                Look::Stone => {
                    add(Sort::Stone, prop.at);
                    prop.at.extend(1.9).extend(0.6)
                }
            };
            furniture.pools.push(pool);
        }
        furniture.plant_hedges(&plaza.obstacles);
        for gate in &plaza.gates {
            let facing = -gate.normalize_or_zero();
            let lamp = |side: f32| Piece {
                sort: Sort::Lamp,
                at: *gate - facing + facing.perp() * side * GATE_WIDTH_M / 2.0,
                facing,
                size: Vec2::ZERO,
            };
            if config.picture.view == View::Wall {
                furniture.pieces.extend([-1.0, 1.0].map(lamp));
                furniture.pools.push(gate.extend(GATE_WIDTH_M).extend(0.5));
            }
        }
        if config.picture.view == View::Wall {
            let mut posts: Vec<Vec2> = terrace::posts(furniture.terrace_edge_m(), scale).collect();
            // If there are too many, the outermost go without.
            posts.sort_by(|a, b| a.x.abs().total_cmp(&b.x.abs()));
            furniture.pools.extend(
                posts
                    .iter()
                    .map(|at| (*at - Vec2::Y * scale).extend(3.2 * scale).extend(0.45)),
            );
        }
        furniture.pools.truncate(MOST_POOLS);
        furniture
    }

    fn plant_hedges(&mut self, obstacles: &[Vec<Vec2>]) {
        let sides = || {
            obstacles
                .iter()
                .flat_map(|corners| corners.iter().zip(corners.iter().cycle().skip(1)))
        };
        let whole: f32 = sides().map(|(from, to)| from.distance(*to)).sum();
        let spacing = SHRUB_SPACING_M.max(whole / MOST_SHRUBS);
        for (from, to) in sides() {
            let count = (from.distance(*to) / spacing).ceil();
            let facing = (*to - *from).normalize_or_zero();
            self.pieces.extend((0..count as usize).map(|shrub| Piece {
                sort: Sort::Shrub,
                at: from.lerp(*to, (shrub as f32 + 0.5) / count),
                facing,
                size: Vec2::new(from.distance(*to) / count, 0.0),
            }));
        }
    }

    /// Where the wall's floor ends at a balustrade, and the lake shows beyond.
    pub fn terrace_edge_m(&self) -> f32 {
        self.paved[1].y + 0.8
    }

    /// The light of lamps and drums on someone standing at `at`.
    pub fn light_at(&self, at: Vec2, context: &DrawContext) -> Vec3 {
        let falling = |from: Vec2, radius: f32| {
            (1.0 + at.distance_squared(from) / (radius * radius)).powi(-2)
        };
        let lamps: f32 = self
            .pools
            .iter()
            .map(|pool| pool.w * falling(Vec2::new(pool.x, pool.y), pool.z))
            .sum();
        let drums = self.drums.iter().zip(&context.effects.players).enumerate();
        let drums = drums.map(|(station, (drum, player))| {
            context.emblems[station].colour
                * (0.5 + 0.5 * player.energy)
                * falling(*drum, 3.2 + 2.0 * player.energy)
        });
        (LAMPLIGHT * lamps * 0.75 + drums.sum::<Vec3>()).min(Vec3::splat(0.8))
    }

    /// The wall's far edge.
    pub fn draw_terrace(&self, brush: &mut Brush, context: &DrawContext) {
        if context.camera.view == View::Wall {
            terrace::draw(brush, context, self.terrace_edge_m());
        }
    }

    /// The table's rim.
    pub fn draw_candles(&self, brush: &mut Brush, context: &DrawContext) {
        if context.camera.view == View::Table {
            terrace::draw_rim(brush, context);
        }
    }
}
