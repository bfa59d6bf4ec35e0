//! What a person looks like. It follows from their id and the season, so it is never stored.

use glam::Vec3;

use crate::config::{Clothes, Season};
use crate::crowd::PersonView;
use crate::model::{Seasons, smoothstep};
use crate::stage::paint::{mix, quirk, rgb};

const SKINS: [u32; 4] = [0xE0A888, 0xC08560, 0x8E5A40, 0x60392C];
pub const HAIR: Vec3 = rgb(0x1A1018);

#[derive(Clone, Copy, PartialEq)]
pub enum Hair {
    Short,
    Full,
    Long,
    Bun,
    Ponytail,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Carried {
    Nothing,
    Lantern,
    Pack,
    Cane,
}

pub struct Outfit {
    pub top: Vec3,
    pub legs: Vec3,
    pub skin: Vec3,
    pub hair: Hair,
    pub carried: Carried,
    /// 1 is an average build.
    pub girth: f32,
    /// How far a coat or dress hangs: 0 is the hip, 1 the knee.
    pub hem: f32,
    pub stoop: f32,
    pub scarf: Vec3,
    /// How much there is of each, 0..1. They grow and go as the season changes.
    pub has_hat: f32,
    pub has_scarf: f32,
    pub breath: f32,
    /// Forearms and shins.
    pub bare: f32,
}

impl Outfit {
    pub fn of(person: &PersonView, year: Seasons) -> Self {
        use Hair::*;
        let chance = |aspect| quirk(person.id, aspect);
        let pick = |count: usize, aspect| (chance(aspect) * count as f32) as usize;
        let child = person.is_child();
        // Each changes clothes in their own time.
        let changed = smoothstep(0.0, 0.4, year.turned - 0.6 * chance(12));
        let [old, new] = [year.present, year.coming].map(|season| &Season::of(season).clothes);
        let cloth = |aspect| {
            let [old, new] = [old, new].map(|it| it.cloths[pick(it.cloths.len(), aspect)].0);
            old.lerp(new, changed)
        };
        let has = |share: fn(&Clothes) -> f32, aspect| {
            let [old, new] = [old, new].map(|it| f32::from(chance(aspect) < share(it)));
            mix(old, new, changed)
        };
        let carried = match chance(0) {
            share if share < if child { 0.7 } else { 0.1 } => Carried::Lantern,
            share if share > 0.84 => Carried::Pack,
            share if share > 0.79 && !child => Carried::Cane,
            _ => Carried::Nothing,
        };
        Self {
            scarf: cloth(13).lerp(Vec3::ONE, 0.25),
            has_hat: has(|it| it.hats, 9),
            has_scarf: has(|it| it.scarves, 10),
            breath: has(|it| it.breath, 14),
            bare: has(|it| it.bare, 11),
            top: cloth(1),
            legs: cloth(2).lerp(rgb(0x181830), 0.75),
            skin: rgb(SKINS[pick(SKINS.len(), 3)]),
            hair: [Short, Short, Short, Full, Long, Long, Bun, Ponytail][pick(8, 4)],
            carried,
            girth: mix(0.88, 1.3, chance(5) * chance(5)) * if child { 1.12 } else { 1.0 },
            hem: has(|it| it.coats, 6) * mix(0.5, 1.35, chance(7)),
            stoop: if carried == Carried::Cane {
                0.24
            } else {
                0.04 * chance(8)
            },
        }
    }
}
