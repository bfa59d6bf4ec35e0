//! All that the stage draws from: a copy of the world, and what the eye remembers of its past.
//! It touches no OpenGL, so it can follow the world on another thread than the window's.

mod effect_state;
mod livery;
mod sizing;
mod trail_history;
mod trails;

use glam::Vec3;

use crate::config::Config;
use crate::crowd::PersonView;
use crate::flock::{BirdView, Dance, FigurePose};
use crate::model::{Beat, Finale, MAX_STATIONS, Micros, STEP_SECONDS, Seasons, StationId, Stroke};
use crate::visit::{CircleView, EggView, GuideView, RoostingBird};
use crate::world::World;
pub use effect_state::{EffectState, Mark, StationEffects};
pub use livery::{colour_of, livery};
pub use sizing::Sizing;
pub use trail_history::TrailHistory;
pub use trails::Trail;

/// Steps that a frame may be ahead of a world that is late, with everyone going straight on.
const MOST_BLEND: f32 = 2.0;

#[derive(Clone)]
pub struct Scene {
    pub(super) effects: EffectState,
    pub(super) trail_history: TrailHistory,
    pub(super) birds: Vec<BirdView>,
    pub(super) dances: [Dance; MAX_STATIONS],
    pub(super) people: Vec<PersonView>,
    pub(super) beat: Beat,
    pub(super) beats: [Beat; MAX_STATIONS],
    pub(super) seasons: Seasons,
    pub(super) figure: Option<FigurePose>,
    pub(super) blossom: f32,
    pub(super) guides: Vec<GuideView>,
    pub(super) eggs: [EggView; MAX_STATIONS],
    pub(super) roost: Vec<RoostingBird>,
    /// By station: the way round which its flock flies.
    pub(super) rings: [[Vec3; 6]; MAX_STATIONS],
    pub(super) circle: CircleView,
    pub(super) finale: Option<Finale>,
    stepped_to: Micros,
}

/// What differs from one frame of a scene to the next.
#[derive(Clone, Copy)]
pub struct FrameParams {
    pub time: Micros,
    /// The moment at which birds and people are shown, within the world's last step.
    pub bodies_at: Micros,
    /// Each drum shows its keys.
    pub show_keys: bool,
    /// `false` fades the picture to black.
    pub open: bool,
    pub is_muted: bool,
}

impl FrameParams {
    /// The bare picture, with the world exactly at `time`.
    pub fn at(time: Micros) -> Self {
        Self {
            time,
            bodies_at: time,
            show_keys: false,
            open: true,
            is_muted: false,
        }
    }
}

impl Scene {
    /// `seed` varies the sparks and the ways that light takes through the tree.
    pub fn new(config: &Config, seed: u64) -> Self {
        let beat = Beat::starting(Micros::ZERO, config.music.resting_bpm());
        Self {
            effects: EffectState::new(seed),
            trail_history: TrailHistory::new(config),
            birds: Vec::new(),
            dances: Default::default(),
            people: Vec::new(),
            beat,
            beats: [beat; MAX_STATIONS],
            seasons: Seasons::only(config.picture.held_season().unwrap_or_default()),
            figure: None,
            blossom: 0.0,
            guides: Vec::new(),
            eggs: Default::default(),
            roost: Vec::new(),
            rings: Default::default(),
            circle: CircleView::default(),
            finale: None,
            stepped_to: Micros::ZERO,
        }
    }

    /// The stroke shows in the next frame.
    pub fn on_stroke(&mut self, stroke: &Stroke) {
        self.effects.on_stroke(stroke);
    }

    /// After every step of the world, drawn or not.
    pub fn follow(&mut self, world: &World) {
        self.look_at_birds(world);
        let act = world.visit.staging().act();
        self.effects
            .step(world.time(), &world.ratings, &world.attendance, act);
        self.effects.follow_bows(world.flock.figure());
        self.trail_history
            .step(world.time(), &self.birds, world.flock.finale_birds());
    }

    /// Before each frame.
    pub fn look_at(&mut self, world: &World) {
        // A first stroke brings its bird between two steps.
        if self.birds.len() != world.flock.len() {
            self.look_at_birds(world);
        }
        self.dances = world.flock.dances();
        self.people.clear();
        self.people.extend(world.crowd.people());
        (self.beat, self.blossom) = (world.ratings.beat, world.visit.flowering());
        let staging = world.visit.staging();
        (self.finale, self.seasons) = (staging.finale, staging.seasons);
        (self.beats, self.figure) = (world.ratings.beats(), world.flock.figure());
        self.guides.clear();
        self.guides.extend(world.visit.guides());
        (self.eggs, self.circle) = (world.visit.eggs(), world.visit.circle());
        self.roost.clear();
        (self.roost).extend(world.visit.roost().iter().flat_map(|it| &it.birds));
        for (station, ring) in self.rings[..world.station_count].iter_mut().enumerate() {
            *ring = world.flock.ring(StationId::from_index(station));
        }
        self.stepped_to = world.time();
    }

    /// Keeps its own memory for the birds, of which there may be very many.
    pub fn copy_from(&mut self, other: &Self) {
        self.birds.clone_from(&other.birds);
        *self = Self {
            birds: std::mem::take(&mut self.birds),
            effects: other.effects.clone(),
            trail_history: other.trail_history.clone(),
            people: other.people.clone(),
            guides: other.guides.clone(),
            roost: other.roost.clone(),
            ..*other
        };
    }

    /// How far `time` is through the last step: 0 at the one before, and 1 at its end.
    pub(super) fn blend(&self, time: Micros) -> f32 {
        let ahead = (self.stepped_to - time).seconds() as f32 / STEP_SECONDS;
        (1.0 - ahead).clamp(0.0, MOST_BLEND)
    }

    fn look_at_birds(&mut self, world: &World) {
        self.birds.clear();
        self.birds.extend(world.flock.birds());
    }
}
