//! Which pads a station's player uses, and so whether she is at a whole kit.

use crate::model::{LEAVES_AFTER, Micros, Source, Stroke};

const KIT_PADS: u32 = 3;
/// The one sound gives way to the other over a few strokes.
const CHANGE_PER_STROKE: f32 = 0.25;
/// Drummers often count in on a cymbal, which a single pad seldom is.
const FIRST_CYMBAL: f32 = 0.75;
const CYMBALS: [u8; 4] = [42, 49, 51, 57];

#[derive(Clone, Copy, Default)]
pub struct Pads {
    /// A bit for each that she has struck.
    struck: u128,
    last_stroke: Micros,
    was_stand_in: bool,
    kit_share: f32,
}

/// How the pads were being used at one stroke, which decides its sound.
pub struct PadUse {
    /// 0 for the tuned drum alone, and 1 for the kit alone.
    pub kit_share: f32,
    /// How many of her pads are lower than this one, and how many she has.
    pub rank: u32,
    pub pads: u32,
}

impl PadUse {
    pub const ONE_PAD: Self = Self {
        kit_share: 0.0,
        rank: 0,
        pads: 1,
    };
}

impl Pads {
    /// Whether the station's player is at a whole kit.
    pub fn is_kit(&self, now: Micros) -> bool {
        self.kit_share >= 1.0 && now - self.last_stroke <= LEAVES_AFTER
    }

    pub fn strike(&mut self, stroke: &Stroke) -> PadUse {
        let (pad, since) = (pad_of(stroke.note), stroke.time - self.last_stroke);
        let may_be_kit = !matches!(
            stroke.source,
            Source::Key | Source::Touch | Source::Mic | Source::Crowd
        );
        let is_stand_in = stroke.source.is_stand_in();
        let has_taken_over = std::mem::replace(&mut self.was_stand_in, is_stand_in) != is_stand_in;
        if self.struck == 0 || since > LEAVES_AFTER || has_taken_over {
            self.struck = 0;
            self.kit_share = FIRST_CYMBAL * f32::from(CYMBALS.contains(&pad));
        }
        let is_new = self.struck & 1 << pad == 0;
        (self.struck, self.last_stroke) = (self.struck | 1 << pad, stroke.time);
        let pads = self.struck.count_ones();
        let is_kit = may_be_kit && pads >= KIT_PADS;
        let change = if is_kit { 1.0 } else { -0.5 } * CHANGE_PER_STROKE;
        self.kit_share = (self.kit_share + change).clamp(0.0, 1.0) * f32::from(may_be_kit);
        PadUse {
            // A pad that has not been heard yet has no sound to change from.
            kit_share: if is_kit && is_new {
                1.0
            } else {
                self.kit_share
            },
            rank: (self.struck & ((1 << pad) - 1)).count_ones(),
            pads,
        }
    }
}

/// One number for a pad's head, rim and edge, and a higher one for a higher drum.
fn pad_of(note: u8) -> u8 {
    match note % 128 {
        35 => 36,
        37 | 40 => 38,
        21..=23 | 26 | 44 | 46 => 42,
        58 => 43,
        47 => 45,
        50 => 48,
        55 => 49,
        53 | 59 => 51,
        52 => 57,
        // General MIDI lists bongos, congas, timbales, bells and blocks from high to low.
        hand @ 60..=68 => 128 - hand,
        block @ 76..=77 => 153 - block,
        other => other,
    }
}
