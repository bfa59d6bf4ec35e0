//! An own bird, seen from the side. No two are alike: it wears its drum's colour and two of its own,
//! pace gives its build, rhythm its spots, and grade its crest and plumes.
//! Lengths are in its own height, forward and up from its feet.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::stage::paint::{Brush, FLAME, mix, quirk, rgb, solid};
use crate::visit::OwnBird;

const LINE: Vec3 = rgb(0x1C1030);
const BEAK: Vec3 = rgb(0xFFB03C);
const HEART: Vec2 = Vec2::new(0.0, 0.4);
/// Under this height a bird loses its spots, and under the second its other fine parts.
const FINE_PX: (f32, f32) = (34.0, 26.0);

/// Where and how a bird is drawn.
#[derive(Clone, Copy)]
pub struct Pose {
    pub feet: Vec2,
    /// Its forward and up, each as long as it is high. Forward shrinks as it turns round.
    pub axes: [Vec2; 2],
    /// 0 perched, and 1 in flight.
    pub flying: f32,
    /// The wings, from -1 when down to 1 when up.
    pub flap: f32,
    /// How far it has raised and fanned its plumes, 0..1.
    pub display: f32,
    /// 1 at each note of its song.
    pub gape: f32,
    /// The slow swing of its plumes, from -1 to 1.
    pub sway: f32,
}

/// A bright colour from round the wheel.
fn jewel(hue: f32) -> Vec3 {
    let wave = |shift: f32| (TAU * (hue + shift)).cos();
    let waves = Vec3::new(wave(0.0), wave(-1.0 / 3.0), wave(1.0 / 3.0));
    // Pure green would look like neon against the dusk.
    waves * Vec3::new(0.42, 0.3, 0.3) + Vec3::new(0.58, 0.52, 0.66)
}

pub fn second_colour(bird: &OwnBird) -> Vec3 {
    jewel(quirk(bird.seed.into(), 0))
}

/// Without `finery` it must be larger to have its fine parts.
pub fn draw(brush: &mut Brush, bird: &OwnBird, colour: Vec3, pose: &Pose, finery: bool) {
    let size = pose.axes[1].length();
    let fineness = if finery { size } else { 0.6 * size };
    // An outline keeps it apart from leaves and blossom. It is never finer than a pixel.
    for line in [(1.1 / size.max(8.0)).max(0.02), 0.0] {
        Painting {
            bird,
            colour,
            pose,
            size,
            fineness,
            line,
        }
        .draw(brush);
    }
}

/// One pass over the bird. With a `line`, every part is that much larger and dark.
struct Painting<'a> {
    bird: &'a OwnBird,
    colour: Vec3,
    pose: &'a Pose,
    size: f32,
    fineness: f32,
    line: f32,
}

