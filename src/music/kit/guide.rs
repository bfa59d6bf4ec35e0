//! The sounds of a guide bird. Their pitches belong to every key of the band.

use super::wood;
use crate::music::tone::{Tone, pitch_hz};

const A4: i32 = 69;
const D6: i32 = 86;
const A6: i32 = 93;

pub fn peck(force: f32) -> Tone {
    wood::block(pitch_hz(D6), force)
}

/// Round and short, so that quick taps stay apart.
pub fn landing(force: f32) -> Tone {
    let hz = pitch_hz(A4);
    wood::block(hz, force)
        .partial(hz / 2.0, 0.45, 0.22)
        .at_level(1.15)
}

/// A whistle that slides upwards. The more force, the higher.
pub fn chirp(force: f32) -> Tone {
    let hz = pitch_hz(A6) * (0.45 + force);
    Tone::rising_in(0.012)
        .partial(hz, 0.65, 0.26)
        .bent(-0.3, 0.03)
}
