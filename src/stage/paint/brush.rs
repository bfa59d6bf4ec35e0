//! The few smooth-edged shapes that nearly everything is drawn with. All sizes are in pixels.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::config::Colour;

/// A colour with premultiplied alpha.
pub type Ink = Vec4;

/// The width over which a crisp edge fades.
pub const CRISP_PX: f32 = 1.5;
/// Anything thinner is drawn this thick, and fainter.
const HAIRLINE_PX: f32 = 0.55;

/// From `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Vec3 {
    Colour::of(hex).0
}

/// Paint that hides what is behind it.
pub fn solid(colour: Vec3) -> Ink {
    colour.extend(1.0)
}

/// Light, which covers a little too, so that many layers keep their hue and do not burn white.
pub fn shine(colour: Vec3, strength: f32) -> Ink {
    colour.extend(0.4) * strength
}

#[derive(Clone, Copy)]
pub enum Kind {
    Limb,
    Ribbon,
    Quad,
    Oval,
    Glow,
}

/// One point along a ribbon.
#[derive(Clone, Copy)]
pub struct Knot {
    pub at: Vec2,
    pub radius: f32,
    pub ink: Ink,
}

/// The attributes of `brush.glsl`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shape {
    /// Two points, or a centre and two radii.
    pub ends: Vec4,
    /// A limb's bulge, a ribbon's two normals, or a quad's other corners.
    pub extra: Vec4,
    /// The radius at each end, the softness, and the kind.
    pub size: Vec4,
    pub inks: [Ink; 2],
}

impl Shape {
    pub fn kind(&self) -> Kind {
        [Kind::Limb, Kind::Ribbon, Kind::Quad, Kind::Oval, Kind::Glow][self.size.w as usize]
    }

    pub fn bounds(&self) -> [Vec2; 2] {
        let (a, b, size) = (self.ends.xy(), self.ends.zw(), self.size);
        let (c, d) = (self.extra.xy(), self.extra.zw());
        match self.kind() {
            Kind::Oval | Kind::Glow => [a - b - size.z, a + b + size.z],
            Kind::Quad => [
                a.min(b).min(c).min(d) - size.z,
                a.max(b).max(c).max(d) + size.z,
            ],
            Kind::Limb | Kind::Ribbon => {
                let reach = size.x.max(size.y) + c.x.abs() + size.z;
                [a.min(b) - reach, a.max(b) + reach]
            }
        }
    }
}

/// Shapes in the order in which they are painted.
#[derive(Default)]
pub struct Brush {
    pub shapes: Vec<Shape>,
}

fn pair(first: Vec2, second: Vec2) -> Vec4 {
    Vec4::new(first.x, first.y, second.x, second.y)
}

fn visible(radius: f32, ink: Ink) -> (f32, Ink) {
    (
        radius.max(HAIRLINE_PX),
        ink * (radius / HAIRLINE_PX).clamp(0.0, 1.0),
    )
}

impl Brush {
    fn push(&mut self, kind: Kind, ends: Vec4, extra: Vec4, size: Vec3, inks: [Ink; 2]) {
        let size = size.extend(kind as u8 as f32);
        self.shapes.push(Shape {
            ends,
            extra,
            size,
            inks,
        });
    }

    /// The least and greatest corner of a box round each shape.
    pub fn bounds(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.shapes.iter().map(Shape::bounds)
    }

    /// Whatever `draw` adds has its colours multiplied by `shade`.
    pub fn shaded(&mut self, shade: Vec3, draw: impl FnOnce(&mut Self)) {
        self.multiplied(shade.extend(1.0), draw);
    }

    /// Whatever `draw` adds has this `share` of its opacity.
    pub fn faded(&mut self, share: f32, draw: impl FnOnce(&mut Self)) {
        self.multiplied(Vec4::splat(share), draw);
    }

    fn multiplied(&mut self, factor: Vec4, draw: impl FnOnce(&mut Self)) {
        let first = self.shapes.len();
        draw(self);
        for ink in self.shapes[first..]
            .iter_mut()
            .flat_map(|shape| &mut shape.inks)
        {
            *ink *= factor;
        }
    }

    /// Drops the shapes that lie wholly above or below these rows.
    pub fn keep_rows(&mut self, rows: Range<u32>) {
        self.shapes.retain(|shape| {
            let [least, most] = shape.bounds();
            most.y >= rows.start as f32 && least.y <= rows.end as f32
        });
    }

