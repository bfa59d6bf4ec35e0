//! The five outlines, how each flies, and the image that wings, bodies and tails are cut from.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::config::Outline;
use crate::model::{smoothstep, spline};
use crate::stage::gpu::Image;

pub const OUTLINES: [Outline; 5] = [
    Outline::Swallow,
    Outline::Finch,
    Outline::Egret,
    Outline::Kite,
    Outline::Quetzal,
];
/// The image has a row of cells for each outline: wing, body, tail. These agree with `bird.glsl`.
pub const WING_CHORD: [f32; 2] = [-0.36, 0.24];
pub const BODY_LENGTH: [f32; 2] = [-0.55, 0.55];
pub const BODY_DEPTH: f32 = 0.4;
pub const TAIL_WIDTH: f32 = 0.44;
const CELL_PX: u32 = 128;
const IMAGE_SIZE: UVec2 = UVec2::new(3 * CELL_PX, OUTLINES.len() as u32 * CELL_PX);
/// The share of a cell, along its first axis, that is left clear at each end.
const MARGIN: f32 = 0.08;

/// Lengths are in wingspans, and forward is positive.
pub struct Plumage {
    /// The wing's edges, from shoulder to tip.
    leading: [f32; 6],
    trailing: [f32; 6],
    /// How deeply the wing's edge is cut into feathers.
    fingered: f32,
    /// Balls that are joined up, from rump to beak: forward, up, radius.
    body: &'static [[f32; 3]],
    pub tail_length: f32,
    /// Half the tail's width, and of the gap in it, from root to end.
    tail: [f32; 5],
    fork: [f32; 5],
    pub streaming: f32,
    /// How far the wings swing, in radians, and how far they draw back on the way up.
    pub stroke: f32,
    pub sweep: f32,
    /// The share of the time spent between bursts of wingbeats.
    pub resting: f32,
    /// Rests with its wings shut, and so flies in bounds.
    pub bounds: bool,
}

