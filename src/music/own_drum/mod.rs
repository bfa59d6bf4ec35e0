//! A drum made of the venue's own recordings, in layers from soft to hard, or a whole kit of such.

mod names;
mod take;
mod take_voice;

use std::collections::BTreeMap;

use rand::RngExt;

use self::names::{KitPart, Name};
pub use self::take::Take;
pub use self::take_voice::TakeVoice;
use crate::model::Rng;

/// Takes that differ by less than this in all were levelled, and only their names tell their order.
const LEVELLED_DB: f32 = 4.0;
/// Takes this near in loudness are one layer.
const ONE_LAYER_DB: f32 = 1.5;
/// A stroke this near the edge of its layer, as a share of the layer, may fall in the next.
const LAYER_BLUR: f32 = 0.3;

/// From soft to hard. None is empty.
type Layers = Vec<Vec<Take>>;

#[derive(PartialEq)]
pub struct OwnDrum {
    /// One drum has only `None`. In a kit that holds the files which name no part.
    parts: BTreeMap<Option<KitPart>, Layers>,
}

impl OwnDrum {
    /// From takes with the names of their files. `None` if there is no take.
    pub fn of(takes: Vec<(String, Take)>) -> Option<Self> {
        let takes: Vec<_> = takes
            .into_iter()
            .map(|(name, take)| (Name::of(&name), take))
            .collect();
        let named: Vec<_> = takes.iter().filter_map(|(name, _)| name.part()).collect();
        let is_kit = named.iter().any(|part| !part.is_like(named[0]));
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for (name, take) in takes {
            parts
                .entry(name.part().filter(|_| is_kit))
                .or_default()
                .push((name, take));
        }
        let parts: BTreeMap<_, _> = parts
            .into_iter()
            .map(|(part, takes)| (part, layers_of(takes)))
            .collect();
        (!parts.is_empty()).then_some(Self { parts })
    }
}

fn layers_of(mut takes: Vec<(Name, Take)>) -> Layers {
    takes.sort_by_cached_key(|(name, _)| (name.without_round_robin().order(), name.order()));
    let turns: Vec<_> = takes
        .chunk_by(|a, b| a.0.without_round_robin() == b.0.without_round_robin())
        .collect();
    let mean_db = |turn: &&[(Name, Take)]| {
        turn.iter().map(|it| it.1.loudness_db).sum::<f32>() / turn.len() as f32
    };
    let levels = || turns.iter().map(mean_db);
    let spread_db = levels().fold(f32::MIN, f32::max) - levels().fold(f32::MAX, f32::min);
    let by_name = |height: fn(&Name) -> Option<f32>| {
        let all: Option<Vec<f32>> = turns.iter().map(|turn| height(&turn[0].0)).collect();
        all.filter(|all| all.iter().any(|it| *it != all[0]))
    };
    // Takes less than 1 apart on this scale share a layer.
    let heights =
        match by_name(|it| Some(it.dynamic()? as f32)).or(by_name(|it| Some(it.layer()? as f32))) {
            Some(named) => named,
            None if spread_db > LEVELLED_DB => levels().map(|db| db / ONE_LAYER_DB).collect(),
            None => (0..turns.len()).map(|place| place as f32).collect(),
        };
    let mut rising: Vec<_> = heights.into_iter().zip(turns).collect();
    rising.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut layers, mut floor) = (Layers::new(), f32::MIN);
    for (height, turn) in rising {
        let takes = turn.iter().map(|(_, take)| take.clone());
        match layers.last_mut().filter(|_| height < floor + 1.0) {
            Some(layer) => layer.extend(takes),
            None => {
                layers.push(takes.collect());
                floor = height;
            }
        }
    }
    layers
}

/// One station's own drum, at the sound card's rate.
pub struct Sampler {
    parts: Vec<Option<KitPart>>,
    /// By part, each with the take that was last played.
    layers: Vec<Vec<(Vec<Take>, usize)>>,
    rate_hz: f32,
}

impl Sampler {
    pub fn new(drum: &OwnDrum, rate_hz: u32) -> Self {
        let layer = |takes: &Vec<Take>| (takes.iter().map(|it| it.at_rate(rate_hz)).collect(), 0);
        Self {
            parts: drum.parts.keys().copied().collect(),
            layers: drum
                .parts
                .values()
                .map(|it| it.iter().map(layer).collect())
                .collect(),
            rate_hz: rate_hz as f32,
        }
    }

    /// Force chooses the layer, and no take of a layer comes twice running if it has another.
    pub fn strike(&mut self, note: u8, force: f32, level: f32, rng: &mut Rng) -> TakeVoice {
        let layers = &mut self.layers[KitPart::for_note(note, &self.parts)];
        let count = layers.len();
        let height = force * count as f32 + rng.random_range(-LAYER_BLUR..LAYER_BLUR);
        let (takes, last) = &mut layers[(height as usize).min(count - 1)];
        *last = (*last + rng.random_range(1..takes.len().max(2))) % takes.len();
        // Layers bring their own timbre. A lone one is made duller, as a soft stroke is.
        let dullness = (1.0 - force) / count as f32;
        TakeVoice::new(&takes[*last], level, dullness, self.rate_hz, rng)
    }
}
