//! Arithmetic on a block of pixels at once. A block is 4 pixels wide, and as high as fills the
//! processor's registers. All that takes lanes must be inlined, or it loses those instructions.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec4};

pub const BLOCK_WIDTH: usize = 4;
/// One number for each pixel of a block, row by row.
pub type Lanes<S> = <S as Simd>::f32s;
/// Each is `0xAARRGGBB`.
pub type Pixels<S> = <S as Simd>::i32s;
/// Red, green, blue and alpha, premultiplied.
pub type Inks<S> = [Lanes<S>; 4];

/// Where red, green, blue and alpha lie in a pixel.
pub const SHIFTS: [u32; 4] = [16, 8, 0, 24];

/// The middles of a block's pixels.
#[derive(Clone, Copy)]
pub struct Block<S: Simd> {
    pub x: Lanes<S>,
    pub y: Lanes<S>,
}

/// A number that changes evenly over the picture.
#[derive(Clone, Copy)]
pub struct Slope {
    zero_at: Vec2,
    pub per_px: Vec2,
}

impl Slope {
    pub fn new(zero_at: Vec2, per_px: Vec2) -> Self {
        Self { zero_at, per_px }
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, block: Block<S>) -> Lanes<S> {
        let by_row = (block.y - self.zero_at.y) * self.per_px.y;
        (block.x - self.zero_at.x).mul_add(self.per_px.x, by_row)
    }
}

/// Between 0 and 1.
#[inline(always)]
pub fn share<S: Simd, L: SimdFloat<S, Element = f32>>(value: L) -> L {
    value.max(0.0).min(1.0)
}

/// What a share leaves of the whole.
#[inline(always)]
pub fn rest<S: Simd, L: SimdFloat<S, Element = f32>>(share: L) -> L {
    L::splat(share.token(), 1.0) - share
}

#[inline(always)]
pub fn shaded<S: Simd, L: SimdFloat<S, Element = f32>>([from, to]: [Vec4; 2], along: L) -> [L; 4] {
    let change = to - from;
    // Spelt out, because `map` is not always inlined.
    [
        along.mul_add(change.x, from.x),
        along.mul_add(change.y, from.y),
        along.mul_add(change.z, from.z),
        along.mul_add(change.w, from.w),
    ]
}

/// One byte of each pixel, as a share.
#[inline(always)]
pub fn channel<S: Simd>(pixels: Pixels<S>, shift: u32) -> Lanes<S> {
    ((pixels >> shift) & 255).to_float::<Lanes<S>>() * (1.0 / 255.0)
}
