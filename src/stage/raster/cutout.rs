//! A flat shape of any outline, laid on the picture at any slant.

use glam::{Mat2, Vec2};
use wide::i32x4;

use super::fill::{RowStrip, Slope, shaded, share};
use crate::stage::paint::Ink;

const SIDE: usize = 128;
/// Distances are kept as a byte, which reaches this far each way from the outline.
const FARTHEST: f32 = 0.125;
/// How far past its outline an edge fades.
const FRINGE_PX: f32 = 0.6;
/// How much further a dark edge reaches.
const EDGE_PX: f32 = 0.8;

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
}

pub struct Cutout {
    pub stencil: &'static Stencil,
    /// The stencil's first corner and its two sides, in pixels.
    pub origin: Vec2,
    pub sides: Mat2,
    /// Where it is least pale, and most.
    pub inks: [Ink; 2],
    /// The opacity of a dark edge round it.
    pub edge: f32,
}

impl Cutout {
    fn fringe_px(&self) -> f32 {
        FRINGE_PX + EDGE_PX * f32::from(self.edge > 0.0)
    }

    pub(super) fn bounds(&self) -> [Vec2; 2] {
        let [least, most] = self.stencil.filled;
        let middle = self.origin + self.sides * least.midpoint(most);
        let reach = self.sides.abs() * (most - least) / 2.0 + 2.0 * self.fringe_px();
        [middle - reach, middle + reach]
    }

    pub(super) fn stamp(&self, band: &mut RowStrip) {
        let (area_px, stencil) = (self.sides.determinant().abs(), self.stencil);
        if area_px < 0.5 {
            return;
        }
        let per_px = self.sides.inverse().transpose();
        let fringe = Vec2::new(per_px.x_axis.length(), per_px.y_axis.length()) * self.fringe_px();
        let least = (stencil.filled[0] - fringe).max(Vec2::ZERO);
        let most = (stencil.filled[1] + fringe).min(Vec2::ONE);
        let corners = [
            least,
            Vec2::new(most.x, least.y),
            most,
            Vec2::new(least.x, most.y),
        ];
        let slopes = [per_px.x_axis, per_px.y_axis].map(|per_px| Slope::new(self.origin, per_px));
        // The edge fades over about a pixel, and within the distances that are kept.
        let px_per_unit = (area_px / stencil.area).sqrt().max(0.6 / FARTHEST);
        let cover_per_level = px_per_unit * FARTHEST / 127.5;
        band.fill(
            corners.map(|corner| self.origin + self.sides * corner),
            |x, y| {
                let texel =
                    |slope: &Slope| (share(slope.at(x, y)) * (SIDE as f32 - 0.01)).fast_trunc_int();
                let indices = ((texel(&slopes[1]) << SIDE.ilog2()) + texel(&slopes[0])).to_array();
                let read = |lane: usize| {
                    i32::from(u16::from_le_bytes(
                        stencil.texels[indices[lane] as usize % (SIDE * SIDE)],
                    ))
                };
                let texels = i32x4::from_array([read(0), read(1), read(2), read(3)]);
                let inside = (texels & i32x4::splat(255)).round_float();
                let inks = shaded(self.inks, (texels >> 8_i32).round_float() * (1.0 / 255.0));
                let inside_px = (inside - 127.5) * cover_per_level + 0.45;
                let cover = share(inside_px);
                if self.edge == 0.0 {
                    return (inks, cover);
                }
                let with_edge = cover.max(share(inside_px + EDGE_PX) * self.edge);
                let lit = cover / (with_edge + 1e-4);
                (
                    [inks[0] * lit, inks[1] * lit, inks[2] * lit, inks[3]],
                    with_edge,
                )
            },
        );
    }
}
