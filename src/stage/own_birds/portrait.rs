//! One own bird, large and with its plumes fanned, in front of the picture.

use glam::Vec2;

use super::figure::{self, Pose};
use crate::stage::paint::{Brush, Emblems, FLAME, rgb, shine, solid};
use crate::stage::scene::colour_of;
use crate::visit::OwnBird;

/// Where its feet stand, as shares of the picture, and its height as a share of the picture's.
const FEET: Vec2 = Vec2::new(0.56, 0.87);
const HEIGHT: f32 = 0.46;

pub fn draw_portrait(brush: &mut Brush, bird: &OwnBird, emblems: &Emblems, size: Vec2) {
    let (feet, height) = (FEET * size, HEIGHT * size.y);
    let colour = colour_of(Some(bird.station()), emblems);
    let heart = feet - Vec2::new(0.2, 0.55) * height;
    brush.glow(
        heart,
        Vec2::splat(2.2 * height),
        solid(rgb(0x1C1030)) * 0.85,
    );
    brush.glow(
        heart,
        Vec2::splat(1.4 * height),
        shine(colour.lerp(FLAME, 0.5), 0.3),
    );
    let bough = [
        Vec2::new(size.x + height, 1.04 * size.y),
        feet + Vec2::new(-0.5, 0.02) * height,
    ];
    brush.limb(
        bough,
        [0.09 * height, 0.025 * height],
        [solid(rgb(0x140A20)), solid(rgb(0x2A1630))],
    );
    let pose = Pose {
        feet,
        axes: [Vec2::X * height, Vec2::NEG_Y * height],
        flying: 0.0,
        flap: 0.0,
        display: 1.0,
        gape: 0.4,
        sway: 0.0,
    };
    figure::draw(brush, bird, colour, &pose, true);
}
