//! What one station's birds are to show in this frame: its strokes, its pulse and its rests.

use crate::flock::{BirdView, Dance, REACHES, RIPPLE_BEATS, zest};
use crate::stage::view::DrawContext;

#[derive(Clone, Copy, Default)]
pub struct BirdCues {
    waves: [f32; REACHES],
    beats: [f32; REACHES],
    /// What is the same for every bird.
    for_all: BirdCue,
}

/// For one bird. Each is in 0..1.
#[derive(Clone, Copy, Default)]
pub struct BirdCue {
    /// A stroke's wave is passing.
    pub wave: f32,
    /// 1 on the beat, and 0 half way to the next.
    pub beat: f32,
    pub in_step: f32,
    pub glide: f32,
    /// A roll has drawn the flock in, and its birds need room.
    pub tightness: f32,
}

impl BirdCues {
    pub fn of(station: usize, dance: &Dance, context: &DrawContext) -> Self {
        let through = context.through_beats_of(station, 1.0);
        let beat = |reach: usize| {
            let late = RIPPLE_BEATS * reach as f32 / (REACHES - 1) as f32;
            // The wings are raised for the beat, so their deep stroke begins before it.
            let swell = (std::f32::consts::PI * (through - late + 0.1))
                .cos()
                .powi(2);
            0.5 + (swell - 0.5) * zest(context.is_calm())
        };
        Self {
            waves: dance.waves(context.time, context.is_calm()),
            beats: std::array::from_fn(beat),
            for_all: BirdCue {
                in_step: dance.figure.in_step,
                glide: dance.figure.glide,
                tightness: dance.figure.tightness,
                ..BirdCue::default()
            },
        }
    }

    pub fn to(&self, bird: &BirdView) -> BirdCue {
        let reach = usize::from(bird.reach) % REACHES;
        BirdCue {
            wave: self.waves[reach],
            beat: self.beats[reach],
            ..self.for_all
        }
    }
}
