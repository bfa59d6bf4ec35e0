//! What stands in the way of a workshop's controls.

use crate::config::Config;
use crate::model::{Act, Workshop};
use crate::world::World;

/// Each is a sentence for the staff, or `None` if the way is clear.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Obstacles {
    pub to_finale: Option<&'static str>,
    pub to_games: Option<&'static str>,
}

impl Obstacles {
    pub fn of(world: &World, config: &Config) -> Self {
        let is_asleep = (!world.is_open).then_some("The show is asleep. Wake it first");
        let to_games = [
            (
                !config.guide.enabled,
                "The games need the guide birds, which are switched off",
            ),
            (
                config.stations.iter().all(|it| it.out_of_play),
                "No drum is in play",
            ),
            (
                world
                    .visit
                    .staging()
                    .act()
                    .is_some_and(Act::holds_the_stage),
                "The finale is on. Wait for its end, or start again",
            ),
        ];
        Self {
            to_finale: is_asleep,
            to_games: is_asleep.or(to_games
                .into_iter()
                .find_map(|(is_so, words)| is_so.then_some(words))),
        }
    }

    pub fn to(&self, workshop: Workshop) -> Option<&'static str> {
        match workshop {
            Workshop::Restart => None,
            Workshop::Finale => self.to_finale,
            Workshop::Game(_) => self.to_games,
        }
    }
}
