//! Where the tree stands in its year.

use super::smoothstep;

/// A season's place in the year, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeasonId(pub usize);

/// The season, and the one that it is about to give way to. Between changes they are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seasons {
    pub present: SeasonId,
    pub coming: SeasonId,
    /// How far the change has come, 0..1. It is 0 for a while first, so that the picture can prepare.
    pub turned: f32,
}

impl Seasons {
    /// The shortest time for which a coming season is known before any of it shows.
    pub const NOTICE_S: f32 = 2.0;

    pub fn only(season: SeasonId) -> Self {
        Self {
            present: season,
            coming: season,
            turned: 0.0,
        }
    }

    /// How much of the coming season shows, 0..1.
    pub fn blend(&self) -> f32 {
        smoothstep(0.0, 1.0, self.turned)
    }

    /// Each season that can be seen, with its share of the picture.
    pub fn showing(self) -> impl Iterator<Item = (SeasonId, f32)> {
        let both = [
            (self.present, 1.0 - self.blend()),
            (self.coming, self.blend()),
        ];
        both.into_iter().filter(|(_, share)| *share > 0.0)
    }

    /// The season that has the greater share.
    pub fn prevailing(&self) -> SeasonId {
        if self.turned < 0.5 {
            self.present
        } else {
            self.coming
        }
    }
}
