//! The only words in the picture: each drum's keys, and the curator's caption.

use glam::{Vec2, Vec3, Vec4};

use super::brush::{Ink, solid};
use super::drums::Drum;
use super::emblem::Emblem;
use super::gpu::{Image, Mesh, Program, Renderer, Target};
use super::light::FLAME;
use super::shaders;
use super::shot::Shot;
use super::type_case::{LINE_EMS, TypeCase};
use crate::config::{Config, Station, View};
use crate::model::{Fault, smoothstep};

/// Words are set once at this size, or what the driver's largest image allows, and scaled.
const EM_PX: f32 = 96.0;

struct Label {
    image: Image,
    size_ems: Vec2,
}

pub struct Lettering {
    type_case: TypeCase,
    program: Program,
    square: Mesh,
    keys: Vec<Option<Label>>,
    caption: Option<Label>,
}

impl Lettering {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let mut lettering = Self {
            type_case: TypeCase::new(),
            program: Program::new(&shaders::LABEL)?,
            square: Mesh::square(),
            keys: Vec::new(),
            caption: None,
        };
        lettering.set_keys(&config.stations, str::to_owned);
        lettering.set_caption(&config.picture.caption);
        Ok(lettering)
    }

    /// A letter that no font has gives way to the key's name, which such keyboards show too.
    pub fn set_keys(&mut self, stations: &[Station], printed_on: impl Fn(&str) -> String) {
        // The mark keeps Hebrew and Arabic keys in the order of the hands.
        const LEFT_TO_RIGHT: char = '\u{200E}';
        let mut label = |station: &Station| {
            let caps = station.keys.iter().map(|name| {
                let printed =
                    Some(printed_on(name)).filter(|it| self.type_case.missing(it).is_none());
                format!("{LEFT_TO_RIGHT}{}", printed.as_ref().unwrap_or(name))
            });
            let text = caps.collect::<Vec<_>>().join("   ");
            self.set(&text)
        };
        self.keys = stations.iter().map(&mut label).collect();
    }

    pub fn set_caption(&mut self, caption: &str) {
        if let Some(missing) = self.type_case.missing(caption) {
            log::warn!(
                "picture.caption: no font has {missing:?}; install fonts-noto-core or fonts-noto-cjk"
            );
        }
        self.caption = self.set(caption);
    }

    fn set(&mut self, text: &str) -> Option<Label> {
        let em_px = EM_PX.min(Renderer::in_use().largest_side_px as f32 / (LINE_EMS + 5.0));
        let print = self.type_case.print(text, em_px)?;
        Some(Label {
            image: Image::new(print.size, &print.rgba).with_mipmaps(),
            size_ems: print.size.as_vec2() / em_px,
        })
    }

    pub fn draw_keys(&self, shot: &Shot, drums: &[Drum], target: &Target) {
        for (station, (label, drum)) in self.keys.iter().zip(drums).enumerate() {
            let Some(label) = label.as_ref().filter(|_| !drum.is_out_of_play) else {
                continue;
            };
            let outward = if shot.camera.view == View::Wall {
                Vec2::NEG_Y
            } else {
                drum.at.try_normalize().unwrap_or(Vec2::NEG_Y)
            };
            let (foot, down) = (drum.at.extend(0.0), outward * Vec2::new(1.0, -1.0));
            let metre = shot.camera.px_per_m(foot) * shot.scale;
            let clear_m = if shot.camera.view == View::Wall {
                0.72
            } else {
                1.4
            };
            let em_px = (0.46 * metre).min(4.5 * metre / label.size_ems.x);
            let ink = solid(Emblem::of(station).colour.lerp(FLAME, 0.55));
            self.stamp(
                target,
                shot,
                label,
                shot.camera.project(foot) + down * clear_m * metre,
                down * em_px,
                ink,
            );
        }
    }

    /// It gives way as soon as a visitor plays. The table shows it to both sides.
    pub fn draw_caption(&self, shot: &Shot, keys_shown: bool, target: &Target) {
        let (Some(label), shown) = (
            &self.caption,
            smoothstep(1.0, 0.0, shot.impressions.company),
        ) else {
            return;
        };
        if shown == 0.0 {
            return;
        }
        let (size, ink) = (shot.camera.size, solid(FLAME) * shown);
        match shot.camera.view {
            View::Wall => {
                let em_px = (size.min_element() * 0.036)
                    .min(size.x * 0.9 / label.size_ems.x)
                    .min(size.y * 0.2 / label.size_ems.y);
                let height = label.size_ems.y * em_px;
                let at_height =
                    |height_m: f32| shot.camera.project(Vec3::Z * height_m * shot.scale).y;
                // In the sky if there is room, else at the foot if there is, else across the crown.
                let y = if at_height(17.0) > 2.0 * height {
                    at_height(17.0) - height
                } else if !keys_shown && label.size_ems.y < 2.0 {
                    size.y * shot.camera.bank - 0.75 * em_px
                } else {
                    at_height(11.5)
                };
                let middle = Vec2::new(size.x / 2.0, y);
                self.stamp(target, shot, label, middle, Vec2::Y * em_px, ink);
            }
            View::Table => {
                let disc = size.min_element();
                let em_px = (disc * 0.028)
                    .min(disc * 0.46 / label.size_ems.x)
                    .min(disc * 0.1 / label.size_ems.y);
                for down in [Vec2::Y, Vec2::NEG_Y] {
                    self.stamp(
                        target,
                        shot,
                        label,
                        size / 2.0 + down * disc * 0.29,
                        down * em_px,
                        ink,
                    );
                }
            }
        }
    }

    /// `down` is one em long, and points from the top of the letters to their feet.
    fn stamp(
        &self,
        target: &Target,
        shot: &Shot,
        label: &Label,
        middle: Vec2,
        down: Vec2,
        ink: Ink,
    ) {
        let sides: Vec4 = (
            -down.perp() * label.size_ems.x / 2.0,
            down * label.size_ems.y / 2.0,
        )
            .into();
        for (nudge, ink) in [
            (down * 0.05, solid(shot.light.shade) * ink.w * 0.85),
            (Vec2::ZERO, ink),
        ] {
            let uniforms = [(middle + nudge, Vec2::ZERO).into(), sides, ink];
            self.program
                .draw(target, &self.square, None, &uniforms, &[label.image.0]);
        }
    }
}
