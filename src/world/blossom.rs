//! The tree flowers while two or more visitors are locked in.

use crate::model::{MAX_STATIONS, Performer, Ratings, STEP_SECONDS, follow_share, smoothstep};

const OPENS_S: f32 = 7.0;
const CLOSES_S: f32 = 11.0;
const BOND_LAG_S: f32 = 1.5;

#[derive(Default)]
pub struct Blossom {
    /// How much each station's player is part of a group that has locked in.
    bonds: [f32; MAX_STATIONS],
    share: f32,
}

impl Blossom {
    /// How far the tree is in flower, 0..1.
    pub fn share(&self) -> f32 {
        self.share
    }

    pub(super) fn step(&mut self, ratings: &Ratings) {
        let (mut closest, mut second) = (0.0f32, 0.0f32);
        for (bond, rating) in self.bonds.iter_mut().zip(&ratings.stations) {
            let locked_in = match rating.performer {
                Performer::Visitor => {
                    smoothstep(0.25, 0.65, rating.style.together)
                        * smoothstep(0.25, 0.55, rating.merit)
                }
                Performer::Crowd => 0.0,
            };
            follow_share(bond, locked_in, BOND_LAG_S);
            (closest, second) = (closest.max(*bond), second.max(closest.min(*bond)));
        }
        self.share += (second - self.share).clamp(-STEP_SECONDS / CLOSES_S, STEP_SECONDS / OPENS_S);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Micros;

    fn blossom_with(players: usize, performer: Performer) -> f32 {
        let (mut blossom, mut ratings) = (Blossom::default(), Ratings::silent(Micros::ZERO, 96.0));
        for rating in &mut ratings.stations[..players] {
            (rating.merit, rating.style.together, rating.performer) = (0.8, 0.9, performer);
        }
        (0..900).for_each(|_| blossom.step(&ratings));
        blossom.share()
    }

    #[test]
    fn the_tree_flowers_only_for_two_or_more_visitors() {
        assert!(blossom_with(2, Performer::Visitor) > 0.95);
        assert_eq!(blossom_with(1, Performer::Visitor), 0.0);
        assert_eq!(blossom_with(4, Performer::Crowd), 0.0);
    }
}
