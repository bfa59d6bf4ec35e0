//! An Aviary's table of weights, and the roulette wheel over it.

use rand::RngExt;

use crate::model::{MAX_STATIONS, Rng, StationId};

/// Somewhere that a bird can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Tree,
    Station(StationId),
}

/// A slot for each station and one for the tree.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub stations: [f32; MAX_STATIONS],
    pub tree: f32,
}

impl Table {
    /// Draws a place. With no weight anywhere, the answer is the tree.
    pub fn draw(&self, rng: &mut Rng) -> Place {
        self.draw_with(self.tree, rng)
    }

    /// Draws a place other than the tree, unless no station has any weight.
    pub fn draw_a_station(&self, rng: &mut Rng) -> Place {
        self.draw_with(0.0, rng)
    }

    fn draw_with(&self, tree: f32, rng: &mut Rng) -> Place {
        let weights = self.stations.iter().copied().chain([tree]);
        match roulette(weights, rng.random()) {
            Some(slot) if slot < MAX_STATIONS => Place::Station(StationId::from_index(slot)),
            _ => Place::Tree,
        }
    }
}

/// The slot at which a `spin` in 0..1 stops. Weights that are negative or not finite count as 0.
pub fn roulette(weights: impl Iterator<Item = f32> + Clone, spin: f64) -> Option<usize> {
    let slots = weights
        .map(f64::from)
        .enumerate()
        .filter(|(_, weight)| weight.is_finite() && *weight > 0.0);
    let mut left = spin * slots.clone().map(|(_, weight)| weight).sum::<f64>();
    let mut stop = None;
    for (slot, weight) in slots {
        stop = Some(slot);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    stop
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::rng_for;

    fn table(stations: &[f32], tree: f32) -> Table {
        let mut table = Table::default();
        table.stations[..stations.len()].copy_from_slice(stations);
        table.tree = tree;
        table
    }

    /// How often each station came up, and last the tree.
    fn tally(draws: usize, mut draw: impl FnMut(&mut Rng) -> Place) -> Vec<usize> {
        let mut rng = rng_for("table", 1);
        let mut counts = vec![0; MAX_STATIONS + 1];
        for _ in 0..draws {
            match draw(&mut rng) {
                Place::Station(station) => counts[station.index()] += 1,
                Place::Tree => counts[MAX_STATIONS] += 1,
            }
        }
        counts
    }

    #[test]
    fn the_wheel_follows_its_weights() {
        const DRAWS: usize = 200_000;
        /// One fair wheel in a thousand exceeds this, with four degrees of freedom.
        const CHI_SQUARED_LIMIT: f64 = 18.47;
        let table = table(&[5.0, 0.0, 1.0, 0.1, 10.9], 3.0);
        let counts = tally(DRAWS, |rng| table.draw(rng));
        let mut chi_squared = 0.0;
        for (&count, &weight) in counts.iter().zip(table.stations.iter().chain([&3.0])) {
            let expected = DRAWS as f64 * f64::from(weight) / 20.0;
            if weight == 0.0 {
                assert_eq!(count, 0);
            } else {
                chi_squared += (count as f64 - expected).powi(2) / expected;
            }
        }
        assert!(chi_squared < CHI_SQUARED_LIMIT, "{chi_squared}");
    }

    #[test]
    fn the_first_draw_leaves_out_the_tree() {
        let table = table(&[0.0, 1e-6], 1e6);
        assert_eq!(tally(1000, |rng| table.draw_a_station(rng))[1], 1000);
    }

    #[test]
    fn empty_zero_and_non_finite_weights_send_birds_home() {
        let (nan, infinity) = (f32::NAN, f32::INFINITY);
        for stations in [&[][..], &[0.0, -0.0], &[nan, infinity, -infinity, -1.0]] {
            for tree in [0.0, 1.0, nan, infinity] {
                let table = table(stations, tree);
                assert_eq!(tally(50, |rng| table.draw(rng))[MAX_STATIONS], 50);
                let first = tally(50, |rng| table.draw_a_station(rng));
                assert_eq!(first[MAX_STATIONS], 50);
            }
        }
    }

    #[test]
    fn huge_weights_do_not_overflow_the_wheel() {
        let table = table(&[f32::MAX, f32::MAX], 0.0);
        let counts = tally(1000, |rng| table.draw(rng));
        assert!(counts[0] > 400 && counts[1] > 400, "{counts:?}");
    }
}
