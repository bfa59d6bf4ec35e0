//! Which drum is which, while stations come and go.
//!
//! A station's number is its place in the list. Its id stays with it, and picks its colour, its
//! emblem and its row in the statistics.

use super::{Config, Station};
use crate::model::MAX_STATIONS;

/// The id of each station, from 1. A station that states none has its own number, or else the
/// lowest that is free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrumIds([usize; MAX_STATIONS]);

impl Default for DrumIds {
    fn default() -> Self {
        Self::of(&[])
    }
}

impl DrumIds {
    pub fn of(stations: &[Station]) -> Self {
        let mut ids = [0; MAX_STATIONS];
        for (id, station) in ids.iter_mut().zip(stations) {
            *id = station.id.unwrap_or(0);
        }
        let stated = ids;
        for index in (0..MAX_STATIONS).filter(|index| stated[*index] == 0) {
            let is_in_use = index < stations.len() && !stated.contains(&(index + 1));
            ids[index] = if is_in_use { index + 1 } else { 0 };
        }
        for index in 0..MAX_STATIONS {
            if ids[index] == 0 {
                ids[index] = (1..).find(|id| !ids.contains(id)).unwrap_or(1);
            }
        }
        Self(ids)
    }

    /// The id of the station at `index` in the list.
    pub fn at(self, index: usize) -> usize {
        self.0[index]
    }
}

impl Config {
    pub fn drum_ids(&self) -> DrumIds {
        DrumIds::of(&self.stations)
    }

    /// The ids that are in use, in the order of the stations.
    pub fn listed_ids(&self) -> Vec<usize> {
        self.drum_ids().0[..self.stations.len()].to_vec()
    }

    /// Writes each station's id down, before the list changes.
    pub(super) fn pin_ids(&mut self) {
        let ids = self.listed_ids();
        for (station, id) in self.stations.iter_mut().zip(ids) {
            station.id = Some(id);
        }
    }

    /// Gives each drum that was there `before` the id that it had, unless it states another.
    /// Ids are stated only if they would else change.
    pub fn keep_ids_of(&mut self, before: &Self) {
        // A file with no stations of its own is left with none.
        if self.stations == Self::default().stations {
            return;
        }
        let (old_ids, count) = (before.listed_ids(), self.stations.len());
        let mut ids: Vec<_> = self.stations.iter().map(|it| it.id).collect();
        let is_in_its_turn = |new, old| count == old_ids.len() && new == old;
        let matchers: [&dyn Fn(usize, usize) -> bool; 7] = {
            let pair = |new: usize, old: usize| (&self.stations[new], &before.stations[old]);
            let shares = |alike: fn((&Station, &Station)) -> bool| move |a, b| alike(pair(a, b));
            [
                &shares(|(a, b)| (a.at, &a.keys, &a.midi) == (b.at, &b.keys, &b.midi)),
                &|new, old| {
                    is_in_its_turn(new, old) && self.stations[new].at == before.stations[old].at
                },
                &shares(|(a, b)| !a.midi.is_empty() && a.midi == b.midi),
                &shares(|(a, b)| a.mic.is_some() && a.mic == b.mic),
                &shares(|(a, b)| !a.keys.is_empty() && a.keys == b.keys),
                &is_in_its_turn,
                &shares(|(a, b)| a.at == b.at),
            ]
        };
        for is_the_same in matchers {
            for new in 0..count {
                let is_free = |old: &usize| !ids.contains(&Some(old_ids[*old]));
                let old = (0..old_ids.len()).find(|old| is_free(old) && is_the_same(new, *old));
                ids[new] = ids[new].or(old.map(|old| old_ids[old]));
            }
        }
        // A new drum takes no other's figures while there is an id that none had.
        for new in 0..count {
            let free = [new + 1].into_iter().chain(1..=MAX_STATIONS);
            let is_replaced = ids.iter().all(Option::is_none);
            let id = free
                .filter(|id| !ids.contains(&Some(*id)))
                .min_by_key(|id| !is_replaced && old_ids.contains(id));
            ids[new] = ids[new].or(id.filter(|_| !is_replaced));
        }
        let is_changed = |(id, now): (&Option<usize>, usize)| id.is_some_and(|id| id != now);
        if ids.iter().zip(self.listed_ids()).any(is_changed) {
            for (station, id) in self.stations.iter_mut().zip(ids) {
                station.id = id;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(places: &[i32]) -> Config {
        let stations = places.iter().map(|x| format!("{{ at = [{x}, -6] }}"));
        Config::with(&format!(
            "stations = [{}]",
            Vec::from_iter(stations).join(",")
        ))
    }

    #[test]
    fn a_drum_keeps_its_id_when_a_neighbour_is_removed_or_added_on_the_screen() {
        let mut config = Config::default();
        config.remove_station(1);
        assert_eq!(config.listed_ids(), [1, 3, 4]);
        config.add_station();
        assert_eq!(config.listed_ids(), [1, 5, 3, 4]);
        while config.stations.len() < MAX_STATIONS {
            config.add_station();
            assert_eq!(config.check(), Ok(()));
        }
    }

    #[test]
    fn a_drum_keeps_its_id_through_an_edit_by_hand_that_states_none() {
        let mut config = row(&[-9, -3, 3, 9]);
        for (places, ids) in [
            (&[-9, -3, 3][..], &[1, 2, 3][..]),
            (&[-3, 3], &[2, 3]),
            (&[-4, 4], &[2, 3]),
            (&[-4, 0, 4], &[2, 1, 3]),
            (&[20], &[1]),
        ] {
            let before = std::mem::replace(&mut config, row(places));
            config.keep_ids_of(&before);
            assert_eq!(config.listed_ids(), ids);
            assert_eq!(config.stations[0].id.is_some(), ids[0] != 1);
        }
        let padded = |[a, b]: [&str; 2], x: i32| {
            Config::with(&format!(
                "stations = [{{ at = [{x}, -6], midi = {{ port = '{a}' }} }}, {{ at = [{x}, -9], midi = {{ port = '{b}' }} }}]"
            ))
        };
        let mut shifted = padded(["B", "C"], -2);
        shifted.keep_ids_of(&padded(["A", "B"], -9));
        assert_eq!(shifted.listed_ids(), [2, 3]);
        let mut respaced = Config::default();
        respaced.stations.remove(0);
        respaced.stations[0].at = Config::default().stations[0].at;
        respaced.keep_ids_of(&Config::default());
        assert_eq!(respaced.listed_ids(), [2, 3, 4]);
    }
}
