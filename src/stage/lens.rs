//! The last steps of a frame: bloom, the pond of a tall picture, the fade, and the keystone.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::camera::Camera;
use super::curves::turn;
use super::gpu::{Blend, Canvas, Mesh, Program, Recipe};
use crate::model::{Fault, Micros};

/// Only what is brighter than this glows.
const BLOOM_THRESHOLD: f32 = 0.62;
/// The bloom's smallest image is about this many rows, so it spreads alike at any resolution.
const BLOOM_LAST_ROWS: u32 = 24;

/// Ever smaller copies of the picture's bright parts.
pub struct Bloom(Vec<Canvas>);

impl Bloom {
    pub fn new(size: UVec2) -> Self {
        let halved = |size: &UVec2| (size.min_element() >= 2 * BLOOM_LAST_ROWS).then(|| *size / 2);
        let first = if size.min_element() > 800 {
            size / 4
        } else {
            size / 2
        };
        Self(
            std::iter::successors(Some(first), halved)
                .map(Canvas::new)
                .collect(),
        )
    }
}

pub struct Lens {
    blur: Program,
    plain: Program,
    blooming: Program,
    pond: Program,
    square: Mesh,
}

impl Lens {
    pub fn new() -> Result<Self, Fault> {
        let program = |source: &[&str], uniforms, images, blend| {
            Program::new(&Recipe {
                source,
                per_vertex: &["corner"],
                per_instance: &[],
                uniforms,
                images,
                blend,
            })
        };
        let blur = [
            include_str!("shaders/fill.glsl"),
            include_str!("shaders/blur.glsl"),
        ];
        let (keystone, present) = (
            include_str!("shaders/keystone.glsl"),
            include_str!("shaders/present.glsl"),
        );
        Ok(Self {
            blur: program(&blur, 2, &["image"], Blend::Over)?,
            plain: program(&[keystone, present], 5, &["image"], Blend::Replace)?,
            blooming: program(
                &["#define BLOOM", keystone, present],
                5,
                &["image", "bloom"],
                Blend::Replace,
            )?,
            pond: program(
                &[keystone, include_str!("shaders/pond.glsl")],
                6,
                &["image"],
                Blend::Over,
            )?,
            square: Mesh::square(),
        })
    }

    /// Spreads the picture's bright parts into `bloom`.
    pub fn gather(&self, picture: &Canvas, Bloom(ladder): &Bloom) {
        let blur = |from: &Canvas, to: &Canvas, reach: f32, threshold: f32, kept: f32| {
            let taps = reach / to.size.as_vec2();
            let uniforms = [taps.extend(threshold).extend(1.0 - kept), Vec4::X * kept];
            to.retouch(|| self.blur.draw(&self.square, None, &uniforms, &[from.image]));
        };
        blur(picture, &ladder[0], 0.25, BLOOM_THRESHOLD, 0.0);
        for rungs in ladder.windows(2) {
            blur(&rungs[0], &rungs[1], 0.5, 0.0, 0.0);
        }
        for rungs in ladder.windows(2).rev() {
            blur(&rungs[1], &rungs[0], 1.0, 0.0, 0.3);
        }
    }

    /// Comes after `present`, with the same `corners`.
    pub fn reflect(
        &self,
        picture: &Canvas,
        camera: &Camera,
        corners: [Vec2; 4],
        brightness: f32,
        time: Micros,
        motion: f32,
    ) {
        if camera.bank < 1.0 {
            let [a, b, c, d] = in_perspective(corners);
            let mirror = camera.project(Vec3::ZERO).y / camera.size.y * 0.6 + camera.bank * 0.4;
            let water = Vec4::new(
                brightness,
                camera.bank,
                mirror,
                camera.size.y / camera.size.x,
            );
            let ripples = Vec4::new(turn(time, 3.3), turn(time, 2.1), motion, 0.0);
            self.pond.draw(
                &self.square,
                None,
                &[a, b, c, d, water, ripples],
                &[picture.image],
            );
        }
    }

    /// Draws the picture on the current target, between `corners` (shares of it, with y as GL's).
    pub fn present(
        &self,
        picture: &Canvas,
        bloom: Option<(&Bloom, f32)>,
        corners: [Vec2; 4],
        brightness: f32,
    ) {
        let [a, b, c, d] = in_perspective(corners);
        let strength = bloom.map_or(0.0, |(_, strength)| strength);
        let uniforms = [a, b, c, d, Vec4::new(brightness, strength, 0.0, 0.0)];
        match bloom {
            Some((Bloom(ladder), _)) => {
                self.blooming.draw(
                    &self.square,
                    None,
                    &uniforms,
                    &[picture.image, ladder[0].image],
                );
            }
            None => self
                .plain
                .draw(&self.square, None, &uniforms, &[picture.image]),
        }
    }
}

/// The corners in clip space, each at the depth that keeps the picture's straight lines straight.
fn in_perspective(corners: [Vec2; 4]) -> [Vec4; 4] {
    let area = |skipped: usize| {
        let [a, b, c] = [1, 2, 3].map(|step| corners[(skipped + step) % 4]);
        (b - a).perp_dot(c - a).abs()
    };
    std::array::from_fn(|index| (corners[index] * 2.0 - 1.0).extend(0.0).extend(1.0) * area(index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_a_keystoned_picture_is_where_its_diagonals_cross() {
        let corners = [[0.25, 0.0], [0.75, 0.0], [1.0, 1.0], [0.0, 1.0]].map(Vec2::from);
        let [a, b, c, d] = in_perspective(corners);
        for middle in [a + c, b + d] {
            let share = Vec2::new(middle.x, middle.y) / middle.w / 2.0 + 0.5;
            assert!(share.distance(Vec2::new(0.5, 1.0 / 3.0)) < 1e-5);
        }
    }
}