impl Plumage {
    pub fn of(outline: Outline) -> &'static Self {
        match outline {
            Outline::Swallow => &Self {
                leading: [0.085, 0.125, 0.125, 0.075, -0.025, -0.19],
                trailing: [-0.065, -0.05, -0.04, -0.06, -0.11, -0.195],
                fingered: 0.0,
                body: &[
                    [-0.16, 0.0, 0.014],
                    [0.03, -0.005, 0.05],
                    [0.14, 0.008, 0.038],
                    [0.205, 0.002, 0.003],
                ],
                tail_length: 0.42,
                tail: [0.03, 0.045, 0.075, 0.105, 0.13],
                fork: [-0.2, -0.04, 0.042, 0.092, 0.129],
                streaming: 0.01,
                stroke: 0.8,
                sweep: 0.13,
                resting: 0.4,
                bounds: false,
            },
            Outline::Finch => &Self {
                leading: [0.11, 0.15, 0.16, 0.135, 0.075, -0.04],
                trailing: [-0.11, -0.135, -0.14, -0.135, -0.115, -0.05],
                fingered: 0.025,
                body: &[
                    [-0.17, 0.0, 0.025],
                    [0.02, -0.015, 0.095],
                    [0.17, 0.025, 0.07],
                    [0.22, 0.02, 0.03],
                    [0.285, 0.012, 0.003],
                ],
                tail_length: 0.27,
                tail: [0.035, 0.04, 0.052, 0.068, 0.075],
                fork: [-0.3, -0.2, -0.12, -0.05, 0.06],
                streaming: 0.0,
                stroke: 0.95,
                sweep: 0.06,
                resting: 0.3,
                bounds: true,
            },
            Outline::Egret => &Self {
                leading: [0.07, 0.1, 0.125, 0.115, 0.075, -0.02],
                trailing: [-0.1, -0.115, -0.11, -0.1, -0.085, -0.035],
                fingered: 0.03,
                body: &[
                    [-0.47, -0.035, 0.005],
                    [-0.17, -0.015, 0.007],
                    [-0.13, 0.0, 0.02],
                    [0.0, 0.0, 0.044],
                    [0.1, -0.012, 0.022],
                    [0.17, -0.022, 0.015],
                    [0.225, 0.012, 0.012],
                    [0.275, 0.028, 0.019],
                    [0.31, 0.024, 0.009],
                    [0.4, 0.012, 0.002],
                ],
                tail_length: 0.12,
                tail: [0.035, 0.045, 0.05, 0.04, 0.0],
                fork: [-1.0; 5],
                streaming: 0.0,
                stroke: 0.66,
                sweep: 0.04,
                resting: 0.1,
                bounds: false,
            },
            Outline::Kite => &Self {
                leading: [0.06, 0.09, 0.13, 0.105, 0.055, -0.03],
                trailing: [-0.085, -0.085, -0.055, -0.065, -0.095, -0.085],
                fingered: 0.06,
                body: &[
                    [-0.14, 0.0, 0.018],
                    [0.01, -0.004, 0.042],
                    [0.125, 0.004, 0.028],
                    [0.17, -0.012, 0.004],
                ],
                tail_length: 0.27,
                tail: [0.025, 0.036, 0.06, 0.088, 0.115],
                fork: [-0.5, -0.35, -0.2, -0.04, 0.112],
                streaming: 0.0,
                stroke: 0.6,
                sweep: 0.07,
                resting: 0.62,
                bounds: false,
            },
            Outline::Quetzal => &Self {
                leading: [0.07, 0.12, 0.145, 0.125, 0.06, -0.08],
                trailing: [-0.09, -0.12, -0.125, -0.125, -0.125, -0.1],
                fingered: 0.065,
                body: &[
                    [-0.15, 0.0, 0.016],
                    [0.0, -0.006, 0.046],
                    [0.11, 0.012, 0.022],
                    [0.165, 0.03, 0.028],
                    [0.1, 0.095, 0.003],
                    [0.165, 0.03, 0.02],
                    [0.225, 0.018, 0.002],
                ],
                tail_length: 1.35,
                tail: [0.035, 0.05, 0.075, 0.125, 0.13],
                fork: [-0.05, 0.012, 0.05, 0.07, 0.13],
                streaming: 0.11,
                stroke: 0.8,
                sweep: 0.08,
                resting: 0.2,
                bounds: false,
            },
        }
    }

    /// How far inside the wing a point is, in wingspans, and how pale.
    pub fn wing(&self, out: f32, across: f32) -> (f32, f32) {
        let forward = WING_CHORD[0] + across * (WING_CHORD[1] - WING_CHORD[0]);
        let (leading, trailing) = (spline(&self.leading, out), spline(&self.trailing, out));
        let feather = ((out + (forward - leading) * 0.9 * out) * 11.0).rem_euclid(1.0);
        let notch = self.fingered * smoothstep(0.2, 0.85, out) * (2.0 * feather - 1.0).powi(2);
        let inside = (leading - forward)
            .min(forward - trailing - notch)
            .min((1.0 - out) * 0.5);
        let front = ((forward - trailing) / (leading - trailing).max(0.01)).clamp(0.0, 1.0);
        // The quills show as darker lines.
        let quill = 1.0
            - 5.0 * self.fingered * (2.0 * feather - 1.0).powi(4) * smoothstep(0.85, 0.4, front);
        (inside, (0.2 + 0.8 * front) * (1.0 - 0.55 * out) * quill)
    }

    pub fn body(&self, along: f32, across: f32) -> (f32, f32) {
        let point = Vec2::new(
            BODY_LENGTH[0] + along * (BODY_LENGTH[1] - BODY_LENGTH[0]),
            (across - 0.5) * BODY_DEPTH,
        );
        let inside = |balls: &[[f32; 3]]| {
            let [from, to] = [balls[0], balls[1]].map(Vec3::from);
            let span = (to - from).truncate();
            let nearest = from.lerp(
                to,
                ((point - from.truncate()).dot(span) / span.length_squared()).clamp(0.0, 1.0),
            );
            nearest.z - point.distance(nearest.truncate())
        };
        (
            self.body.windows(2).map(inside).fold(-1.0, f32::max),
            0.55 + 0.45 * smoothstep(-0.15, 0.1, point.x),
        )
    }

    pub fn tail(&self, back: f32, across: f32) -> (f32, f32) {
        let aside = (across - 0.5).abs() * TAIL_WIDTH;
        let inside = (spline(&self.tail, back) - aside).min(aside - spline(&self.fork, back));
        (
            inside.min(back.min(1.0 - back) * self.tail_length + 0.004),
            0.5 - 0.35 * back,
        )
    }
}

pub fn image() -> Image {
    static TEXELS: LazyLock<Vec<u8>> = LazyLock::new(texels);
    Image::new(IMAGE_SIZE, &TEXELS).with_mipmaps()
}

/// Red is paleness, premultiplied by the cover in alpha.
fn texels() -> Vec<u8> {
    let edge = 0.64 / CELL_PX as f32;
    let texel = |index: u32| {
        let (x, y) = (index % IMAGE_SIZE.x, index / IMAGE_SIZE.x);
        let plumage = Plumage::of(OUTLINES[(y / CELL_PX) as usize]);
        let [along, across] = [x, y].map(|at| ((at % CELL_PX) as f32 + 0.5) / CELL_PX as f32);
        let along = (along - MARGIN) / (1.0 - 2.0 * MARGIN);
        let (inside, pale) = match x / CELL_PX {
            0 => plumage.wing(along, across),
            1 => plumage.body(along, across),
            _ => plumage.tail(along, across),
        };
        let cover = smoothstep(-edge, edge, inside);
        (Vec4::new(pale * cover, 0.0, 0.0, cover) * 255.0)
            .to_array()
            .map(|level| level.round() as u8)
    };
    (0..IMAGE_SIZE.element_product()).flat_map(texel).collect()
}
