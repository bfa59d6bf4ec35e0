//! Some rows of the frame while they are painted, and how ink is laid on them.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec4};

use super::lanes::{BLOCK_WIDTH, Block, Inks, Lanes, Pixels, SHIFTS, channel, rest};

/// In levels. It hides the steps in a faint glow, and is too little to change a whole level.
const DITHER: f32 = 0.98;

/// How ink is laid on.
#[derive(Clone, Copy, Default)]
pub struct BlendMode {
    /// The channel of the mask that hides it.
    pub mask: Option<u8>,
    /// The ink is the share of each colour that is taken from the static layer.
    pub is_shadow: bool,
}

/// The images begin at the strip's first row, and go on for a block past its last pixel.
pub struct Strip<'a, S: Simd> {
    pub simd: S,
    width: usize,
    rows: Range<usize>,
    static_layer: &'a [u32],
    mask: &'a [u32],
    /// Red, green and blue, block by block.
    colours: Vec<[Lanes<S>; 3]>,
    first_block: Block<S>,
    pub blend_mode: BlendMode,
}

impl<'a, S: Simd> Strip<'a, S> {
    const BLOCK_ROWS: usize = Lanes::<S>::LEN / BLOCK_WIDTH;

    /// Begins as a copy of the static layer.
    #[inline(always)]
    pub fn new(
        simd: S,
        width: usize,
        rows: Range<usize>,
        [static_layer, mask]: [&'a [u32]; 2],
    ) -> Self {
        let size = [
            width.div_ceil(BLOCK_WIDTH),
            rows.len().div_ceil(Self::BLOCK_ROWS),
        ];
        let mut strip = Self {
            first_block: Block {
                x: Lanes::<S>::from_fn(simd, |lane| (lane % BLOCK_WIDTH) as f32 + 0.5),
                y: Lanes::<S>::from_fn(simd, |lane| (rows.start + lane / BLOCK_WIDTH) as f32 + 0.5),
            },
            simd,
            width,
            rows,
            static_layer,
            mask,
            colours: Vec::with_capacity(size[0] * size[1]),
            blend_mode: BlendMode::default(),
        };
        for row in 0..size[1] {
            for column in 0..size[0] {
                strip.colours.push(strip.unshaded([column, row]));
            }
        }
        strip
    }

    /// `ink_at` gives a block's ink and how much it covers. Two shapes that share a side share no pixel.
    #[inline(always)]
    pub fn fill(&mut self, corners: [Vec2; 4], ink_at: impl Fn(Block<S>) -> (Inks<S>, Lanes<S>)) {
        let outline = QuadEdges::through(corners);
        let top = pixel_within(outline.tops.min_element(), &self.rows);
        let bottom = pixel_within(outline.bottoms.max_element(), &self.rows);
        if top >= bottom {
            return;
        }
        let (columns, blocks_a_row) = (0..self.width, self.width.div_ceil(BLOCK_WIDTH));
        for row in top / Self::BLOCK_ROWS..bottom.div_ceil(Self::BLOCK_ROWS) {
            let y = self.first_block.y + (row * Self::BLOCK_ROWS) as i32 as f32;
            let [left, right] = outline.span::<S>(y);
            let first = pixel_within(left.reduce_min(), &columns) / BLOCK_WIDTH;
            let end = pixel_within(right.reduce_max(), &columns).div_ceil(BLOCK_WIDTH);
            let mut x = self.first_block.x + (first * BLOCK_WIDTH) as i32 as f32;
            for column in first..end {
                let (inks, cover) = ink_at(Block { x, y });
                // What is not a number covers nothing.
                let inside = x.simd_gt(left) & x.simd_le(right) & cover.simd_gt(0.0);
                self.blend(
                    row * blocks_a_row + column,
                    [column, row],
                    (inks, cover),
                    inside,
                );
                x += BLOCK_WIDTH as f32;
            }
        }
    }

    #[inline(always)]
    fn blend(
        &mut self,
        index: usize,
        block: [usize; 2],
        (inks, mut cover): (Inks<S>, Lanes<S>),
        inside: S::mask32s,
    ) {
        if let Some(mask) = self.blend_mode.mask {
            let shift = SHIFTS[usize::from(mask)];
            cover *= rest(channel::<S>(self.read(self.mask, block), shift));
        }
        if self.blend_mode.is_shadow {
            let unshaded = self.unshaded(block);
            for (part, old) in self.colours[index].iter_mut().enumerate() {
                let shaded = old.min(unshaded[part] * rest(inks[part] * cover));
                *old = inside.select(shaded, *old);
            }
        } else {
            let kept = rest(inks[3] * cover).max(0.0);
            for (part, old) in self.colours[index].iter_mut().enumerate() {
                *old = inside.select(old.mul_add(kept, inks[part] * cover).min(1.0), *old);
            }
        }
    }

    #[inline(always)]
    fn read(&self, image: &[u32], [column, row]: [usize; 2]) -> Pixels<S> {
        let mut pixels = S::u32s::splat(self.simd, 0);
        let first = row * Self::BLOCK_ROWS * self.width + column * BLOCK_WIDTH;
        for line in 0..Self::BLOCK_ROWS {
            pixels.as_mut_slice()[line * BLOCK_WIDTH..][..BLOCK_WIDTH]
                .copy_from_slice(&image[first + line * self.width..][..BLOCK_WIDTH]);
        }
        pixels.bitcast()
    }

    #[inline(always)]
    fn unshaded(&self, block: [usize; 2]) -> [Lanes<S>; 3] {
        let pixels = self.read(self.static_layer, block);
        [
            channel::<S>(pixels, SHIFTS[0]),
            channel::<S>(pixels, SHIFTS[1]),
            channel::<S>(pixels, SHIFTS[2]),
        ]
    }

    /// Rounds the colours to pixels, with the dither of `prelude.glsl`. What was not painted on stays as it was.
    #[inline(always)]
    pub fn finish(self, frame: &mut [u32]) {
        let block_rows = frame.chunks_mut(Self::BLOCK_ROWS * self.width);
        let rows = self.colours.chunks(self.width.div_ceil(BLOCK_WIDTH));
        let Block { x: first_x, mut y } = self.first_block;
        for (pixel_rows, colours) in block_rows.zip(rows) {
            let mut x = first_x;
            for (colour, left) in colours.iter().zip((0..).step_by(BLOCK_WIDTH)) {
                let grain = x.mul_add(0.067_110_56, y * 0.005_837_15).fract() * 52.982_918;
                let rounding = grain.fract().mul_add(DITHER, 0.5 - DITHER / 2.0);
                let mut pixels = Pixels::<S>::splat(self.simd, 255 << SHIFTS[3]);
                for (level, shift) in colour.iter().zip(SHIFTS) {
                    pixels |= level
                        .max(0.0)
                        .mul_add(255.0, rounding)
                        .to_int::<Pixels<S>>()
                        << shift;
                }
                let pixels: S::u32s = pixels.bitcast();
                let is_whole = left + BLOCK_WIDTH <= self.width;
                for line in 0..Self::BLOCK_ROWS {
                    let from = &pixels.as_slice()[line * BLOCK_WIDTH..][..BLOCK_WIDTH];
                    match pixel_rows.get_mut(line * self.width + left..(line + 1) * self.width) {
                        Some(to) if is_whole => to[..BLOCK_WIDTH].copy_from_slice(from),
                        Some(to) => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
                        None => {}
                    }
                }
                x += BLOCK_WIDTH as f32;
            }
            y += Self::BLOCK_ROWS as f32;
        }
    }
}

/// How many of the pixels in `range` have their middles at or before `place`.
#[inline(always)]
fn pixel_within(place: f32, range: &Range<usize>) -> usize {
    ((place + 0.5) as i32)
        .max(range.start as i32)
        .min(range.end as i32) as usize
        - range.start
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
    fn through([a, b, c, d]: [Vec2; 4]) -> Self {
        let (xs, ys) = (Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y));
        let (next_xs, next_ys) = (Vec4::new(b.x, c.x, d.x, a.x), Vec4::new(b.y, c.y, d.y, a.y));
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

    /// Where the row at each `y` enters and leaves.
    #[inline(always)]
    fn span<S: Simd>(&self, y: Lanes<S>) -> [Lanes<S>; 2] {
        let mut left = Lanes::<S>::splat(y.token(), f32::INFINITY);
        let mut right = -left;
        for side in 0..4 {
            let crosses = y.simd_gt(self.tops[side]) & y.simd_le(self.bottoms[side]);
            let x = (y - self.tops[side]).mul_add(self.x_per_row[side], self.top_xs[side]);
            left = crosses.select(left.min(x), left);
            right = crosses.select(right.max(x), right);
        }
        [left, right]
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const WIDTH: usize = 23;
    const ROWS: Range<usize> = 2..17;

    /// The strip after each shape has added one level of blue, with the smallest blocks and the largest.
    fn painted(static_layer: &[u32], shapes: &[[Vec2; 4]]) -> Vec<u32> {
        fn with<S: Simd>(simd: S, static_layer: &[u32], shapes: &[[Vec2; 4]]) -> Vec<u32> {
            let mut strip = Strip::new(simd, WIDTH, ROWS, [static_layer, &[]]);
            let one_level = [0.0, 0.0, 1.0 / 255.0, 0.0].map(|it| Lanes::<S>::splat(simd, it));
            for corners in shapes {
                strip.fill(*corners, |_| (one_level, Lanes::<S>::splat(simd, 1.0)));
            }
            let mut frame = vec![0; WIDTH * ROWS.len()];
            strip.finish(&mut frame);
            frame
        }
        [Level::baseline(), Level::new()]
            .map(|level| dispatch!(level, simd => with(simd, static_layer, shapes)))
            .concat()
    }

    /// How many of the shapes cover each pixel.
    fn layers(shapes: &[[Vec2; 4]]) -> Vec<u32> {
        let frame = painted(&[0; WIDTH * 20], shapes);
        frame.iter().map(|pixel| pixel & 255).collect()
    }

    #[test]
    fn what_is_not_painted_on_stays_as_in_the_static_layer() {
        let pixel = |index: usize| (index as u32).wrapping_mul(0x9E37_79B9) | 0xFF00_0000;
        let static_layer = Vec::from_iter((0..WIDTH * 20).map(pixel));
        let wanted = static_layer[..WIDTH * ROWS.len()].repeat(2);
        assert_eq!(painted(&static_layer, &[]), wanted);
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
