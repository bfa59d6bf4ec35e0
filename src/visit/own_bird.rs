//! A visitor's own bird: all that it is, and what it sings.

use serde::{Deserialize, Serialize};

use crate::model::{MAX_STATIONS, Micros, StationId};
use crate::visit::onset::{Onset, gaps};
use crate::visit::visitor::PAUSE;

const MOST_GAPS: usize = 8;
/// A rhythm has at least two gaps, however slow, and more as long as they fit in this time.
const SONG_MS: u16 = 4200;
const LONGEST_GAP_MS: u16 = 4000;
/// Between a short rhythm and its repeat.
const BREATH_S: f32 = 0.8;

/// It holds nothing personal: no time, and of the playing only a few rounded gaps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnBird {
    /// The index of the drum, whose colour it wears.
    pub drum: u8,
    /// From 1 to 5, for its crest and plumes.
    pub grade: u8,
    /// Its rhythm and its markings, followed by zeros.
    gaps_ms: [u16; MOST_GAPS],
    /// Chance gives the rest of its looks, and its tune.
    pub seed: u32,
}

impl OwnBird {
    /// From the hatching until it sings, and at least until it takes off.
    pub const SINGS_AFTER_S: f32 = 1.7;
    const POSES_S: f32 = 7.0;

    /// It sings the end of her latest phrase, or her last strokes if she played none.
    pub(super) fn new(station: StationId, onsets: &[Onset], grade: u8, seed: u32) -> Self {
        let mut phrases = onsets.chunk_by(|a, b| b.time - a.time < PAUSE.0);
        let phrase = phrases.rfind(|it| it.len() >= 3).unwrap_or(onsets);
        let rounded =
            |gap: Micros| ((gap.0 + 5000) / 10_000 * 10).min(LONGEST_GAP_MS.into()) as u16;
        let last = &phrase[phrase.len().saturating_sub(MOST_GAPS + 1)..];
        let mut sung: Vec<u16> = gaps(last).map(rounded).collect();
        while sung.len() > 2 && sung.iter().sum::<u16>() > SONG_MS {
            sung.remove(0);
        }
        Self {
            drum: station.index() as u8,
            grade,
            gaps_ms: std::array::from_fn(|at| sung.get(at).copied().unwrap_or(0)),
            seed,
        }
    }

    /// Whether a bird that was read from a file is one that can have hatched.
    pub(super) fn is_sound(&self) -> bool {
        usize::from(self.drum) < MAX_STATIONS
            && (1..=5).contains(&self.grade)
            && self.gaps_ms.iter().all(|gap| *gap <= LONGEST_GAP_MS)
    }

    pub fn station(&self) -> StationId {
        StationId::from_index(self.drum.into())
    }

    pub fn gaps_s(&self) -> impl Iterator<Item = f32> + Clone {
        let gaps = self.gaps_ms.iter().take_while(|gap| **gap > 0);
        gaps.map(|gap| f32::from(*gap) / 1000.0)
    }

    /// When each note of its rhythm falls, from 0.
    pub fn rhythm_s(&self) -> impl Iterator<Item = f32> + Clone {
        [0.0]
            .into_iter()
            .chain(self.gaps_s())
            .scan(0.0, |time_s, gap_s| {
                *time_s += gap_s;
                Some(*time_s)
            })
    }

    /// 0 for a quick player's bird, which is small and high, and 1 for a slow player's.
    pub fn bulk(&self) -> f32 {
        let gap_s = self.gaps_s().sum::<f32>() / self.gaps_s().count().max(1) as f32;
        ((gap_s.max(0.15) / 0.15).log2() / 3.0).min(1.0)
    }

    /// When each note of its song falls, from 0, and its pitch. A short rhythm comes twice or thrice.
    pub fn song(&self) -> impl Iterator<Item = (f32, u8)> {
        let lap_s = self.gaps_s().sum::<f32>() + BREATH_S;
        let laps = ((f32::from(SONG_MS) / 1000.0 + BREATH_S) / lap_s).clamp(1.0, 3.0) as u8;
        let lowest = 84 - (14.0 * self.bulk()) as u8;
        (0..laps).flat_map(move |lap| {
            self.rhythm_s().zip(0..).map(move |(time_s, note)| {
                let rise = 3 * (self.seed >> (2 * note) & 3) as u8;
                (f32::from(lap) * lap_s + time_s, lowest + rise)
            })
        })
    }

    /// How long it stands on her drum, which is time enough for a photograph.
    pub fn pose_s(&self) -> f32 {
        let sung_s = self.song().last().map_or(0.0, |(time_s, _)| time_s);
        Self::POSES_S.max(Self::SINGS_AFTER_S + sung_s + 1.0)
    }
}
