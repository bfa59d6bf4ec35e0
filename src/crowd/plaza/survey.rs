//! Laying out a plaza from the config.

use std::f32::consts::TAU;

use glam::Vec2;

use super::ground::{Ground, Solid};
use super::narrows::Narrows;
use super::roadmap::Roadmap;
use super::site::Site;
use super::walls::Wall;
use super::{FloorPoint, PlazaLayout, SHADOW_M, STANDING_ROOM_M, lines, siting};
use crate::config::{Config, View};
use crate::model::StationId;

/// A gate on the outline, or just past it, is moved this far at most to be on the floor.
const GATE_NUDGE_M: f32 = 1.0;
const FENCE_M: f32 = 1.45;

impl PlazaLayout {
    /// Lays out the plaza, leaving out whatever `check` would refuse.
    pub fn new(config: &Config) -> Self {
        let mut plaza = Self::surveyed(config);
        plaza.roadmap.link();
        plaza.courteous = plaza.roadmap.fenced(&plaza.fences);
        plaza.narrows = Narrows::of(&plaza.ground);
        let mut sites = std::mem::take(&mut plaza.sites);
        lines::lay_out(&plaza, &mut sites);
        plaza.sites = sites;
        if plaza
            .gates
            .windows(2)
            .any(|pair| pair[0].region != pair[1].region)
        {
            log::warn!("the plaza is cut in two: nobody can walk between some of its gates");
        }
        plaza
    }

    /// A layout that can only tell what can be reached: it has no lines, routes or narrows yet.
    pub(super) fn surveyed(config: &Config) -> Self {
        let settings = &config.plaza;
        let trunk_radius_m = config.tree.trunk_radius_m();
        let drums: Vec<Vec2> = config.stations.iter().map(|station| station.at).collect();
        let obstacles = settings.obstacles.iter();
        let mut solids: Vec<Solid> = obstacles
            .map(|corners| Solid::Polygon(without_repeats(corners)))
            .collect();
        let masonry = Ground::new(without_repeats(&settings.outline), solids.clone());
        let disc = |centre, radius_m| {
            Solid::Round(Wall {
                ends: [centre; 2],
                radius_m,
            })
        };
        solids.push(disc(Vec2::ZERO, trunk_radius_m));
        solids.extend(drums.iter().map(|&at| disc(at, siting::DRUM_RADIUS_M)));
        let props = || settings.props.iter();
        solids.extend(props().filter_map(|prop| siting::footprint(prop, trunk_radius_m)));
        let ground = Ground::new(masonry.outline.clone(), solids);

        let gates = settings.gates.iter();
        let gates: Vec<Vec2> = gates.filter_map(|&at| gateway(&ground, at)).collect();
        let roadmap = Roadmap::new(ground.clone(), &gates);
        let seen_from_the_front = config.picture.view == View::Wall;

        let fences: Vec<Wall> = drums
            .iter()
            .map(|&drum| fence(drum, seen_from_the_front))
            .chain(props().filter_map(siting::leg_room))
            .collect();

        let gate = |&at: &Vec2| Some(at).zip(roadmap.region_at(at));
        let gates = gates.iter().filter_map(gate);
        let mut plaza = Self {
            gates: gates
                .map(|(at, region)| FloorPoint { at, region })
                .collect(),
            ground,
            masonry,
            courteous: roadmap.clone(),
            roadmap,
            fences,
            narrows: Narrows::default(),
            sites: Vec::new(),
            drums,
            trunk_radius_m,
            seen_from_the_front,
        };
        let drum = |(index, &at)| Site::of_drum(StationId::from_index(index), at, &plaza);
        plaza.sites = (props().map(|prop| Site::of_prop(prop, &plaza)))
            .chain(plaza.drums.iter().enumerate().map(drum))
            .collect();
        plaza
    }
}

fn fence(drum: Vec2, seen_from_the_front: bool) -> Wall {
    let shadow = Vec2::NEG_Y * SHADOW_M * f32::from(seen_from_the_front);
    Wall {
        ends: [drum, drum + shadow],
        radius_m: FENCE_M,
    }
}

/// A polygon may repeat a corner, such as its first at the end.
pub(super) fn without_repeats(corners: &[Vec2]) -> Vec<Vec2> {
    let mut corners = corners.to_vec();
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    corners
}

/// Where people stand to pass through the gate that the config puts at `at`.
pub(super) fn gateway(ground: &Ground, at: Vec2) -> Option<Vec2> {
    let round = |ring: u8| {
        let radius_m = GATE_NUDGE_M * f32::from(ring) / 8.0;
        (0..16_u8).map(move |way| at + Vec2::from_angle(TAU * f32::from(way) / 16.0) * radius_m)
    };
    let mut near = (0..=8).flat_map(round);
    near.find(|&point| ground.has_room(point, STANDING_ROOM_M))
}
