//! The last steps of a frame: bloom, the pond of a tall picture, the fade, and the keystone.

use glam::{Mat3, UVec2, Vec2, Vec3, Vec4};

use crate::config::PictureSettings;
use crate::model::Fault;
use crate::stage::gpu::{Canvas, Copier, Mesh, Program, Target, shaders};
use crate::stage::paint::turn;
use crate::stage::view::DrawContext;

/// Only what is brighter than this glows.
const BLOOM_THRESHOLD: f32 = 0.62;
const BLOOM_STRENGTH: f32 = 0.75;
/// The bloom's smallest image is about this many rows, so it spreads alike at any resolution.
const BLOOM_LAST_ROWS: u32 = 24;

/// Ever smaller copies of the picture's bright parts.
pub struct Bloom(Vec<Canvas>);

impl Bloom {
    pub fn new(size: UVec2) -> Result<Self, Fault> {
        let halved = |size: &UVec2| (size.min_element() >= 2 * BLOOM_LAST_ROWS).then(|| *size / 2);
        let first = if size.min_element() > 800 {
            size / 4
        } else {
            size / 2
        };
        let sizes = std::iter::successors(Some(first), halved);
        Ok(Self(sizes.map(Canvas::new).collect::<Result<_, _>>()?))
    }
}

/// How a picture is put on its target.
#[derive(Clone, Copy)]
pub struct Projection {
    /// The keystone's corners, as shares of the target's sides.
    pub corners: [Vec2; 4],
    pub brightness: f32,
}

impl Projection {
    pub fn is_keystoned(&self) -> bool {
        self.corners != PictureSettings::WHOLE_WINDOW
    }

    /// Whether each pixel of the picture is one of the target.
    fn is_in_place(&self, context: &DrawContext, target: &Target) -> bool {
        context.camera.size.as_uvec2() == target.size && !self.is_keystoned()
    }

    /// Whether every pixel of the picture reaches the target as it is, the pond aside.
    pub fn is_plain(&self, context: &DrawContext, target: &Target) -> bool {
        self.is_in_place(context, target) && self.brightness == 1.0 && !context.detail.bloom
    }
}

pub struct PostProcess {
    blur: Program,
    plain: Program,
    blooming: Program,
    blooming_in_place: Program,
    pond: Program,
    copier: Copier,
    square: Mesh,
}

impl PostProcess {
    pub fn new() -> Result<Self, Fault> {
        Ok(Self {
            blur: Program::new(&shaders::BLUR)?,
            plain: Program::new(&shaders::PRESENT)?,
            blooming: Program::new(&shaders::PRESENT_WITH_BLOOM)?,
            blooming_in_place: Program::new(&shaders::BLOOM_IN_PLACE)?,
            pond: Program::new(&shaders::POND)?,
            copier: Copier::new()?,
            square: Mesh::square(),
        })
    }

    /// Covers the target.
    pub fn project(
        &self,
        picture: &Canvas,
        bloom: &Bloom,
        projection: Projection,
        context: &DrawContext,
        target: &Target,
    ) {
        if context.detail.bloom {
            self.gather(picture, bloom);
        }
        let [a, b, c, d] = in_perspective(projection.corners);
        let levels = Vec4::new(
            projection.brightness,
            BLOOM_STRENGTH * context.glow(),
            0.0,
            0.0,
        );
        let program = match (
            context.detail.bloom,
            projection.is_in_place(context, target),
        ) {
            (true, true) => &self.blooming_in_place,
            (true, false) => &self.blooming,
            (false, _) => &self.plain,
        };
        target.paint(|| {
            if projection.is_keystoned() {
                target.clear(Vec4::W);
            }
            if projection.is_plain(context, target) {
                self.copier.copy(picture, target);
            } else {
                let images = [picture.image, bloom.0[0].image];
                program.draw(target, &self.square, &[a, b, c, d, levels], &images);
            }
            if context.camera.has_pond() {
                self.reflect(picture, projection, context, target);
            }
        });
    }

    /// Spreads the picture's bright parts into `bloom`.
    fn gather(&self, picture: &Canvas, Bloom(ladder): &Bloom) {
        let blur = |from: &Canvas, to: &Canvas, reach: f32, threshold: f32, kept: f32| {
            let (taps, target) = (reach / to.size.as_vec2(), to.target());
            let uniforms = [taps.extend(threshold).extend(1.0 - kept), Vec4::X * kept];
            target.paint(|| {
                self.blur
                    .draw(&target, &self.square, &uniforms, &[from.image])
            });
        };
        blur(picture, &ladder[0], 0.25, BLOOM_THRESHOLD, 0.0);
        for rungs in ladder.windows(2) {
            blur(&rungs[0], &rungs[1], 0.5, 0.0, 0.0);
        }
        for rungs in ladder.windows(2).rev() {
            blur(&rungs[1], &rungs[0], 1.0, 0.0, 0.3);
        }
    }

    fn reflect(
        &self,
        picture: &Canvas,
        projection: Projection,
        context: &DrawContext,
        target: &Target,
    ) {
        let (camera, time) = (&context.camera, context.time);
        let [a, b, c, d] = in_perspective(projection.corners);
        let mirror = camera.project(Vec3::ZERO).y / camera.size.y * 0.6 + camera.bank * 0.4;
        let tallness = camera.size.y / camera.size.x;
        let water = Vec4::new(projection.brightness, camera.bank, mirror, tallness);
        let ripples = Vec4::new(turn(time, 3.3), turn(time, 2.1), context.motion(), 0.0);
        // Only the part below the bank is drawn.
        let (left, right) = (a.lerp(d, camera.bank), b.lerp(c, camera.bank));
        let uniforms = [left, right, c, d, water, ripples];
        self.pond
            .draw(target, &self.square, &uniforms, &[picture.image]);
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

fn keystone(corners: [Vec2; 4]) -> Mat3 {
    let [a, b, _, d] = in_perspective(corners).map(|it| Vec3::new(it.x, it.y, it.w));
    Mat3::from_cols(b - a, d - a, a)
}

/// Where the picture's point `at` is shown. Both are shares of their sides.
pub fn do_keystone(corners: [Vec2; 4], at: Vec2) -> Vec2 {
    let point = keystone(corners) * at.extend(1.0);
    point.truncate() / point.z / 2.0 + 0.5
}

/// The point of the picture that is shown at `at`.
pub fn undo_keystone(corners: [Vec2; 4], at: Vec2) -> Vec2 {
    let point = keystone(corners).inverse() * (at * 2.0 - 1.0).extend(1.0);
    point.truncate() / point.z
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_a_keystoned_picture_is_where_its_diagonals_cross() {
        let corners = [[0.25, 0.0], [0.75, 0.0], [1.0, 1.0], [0.0, 1.0]].map(Vec2::from);
        assert!(
            undo_keystone(corners, Vec2::new(0.5, 1.0 / 3.0)).distance(Vec2::splat(0.5)) < 1e-5
        );
        assert!(undo_keystone(corners, corners[1]).distance(Vec2::X) < 1e-5);
        let [a, b, c, d] = in_perspective(corners);
        for middle in [a + c, b + d] {
            let share = Vec2::new(middle.x, middle.y) / middle.w / 2.0 + 0.5;
            assert!(share.distance(Vec2::new(0.5, 1.0 / 3.0)) < 1e-5);
        }
    }
}
