//! Arranging the stations: in a row before a wall, or in a ring round a table.

use std::f32::consts::TAU;

use glam::Vec2;

use super::file::over_defaults;
use super::{Config, Prop, Station, View};
use crate::model::{MAX_STATIONS, smoothstep};

const TABLE: &str = include_str!("../../config/table.toml");
const RING_RADIUS_M: f32 = 10.5;
const ROW_Y_M: f32 = -6.0;
const ROW_GAP_M: f32 = 7.0;
/// The width over the height of the wall that the default plaza is made for, and half of what that shows at the drums.
pub const USUAL_ASPECT: f32 = 16.0 / 9.0;
pub const HALF_WALL_M: f32 = 14.7;
/// The room that a flock needs beside its drum.
pub const FLOCK_REACH_M: f32 = 4.2;
/// No plaza is broader than for a wall of 64:9.
const BROADEST: f32 = 4.0;
/// A broad plaza has one more bench on each side for each stretch of this length.
const BENCH_EVERY_M: f32 = 11.0;
/// The longest row of drums that the default plaza has room for.
const LONGEST_ROW_M: f32 = 33.0;
/// Neighbouring keys, for stations that are added.
const KEY_PAIRS: [&str; 13] = [
    "AS", "DF", "HJ", "KL", "QW", "ER", "UI", "OP", "ZX", "CV", "NM", "TY", "12",
];

/// Rounds a place as it is saved.
pub fn to_centimetres(place: Vec2) -> Vec2 {
    (place * 100.0).round() / 100.0 + 0.0
}

/// How many usual walls fit side by side on one of this `aspect`, to a twentieth. A narrow one counts as 1.
pub fn breadth_of(aspect: f32) -> f32 {
    (20.0 * aspect / USUAL_ASPECT)
        .round()
        .clamp(20.0, 20.0 * BROADEST)
        / 20.0
}

/// Half the length of a row of so many drums.
fn half_row_m(count: usize, breadth: f32) -> f32 {
    let gaps = (count - 1) as f32;
    let usual_m = (ROW_GAP_M * gaps).min(LONGEST_ROW_M) / 2.0;
    // On a broad wall each drum has an equal slice.
    let sliced_m =
        (HALF_WALL_M * breadth * gaps / count as f32).min(HALF_WALL_M * breadth - FLOCK_REACH_M);
    usual_m + (sliced_m - usual_m).max(0.0) * smoothstep(1.0, 1.3, breadth)
}

/// A point on the ring. `angle` goes clockwise from the bottom of the picture.
fn on_ring(angle: f32, radius_m: f32) -> Vec2 {
    -Vec2::new(angle.sin(), angle.cos()) * radius_m
}

fn angle_of(station: &Station) -> f32 {
    (-station.at.x).atan2(-station.at.y)
}

impl Config {
    fn usual_for(view: View, breadth: f32) -> Self {
        match view {
            View::Wall => Self::default().broadened(breadth),
            View::Table => over_defaults(TABLE.parse().expect("it is tested to parse"))
                .expect("it is tested to load"),
        }
    }

    fn half_plaza_m(&self) -> f32 {
        self.plaza.outline.iter().map(|it| it.x).fold(0.0, f32::max)
    }

    /// The default plaza, carried on to both sides. What stands by the tree stays there.
    fn broadened(mut self, breadth: f32) -> Self {
        let (half_m, plaza) = (self.half_plaza_m(), &mut self.plaza);
        let added_m = half_m * (breadth - 1.0);
        for place in plaza.outline.iter_mut().chain(&mut plaza.gates) {
            place.x += added_m.copysign(place.x);
        }
        let bench = plaza
            .props
            .last()
            .cloned()
            .expect("the default plaza ends with a bench");
        for number in 1..=(added_m / BENCH_EVERY_M) as usize {
            for (side, name) in [(-1.0, "west"), (1.0, "east")] {
                plaza.props.push(Prop {
                    name: format!("{name} bench {}", number + 1),
                    at: Vec2::new(
                        side * (bench.at.x + BENCH_EVERY_M * number as f32),
                        2.5 + 0.8 * side,
                    ),
                    facing_deg: 270.0 - 20.0 * side,
                    ..bench.clone()
                });
            }
        }
        self.crowd.people = (self.crowd.people as f32 * (1.0 + breadth) / 2.0).round() as usize;
        self
    }

