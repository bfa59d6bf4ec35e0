//! A drum made of the venue's own recordings, in layers from soft to hard.

mod take;
mod take_voice;

use rand::RngExt;

pub use self::take::Take;
pub use self::take_voice::TakeVoice;
use crate::model::Chance;

/// Takes that differ by less than this in all were levelled, and only their names tell their order.
const LEVELLED_DB: f32 = 4.0;
/// Takes this near in loudness are one layer.
const ONE_LAYER_DB: f32 = 1.5;
/// The words of sample libraries and of scores, from soft to hard.
const DYNAMICS: [&[&str]; 7] = [
    &["ppp", "pp", "softest", "ghost"],
    &["p", "soft", "quiet", "light"],
    &["mp"],
    &["med", "medium", "mid", "middle"],
    &["mf"],
    &["f", "hard", "loud"],
    &["ff", "fff", "hardest", "loudest"],
];
/// A stroke this near the edge of its layer, as a share of the layer, may fall in the next.
const LAYER_BLUR: f32 = 0.3;

#[derive(PartialEq)]
pub struct OwnDrum {
    /// None is empty.
    layers: Vec<Vec<Take>>,
}

impl OwnDrum {
    /// From takes with the names of their files. `None` if there is no take.
    pub fn of(mut takes: Vec<(String, Take)>) -> Option<Self> {
        takes.sort_by_cached_key(|(name, _)| (numbers_in(name), name.to_lowercase()));
        let levels = || takes.iter().map(|(_, take)| take.loudness_db);
        let spread_db = levels().reduce(f32::max)? - levels().reduce(f32::min)?;
        let named: Option<Vec<f32>> = takes.iter().map(|(name, _)| dynamic_of(name)).collect();
        // Takes less than 1 apart on this scale share a layer.
        let heights = match named.filter(|all| all.iter().any(|it| *it != all[0])) {
            Some(dynamics) => dynamics,
            None if spread_db > LEVELLED_DB => levels().map(|db| db / ONE_LAYER_DB).collect(),
            None => (0..takes.len()).map(|place| place as f32).collect(),
        };
        let mut rising: Vec<_> = heights.into_iter().zip(takes).collect();
        rising.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut layers, mut floor) = (Vec::<Vec<Take>>::new(), f32::MIN);
        for (height, (_, take)) in rising {
            match layers.last_mut().filter(|_| height < floor + 1.0) {
                Some(layer) => layer.push(take),
                None => {
                    layers.push(vec![take]);
                    floor = height;
                }
            }
        }
        Some(Self { layers })
    }
}

fn numbers_in(name: &str) -> Vec<u64> {
    let runs = name.split(|letter: char| !letter.is_ascii_digit());
    runs.filter_map(|run| run.parse().ok()).collect()
}

fn dynamic_of(name: &str) -> Option<f32> {
    let name = name.to_lowercase();
    let mut words = name.rsplit(|letter: char| !letter.is_alphabetic());
    let rank = words.find_map(|word| DYNAMICS.iter().position(|words| words.contains(&word)))?;
    Some(rank as f32)
}

/// One station's own drum, at the sound card's rate.
pub struct Sampler {
    /// Each with the take that was last played.
    layers: Vec<(Vec<Take>, usize)>,
    rate_hz: f32,
}

impl Sampler {
    pub fn new(drum: &OwnDrum, rate_hz: u32) -> Self {
        let layer = |takes: &Vec<Take>| (takes.iter().map(|it| it.at_rate(rate_hz)).collect(), 0);
        Self {
            layers: drum.layers.iter().map(layer).collect(),
            rate_hz: rate_hz as f32,
        }
    }

    /// Force chooses the layer, and no take of a layer comes twice running if it has another.
    pub fn strike(&mut self, force: f32, level: f32, chance: &mut Chance) -> TakeVoice {
        let count = self.layers.len();
        let height = force * count as f32 + chance.random_range(-LAYER_BLUR..LAYER_BLUR);
        let (takes, last) = &mut self.layers[(height as usize).min(count - 1)];
        *last = (*last + chance.random_range(1..takes.len().max(2))) % takes.len();
        // Layers bring their own timbre. A lone one is made duller, as a soft stroke is.
        let dullness = (1.0 - force) / count as f32;
        TakeVoice::new(&takes[*last], level, dullness, self.rate_hz, chance)
    }
}
