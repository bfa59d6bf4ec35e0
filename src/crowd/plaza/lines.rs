//! Lays out the course of every line, round walls, props and the other lines.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{PlazaLayout, Site};

const SPACING_M: f32 = 0.68;
/// The gap between those served and the head of the line, by which people leave.
const WAY_OUT_M: f32 = 1.15;
const LONGEST: usize = 24;
/// Every line gets this many places before any gets more. A drum's needs no more.
const FIRST_STRETCH: usize = 5;
const SHORTEST_ROOMY: usize = 3;
const STARTS_TRIED: usize = 16;
const BENDS_RAD: [f32; 11] = [
    0.0, 0.15, -0.15, 0.35, -0.35, 0.6, -0.6, 0.9, -0.9, 1.4, -1.4,
];
/// A line starts to bend this many places before it would be blocked.
const LOOKAHEAD: usize = 3;

/// What a line keeps clear of.
#[derive(Clone, Copy)]
struct Margins {
    wall_m: f32,
    people_m: f32,
    gate_m: f32,
    /// The floor left free on at least one side.
    passage_m: f32,
    spares_drums: bool,
}

const ROOMY: Margins = Margins {
    wall_m: 0.55,
    people_m: 1.4,
    gate_m: 2.4,
    passage_m: 1.3,
    spares_drums: true,
};
const CRAMPED: Margins = Margins {
    wall_m: 0.27,
    people_m: 0.7,
    gate_m: 1.0,
    passage_m: 0.7,
    spares_drums: false,
};

/// Gives a line to every site at which people queue.
pub fn lay_out(plaza: &PlazaLayout, sites: &mut [Site]) {
    let mut growing = Vec::new();
    for index in 0..sites.len() {
        if !sites[index].prop.queue || sites[index].spots.is_empty() {
            continue;
        }
        for margins in [ROOMY, CRAMPED] {
            sites[index].line = LineSurroundings::new(plaza, sites, index, margins).first_stretch();
            if sites[index].line.len() >= SHORTEST_ROOMY {
                growing.extend(sites[index].drum.is_none().then_some((index, margins)));
                break;
            }
        }
    }
    while !growing.is_empty() {
        growing.retain(|&(index, margins)| {
            let line = &sites[index].line;
            let onward = (line[line.len() - 1] - line[line.len() - 2]).normalize();
            let next = LineSurroundings::new(plaza, sites, index, margins).next_place(line, onward);
            sites[index].line.extend(next);
            next.is_some() && sites[index].line.len() < LONGEST
        });
    }
}

struct LineSurroundings<'a> {
    plaza: &'a PlazaLayout,
    site: &'a Site,
    margins: Margins,
    /// Where the users and lines of other sites stand.
    others: Vec<Vec2>,
}

impl<'a> LineSurroundings<'a> {
    fn new(plaza: &'a PlazaLayout, sites: &'a [Site], index: usize, margins: Margins) -> Self {
        let site = &sites[index];
        let at = site.prop.at;
        let spots = site.spots.iter().map(|spot| spot.stand.distance(at));
        let length_m = SPACING_M * (site.line.len().max(FIRST_STRETCH) + LOOKAHEAD) as f32;
        let reach_m = spots.fold(0.0, f32::max) + WAY_OUT_M + length_m + margins.people_m;
        let others = (sites[..index].iter().chain(&sites[index + 1..]))
            .flat_map(|other| {
                other
                    .spots
                    .iter()
                    .map(|spot| &spot.stand)
                    .chain(&other.line)
            })
            .filter(|point| point.distance(at) < reach_m);
        Self {
            plaza,
            site,
            margins,
            others: others.copied().collect(),
        }
    }

    /// The best of several starts: long, straight, in front, and side on to the viewer.
    fn first_stretch(&self) -> Vec<Vec2> {
        let site = self.site;
        let stands = || site.spots.iter().map(|spot| spot.stand);
        let middle = stands().sum::<Vec2>() / site.spots.len() as f32;
        let mut best = (0.0, Vec::new());
        for start in 0..STARTS_TRIED {
            let turn = Vec2::from_angle(TAU * start as f32 / STARTS_TRIED as f32);
            let outward = turn.rotate(site.facing());
            let edge_m = stands().map(|stand| (stand - middle).dot(outward));
            let head = middle + outward * (edge_m.fold(0.0, f32::max) + WAY_OUT_M);
            if !self.fits(head, outward, &[])
                || !self.plaza.ground.is_clear(head, site.nearest_spot(head))
            {
                continue;
            }
            let (mut line, mut onward) = (vec![head], outward);
            while line.len() < FIRST_STRETCH
                && let Some(next) = self.next_place(&line, onward)
            {
                onward = (next - line[line.len() - 1]).normalize();
                line.push(next);
            }
            let merit = 3.0 * line.len() as f32 + onward.dot(outward) + outward.x.abs();
            if merit + 0.6 * turn.x > best.0 {
                best = (merit + 0.6 * turn.x, line);
            }
        }
        best.1
    }

    fn next_place(&self, line: &[Vec2], onward: Vec2) -> Option<Vec2> {
        let (&last, earlier) = line.split_last()?;
        let earlier = &earlier[..earlier.len().saturating_sub(2)];
        let mut best = (0, None);
        for bend_rad in BENDS_RAD {
            let way = Vec2::from_angle(bend_rad).rotate(onward);
            let place = |ahead: usize| last + way * SPACING_M * ahead as f32;
            let fits = |&ahead: &usize| {
                self.fits(place(ahead), way, earlier)
                    && self.plaza.ground.is_clear(last, place(ahead))
            };
            let free = (1..=LOOKAHEAD).take_while(fits).count();
            if free > best.0 {
                best = (free, Some(place(1)));
            }
            if free == LOOKAHEAD {
                break;
            }
        }
        best.1
    }

    fn fits(&self, place: Vec2, onward: Vec2, earlier: &[Vec2]) -> bool {
        let Self { plaza, margins, .. } = self;
        let beyond = |point: &Vec2, gap_m: f32| point.distance_squared(place) >= gap_m * gap_m;
        let passable = |side: f32| {
            let beside = place + onward.perp() * side * margins.passage_m;
            plaza.ground.is_in_sight(place, beside)
        };
        let mut people = self.others.iter().chain(earlier);
        people.all(|point| beyond(point, margins.people_m))
            && (self.site.spots.iter()).all(|spot| beyond(&spot.stand, WAY_OUT_M - 0.05))
            && (plaza.gates.iter()).all(|gate| beyond(&gate.at, margins.gate_m))
            && !(margins.spares_drums && plaza.hides_a_drum(place))
            && plaza.ground.has_room(place, margins.wall_m)
            && (passable(1.0) || passable(-1.0))
    }
}
