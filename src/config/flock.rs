//! The birds.

use serde::{Deserialize, Serialize};

use super::Colour;
use super::mistake::{Mistake, check_count, check_range};

pub const MOST_BIRDS: usize = 200_000;

pub const MAX_SPECIES: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlockSettings {
    /// How many birds one fine drummer draws.
    pub birds: usize,
    /// The most birds in the air at once, over all players.
    pub max_birds: usize,
    /// How many threads step a large flock. With 0, as many as help.
    pub threads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outline {
    Swallow,
    Finch,
    Egret,
    Kite,
    Quetzal,
}

/// How much each way of playing matters to a species.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Taste {
    pub steady: f32,
    pub syncopated: f32,
    pub soft: f32,
    pub strong: f32,
    pub together: f32,
}

impl Taste {
    fn by_name(&self) -> [(&'static str, f32); 5] {
        [
            ("steady", self.steady),
            ("syncopated", self.syncopated),
            ("soft", self.soft),
            ("strong", self.strong),
            ("together", self.together),
        ]
    }

    /// The sum of the weights, which is zero for a species that likes all playing equally.
    pub fn total(&self) -> f32 {
        self.by_name().iter().map(|(_, weight)| weight).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Species {
    pub name: String,
    pub outline: Outline,
    /// The colour as `#RRGGBB`.
    pub colour: String,
    pub wingspan_m: f32,
    pub cruise_mps: f32,
    pub wingbeat_hz: f32,
    pub share: f32,
    /// A rare species comes for playing to its taste, or not at all.
    pub rare: bool,
    pub taste: Taste,
}

impl Default for Species {
    fn default() -> Self {
        Self {
            name: String::new(),
            outline: Outline::Swallow,
            colour: "#FFFFFF".to_owned(),
            wingspan_m: 0.5,
            cruise_mps: 3.8,
            wingbeat_hz: 4.0,
            share: 1.0,
            rare: false,
            taste: Taste::default(),
        }
    }
}

impl Species {
    pub(super) fn normalise(&mut self) {
        Colour::normalise(&mut self.colour);
    }

    fn check(&self, index: usize, earlier: &[Self]) -> Result<(), Mistake> {
        let key = |name: &str| format!("species[{index}].{name}");
        // The name is a field of the `--birds` table, which has no quoting.
        let plain = |letter: char| !letter.is_control() && !matches!(letter, ',' | '"');
        let length = self.name.trim().chars().count();
        if !(1..=40).contains(&length) || !self.name.chars().all(plain) {
            return Err(Mistake::new(
                key("name"),
                format!("{:?} cannot name a species", self.name),
                "use 1 to 40 characters, with no comma or quotation mark",
            ));
        }
        if earlier.iter().any(|other| other.name == self.name) {
            return Err(Mistake::new(
                key("name"),
                format!("two species are called {:?}", self.name),
                "give each its own name",
            ));
        }
        Colour::check(key("colour"), &self.colour)?;
        check_range(key("wingspan_m"), self.wingspan_m, 0.05..=5.0)?;
        check_range(key("cruise_mps"), self.cruise_mps, 2.0..=12.0)?;
        check_range(key("wingbeat_hz"), self.wingbeat_hz, 0.2..=15.0)?;
        check_range(key("share"), self.share, 0.001..=1000.0)?;
        for (name, weight) in self.taste.by_name() {
            check_range(key(&format!("taste.{name}")), weight, 0.0..=100.0)?;
        }
        if self.rare && self.taste.total() == 0.0 {
            return Err(Mistake::new(
                key("rare"),
                "a rare species comes only for its taste, and this one has none",
                "give it one, such as taste = { together = 1.0 }",
            ));
        }
        Ok(())
    }
}

impl FlockSettings {
    pub(super) fn check(&self, species: &[Species]) -> Result<(), Mistake> {
        check_range("flock.birds", self.birds, 1..=MOST_BIRDS)?;
        check_range("flock.max_birds", self.max_birds, 1..=MOST_BIRDS)?;
        check_range("flock.threads", self.threads, 0..=64)?;
        check_count("species", species.len(), 1..=MAX_SPECIES)?;
        for (index, one) in species.iter().enumerate() {
            one.check(index, &species[..index])?;
        }
        if species.iter().all(|one| one.rare) {
            return Err(Mistake::new(
                "species",
                "every species is rare, so none would answer a first stroke",
                "remove `rare = true` from at least one",
            ));
        }
        Ok(())
    }
}
