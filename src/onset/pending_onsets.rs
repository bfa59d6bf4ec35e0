//! Some attacks cannot be told from a noise that was switched on, until they die away.

use super::spectrum::Bands;
use super::waveform::dot;

/// About 90 ms. What has not faded by then is no stroke.
const LONGEST_FRAMES: u32 = 30;
/// The window is still filling for this long.
const FILLING_FRAMES: u32 = 2;

/// Holds a `T` while the bands that matter are watched.
pub struct PendingOnsets<T> {
    held: T,
    weights: Bands,
    peak: f32,
    /// The share of the peak that counts as faded.
    faded: f32,
    frames: u32,
}

impl<T> PendingOnsets<T> {
    pub fn of(held: T, weights: Bands, power: &Bands, faded: f32) -> Self {
        Self {
            held,
            weights,
            peak: dot(&weights, power),
            faded,
            frames: 0,
        }
    }

    /// Takes the next frame, and gives back what `slot` holds once that has faded.
    pub fn watch(slot: &mut Option<Self>, power: &Bands) -> Option<T> {
        let it = slot.as_mut()?;
        let level = dot(&it.weights, power);
        it.frames += 1;
        if it.frames <= FILLING_FRAMES {
            it.peak = it.peak.max(level);
        } else if level < it.peak * it.faded {
            return slot.take().map(|it| it.held);
        } else if it.frames > LONGEST_FRAMES {
            *slot = None;
        }
        None
    }
}
