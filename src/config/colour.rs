//! Colours as they are typed, and as different eyes see them.

use std::fmt::{self, Display};

use glam::{Mat3, Vec3};
use serde::Deserialize;

use super::Mistake;

/// Mixes of linear red, green and blue: usual sight, then protanopia, deuteranopia and tritanopia
/// as Viénot, Brettel and Mollon model them.
const EYES: [[[f32; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.11, 0.89, 0.0], [0.11, 0.89, 0.0], [0.0, 0.0, 1.0]],
    [[0.29, 0.71, 0.0], [0.29, 0.71, 0.0], [-0.02, 0.02, 1.0]],
    [[1.0, 0.14, -0.14], [0.0, 0.86, 0.14], [0.0, 0.86, 0.14]],
];

/// Red, green and blue of sRGB, each in 0..1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub Vec3);

impl Colour {
    /// From `0xRRGGBB`.
    pub const fn of(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self(Vec3::new(
            red as f32 / 255.0,
            green as f32 / 255.0,
            blue as f32 / 255.0,
        ))
    }

    /// Reads `#RRGGBB` or `RRGGBB`.
    pub fn typed(text: &str) -> Option<Self> {
        let digits = text.trim().strip_prefix('#').unwrap_or(text.trim());
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| is_hex)
            .map(Self::of)
    }

    pub(super) fn check(key: impl Display, text: &str) -> Result<Self, Mistake> {
        Self::typed(text).ok_or_else(|| {
            let remedy = "write it as \"#RRGGBB\", such as \"#8FE3FF\"";
            Mistake::new(key, format!("{text:?} is not a colour"), remedy)
        })
    }

    /// Gives a typed colour the one spelling that we write.
    pub(super) fn normalise(text: &mut String) {
        if let Some(colour) = Self::typed(text) {
            *text = colour.to_string();
        }
    }

    pub fn bytes(self) -> [u8; 3] {
        self.0.to_array().map(|level| (level * 255.0).round() as u8)
    }

    /// How far apart two colours are to each of the `EYES`, in Oklab, where about 0.02 can just be seen.
    pub(super) fn distances(self, other: Self) -> [f32; EYES.len()] {
        EYES.map(|eye| self.seen_by(eye).distance(other.seen_by(eye)))
    }

    fn seen_by(self, eye: [[f32; 3]; 3]) -> Vec3 {
        let rows = |rows| Mat3::from_cols_array_2d(&rows).transpose();
        let linear = ((self.0 + 0.055) / 1.055).powf(2.4);
        let cones = rows([
            [0.412, 0.536, 0.051],
            [0.212, 0.681, 0.107],
            [0.088, 0.282, 0.630],
        ]) * (rows(eye) * linear);
        rows([
            [0.210, 0.794, -0.004],
            [1.978, -2.429, 0.451],
            [0.026, 0.783, -0.809],
        ]) * cones.max(Vec3::ZERO).powf(1.0 / 3.0)
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::check("", &text).map_err(|mistake| mistake.cause)
    }
}

impl Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.bytes();
        write!(out, "#{red:02X}{green:02X}{blue:02X}")
    }
}