    /// A tapering stroke with round ends.
    pub fn limb(&mut self, ends: [Vec2; 2], radii: [f32; 2], inks: [Ink; 2]) {
        self.soft_limb(ends, radii, inks, CRISP_PX);
    }

    pub fn soft_limb(&mut self, ends: [Vec2; 2], radii: [f32; 2], inks: [Ink; 2], softness: f32) {
        let (from, to) = (visible(radii[0], inks[0]), visible(radii[1], inks[1]));
        let size = Vec3::new(from.0, to.0, softness.max(CRISP_PX));
        self.push(
            Kind::Limb,
            pair(ends[0], ends[1]),
            Vec4::ZERO,
            size,
            [from.1, to.1],
        );
    }

    /// Pointed at both ends, and `radius` thick in the middle.
    pub fn leaf(&mut self, ends: [Vec2; 2], radius: f32, inks: [Ink; 2]) {
        let size = Vec3::new(0.0, 0.0, CRISP_PX);
        self.push(
            Kind::Limb,
            pair(ends[0], ends[1]),
            Vec4::X * radius,
            size,
            inks,
        );
    }

    /// A convex shape, shaded from its top to its bottom.
    pub fn quad(&mut self, [a, b, c, d]: [Vec2; 4], inks: [Ink; 2]) {
        if (c - a).perp_dot(d - b).abs() > 0.1 {
            self.push(Kind::Quad, pair(a, b), pair(c, d), Vec3::Z * CRISP_PX, inks);
        }
    }

    /// Shaded from its top to its bottom.
    pub fn oval(&mut self, centre: Vec2, radii: Vec2, inks: [Ink; 2]) {
        let drawn = radii.max(Vec2::splat(HAIRLINE_PX));
        let share = (radii / drawn).max(Vec2::ZERO).element_product();
        let inks = inks.map(|ink| ink * share);
        self.push(
            Kind::Oval,
            pair(centre, drawn),
            Vec4::ZERO,
            Vec3::Z * CRISP_PX,
            inks,
        );
    }

    pub fn dot(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        self.oval(centre, Vec2::splat(radius), [ink; 2]);
    }

    /// Strongest in the middle, and fading to nothing at `radii`.
    pub fn glow(&mut self, centre: Vec2, radii: Vec2, ink: Ink) {
        if ink.max_element() > 0.004 {
            self.push(
                Kind::Glow,
                pair(centre, radii),
                Vec4::ZERO,
                Vec3::ONE,
                [ink; 2],
            );
        }
    }

    /// The outline of an oval, with a line of this `radius`.
    pub fn ring(&mut self, centre: Vec2, radii: Vec2, radius: f32, ink: Ink) {
        const KNOTS: usize = 28;
        self.ribbon(KNOTS + 1, CRISP_PX, |index| Knot {
            at: centre + Vec2::from_angle(TAU * index as f32 / KNOTS as f32) * radii,
            radius,
            ink,
        });
    }

    /// A line through `count` knots, whose lengths meet without overlap. It closes if its ends do.
    pub fn ribbon(&mut self, count: usize, softness: f32, knot: impl Fn(usize) -> Knot) {
        if count < 2 {
            return;
        }
        let across = |from: Vec2, to: Vec2| (to - from).normalize_or_zero().perp();
        let (mut from, mut to) = (knot(0), knot(1));
        let closed = count > 3 && from.at.distance_squared(knot(count - 1).at) < 1e-3;
        let first = across(if closed { knot(count - 2).at } else { from.at }, to.at);
        let mut normal = first;
        for index in 2..=count {
            let next = if index < count { knot(index) } else { to };
            let next_normal = if closed && index == count {
                first
            } else {
                across(from.at, next.at)
            };
            let (start, end) = (visible(from.radius, from.ink), visible(to.radius, to.ink));
            if start.1.max(end.1).max_element() > 0.004 {
                let size = Vec3::new(start.0, end.0, softness.max(CRISP_PX));
                let normals = pair(normal, next_normal);
                self.push(
                    Kind::Ribbon,
                    pair(from.at, to.at),
                    normals,
                    size,
                    [start.1, end.1],
                );
            }
            (from, to, normal) = (to, next, next_normal);
        }
    }
}
