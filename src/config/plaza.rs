//! The plaza, its props and its people.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::fault::{Fault, within};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrowdSettings {
    pub people: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttractSettings {
    pub after_seconds: f64,
    pub volume: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plaza {
    pub outline: Vec<Vec2>,
    pub obstacles: Vec<Vec<Vec2>>,
    pub gates: Vec<Vec2>,
    pub props: Vec<Prop>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PropKind {
    #[default]
    Touch,
    Sit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    #[default]
    Reach,
    Type,
    Take,
    Paint,
    Push,
    Drum,
}

/// What a prop is drawn as, which also gives its footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// The tree's own trunk: nothing more is drawn.
    Trunk,
    Kiosk,
    Bench,
    /// A waist-high plinth with a light on it.
    Stone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub name: String,
    #[serde(default)]
    pub kind: PropKind,
    pub at: Vec2,
    /// Anticlockwise from +x.
    #[serde(default = "towards_the_viewer")]
    pub facing_deg: f32,
    #[serde(default = "one_place")]
    pub places: usize,
    #[serde(default = "people_queue")]
    pub queue: bool,
    #[serde(default = "short_stay")]
    pub seconds: [f32; 2],
    #[serde(default)]
    pub gesture: Gesture,
    #[serde(default = "unhurried_loop")]
    pub loop_seconds: f32,
    pub look: Option<Look>,
}

fn towards_the_viewer() -> f32 {
    270.0
}

fn one_place() -> usize {
    1
}

fn people_queue() -> bool {
    true
}

fn short_stay() -> [f32; 2] {
    [5.0, 15.0]
}

fn unhurried_loop() -> f32 {
    2.5
}

impl Prop {
    /// The width of one seat on a bench.
    pub const SEAT_WIDTH_M: f32 = 0.65;

    pub fn look(&self) -> Look {
        self.look.unwrap_or(match self.kind {
            PropKind::Sit => Look::Bench,
            PropKind::Touch => Look::Stone,
        })
    }

    /// Its footprint round `at`: depth along its facing, then width. Zero for the trunk.
    pub fn size_m(&self) -> Vec2 {
        match self.look() {
            Look::Trunk => Vec2::ZERO,
            Look::Kiosk => Vec2::new(1.8, 2.2),
            Look::Bench => Vec2::new(0.5, Self::SEAT_WIDTH_M * self.places as f32),
            Look::Stone => Vec2::splat(0.5),
        }
    }
}

impl CrowdSettings {
    pub(super) fn check(&self) -> Result<(), Fault> {
        within("crowd.people", self.people, 0..=10_000)
    }
}

impl AttractSettings {
    pub(super) fn check(&self) -> Result<(), Fault> {
        within("attract.after_seconds", self.after_seconds, 0.0..=86_400.0)?;
        within("attract.volume", self.volume, 0.0..=1.0)
    }
}

impl Plaza {
    pub(super) fn check(&self) -> Result<(), Fault> {
        super::fault::counted("plaza.outline", self.outline.len(), 3..=256)
    }
}
