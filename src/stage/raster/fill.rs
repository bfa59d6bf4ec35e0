//! Lays ink on the pixels within four corners, several pixels at a time.

use std::ops::Range;

use glam::{Vec2, Vec4};
use wide::bytemuck::cast;
use wide::{f32x4, i32x4, u8x16, u16x8};

pub const LANES: usize = 4;
/// One number for each of some pixels that lie side by side.
pub type Lanes = f32x4;
/// Red, green, blue and alpha, premultiplied.
pub type Inks = [Lanes; 4];

/// A number that changes evenly over the picture.
#[derive(Clone, Copy)]
pub struct Slope {
    zero_at: Vec2,
    per_px: Vec2,
}

impl Slope {
    pub fn new(zero_at: Vec2, per_px: Vec2) -> Self {
        Self { zero_at, per_px }
    }

    #[inline(always)]
    pub fn at(&self, x: Lanes, y: f32) -> Lanes {
        (x - self.zero_at.x) * self.per_px.x + (y - self.zero_at.y) * self.per_px.y
    }
}

/// Between 0 and 1. What is not a number counts as 0.
#[inline(always)]
pub fn share(value: Lanes) -> Lanes {
    value.max(Lanes::ZERO).fast_min(Lanes::ONE)
}

#[inline(always)]
pub fn shaded([from, to]: [Vec4; 2], along: Lanes) -> Inks {
    let change = to - from;
    // Spelt out, because `map` is not always inlined.
    [
        along * change.x + from.x,
        along * change.y + from.y,
        along * change.z + from.z,
        along * change.w + from.w,
    ]
}

/// How ink is laid on.
#[derive(Clone, Copy, Default)]
pub struct BlendMode {
    /// The channel of the mask that hides it.
    pub mask: Option<usize>,
    /// The ink is the share of each colour that is taken from the static layer.
    pub is_shadow: bool,
    /// The ink hides nothing, which is quicker.
    pub is_light: bool,
}

/// Some rows of the picture, which is at least `LANES` wide. The images begin at the first of them.
pub struct RowStrip<'a> {
    pub width: u32,
    pub rows: Range<u32>,
    pub frame: &'a mut [u32],
    pub static_layer: &'a [u32],
    pub mask: &'a [u32],
    pub blend_mode: BlendMode,
}

/// Where red, green and blue lie in a pixel.
const SHIFTS: [i32; 3] = [16, 8, 0];
const OPAQUE: i32x4 = i32x4::splat(255 << 24);

#[inline(always)]
fn load(image: &[u32], index: usize) -> i32x4 {
    let pixels = &image[index..index + LANES];
    i32x4::from_array(std::array::from_fn(|lane| pixels[lane] as i32))
}

#[inline(always)]
fn channel(pixels: i32x4, shift: i32) -> Lanes {
    ((pixels >> shift) & i32x4::splat(255)).round_float()
}

#[inline(always)]
fn bytes(pixels: i32x4) -> u8x16 {
    cast(pixels)
}

/// Pixels from the levels of red, green and blue.
#[inline(always)]
fn packed(level: impl Fn(usize) -> Lanes) -> i32x4 {
    let byte = |part| {
        level(part)
            .fast_min(Lanes::splat(255.0))
            .fast_max(Lanes::ZERO)
            .fast_round_int()
            << SHIFTS[part]
    };
    byte(0) | byte(1) | byte(2)
}

/// Takes a share of 0..1 from red, green and blue.
#[inline(always)]
fn dimmed(pixels: i32x4, by: Lanes) -> i32x4 {
    let kept = (256.0 - 256.0 * by).fast_round_int();
    let (kept, low_bytes): (u16x8, _) = (cast(kept | kept << 16_i32), u16x8::splat(255));
    let pixels: u16x8 = cast(pixels);
    let scaled = |levels: u16x8| levels * kept + u16x8::splat(128);
    let both = scaled(pixels & low_bytes) >> 8_u32 | scaled(pixels >> 8_u32) & !low_bytes;
    cast::<_, i32x4>(both) | OPAQUE
}

