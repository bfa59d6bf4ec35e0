//! How surely the last seconds of playing keep each tempo. Style and playing together rest on it.

use super::curves::{bell, doubtful_mean, ramp, wrapped};
use super::playing::Onset;
use super::recurrence::{Recurrence, periods};
use super::{Playing, blur};

/// Beats from 180 to 60 a minute. Any tempo has a half or a double among them.
const BEATS_S: (f32, f32) = (1.0 / 3.0, 1.0);
/// Listeners tap most readily near this beat, and less so this many octaves away.
const EASIEST_BEAT_S: f32 = 0.58;
const EASY_OCTAVES: f32 = 1.3;
/// Onsets count for the tempo until this age...
const TEMPO_MEMORY_S: f32 = 12.0;
/// ...and for the phase until this one, as an error in the tempo grows with age.
const PHASE_MEMORY_S: f32 = 6.0;
/// A figure that comes round only with the bar, as a clave does, has had fewer tests.
const BAR_TRUST: f32 = 0.7;
/// The likeness of two equally loud onsets with no drum in common.
const UNLIKE_DRUMS: f32 = 0.3;
/// How near a beat an onset must fall to mark it, in beats.
const ON_THE_BEAT: f32 = 0.06;
/// General MIDI's kicks, snares and hi-hat pedal, and what each adds to its onset's weight.
const BEAT_KEEPERS: u128 = 1 << 35 | 1 << 36 | 1 << 37 | 1 << 38 | 1 << 40 | 1 << 44;
const BEAT_KEEPER_BONUS: f32 = 1.5;
const PHASES_TRIED: usize = 48;

/// How strongly the playing suggests each tempo.
pub struct Pulse {
    timing: Recurrence,
    /// How well loud onsets are predicted by others that sound alike. Only this shows the metre
    /// of even eighths.
    accents: Recurrence,
    clarity: f32,
    /// The beat that it suggests most.
    pub beat_s: f32,
}

impl Pulse {
    pub fn of(playing: &Playing<'_>) -> Self {
        let (onsets, pace_hz) = (&playing.onsets, playing.pace_hz());
        let weight = |index: usize| ramp(onsets[index].age_s, TEMPO_MEMORY_S, TEMPO_MEMORY_S / 3.0);
        let loudest = onsets.iter().map(Onset::loudness).fold(0.0, f32::max);
        let accent = |index: usize| weight(index) * onsets[index].loudness() / loudest;
        let alike = |one: usize, other: usize| likeness(&onsets[one], &onsets[other]);
        let mut pulse = Self {
            timing: Recurrence::of(onsets, pace_hz, weight, |_, _| 1.0),
            accents: Recurrence::of(onsets, pace_hz, accent, alike),
            clarity: blur::clarity(playing),
            beat_s: EASIEST_BEAT_S,
        };
        pulse.beat_s = pulse.best_beat();
        pulse
    }

    /// How surely the playing keeps a beat of this length: 1 at best, 0 or less for chance.
    pub fn keeps(&self, beat_s: f32) -> f32 {
        let every = |beats: f32| self.timing.every(beats * beat_s);
        every(1.0).max(every(2.0)).max(BAR_TRUST * every(4.0)) * self.clarity
    }

    fn best_beat(&self) -> f32 {
        let supported = periods(BEATS_S).map(|beat_s| (beat_s, self.support(beat_s)));
        let best = supported.max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(BEATS_S.0, |(beat_s, _)| beat_s)
    }

    /// How well this length serves as the beat. Three sixteenths recur about as well as four,
    /// but only a true beat also groups into bars and divides in two.
    fn support(&self, beat_s: f32) -> f32 {
        let every = |beats: f32| self.accents.every(beats * beat_s);
        let part = |parts: f32| self.timing.every(beat_s / parts);
        let bars = every(2.0) + every(4.0).max(every(3.0));
        let divides = part(2.0).max(part(3.0)).max(0.0);
        let comfort = bell((beat_s / EASIEST_BEAT_S).log2(), EASY_OCTAVES);
        (every(1.0) + 0.5 * bars + 0.3 * divides) * comfort
    }
}

fn likeness(one: &Onset, other: &Onset) -> f32 {
    let shared = (one.voices & other.voices).count_ones() as f32;
    let drums = shared / (one.voices | other.voices).count_ones() as f32;
    let loudness = (one.energy.min(other.energy) / one.energy.max(other.energy)).sqrt();
    loudness * (UNLIKE_DRUMS + (1.0 - UNLIKE_DRUMS) * drums)
}

/// The part of a beat that has passed since the last one that `onsets` mark.
pub fn phase(onsets: &[Onset], beat_s: f32) -> f32 {
    let marks = |phase: f32| {
        let recent = onsets.iter().filter(|onset| onset.age_s < PHASE_MEMORY_S);
        recent.filter_map(move |onset| {
            let miss = wrapped(onset.age_s / beat_s - phase);
            (miss.abs() < 3.0 * ON_THE_BEAT).then(|| {
                let weight = marking(onset) * ramp(onset.age_s, PHASE_MEMORY_S, 0.0);
                (miss, weight * bell(miss, ON_THE_BEAT))
            })
        })
    };
    let tried = (0..PHASES_TRIED).map(|step| {
        let phase = step as f32 / PHASES_TRIED as f32;
        (phase, marks(phase).map(|(_, weight)| weight).sum::<f32>())
    });
    let best = tried.max_by(|a, b| a.1.total_cmp(&b.1));
    let rough = best.map_or(0.0, |(phase, _)| phase);
    (rough + doubtful_mean(marks(rough), 0.0)).rem_euclid(1.0)
}

/// Cymbals often play against the beat; a kit's drums and hi-hat pedal mostly mark it.
fn marking(onset: &Onset) -> f32 {
    let drums = (onset.voices & BEAT_KEEPERS).count_ones() as f32;
    onset.loudness() * (1.0 + BEAT_KEEPER_BONUS * drums)
}
