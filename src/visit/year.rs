//! The tree's year. Each finale leaves it in the next season, unless the venue holds one.

use crate::config::{Config, Season};
use crate::model::{Act, Finale, STEP_SECONDS, SeasonId, Seasons};

/// A change of season is over just before a finale's settling is.
const TURN_S: f32 = Finale::SETTLING_S - 1.0;

#[derive(Clone, Copy)]
pub enum SeasonHold {
    None,
    ForGood(SeasonId),
    ByPreset(SeasonId),
}

impl SeasonHold {
    pub fn of(config: &Config) -> Self {
        match (config.picture.held_season(), config.preset) {
            (None, _) => Self::None,
            (Some(held), None) => Self::ForGood(held),
            (Some(held), Some(_)) => Self::ByPreset(held),
        }
    }
}

pub struct Year {
    /// The season that the tree is in, or is on its way to.
    pub due: SeasonId,
    pub seasons: Seasons,
    is_held: bool,
    /// The year's own season, while a preset shows another.
    beneath: Option<SeasonId>,
    /// How long the coming season has been known.
    noticed_s: f32,
}

impl Year {
    pub fn new(resumed: SeasonId, hold: SeasonHold) -> Self {
        let mut year = Self {
            due: resumed,
            seasons: Seasons::only(resumed),
            is_held: false,
            beneath: None,
            noticed_s: 0.0,
        };
        year.hold(hold);
        year.seasons = Seasons::only(year.due);
        year
    }

    /// A year that the venue lets go again goes on from the season that was held.
    pub fn hold(&mut self, hold: SeasonHold) {
        let own = self.own_season();
        (self.due, self.is_held, self.beneath) = match hold {
            SeasonHold::None => (own, false, None),
            SeasonHold::ForGood(held) => (held, true, None),
            SeasonHold::ByPreset(held) => (held, true, Some(own)),
        };
    }

    /// Where the year stands, whatever a preset shows.
    pub fn own_season(&self) -> SeasonId {
        self.beneath.unwrap_or(self.due)
    }

    /// Call it as a finale begins to settle.
    pub fn move_on(&mut self) {
        self.due = self.after_a_finale();
    }

    fn after_a_finale(&self) -> SeasonId {
        if self.is_held {
            self.due
        } else {
            Season::after(self.due)
        }
    }

    pub fn step(&mut self, act: Option<Act>) {
        let is_before_settling = act.is_some_and(|act| act < Act::Settling);
        let next = if is_before_settling {
            self.after_a_finale()
        } else {
            self.due
        };
        let seasons = &mut self.seasons;
        if seasons.turned == 0.0 && seasons.coming != next {
            (seasons.coming, self.noticed_s) = (next, 0.0);
        }
        self.noticed_s += STEP_SECONDS;
        let may_begin = seasons.coming != seasons.present
            && self.noticed_s >= Seasons::NOTICE_S
            && !is_before_settling;
        if may_begin || seasons.turned > 0.0 {
            seasons.turned += STEP_SECONDS / TURN_S;
        }
        if seasons.turned >= 1.0 {
            *seasons = Seasons::only(seasons.coming);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Also checks that no season's share of the picture ever jumps.
    fn pass(year: &mut Year, act: Option<Act>, seconds: f32) {
        let shares = |year: &Year| {
            let mut shares = vec![0.0; Season::all().len()];
            year.seasons
                .showing()
                .for_each(|(id, share)| shares[id.0] += share);
            shares
        };
        for _ in 0..(seconds / STEP_SECONDS) as usize {
            let before = shares(year);
            year.step(act);
            assert!(
                before
                    .iter()
                    .zip(shares(year))
                    .all(|(a, b)| (a - b).abs() < 0.005)
            );
        }
    }

    fn finale(year: &mut Year) -> usize {
        let before = year.seasons.prevailing();
        pass(year, Some(Act::Flight), 20.0);
        assert_eq!(Vec::from_iter(year.seasons.showing()), [(before, 1.0)]);
        year.move_on();
        pass(year, Some(Act::Settling), Finale::SETTLING_S);
        assert_eq!(year.seasons, Seasons::only(year.due));
        year.due.0
    }

    #[test]
    fn each_finale_settles_into_the_next_season_and_the_year_comes_round() {
        let (mut year, count) = (
            Year::new(SeasonId(0), SeasonHold::None),
            Season::all().len(),
        );
        for finales in 1..=count {
            assert_eq!(finale(&mut year), finales % count);
        }
    }

    #[test]
    fn a_held_season_comes_gently_outlasts_finales_and_is_where_the_year_goes_on_from() {
        let mut year = Year::new(SeasonId(0), SeasonHold::None);
        year.hold(SeasonHold::ForGood(SeasonId(3)));
        pass(&mut year, None, 4.0);
        year.hold(SeasonHold::ForGood(SeasonId(1)));
        pass(&mut year, None, 15.0);
        assert_eq!((year.seasons.present.0, finale(&mut year)), (1, 1));
        year.hold(SeasonHold::None);
        assert_eq!(finale(&mut year), 2);
    }

    #[test]
    fn a_presets_season_leaves_the_year_where_it_was() {
        let mut year = Year::new(SeasonId(1), SeasonHold::ByPreset(SeasonId(3)));
        assert_eq!((finale(&mut year), year.own_season().0), (3, 1));
        year.hold(SeasonHold::None);
        pass(&mut year, None, 15.0);
        assert_eq!(year.seasons.present.0, 1);
    }
}