impl RowStrip<'_> {
    /// `ink_at` is asked for the middles of pixels, and gives their ink and how much it covers.
    /// Two shapes that share a side share no pixel.
    #[inline(always)]
    pub fn fill(&mut self, corners: [Vec2; 4], ink_at: impl Fn(Lanes, f32) -> (Inks, Lanes)) {
        let outline = QuadEdges::through(corners);
        let [top, bottom] = [outline.tops.min_element(), outline.bottoms.max_element()]
            .map(|y| ((y + 0.5) as u32).clamp(self.rows.start, self.rows.end));
        for row in top..bottom {
            let y = row as f32 + 0.5;
            let [left, right] = outline.span(y).map(|x| ((x + 0.5) as u32).min(self.width));
            let start = (row - self.rows.start) as usize * self.width as usize;
            let (mut due, end) = (left, Lanes::splat(right as f32));
            while due < right {
                // At the picture's side the lanes step back, over pixels that are done.
                let column = due.min(self.width - LANES as u32);
                let x = Lanes::from_array([0.5, 1.5, 2.5, 3.5]) + column as f32;
                let (inks, mut cover) = ink_at(x, y);
                if column < due {
                    cover &= x.simd_gt(Lanes::splat(due as f32));
                }
                self.blend(start + column as usize, inks, cover & x.simd_lt(end));
                due += LANES as u32;
            }
        }
    }

    #[inline(always)]
    fn blend(&mut self, index: usize, inks: Inks, mut cover: Lanes) {
        if let Some(mask) = self.blend_mode.mask {
            cover *= 1.0 - channel(load(self.mask, index), SHIFTS[mask]) * (1.0 / 255.0);
        }
        let old = load(self.frame, index);
        let new = if self.blend_mode.is_shadow {
            let static_layer = load(self.static_layer, index);
            let shaded =
                |part: usize| channel(static_layer, SHIFTS[part]) * (1.0 - inks[part] * cover);
            bytes(old).min(bytes(packed(shaded) | OPAQUE))
        } else {
            let kept = if self.blend_mode.is_light {
                old
            } else {
                dimmed(old, inks[3] * cover)
            };
            bytes(kept).saturating_add(bytes(packed(|part| inks[part] * cover * 255.0)))
        };
        self.frame[index..index + LANES].copy_from_slice(&cast::<_, [u32; LANES]>(new));
    }
}

/// Four sides, each from its top downwards, so that a shared one is the same in both shapes.
struct QuadEdges {
    tops: Vec4,
    bottoms: Vec4,
    top_xs: Vec4,
    x_per_row: Vec4,
}

impl QuadEdges {
    #[inline(always)]
    fn through(corners: [Vec2; 4]) -> Self {
        let [xs, ys] = [0, 1].map(|axis| Vec4::from(corners.map(|corner| corner[axis])));
        let [next_xs, next_ys] = [xs, ys].map(|all| Vec4::new(all.y, all.z, all.w, all.x));
        let (tops, bottoms, goes_down) = (ys.min(next_ys), ys.max(next_ys), ys.cmplt(next_ys));
        let top_xs = Vec4::select(goes_down, xs, next_xs);
        let bottom_xs = Vec4::select(goes_down, next_xs, xs);
        Self {
            tops,
            bottoms,
            top_xs,
            x_per_row: (bottom_xs - top_xs) / (bottoms - tops),
        }
    }

    /// Where the row at `y` enters and leaves.
    #[inline(always)]
    fn span(&self, y: f32) -> [f32; 2] {
        let y = Vec4::splat(y);
        let crosses = self.tops.cmplt(y) & y.cmple(self.bottoms);
        let xs = self.top_xs + (y - self.tops) * self.x_per_row;
        [
            Vec4::select(crosses, xs, Vec4::INFINITY).min_element(),
            Vec4::select(crosses, xs, Vec4::NEG_INFINITY).max_element(),
        ]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const WIDTH: u32 = 23;
    const ROWS: Range<u32> = 2..17;

    /// How many of the shapes cover each pixel.
    fn layers(shapes: &[[Vec2; 4]]) -> Vec<u32> {
        let blank = vec![0; WIDTH as usize * ROWS.len()];
        let mut frame = blank.clone();
        let mut band = RowStrip {
            width: WIDTH,
            rows: ROWS,
            frame: &mut frame,
            static_layer: &blank,
            mask: &blank,
            blend_mode: BlendMode::default(),
        };
        let one_level = [0.0, 0.0, 1.0 / 255.0, 0.0].map(Lanes::splat);
        for corners in shapes {
            band.fill(*corners, |_, _| (one_level, Lanes::ONE));
        }
        frame.iter().map(|pixel| pixel & 255).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn shapes_that_share_a_side_cover_each_pixel_once(top in -40..80, bottom in -40..80) {
            // Half pixels put the side through the middles of some.
            let side = [Vec2::new(top as f32 / 2.0, -1.5), Vec2::new(bottom as f32 / 2.0, 18.5)];
            let [left, right] = [-50.0, 90.0].map(|x| [Vec2::new(x, -1.5), Vec2::new(x, 18.5)]);
            let counts = layers(&[left, right].map(|far| [far[0], side[0], side[1], far[1]]));
            prop_assert!(counts.iter().all(|count| *count == 1));
        }

        #[test]
        fn no_corners_cause_a_panic_or_cover_a_pixel_twice(numbers in prop::array::uniform8(prop::num::f32::ANY | prop::num::f32::QUIET_NAN)) {
            let corners = std::array::from_fn(|at| Vec2::from_slice(&numbers[2 * at..]));
            prop_assert!(layers(&[corners]).iter().all(|count| *count <= 1));
        }
    }
}
