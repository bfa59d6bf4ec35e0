//! Lays ink on the pixels within four corners, several pixels at a time.

use glam::{UVec2, Vec2, Vec4};
use wide::{f32x4, i32x4};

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

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Over,
    /// The ink is the share of each colour that is taken from the plate.
    Shadow,
}

pub struct Surface<'a> {
    pub size: UVec2,
    pub frame: &'a mut [u32],
    pub plate: &'a [u32],
    pub mask: &'a [u32],
    /// The channel of `mask` that hides new ink.
    pub veil: Option<usize>,
    pub mode: Mode,
}

/// Of red, green and blue.
const SHIFTS: [i32; 3] = [16, 8, 0];

#[inline(always)]
fn load(image: &[u32], index: usize) -> i32x4 {
    let pixels = &image[index..index + LANES];
    i32x4::from_array(std::array::from_fn(|lane| pixels[lane] as i32))
}

#[inline(always)]
fn channel(pixels: i32x4, shift: i32) -> Lanes {
    ((pixels >> shift) & i32x4::splat(255)).round_float()
}

impl Surface<'_> {
    /// `ink_at` is asked for the middles of pixels, and gives their ink and how much it covers.
    /// Two shapes that share a side share no pixel.
    #[inline(always)]
    pub fn fill(&mut self, corners: [Vec2; 4], ink_at: impl Fn(Lanes, f32) -> (Inks, Lanes)) {
        let outline = Outline::through(corners);
        let first_from = |place: f32, limit: u32| ((place + 0.5) as u32).min(limit);
        let rows = [outline.tops.min_element(), outline.bottoms.max_element()];
        let [top, bottom] = rows.map(|y| first_from(y, self.size.y));
        for row in top..bottom {
            let y = row as f32 + 0.5;
            let [left, right] = outline.span(y).map(|x| first_from(x, self.size.x));
            let mut x = Lanes::from_array([0.5, 1.5, 2.5, 3.5]) + left as f32;
            let start = row as usize * self.size.x as usize;
            for column in (left..right).step_by(LANES) {
                let (inks, cover) = ink_at(x, y);
                let cover = cover & x.simd_lt(Lanes::splat(right as f32));
                if cover.simd_gt(Lanes::ZERO).any() {
                    self.blend(start + column as usize, inks, cover);
                }
                x += Lanes::splat(LANES as f32);
            }
        }
    }

    #[inline(always)]
    fn blend(&mut self, index: usize, inks: Inks, mut cover: Lanes) {
        if let Some(veil) = self.veil {
            cover *= 1.0 - channel(load(self.mask, index), SHIFTS[veil]) * (1.0 / 255.0);
        }
        let (old, kept) = (load(self.frame, index), 1.0 - inks[3] * cover);
        let mut new = i32x4::splat(255 << 24);
        for (ink, shift) in inks.into_iter().zip(SHIFTS) {
            let (old, ink) = (channel(old, shift), ink * cover);
            let level = match self.mode {
                Mode::Over => (ink * 255.0 + old * kept).fast_min(Lanes::splat(255.0)),
                Mode::Shadow => old.fast_min(channel(load(self.plate, index), shift) * (1.0 - ink)),
            };
            new |= level.fast_max(Lanes::ZERO).fast_round_int() << shift;
        }
        self.frame[index..index + LANES].copy_from_slice(&new.to_array().map(|pixel| pixel as u32));
    }
}

/// Four sides, each from its top downwards, so that a shared one is the same in both shapes.
struct Outline {
    tops: Vec4,
    bottoms: Vec4,
    top_xs: Vec4,
    x_per_row: Vec4,
}

impl Outline {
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

    const SIZE: UVec2 = UVec2::new(23, 17);

    /// How many of the shapes cover each pixel, with the spare ones after the last row.
    fn layers(shapes: &[[Vec2; 4]]) -> Vec<u32> {
        let blank = vec![0; SIZE.element_product() as usize + LANES];
        let mut frame = blank.clone();
        let mut surface = Surface {
            size: SIZE,
            frame: &mut frame,
            plate: &blank,
            mask: &blank,
            veil: None,
            mode: Mode::Over,
        };
        let one_level = [0.0, 0.0, 1.0 / 255.0, 0.0].map(Lanes::splat);
        for corners in shapes {
            surface.fill(*corners, |_, _| (one_level, Lanes::ONE));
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
            let (picture, spare) = counts.split_at(SIZE.element_product() as usize);
            prop_assert!(picture.iter().all(|count| *count == 1) && spare == [0; LANES]);
        }

        #[test]
        fn no_corners_reach_outside_the_picture(numbers in prop::array::uniform8(prop::num::f32::ANY | prop::num::f32::QUIET_NAN)) {
            let corners = std::array::from_fn(|at| Vec2::from_slice(&numbers[2 * at..]));
            prop_assert!(layers(&[corners]).ends_with(&[0; LANES]));
        }
    }
}