    /// Takes this view with its plaza, for a picture of this width over height. Each station keeps all but its place.
    pub fn lay_out(&mut self, view: View, aspect: f32) {
        let (scale, breadth) = (self.tree.scale, breadth_of(aspect));
        let usual = Self::usual_for(view, breadth);
        let old_breadth = breadth_of(
            USUAL_ASPECT * self.half_plaza_m() / (scale * Self::default().half_plaza_m()),
        );
        if self.crowd == Self::usual_for(self.picture.view, old_breadth).crowd {
            self.crowd = usual.crowd;
        }
        (self.picture.view, self.plaza) = (view, usual.plaza);
        self.picture.frame_on.clear();
        // The table's kiosk stands at its right, and is turned to between two drums.
        let step = TAU / self.stations.len() as f32;
        let turn = f32::from(view == View::Table) * ((0.75 * TAU).rem_euclid(step) - step / 2.0);
        let turned = |place: Vec2| to_centimetres(Vec2::from_angle(turn).rotate(place) * scale);
        for prop in &mut self.plaza.props {
            (prop.at, prop.facing_deg) =
                (turned(prop.at), prop.facing_deg + turn.to_degrees().round());
        }
        for place in self.plaza.outline.iter_mut().chain(&mut self.plaza.gates) {
            *place = turned(*place);
        }
        let half = half_row_m(self.stations.len(), breadth);
        let stations = Vec::from_iter(&mut self.stations);
        match view {
            View::Wall => stand_in_a_row(
                stations,
                [-half, half].map(|x| Vec2::new(x, ROW_Y_M) * scale),
            ),
            View::Table => stand_in_a_ring(stations, 0.0, RING_RADIUS_M * scale),
        }
    }

    /// Makes the camera stay as it is, wherever the stations go.
    pub fn hold_the_camera(&mut self) {
        self.picture.frame_on = self.framed_places();
    }

    pub fn framed_places(&self) -> Vec<Vec2> {
        match &self.picture.frame_on[..] {
            [] => self.stations.iter().map(|station| station.at).collect(),
            places => places.to_vec(),
        }
    }

    /// Spaces the stations evenly, in order: between a row's ends, or round a ring from the first.
    pub fn space_evenly(&mut self) {
        self.hold_the_camera();
        let first = angle_of(&self.stations[0]);
        let mut stations = Vec::from_iter(&mut self.stations);
        if self.picture.view == View::Wall {
            stations.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
            let ends = [stations[0].at, stations[stations.len() - 1].at];
            return stand_in_a_row(stations, ends);
        }
        let round = |station: &Station| (angle_of(station) - first).rem_euclid(TAU);
        stations.sort_by(|a, b| round(a).total_cmp(&round(b)));
        let radius_m =
            stations.iter().map(|it| it.at.length()).sum::<f32>() / stations.len() as f32;
        stand_in_a_ring(stations, first, radius_m);
    }

    /// Adds a station in the widest gap, with keys that no other has.
    pub fn add_station(&mut self) {
        let stations = &self.stations;
        let gap_after = |index: usize| {
            let (here, next) = (&stations[index], stations.get(index + 1));
            match (self.picture.view, next) {
                (View::Wall, Some(next)) => (here.at.distance(next.at), here.at.midpoint(next.at)),
                (View::Wall, None) => (0.0, here.at + Vec2::X * ROW_GAP_M.copysign(-here.at.x)),
                (View::Table, _) => {
                    let angle = TAU
                        - (angle_of(here) - angle_of(next.unwrap_or(&stations[0]))).rem_euclid(TAU);
                    (
                        angle,
                        on_ring(angle_of(here) + angle / 2.0, here.at.length()),
                    )
                }
            }
        };
        let gaps = (0..stations.len()).map(gap_after).enumerate();
        let Some((index, (_, at))) = gaps.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else {
            return;
        };
        let is_free = |key: &String| !stations.iter().any(|it| it.keys.contains(key));
        let mut pairs = KEY_PAIRS
            .iter()
            .map(|pair| Vec::from_iter(pair.chars().map(String::from)));
        let keys = pairs
            .find(|pair| pair.iter().all(is_free))
            .unwrap_or_default();
        let is_on_the_left =
            self.picture.view == View::Wall && stations.len() == 1 && at.x < stations[0].at.x;
        // After the highest, so that it does not take over the figures of one that was removed.
        let ids = self.listed_ids();
        let next = ids.iter().max().map(|highest| highest + 1);
        let mut free = next.into_iter().chain(1..=MAX_STATIONS);
        let station = Station {
            id: free.find(|id| *id <= MAX_STATIONS && !ids.contains(id)),
            at: to_centimetres(at),
            keys,
            ..Station::default()
        };
        let index = index + usize::from(!is_on_the_left);
        self.pin_ids();
        self.stations.insert(index, station);
        let numbers = self.osc.map.iter_mut().filter_map(|it| it.station.as_mut());
        numbers
            .filter(|number| **number > index)
            .for_each(|number| *number += 1);
    }

    /// Removes a station, and renumbers the OSC mappings so that they follow the same drums.
    pub fn remove_station(&mut self, index: usize) {
        self.pin_ids();
        self.stations.remove(index);
        self.osc.map.retain(|it| it.station != Some(index + 1));
        let numbers = self.osc.map.iter_mut().filter_map(|it| it.station.as_mut());
        numbers
            .filter(|number| **number > index)
            .for_each(|number| *number -= 1);
    }
}

