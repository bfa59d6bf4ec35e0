//! Each station's colour: the venue's own, or else the one that goes with its id.

use glam::Vec3;

use super::{Colour, Config, Mistake};
use crate::model::MAX_STATIONS;

/// For colour-blind visitors too, the first four stay apart, and each of the others stays apart from
/// its neighbours and from the first, which is next to the last round a table.
const USUAL: [u32; MAX_STATIONS] = [
    0xFFC845, // gold
    0xF0603C, // vermilion
    0x4FA8FF, // sky blue
    0xF2F6FF, // white
    0x14AA6E, // green
    0xB068FF, // violet
    0x40EEE8, // turquoise
    0xF040C0, // magenta
    0xB8863C, // bronze
    0xC9B8FF, // lavender
    0x5A68FF, // indigo
    0xFF8FC0, // pink
];
/// No channel of a darker light would show against the night.
const DIMMEST: f32 = 0.66;
/// Two flocks whose colours are closer than this in Oklab pass for one.
const ALIKE: f32 = 0.09;

impl Config {
    /// The colour of the station at `index` in the list.
    pub fn station_colour(&self, index: usize) -> Colour {
        let own = self
            .stations
            .get(index)
            .and_then(|it| Colour::typed(&it.colour));
        own.unwrap_or_else(|| Colour::of(USUAL[self.drum_ids().at(index) - 1]))
    }

    /// A station's colour as a light in the dark: a very dark one is raised, and keeps its hue.
    pub fn station_light(&self, index: usize) -> Colour {
        let colour = self.station_colour(index).0.max(Vec3::splat(0.001));
        Colour(colour * (DIMMEST / colour.max_element()).max(1.0))
    }

    /// A remark for each colour of the venue's that some visitors cannot tell from another station's.
    pub fn colours_alike(&self) -> impl Iterator<Item = Mistake> {
        let pairs =
            (0..self.stations.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
        pairs.filter_map(|pair| {
            let chosen = pair
                .into_iter()
                .rfind(|at| !self.stations[*at].colour.is_empty())?;
            let distances = self
                .station_light(pair[0])
                .distances(self.station_light(pair[1]));
            let who = match distances.iter().position(|apart| *apart < ALIKE)? {
                0 => "every visitor, colour-blind or not",
                _ => "a colour-blind visitor",
            };
            let [one, other] = pair.map(|at| self.station_in_words(at));
            Some(Mistake::new(
                format!("stations[{chosen}].colour"),
                format!("{one} and {other} look alike to {who}"),
                "make one of them much lighter or darker",
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(colours: [&str; 2]) -> Config {
        let mut config = Config::default();
        config.stations.truncate(2);
        for (station, colour) in config.stations.iter_mut().zip(colours) {
            station.colour = colour.to_owned();
        }
        config
    }

    #[test]
    fn no_two_stations_share_a_colour_and_neighbours_differ_to_colour_blind_eyes_too() {
        for (one, other) in
            (0..MAX_STATIONS).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            let apart = Colour::of(USUAL[one]).distances(Colour::of(USUAL[other]));
            let can_be_neighbours = one == other + 1 || other == 0;
            assert!(apart[0] > 0.1, "{one} and {other}: {apart:?}");
            assert!(
                !can_be_neighbours || apart[..3].iter().all(|apart| *apart > 0.13),
                "{one} and {other}: {apart:?}"
            );
        }
    }

    #[test]
    fn a_red_beside_a_green_is_remarked_on_and_a_blue_beside_a_gold_is_not() {
        let remarks =
            |colours| Vec::from_iter(coloured(colours).remarks().into_iter().map(|it| it.cause));
        assert_eq!(
            remarks(["#E06030", "#50A030"]),
            ["station 1 and station 2 look alike to a colour-blind visitor"]
        );
        assert_eq!(remarks(["", "#FFC950"]).len(), 1);
        assert!(remarks(["", "#2060FF"]).is_empty() && remarks(["", ""]).is_empty());
    }

    #[test]
    fn a_dark_colour_keeps_its_hue_and_is_bright_enough_to_see() {
        let config = coloured(["#000022", "#D4145A"]);
        assert_eq!(config.station_light(0).bytes()[2], 168);
        assert!(config.station_light(0).bytes()[0] < 10);
        assert_eq!(config.station_light(1).to_string(), "#D4145A");
    }
}
