//! How much of the picture each bird may take: all are large while they are few, and in a throng
//! only some.

use crate::flock::BirdView;
use crate::model::{MAX_STATIONS, STEP_SECONDS, StationId, smoothstep};
use crate::stage::curves::{mix, quirk};

/// The squares of a flock's wingspans may add up to this, at a tree scale of 1, before its birds
/// are drawn smaller to keep sky between them.
const ROOM_M2: f32 = 75.0;
/// So many birds of a flock keep their full size and leave trails.
const PROMINENT: f32 = 110.0;
/// From the first of these numbers to the second, a flock becomes a throng in which none stands out.
const THRONG: (f32, f32) = (1000.0, 2500.0);
/// A rare bird is never lost in the mass.
const RARE_PROMINENCE: f32 = 0.6;
/// Until there are this many, birds are larger and brighter still: a first stroke must be answered plainly.
const FIRST_FEW: f32 = 60.0;
/// The birds of other flocks that make company, and that fill the sky.
const COMPANY: (f32, f32) = (15.0, 60.0);
const BUSTLE: (f32, f32) = (0.0, 700.0);
const CROWDING_EASES_S: f32 = 1.2;

#[derive(Clone, Copy)]
pub struct Sizing {
    /// 1 for a bird that stands out, 0 for one of the mass.
    pub prominence: f32,
    /// The enlargement that leaves room in the densest flock.
    pub in_the_mass: f32,
    /// 1 in an empty sky.
    pub first_few: f32,
    /// 1 among thousands.
    pub throng: f32,
    /// 1 while two or more players have flocks.
    pub company: f32,
    /// 1 when the sky is full.
    pub bustle: f32,
}

/// How much there is of a flock.
#[derive(Clone, Copy, Default)]
pub struct Density {
    birds: f32,
    wings_m2: f32,
    /// The birds of all the other flocks.
    others: f32,
}

impl Density {
    /// Moves one step towards the densest of the flocks that `birds` make.
    pub fn follow_the_densest(
        &mut self,
        birds: &[BirdView],
        wingspan_m: impl Fn(&BirdView) -> f32,
    ) {
        let mut flocks = [Self::default(); MAX_STATIONS + 1];
        for bird in birds {
            let flock = &mut flocks[bird.station.map_or(MAX_STATIONS, StationId::index)];
            flock.birds += 1.0;
            flock.wings_m2 += wingspan_m(bird).powi(2);
        }
        let follow = |value: &mut f32, of: fn(&Self) -> f32| {
            let most = flocks.iter().map(of).fold(1.0, f32::max);
            *value = mix(*value, most, STEP_SECONDS / CROWDING_EASES_S);
        };
        follow(&mut self.birds, |flock| flock.birds);
        follow(&mut self.wings_m2, |flock| flock.wings_m2);
        let counts = flocks[..MAX_STATIONS].iter().map(|flock| flock.birds);
        let others = counts.clone().sum::<f32>() - counts.fold(0.0, f32::max);
        self.others = mix(self.others, others, STEP_SECONDS / CROWDING_EASES_S);
    }

    /// Below 1 for a bird that stands out, and the lower the more. Any flock has as many of each rank.
    pub fn rank(&self, bird: u64) -> f32 {
        quirk(bird, 2) * (self.birds + 0.25 * self.others) / PROMINENT + self.throng()
    }

    pub fn is_throng(&self) -> bool {
        self.birds > THRONG.0
    }

    fn throng(&self) -> f32 {
        smoothstep(THRONG.0, THRONG.1, self.birds)
    }

    pub fn sizing(&self, bird: u64, is_rare: bool, scale: f32) -> Sizing {
        let least = if is_rare { RARE_PROMINENCE } else { 0.0 };
        Sizing {
            prominence: smoothstep(1.0, 0.25, self.rank(bird)).max(least),
            throng: self.throng(),
            company: smoothstep(COMPANY.0, COMPANY.1, self.others),
            bustle: smoothstep(BUSTLE.0, BUSTLE.1, self.others),
            in_the_mass: (ROOM_M2 * (1.0 + 2.6 * self.throng()) / self.wings_m2.max(1.0)).sqrt()
                * scale,
            first_few: smoothstep(FIRST_FEW, 0.0, self.birds),
        }
    }
}
