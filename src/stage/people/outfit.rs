//! What a person looks like. It follows from their id, so it is never stored.

use glam::Vec3;

use crate::crowd::PersonView;
use crate::stage::paint::{mix, quirk, rgb};

const CLOTHS: [u32; 9] = [
    0xB8453C, 0x2F7F86, 0xC98A3A, 0x7A3F86, 0x34508F, 0xC8B49C, 0x3F7A56, 0xB04A72, 0x2A2848,
];
const SKINS: [u32; 4] = [0xE0A888, 0xC08560, 0x8E5A40, 0x60392C];
pub const HAIR: Vec3 = rgb(0x1A1018);
const CHILD_UNDER_M: f32 = 1.45;

#[derive(Clone, Copy, PartialEq)]
pub enum Hair {
    Short,
    Full,
    Long,
    Bun,
    Ponytail,
    Hat,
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
    pub hem: Option<f32>,
    pub stoop: f32,
}

impl Outfit {
    pub fn of(person: &PersonView) -> Self {
        use Hair::*;
        let chance = |aspect| quirk(person.id, aspect);
        let pick = |count: usize, aspect| (chance(aspect) * count as f32) as usize;
        let child = person.height_m < CHILD_UNDER_M;
        let carried = match chance(0) {
            share if share < if child { 0.7 } else { 0.1 } => Carried::Lantern,
            share if share > 0.84 => Carried::Pack,
            share if share > 0.79 && !child => Carried::Cane,
            _ => Carried::Nothing,
        };
        Self {
            top: rgb(CLOTHS[pick(CLOTHS.len(), 1)]),
            legs: rgb(CLOTHS[pick(CLOTHS.len(), 2)]).lerp(rgb(0x181830), 0.75),
            skin: rgb(SKINS[pick(SKINS.len(), 3)]),
            hair: [Short, Short, Short, Full, Long, Long, Bun, Ponytail, Hat][pick(9, 4)],
            carried,
            girth: mix(0.88, 1.3, chance(5) * chance(5)) * if child { 1.12 } else { 1.0 },
            hem: (chance(6) < 0.5).then(|| mix(0.5, 1.35, chance(7))),
            stoop: if carried == Carried::Cane {
                0.24
            } else {
                0.04 * chance(8)
            },
        }
    }
}
