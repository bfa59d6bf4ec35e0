//! The tree's sheets in the wind, coloured as by `sheet.glsl`.

use std::sync::Arc;

use fearless_simd::prelude::*;
use glam::{Mat2, UVec2, Vec2, Vec4, Vec4Swizzles};

use super::lanes::{Block, Inks, Lanes, Pixels, Slope, rest, share};
use super::strip::Strip;
use crate::stage::gpu::Canvas;

/// A copy of a sheet's canvas.
pub struct SheetTexels {
    size: UVec2,
    /// With a spare row, so that every texel has one to its right and one below.
    texels: Vec<u32>,
}

impl SheetTexels {
    pub fn of(canvas: &Canvas) -> Arc<Self> {
        let size = canvas.size;
        let mut texels = vec![0; size.x as usize * (size.y as usize + 1) + 1];
        canvas.read_rows(0..size.y, &mut texels);
        Arc::new(Self { size, texels })
    }

    /// Blends the four texels round each place, which counts from the middle of the first.
    #[inline(always)]
    fn at<S: Simd>(&self, x: Lanes<S>, y: Lanes<S>) -> Option<Inks<S>> {
        let (simd, width) = (x.token(), self.size.x as usize);
        let [last_x, last_y] = (self.size - 1).as_ivec2().to_array();
        let x = (x * 256.0).to_int::<Pixels<S>>().max(0).min(last_x << 8);
        let y = (y * 256.0).to_int::<Pixels<S>>().max(0).min(last_y << 8);
        let places = (y >> 8) * width as i32 + (x >> 8);
        let mut four = [S::u32s::splat(simd, 0); 4];
        for lane in 0..Lanes::<S>::LEN {
            let texels = &self.texels[places[lane] as u32 as usize..][..width + 2];
            for (corner, step) in four.iter_mut().zip([0, 1, width, width + 1]) {
                corner[lane] = texels[step];
            }
        }
        if (four[0] | four[1] | four[2] | four[3])
            .simd_eq(0)
            .all_true()
        {
            return None;
        }
        // Two of a texel's four bytes are blended at a time, in halves of a lane.
        let (x, y) = (x & 255, y & 255);
        let (right, down) = ((x | x << 16).bitcast(), (y | y << 16).bitcast());
        let mut pairs = [x; 2];
        for (pair, shift) in pairs.iter_mut().zip([0, 8]) {
            let mut rows = [right; 2];
            for (row, texels) in rows.iter_mut().zip(four.as_chunks::<2>().0) {
                let from = (texels[0].bitcast::<S::u16s>() >> shift) & 255;
                let to = (texels[1].bitcast::<S::u16s>() >> shift) & 255;
                *row = (blended::<S>(from, to, right) + 128) >> 8;
            }
            *pair = blended::<S>(rows[0], rows[1], down).bitcast();
        }
        Some([
            half::<S>(pairs[0] >> 16),
            half::<S>(pairs[1]),
            half::<S>(pairs[0]),
            half::<S>(pairs[1] >> 16),
        ])
    }
}

/// Levels times 256, for a `weight` out of 256.
#[inline(always)]
fn blended<S: Simd>(from: S::u16s, to: S::u16s, weight: S::u16s) -> S::u16s {
    from * (S::u16s::splat(from.token(), 256) - weight) + to * weight
}

#[inline(always)]
fn half<S: Simd>(pair: Pixels<S>) -> Lanes<S> {
    (pair & 0xFFFF).to_float::<Lanes<S>>() * (1.0 / (255.0 * 256.0))
}

/// A sheet in one frame, with the attributes and the uniforms of `sheet.glsl`.
pub struct PosedSheet {
    pub texels: Arc<SheetTexels>,
    pub vertices: Vec<[Vec4; 2]>,
    pub uniforms: [Vec4; 6],
}

impl PosedSheet {
    pub(super) fn bounds(&self, corners: [u32; 3]) -> [Vec2; 2] {
        let [a, b, c] = corners.map(|corner| self.vertices[corner as usize][0].xy());
        [a.min(b).min(c), a.max(b).max(c)]
    }

    #[inline(always)]
    pub(super) fn paint<S: Simd>(&self, corners: [u32; 3], strip: &mut Strip<S>) {
        let vertices = corners.map(|corner| self.vertices[corner as usize]);
        let [a, b, c] = vertices.map(|[corner, _]| corner.xy());
        let per_px = Mat2::from_cols(b - a, c - a).inverse().transpose();
        let towards = [Slope::new(a, per_px.x_axis), Slope::new(a, per_px.y_axis)];
        let size = self.texels.size.as_vec2();
        let places = vertices.map(|[corner, _]| corner.zw() * size - 0.5);
        let lights = vertices.map(|[_, light]| light);
        strip.fill(
            [a, b, c, c],
            #[inline(always)]
            |block: Block<S>| {
                let shares = [towards[0].at(block), towards[1].at(block)];
                let x = between::<S>(shares, [places[0].x, places[1].x, places[2].x]);
                let y = between::<S>(shares, [places[0].y, places[1].y, places[2].y]);
                let Some(seen) = self.texels.at::<S>(x, y) else {
                    let nothing = Lanes::<S>::splat(x.token(), 0.0);
                    return ([nothing; 4], nothing);
                };
                let mut light = seen;
                for (part, light) in light.iter_mut().enumerate() {
                    *light =
                        between::<S>(shares, [lights[0][part], lights[1][part], lights[2][part]]);
                }
                self.coloured::<S>(seen, light)
            },
        );
    }

    #[inline(always)]
    fn coloured<S: Simd>(&self, seen: Inks<S>, light: Inks<S>) -> (Inks<S>, Lanes<S>) {
        let [
            shade,
            sky,
            warmth,
            blossom_in_shade,
            blossom_in_light,
            leaves,
        ] = &self.uniforms;
        let [skylit, warmed, ready, there] = seen;
        let readiness = ready / there.max(0.004);
        let open = share((readiness - 1.0 + light[3]) * 6.0);
        let flown = share((readiness + (1.1 * leaves.x - 1.0)) * 8.0).max(rest(open) * leaves.y);
        let whole = Lanes::<S>::splat(there.token(), 1.0);
        let kept = readiness.simd_lt(0.1).select(whole, rest(flown));
        let by_players = warmed.mul_add(3.5, (there - skylit) * 0.25);
        let (sunny, turned) = (warmed.mul_add(0.6, skylit), open * leaves.z);
        let mut inks = [there; 4];
        for part in 0..3 {
            let lit = warmed.mul_add(warmth[part], light[part] * by_players);
            let leaf = there.mul_add(shade[part], skylit.mul_add(sky[part], lit));
            let petal = there.mul_add(blossom_in_shade[part], sunny * blossom_in_light[part]);
            inks[part] = (petal - leaf).mul_add(turned, leaf);
        }
        (inks, kept * shade.w)
    }
}

/// A number within a triangle, from those at its corners and the shares of the second and the third.
#[inline(always)]
fn between<S: Simd>(shares: [Lanes<S>; 2], [a, b, c]: [f32; 3]) -> Lanes<S> {
    shares[0].mul_add(b - a, shares[1].mul_add(c - a, a))
}
