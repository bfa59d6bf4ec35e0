//! The plaza, its props and its people.

use std::ops::RangeInclusive;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, check_count, check_point, check_range};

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
    /// The way that the prop faces, anticlockwise from +x.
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

    /// The prop's footprint round `at`: depth along its facing, then width. Zero for the trunk.
    pub fn size_m(&self) -> Vec2 {
        match self.look() {
            Look::Trunk => Vec2::ZERO,
            Look::Kiosk => Vec2::new(1.8, 2.2),
            Look::Bench => Vec2::new(0.5, Self::SEAT_WIDTH_M * self.places as f32),
            // It grows until everyone fits round it.
            Look::Stone => Vec2::splat((0.19 * self.places as f32 - 0.4).max(0.5)),
        }
    }

    fn check(&self, key: &str) -> Result<(), Mistake> {
        if self.name.trim().is_empty() {
            let remedy = "give the prop a name, which the trace and messages use";
            return Err(Mistake::new(format!("{key}.name"), "it is empty", remedy));
        }
        check_point(format!("{key}.at"), self.at)?;
        check_range(format!("{key}.facing_deg"), self.facing_deg, -720.0..=720.0)?;
        check_range(format!("{key}.places"), self.places, 1..=64)?;
        check_range(format!("{key}.loop_seconds"), self.loop_seconds, 0.1..=60.0)?;
        let (key, [shortest, longest]) = (format!("{key}.seconds"), self.seconds);
        check_range(&key, shortest, 0.0..=86_400.0)?;
        check_range(&key, longest, 0.0..=86_400.0)?;
        if shortest > longest {
            let cause = format!("the shortest stay, {shortest}, is above the longest, {longest}");
            return Err(Mistake::new(
                key,
                cause,
                format!("write [{longest}, {shortest}]"),
            ));
        }
        Ok(())
    }
}

impl CrowdSettings {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        check_range("crowd.people", self.people, 0..=10_000)
    }
}

impl AttractSettings {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        check_range("attract.after_seconds", self.after_seconds, 0.0..=86_400.0)?;
        check_range("attract.volume", self.volume, 0.0..=1.0)
    }
}

impl Plaza {
    /// The most corners of all obstacles. Finding routes takes time by the square of this.
    const MOST_CORNERS: usize = 2000;

    /// Checks counts and ranges. Whether the shapes make a usable plaza is for `crowd::check`.
    pub(super) fn check(&self) -> Result<(), Mistake> {
        check_points("plaza.outline", &self.outline, 3..=512)?;
        check_points("plaza.gates", &self.gates, 1..=64)?;
        for (index, corners) in self.obstacles.iter().enumerate() {
            check_points(&format!("plaza.obstacles[{index}]"), corners, 3..=512)?;
        }
        let corners: usize = self.obstacles.iter().map(Vec::len).sum();
        if corners > Self::MOST_CORNERS {
            return Err(Mistake::new(
                "plaza.obstacles",
                format!("they have {corners} corners in all"),
                format!("simplify them to {} at most", Self::MOST_CORNERS),
            ));
        }
        check_count("plaza.props", self.props.len(), 0..=128)?;
        let mut props = self.props.iter().enumerate();
        props.try_for_each(|(index, prop)| prop.check(&format!("plaza.props[{index}]")))
    }
}

fn check_points(key: &str, points: &[Vec2], count: RangeInclusive<usize>) -> Result<(), Mistake> {
    check_count(key, points.len(), count)?;
    let mut points = points.iter().enumerate();
    points.try_for_each(|(index, &point)| check_point(format!("{key}[{index}]"), point))
}
