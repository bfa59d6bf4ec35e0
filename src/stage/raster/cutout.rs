//! A flat shape of any outline, laid on the picture at any slant.

use fearless_simd::prelude::*;
use glam::{Mat2, Vec2};

use super::lanes::{Block, Lanes, Pixels, Slope, rest, shaded, share};
use super::strip::Strip;
use crate::stage::paint::Ink;

const SIDE: usize = 128;
/// Distances are kept as a byte, which reaches this far each way from the outline.
const FARTHEST: f32 = 0.125;
/// How far past its outline an edge fades.
const FRINGE_PX: f32 = 0.6;
/// How far past it a dark edge does.
const EDGE_PX: f32 = 1.05;
/// From this size, a texel's corners would show.
const COARSE_TEXEL_PX: f32 = 0.35;
/// Four taps across the pixel keep a foreshortened wing smooth.
const FINE_TAPS: [Vec2; 4] = [
    Vec2::new(0.375, 0.125),
    Vec2::new(-0.375, -0.125),
    Vec2::new(-0.125, 0.375),
    Vec2::new(0.125, -0.375),
];

/// An outline within the unit square, and how pale it is inside.
pub struct Stencil {
    /// How far inside, and how pale.
    texels: Box<[[u8; 2]; SIDE * SIDE]>,
    /// The corners of a box round the outline.
    filled: [Vec2; 2],
    /// The square's area, in the unit of its distances.
    area: f32,
}

impl Stencil {
    /// `sample` says how far inside the outline a place is, and how pale, 0..1.
    pub fn new(area: f32, sample: impl Fn(Vec2) -> (f32, f32)) -> Self {
        let (mut texels, mut filled) = (Box::new([[0; 2]; SIDE * SIDE]), [Vec2::ONE, Vec2::ZERO]);
        for (index, texel) in texels.iter_mut().enumerate() {
            let place =
                (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
            let (inside, pale) = sample(place);
            *texel = [0.5 + 0.5 * inside / FARTHEST, pale].map(|it| (it * 255.0).round() as u8);
            if inside > 0.0 {
                filled = [filled[0].min(place), filled[1].max(place)];
            }
        }
        Self {
            texels,
            filled,
            area,
        }
    }

    /// How far inside each place is, in levels from the outline, and how pale, in levels from 0.
    #[inline(always)]
    fn at<S: Simd>(&self, along: Lanes<S>, across: Lanes<S>) -> [Lanes<S>; 2] {
        let last = SIDE as f32 - 0.5;
        let column: Pixels<S> = along.max(0.0).min(last).to_int();
        let row: Pixels<S> = across.max(0.0).min(last).to_int();
        let mut texels = (row << SIDE.ilog2() | column) & (SIDE * SIDE - 1) as i32;
        for texel in texels.as_mut_slice() {
            *texel = u16::from_le_bytes(self.texels[*texel as usize % (SIDE * SIDE)]).into();
        }
        [
            (texels & 255).to_float::<Lanes<S>>() - 127.5,
            (texels >> 8).to_float(),
        ]
    }
}

/// A stencil, or a piece of it, on the picture.
#[derive(Clone, Copy)]
pub struct Cutout {
    pub stencil: &'static Stencil,
    /// The stencil's first corner and its two sides, in pixels.
    pub origin: Vec2,
    pub sides: Mat2,
    /// Where it is least pale, and most.
    pub inks: [Ink; 2],
    /// What the ink gains from the stencil's start to its end.
    pub sheen: Ink,
    /// The opacity of a dark edge round it.
    pub edge: f32,
}

impl Cutout {
    /// The corners of the box within the stencil that the outline and its edge can reach.
    pub fn reach(&self) -> [Vec2; 2] {
        let lengths = Vec2::new(self.sides.y_axis.length(), self.sides.x_axis.length());
        let fringe_px = if self.edge > 0.0 {
            FRINGE_PX + EDGE_PX
        } else {
            FRINGE_PX
        };
        let fringe = lengths * (fringe_px / self.sides.determinant().abs());
        let [least, most] = self.stencil.filled;
        [
            (least - fringe).max(Vec2::ZERO),
            (most + fringe).min(Vec2::ONE),
        ]
    }

    /// Paints what lies within `corners`.
    #[inline(always)]
    pub fn stamp<S: Simd>(&self, corners: [Vec2; 4], is_fine: bool, strip: &mut Strip<S>) {
        let (area_px, stencil) = (self.sides.determinant().abs(), self.stencil);
        if area_px < 0.5 {
            return;
        }
        let per_px = self.sides.inverse().transpose() * SIDE as f32;
        let slopes = [
            Slope::new(self.origin, per_px.x_axis),
            Slope::new(self.origin, per_px.y_axis),
        ];
        // The edge fades over about a pixel, and within the distances that are kept.
        let px_per_unit = (area_px / stencil.area).sqrt();
        // A part that is seen nearly edge on needs a longer fade, or its long sides would be jagged.
        let longest = self.sides.x_axis.length().max(self.sides.y_axis.length());
        let squeeze = if is_fine {
            (2.5 * area_px / (longest * longest)).sqrt().min(1.0)
        } else {
            1.0
        };
        let px_per_level = (px_per_unit * squeeze).max(0.6 / FARTHEST) * FARTHEST / 127.5;
        let is_coarse = area_px.sqrt() > COARSE_TEXEL_PX * SIDE as f32;
        let sheen = self.sheen / SIDE as f32;
        strip.fill(
            corners,
            #[inline(always)]
            |block: Block<S>| {
                let (along, across) = (slopes[0].at(block), slopes[1].at(block));
                let nothing = Lanes::<S>::splat(along.token(), 0.0);
                let [mut inside, mut pale, mut cover] = [nothing; 3];
                if is_coarse {
                    let (right, down) = ((along + 0.5).fract(), (across + 0.5).fract());
                    for (aside, column) in [(-0.5, rest(right)), (0.5, right)] {
                        for (below, row) in [(-0.5, rest(down)), (0.5, down)] {
                            let [its_inside, its_pale] =
                                stencil.at::<S>(along + aside, across + below);
                            inside += its_inside * (column * row);
                            pale += its_pale * (column * row);
                        }
                    }
                    cover = share(inside.mul_add(px_per_level, 0.45));
                } else if is_fine {
                    for tap in FINE_TAPS {
                        let [its_inside, its_pale] = stencil.at::<S>(
                            along + slopes[0].per_px.dot(tap),
                            across + slopes[1].per_px.dot(tap),
                        );
                        inside += its_inside * 0.25;
                        pale += its_pale * 0.25;
                        cover += share(its_inside.mul_add(1.5 * px_per_level, 0.5)) * 0.25;
                    }
                } else {
                    [inside, pale] = stencil.at::<S>(along, across);
                    cover = share(inside.mul_add(px_per_level, 0.45));
                }
                let mut inks = shaded(self.inks, pale * (1.0 / 255.0));
                let edge = share(inside.mul_add(px_per_level, EDGE_PX)) * self.edge;
                for part in 0..3 {
                    inks[part] = along.mul_add(sheen[part], inks[part]) * cover;
                }
                inks[3] *= edge.mul_add(rest(cover), cover);
                (inks, nothing + 1.0)
            },
        );
    }
}
