//! Everything that people share.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;

use super::audience::Audience;
use super::person::Person;
use super::rota::Rota;
use super::spectacle::Spectacle;
use super::usage::Usage;
use super::visit::PropVisit;
use crate::config::Config;
use crate::crowd::CrowdEvent;
use crate::crowd::plaza::{FloorPoint, PlazaLayout};
use crate::crowd::thought::THINK_SECONDS;
use crate::crowd::walk::Throng;
use crate::model::{Rng, rng_for};

const HAUNTS: usize = 600;
const GLANCE_EVERY_SECONDS: f32 = 3.5;

#[derive(Clone, Debug)]
pub struct Commons {
    pub plaza: PlazaLayout,
    /// Places worth strolling to, where standing bothers nobody.
    pub haunts: Vec<FloorPoint>,
    pub throng: Throng,
    /// Who holds and who waits at each site.
    pub usage: Vec<Usage>,
    pub audience: Audience,
    pub rota: Rota,
    pub spectacle: Option<Spectacle>,
    pub rng: Rng,
    /// The events of the present step.
    pub events: Vec<CrowdEvent>,
}

impl Commons {
    pub fn new(config: &Config, seed: u64) -> Self {
        let plaza = PlazaLayout::new(config);
        let mut rng = rng_for("crowd", seed);
        let mut haunts = plaza.scatter(HAUNTS.max(config.crowd.people), &mut rng);
        let anywhere = haunts.clone();
        haunts.retain(|place| !plaza.upstages_a_drum(place.at) && !plaza.is_in_the_way(place.at));
        if haunts.len() < (anywhere.len() / 10).max(1) {
            haunts = anywhere;
        }
        if plaza.gates.len() > 1 {
            haunts.retain(|place| !plaza.narrows.is_single_file_at(place.at));
        }
        Self {
            haunts,
            throng: Throng::new(&plaza, config.crowd.people),
            usage: plaza.sites.iter().map(Usage::of).collect(),
            audience: Audience::new(&plaza, config.crowd.people),
            rota: Rota::new(&config.attract),
            spectacle: None,
            plaza,
            rng,
            events: Vec::new(),
        }
    }

    pub fn begin_visit(&mut self, site: usize) -> PropVisit {
        self.usage[site].users += 1;
        PropVisit::new(site, &mut self.rng)
    }

    /// True about once in that many seconds, when asked at every thought.
    pub fn once_in(&mut self, seconds: f32) -> bool {
        self.rng.random::<f32>() * seconds < THINK_SECONDS
    }

    /// Now and then turns an idle head: to the best drummer, the tree, or nothing much.
    pub fn glance_about(&mut self, person: &mut Person) {
        if !self.once_in(GLANCE_EVERY_SECONDS) {
            return;
        }
        let somewhere = Vec2::from_angle(self.rng.random_range(0.0..TAU));
        person.pose.looking_at = match self.rng.random_range(0..4) {
            0 => None,
            1 => Some(self.throng.position(person.index) + somewhere * 10.0),
            _ => Some(self.audience.best_drum(&self.plaza).unwrap_or(Vec2::ZERO)),
        };
    }
}
