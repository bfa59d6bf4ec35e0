//! Where a point of the world lands in the picture. The framing follows from the config.

use glam::{Vec2, Vec3};

use crate::config::{Config, FLOCK_REACH_M, HALF_WALL_M, View, breadth_of};

/// The unit of `sky.glsl` and `terrace.glsl`, as a share of the focal length.
pub const SKY_UNIT: f32 = 0.59;

/// The sky that the wall shows at least, at a tree scale of 1: half its width, and its height.
const CROWN_FRAME_M: Vec2 = Vec2::new(14.0, 16.2);
/// The wall's eye, from the nearest drum, for a scene of the default width.
const EYE_BACK_M: f32 = 28.0;
const EYE_UP_M: f32 = 9.5;
/// The spare height, as a share of the scene's, from which the wall has a pond.
const POND_FROM: f32 = 0.45;
/// The floor round the table's drums, at a tree scale of 1.
const TABLE_RIM_M: f32 = 3.0;

/// How the camera frames the scene: as `picture.frame_on` holds it, while that shows every drum.
pub struct Framing {
    view: View,
    scale: f32,
    framed: Vec<Vec2>,
    drums: Vec<Vec2>,
    head_height_m: f32,
}

impl Framing {
    pub fn of(config: &Config, head_height_m: f32) -> Self {
        Self {
            view: config.picture.view,
            scale: config.tree.scale,
            framed: config.framed_places(),
            drums: config.stations.iter().map(|it| it.at).collect(),
            head_height_m,
        }
    }

    pub fn camera(&self, size: Vec2) -> Camera {
        let camera_for =
            |places: &[Vec2]| Bounds::round(places, self, breadth_of(size.x / size.y)).camera(size);
        let held = camera_for(&self.framed);
        let shows = |at: &Vec2| {
            let pixel = held.project(at.extend(self.head_height_m)) / size;
            let is_inside = match held.view {
                View::Wall => at.y > held.eye.y && pixel.y <= held.bank,
                View::Table => at.length() <= held.disc_radius_m(),
            };
            is_inside && (0.0..=1.0).contains(&pixel.x)
        };
        match self.drums.iter().all(shows) {
            true => held,
            false => camera_for(&[&self.framed[..], &self.drums].concat()),
        }
    }
}

/// What has to be in the picture, whatever its shape.
struct Bounds {
    view: View,
    eye: Vec3,
    /// The corners of what must be seen, in units of the focal length.
    least: Vec2,
    most: Vec2,
}

impl Bounds {
    /// A wall of more than the usual `breadth` shows a longer row from the same place.
    fn round(framed: &[Vec2], &Framing { view, scale, .. }: &Framing, breadth: f32) -> Self {
        let drums = || framed.iter().copied();
        if view == View::Table {
            let radius =
                drums().map(Vec2::length).fold(6.0 * scale, f32::max) + TABLE_RIM_M * scale;
            return Self {
                view,
                eye: Vec3::ZERO,
                least: Vec2::splat(-radius),
                most: Vec2::splat(radius),
            };
        }
        let reach = FLOCK_REACH_M * scale;
        let width = drums().map(|at| at.x.abs() + reach).fold(0.0, f32::max);
        let stretch = (width / (HALF_WALL_M * breadth)).max(scale);
        let nearest = drums().map(|at| at.y).fold(-6.0 * scale, f32::min);
        let eye = Vec3::new(0.0, nearest - EYE_BACK_M * stretch, EYE_UP_M * stretch);
        let seen = |point: Vec3| Vec2::new(point.x, eye.z - point.z) / (point.y - eye.y);
        let crown = CROWN_FRAME_M * scale;
        let mut most = seen(Vec3::new(crown.x, nearest - 2.6 * stretch, 0.0));
        most.x = drums()
            .map(|at| seen(Vec3::new(at.x.abs() + reach, at.y, 0.0)).x)
            .fold(seen(Vec3::X * crown.x).x, f32::max);
        let least = Vec2::new(-most.x, seen(Vec3::Z * crown.y).y);
        Self {
            view,
            eye,
            least,
            most,
        }
    }