impl Painting<'_> {
    fn draw(&self, brush: &mut Brush) {
        let (pose, colour) = (self.pose, self.colour);
        let (second, third) = (
            second_colour(self.bird),
            jewel(self.own(0) + mix(0.2, 0.45, self.own(1))),
        );
        let plump = mix(0.17, 0.26, self.bird.bulk());
        let perched_head = Vec2::new(0.14, mix(0.68, 0.8, self.own(2)));
        let head =
            perched_head.lerp(Vec2::new(0.36, 0.52), pose.flying) + Vec2::Y * 0.03 * pose.gape;
        let is_fine = self.fineness >= FINE_PX.1;

        self.draw_plumes(brush, [second, third]);
        if pose.flying > 0.0 {
            self.draw_wing(brush, 0.35, [colour * 0.6, second * 0.6]);
        }
        if is_fine && pose.flying < 1.0 {
            for foot in [-0.05, 0.06] {
                let ends = [
                    Vec2::new(foot, 0.25),
                    Vec2::new(foot + 0.02, 0.25 * pose.flying),
                ];
                self.limb(brush, ends, [0.014; 2], [BEAK; 2]);
            }
        }
        self.draw_crest(brush, head, [second, third]);
        let beak_m = mix(0.24, 0.36, self.own(3));
        for open in [1.0, -1.0].into_iter().take(1 + usize::from(is_fine)) {
            let tip = head + Vec2::new(beak_m, -0.02 + 0.1 * open * pose.gape);
            self.limb(
                brush,
                [head + Vec2::X * 0.1, tip],
                [0.045, 0.004],
                [BEAK; 2],
            );
        }
        let rump = Vec2::new(-0.2, mix(0.3, 0.38, pose.flying));
        self.limb(
            brush,
            [rump, HEART + Vec2::X * 0.03],
            [0.09, plump],
            [colour.lerp(second, 0.5), colour],
        );
        self.limb(
            brush,
            [HEART + Vec2::new(0.06, 0.04), head],
            [0.8 * plump, 0.14],
            [colour, colour.lerp(FLAME, 0.2)],
        );
        match (self.line == 0.0, is_fine) {
            (true, true) => self.draw_face(brush, head, third),
            (true, false) => self.dot(brush, head + Vec2::new(0.05, 0.02), 0.045, LINE),
            (false, _) => {}
        }
        self.draw_wing(brush, 0.0, [second, second.lerp(third, 0.6)]);
    }

    fn own(&self, aspect: u64) -> f32 {
        quirk(self.bird.seed.into(), aspect)
    }

    fn at(&self, point: Vec2) -> Vec2 {
        self.pose.feet + self.pose.axes[0] * point.x + self.pose.axes[1] * point.y
    }

    fn tones(&self, tones: [Vec3; 2]) -> [glam::Vec4; 2] {
        tones.map(|tone| solid(if self.line > 0.0 { LINE } else { tone }))
    }

    fn limb(&self, brush: &mut Brush, ends: [Vec2; 2], radii: [f32; 2], tones: [Vec3; 2]) {
        let radii = radii.map(|radius| (radius + self.line) * self.size);
        brush.limb(ends.map(|it| self.at(it)), radii, self.tones(tones));
    }

    fn feather(&self, brush: &mut Brush, [root, tip]: [Vec2; 2], radius: f32, tones: [Vec3; 2]) {
        let tip = tip + (tip - root).normalize_or_zero() * 2.0 * self.line;
        let ends = [root, tip].map(|it| self.at(it));
        brush.leaf(ends, (radius + self.line) * self.size, self.tones(tones));
    }

    fn dot(&self, brush: &mut Brush, at: Vec2, radius: f32, tone: Vec3) {
        brush.dot(
            self.at(at),
            (radius + self.line) * self.size,
            self.tones([tone; 2])[0],
        );
    }

    /// Each grade has two more, and longer. From the third they end in eyes, as a peacock's do.
    fn draw_plumes(&self, brush: &mut Brush, [second, third]: [Vec3; 2]) {
        let (pose, grade) = (self.pose, f32::from(self.bird.grade));
        let is_fine = self.fineness >= FINE_PX.1;
        let count = if is_fine {
            2 * self.bird.grade + 1
        } else {
            self.bird.grade.min(3)
        };
        let root = Vec2::new(-0.17, mix(0.32, 0.38, pose.flying));
        let middle = mix(mix(4.05, 2.55, pose.display), 3.2, pose.flying);
        let fan = mix(0.2 + 0.07 * grade, 0.55 + 0.3 * grade, pose.display);
        for plume in 0..count {
            let side = (f32::from(plume) + 0.5) / f32::from(count) - 0.5;
            let length = (0.48 + 0.15 * grade)
                * (1.0 - 0.5 * side * side)
                * mix(1.0, 0.84, f32::from(plume % 2));
            let tip = root + Vec2::from_angle(middle + fan * side + 0.07 * pose.sway) * length;
            let tones = if plume % 2 == 0 {
                [self.colour, second]
            } else {
                [second, third]
            };
            self.feather(brush, [root, tip], 0.06 + 0.006 * grade, tones);
            if self.bird.grade >= 3 && is_fine {
                self.dot(brush, root.lerp(tip, 0.86), 0.062, FLAME);
                self.dot(
                    brush,
                    root.lerp(tip, 0.86),
                    0.038,
                    if plume % 2 == 0 { third } else { self.colour },
                );
            }
        }
    }

    /// A feather for each grade. From the fourth they are tipped with gold, like a crown.
    fn draw_crest(&self, brush: &mut Brush, head: Vec2, tones: [Vec3; 2]) {
        let grade = self.bird.grade;
        let count = if self.fineness >= FINE_PX.1 { grade } else { 1 };
        for feather in 0..count {
            let side = f32::from(feather) - f32::from(count - 1) / 2.0;
            let angle = mix(1.7, 2.1, self.own(4)) + 0.7 * self.pose.flying + 0.3 * side;
            let tip = head
                + Vec2::from_angle(angle + 0.08 * self.pose.sway)
                    * (0.3 + 0.035 * f32::from(grade));
            self.feather(brush, [head, tip], 0.038, tones);
            if grade >= 4 {
                self.dot(brush, tip, 0.034, rgb(0xFFD95A));
            }
        }
    }

    fn draw_face(&self, brush: &mut Brush, head: Vec2, cheek: Vec3) {
        self.dot(
            brush,
            head + Vec2::new(-0.02, -0.07),
            0.045,
            cheek.lerp(FLAME, 0.3),
        );
        let eye = head + Vec2::new(0.045, 0.025);
        self.dot(brush, eye, 0.058, Vec3::ONE);
        self.dot(brush, eye + Vec2::X * 0.008, 0.04, LINE);
        self.dot(brush, eye + Vec2::splat(0.017), 0.013, Vec3::ONE);
    }

    /// Its spots are spaced as her strokes were.
    fn draw_wing(&self, brush: &mut Brush, ahead: f32, tones: [Vec3; 2]) {
        let (pose, shoulder) = (self.pose, HEART + Vec2::new(0.12, 0.09));
        let spread = Vec2::new(-0.18 + 0.6 * ahead, 0.85 * pose.flap);
        let reach = Vec2::new(-0.52, -0.24 + 0.15 * pose.gape).lerp(spread, pose.flying);
        let trailing = if pose.flying > 0.0 { 2 } else { 0 };
        for feather in (0..=trailing).rev().map(|it: u8| f32::from(it)) {
            let tip =
                shoulder + reach * (1.0 - 0.2 * feather) - Vec2::X * 0.15 * feather * pose.flying;
            self.feather(
                brush,
                [shoulder, tip],
                0.115,
                tones.map(|it| it * (1.0 - 0.12 * feather)),
            );
        }
        let length_s = self.bird.gaps_s().sum::<f32>().max(0.1);
        for time_s in self
            .bird
            .rhythm_s()
            .filter(|_| self.line == 0.0 && self.fineness >= FINE_PX.0)
        {
            let at = shoulder + reach * mix(0.18, 0.8, time_s / length_s);
            self.dot(brush, at, 0.021, FLAME);
        }
    }
}
