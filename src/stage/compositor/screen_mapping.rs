//! Where a drum is seen in the window, and where it must stand to be seen at another point.
//! Points are shares of the window's sides.

use glam::Vec2;

use super::post_process::{do_keystone, undo_keystone};
use crate::config::{Config, View};
use crate::stage::drums::Drum;
use crate::stage::view::Camera;

/// What a drum keeps clear of the picture's edge, as a share of it,
const EDGE: f32 = 0.03;
/// and of the trunk and the plaza's edge.
const CLEAR_M: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct ScreenMapping {
    pub(in crate::stage) camera: Camera,
    pub(in crate::stage) keystone: [Vec2; 4],
    pub(in crate::stage) scale: f32,
}

impl ScreenMapping {
    /// The picture's width over its height.
    pub fn aspect(&self) -> f32 {
        self.camera.size.x / self.camera.size.y
    }

    /// The middle of its skin, or the nearest point of the picture.
    pub fn point_of_drum(&self, at: Vec2) -> Vec2 {
        let head = self
            .camera
            .project(at.extend(Drum::head_height_m(self.scale)));
        do_keystone(
            self.keystone,
            (head / self.camera.size).clamp(Vec2::ZERO, Vec2::ONE),
        )
    }

    /// The nearest place for that where a drum can stand and be seen.
    pub fn place_for_drum(&self, point: Vec2, config: &Config) -> Vec2 {
        let camera = &self.camera;
        let share = undo_keystone(self.keystone, point);
        let share = share
            .max(Vec2::splat(EDGE))
            .min(Vec2::new(1.0, camera.bank) - EDGE);
        let far_edge = config
            .plaza
            .outline
            .iter()
            .map(|it| it.y)
            .fold(0.0, f32::max);
        let place = camera.place_under(
            share * camera.size,
            Drum::head_height_m(self.scale),
            far_edge - CLEAR_M,
        );
        let place = match camera.view {
            View::Wall => place,
            View::Table => place.clamp_length_max(camera.disc_radius_m() - CLEAR_M),
        };
        let outwards = place.try_normalize().unwrap_or(Vec2::NEG_Y);
        outwards * place.length().max(config.tree.trunk_radius_m() + CLEAR_M)
    }

    pub(in crate::stage) fn pixel_of_picture(&self, point: Vec2) -> Vec2 {
        undo_keystone(self.keystone, point) * self.camera.size
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::view::Framing;

    fn mapping(config: &Config) -> ScreenMapping {
        ScreenMapping {
            camera: Framing::of(config, Drum::head_height_m(config.tree.scale))
                .camera(Vec2::new(1920.0, 1080.0)),
            keystone: [[0.1, 0.0], [0.95, 0.05], [1.0, 1.0], [0.0, 0.9]].map(Vec2::from),
            scale: config.tree.scale,
        }
    }

    #[test]
    fn a_moved_drum_is_seen_where_it_was_put_and_the_others_where_they_were() {
        for (view, wanted) in [
            (View::Wall, Vec2::new(0.08, 0.84)),
            (View::Table, Vec2::new(0.65, 0.75)),
        ] {
            let mut config = Config::default();
            config.lay_out(view, crate::config::USUAL_ASPECT);
            let seen = |config: &Config| {
                Vec::from_iter(
                    config
                        .stations
                        .iter()
                        .map(|it| mapping(config).point_of_drum(it.at)),
                )
            };
            let before = seen(&config);
            config.hold_the_camera();
            config.stations[0].at = mapping(&config).place_for_drum(wanted, &config);
            let after = seen(&config);
            assert!(after[0].distance(wanted) < 1e-4, "{after:?}");
            assert_eq!(after[1..], before[1..]);
        }
    }

    #[test]
    fn a_held_camera_leaves_no_drum_out_of_the_picture() {
        for view in [View::Wall, View::Table] {
            for place in [[-40.0, -6.0], [3.0, -25.0], [0.0, -90.0]].map(Vec2::from) {
                let mut config = Config::default();
                config.lay_out(view, crate::config::USUAL_ASPECT);
                config.hold_the_camera();
                config.stations[0].at = place;
                assert!(
                    mapping(&config).camera.sees(place.extend(0.86), 0.0),
                    "{place}"
                );
            }
        }
    }

    #[test]
    fn no_drum_is_put_in_the_sky_the_trunk_or_out_of_the_picture() {
        for view in [View::Wall, View::Table] {
            let mut config = Config::default();
            config.lay_out(view, crate::config::USUAL_ASPECT);
            let mapping = mapping(&config);
            for step in 0..21 * 21 {
                let point = Vec2::new((step % 21) as f32, (step / 21) as f32) / 20.0;
                let place = mapping.place_for_drum(point, &config);
                assert!(place.length() > 2.7 && place.y < 12.1, "{place}");
                assert!(mapping.camera.sees(place.extend(0.86), 0.0), "{place}");
            }
        }
    }
}