    fn camera(&self, size: Vec2) -> Camera {
        let needed = self.most - self.least;
        let focal = (size / needed).min_element();
        let spare = size - needed * focal;
        // A tall wall has more sky, and a pond in front that mirrors it all.
        let has_pond = self.view == View::Wall && spare.y > POND_FROM * needed.y * focal;
        let above = match self.view {
            View::Wall if !has_pond => 0.8,
            View::Wall => 0.46,
            View::Table => 0.5,
        };
        Camera {
            view: self.view,
            size,
            eye: self.eye,
            focal,
            origin: spare * Vec2::new(0.5, above) - self.least * focal,
            bank: if has_pond {
                1.0 - spare.y * (1.0 - above) / size.y
            } else {
                1.0
            },
        }
    }
}

/// The wall looks down through a shifted lens, which keeps the tree and the people upright.
/// The table looks straight down, without perspective.
#[derive(Clone, Copy)]
pub struct Camera {
    pub view: View,
    pub size: Vec2,
    pub eye: Vec3,
    pub focal: f32,
    /// The pixel that the lens's axis meets.
    pub origin: Vec2,
    /// How far down the picture the floor ends, as a share of its height. Below that is a pond.
    pub bank: f32,
}

impl Camera {
    pub fn project(&self, point: Vec3) -> Vec2 {
        let off = match self.view {
            View::Wall => Vec2::new(point.x, self.eye.z - point.z),
            View::Table => Vec2::new(point.x, -point.y),
        };
        self.origin + off * self.px_per_m(point)
    }

    /// The place on the floor that has `pixel` at this height over it. On the wall, no place is
    /// further away than `farthest_y`.
    pub fn place_under(&self, pixel: Vec2, height_m: f32, farthest_y: f32) -> Vec2 {
        let off = (pixel - self.origin) / self.focal;
        match self.view {
            View::Wall => {
                let depth =
                    ((self.eye.z - height_m) / off.y.max(1e-6)).min(farthest_y - self.eye.y);
                Vec2::new(off.x * depth, self.eye.y + depth)
            }
            View::Table => Vec2::new(off.x, -off.y),
        }
    }

    pub fn px_per_m(&self, point: Vec3) -> f32 {
        match self.view {
            View::Wall => self.focal / (point.y - self.eye.y).max(2.0),
            View::Table => self.focal,
        }
    }

    /// The half-axes, in pixels, of a level circle round `centre`.
    pub fn level_circle(&self, centre: Vec3, radius_m: f32) -> Vec2 {
        let squash = match self.view {
            View::Wall => ((self.eye.z - centre.z) / (centre.y - self.eye.y).max(2.0)).abs(),
            View::Table => 1.0,
        };
        Vec2::new(1.0, squash) * radius_m * self.px_per_m(centre)
    }

    /// The unit vector from `point` to the eye.
    pub fn towards_eye(&self, point: Vec3) -> Vec3 {
        match self.view {
            View::Wall => (self.eye - point).normalize_or_zero(),
            View::Table => Vec3::Z,
        }
    }

    /// Things are painted in rising order of this. The trunk is at 0: on the table, above all.
    pub fn nearness(&self, point: Vec3) -> f32 {
        match self.view {
            View::Wall => -point.y,
            View::Table => point.z - 1000.0,
        }
    }

    /// Whether anything within `reach_m` of `point` can be in the picture.
    pub fn sees(&self, point: Vec3, reach_m: f32) -> bool {
        let off = (self.project(point) - self.size / 2.0).abs() - self.size / 2.0;
        let in_front = self.view == View::Table || point.y > self.eye.y + 2.0;
        in_front && off.max_element() < reach_m * self.px_per_m(point)
    }

    pub fn has_pond(&self) -> bool {
        self.bank < 1.0
    }

    /// The radius of the table's round picture.
    pub fn disc_radius_m(&self) -> f32 {
        self.size.min_element() / 2.0 / self.focal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drum_and_its_flock_are_in_a_window_of_any_shape() {
        let odd = "[[stations]]\nat = [-60, -30]\n[[stations]]\nat = [4, 9]";
        for text in [
            "",
            odd,
            "[tree]\nscale = 3",
            include_str!("../../../config/table.toml"),
        ] {
            let config = Config::with(text);
            for size in [
                [1920.0, 1080.0],
                [1080.0, 1920.0],
                [3840.0, 1080.0],
                [90.0, 700.0],
            ] {
                let camera = Framing::of(&config, 0.86).camera(size.into());
                for station in &config.stations {
                    for height in [0.0, 9.5 * config.tree.scale] {
                        assert!(
                            camera.sees(station.at.extend(height), -0.6),
                            "{text} {size:?}"
                        );
                    }
                }
            }
        }
    }
}