fn stand_in_a_row(stations: Vec<&mut Station>, [first, last]: [Vec2; 2]) {
    let gaps = (stations.len() - 1).max(1) as f32;
    for (index, station) in stations.into_iter().enumerate() {
        station.at = to_centimetres(first.lerp(last, index as f32 / gaps));
    }
}

fn stand_in_a_ring(stations: Vec<&mut Station>, first_angle: f32, radius_m: f32) {
    let step = TAU / stations.len() as f32;
    for (index, station) in stations.into_iter().enumerate() {
        station.at = to_centimetres(on_ring(first_angle + step * index as f32, radius_m));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(config: &Config) -> Vec<[f32; 2]> {
        config.stations.iter().map(|it| it.at.to_array()).collect()
    }

    #[test]
    fn a_table_keeps_the_pads_and_the_wall_comes_back_as_it_was() {
        let wall = Config::with(include_str!("../../config/four-pads.toml"));
        let mut config = wall.clone();
        config.lay_out(View::Table, USUAL_ASPECT);
        assert_eq!(
            places(&config),
            [[0.0, -10.5], [-10.5, 0.0], [0.0, 10.5], [10.5, 0.0]]
        );
        assert!(
            config
                .plaza
                .outline
                .iter()
                .all(|it| (it.length() - 13.4).abs() < 0.02)
        );
        assert_eq!(config.plaza.props[1].at.abs().to_array(), [5.23, 5.23]);
        assert_eq!(config.stations[2].midi, wall.stations[2].midi);
        config.lay_out(View::Wall, USUAL_ASPECT);
        assert_eq!(config, wall);
    }

    #[test]
    fn any_number_of_stations_can_be_added_and_laid_out_in_a_plaza_that_works() {
        for (view, scale) in [(View::Wall, 1.0), (View::Table, 1.0), (View::Table, 2.5)] {
            let mut config = Config::default();
            config.tree.scale = scale;
            config.stations.truncate(1);
            config.lay_out(view, USUAL_ASPECT);
            while config.stations.len() < MAX_STATIONS {
                config.add_station();
                assert_eq!(config.check(), Ok(()));
                config.lay_out(view, USUAL_ASPECT);
                assert_eq!(config.check().and(crate::crowd::check(&config)), Ok(()));
            }
            assert!(config.stations.iter().all(|it| it.keys.len() == 2));
        }
    }

    #[test]
    fn a_wall_of_any_shape_gets_a_plaza_that_works_with_its_drums_spread_across_it() {
        for (aspect, count) in [9.0 / 16.0, 4.0 / 3.0, 21.0 / 9.0, 32.0 / 9.0, 48.0 / 9.0]
            .into_iter()
            .flat_map(|it| [2, 4, 7, 12].map(|count| (it, count)))
        {
            let mut config = Config::default();
            config.stations.resize(count, Station::default());
            config.lay_out(View::Wall, aspect);
            assert_eq!(config.check().and(crate::crowd::check(&config)), Ok(()));
            let (last_m, half_wall_m) = (
                config.stations[count - 1].at.x,
                HALF_WALL_M * breadth_of(aspect),
            );
            assert!(last_m + 3.0 < config.half_plaza_m(), "{aspect}, {count}");
            assert!(
                aspect < 2.0 || last_m >= half_wall_m * if count == 2 { 0.49 } else { 0.74 },
                "{aspect}, {count}"
            );
            config.lay_out(View::Wall, USUAL_ASPECT);
            assert_eq!(
                (config.plaza, config.crowd),
                (Config::default().plaza, Config::default().crowd)
            );
        }
    }

    #[test]
    fn a_desk_hears_the_same_drums_when_stations_come_and_go() {
        let rule = |number| format!("{{ event = 'stroke', address = '/a', station = {number} }}");
        let mut config = Config::with(&format!("osc.map = [{}]", [1, 2, 4].map(rule).join(",")));
        config.add_station();
        config.remove_station(1);
        let heard = config
            .osc
            .map
            .iter()
            .map(|it| config.stations[it.station.unwrap() - 1].at.x);
        assert_eq!(heard.collect::<Vec<_>>(), [-10.5, 10.5]);
    }

    #[test]
    fn spacing_evenly_keeps_the_ends_of_a_row_the_first_of_a_ring_and_the_camera() {
        let mut config =
            Config::with("stations = [{ at = [-7, -3] }, { at = [-9, -6] }, { at = [5, -8] }]");
        let framed = config.framed_places();
        config.space_evenly();
        assert_eq!(places(&config), [[-2.0, -7.0], [-9.0, -6.0], [5.0, -8.0]]);
        assert_eq!(config.framed_places(), framed);
        let mut config =
            Config::with("picture.view = 'table'\nstations = [{ at = [6, 8] }, { at = [0, 10] }]");
        config.space_evenly();
        assert_eq!(places(&config), [[6.0, 8.0], [-6.0, -8.0]]);
    }
}
