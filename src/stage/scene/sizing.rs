//! How much of the picture each bird may take: all are large while their flock is small, and in a
//! large one only some.

use crate::flock::BirdView;
use crate::model::{MAX_STATIONS, STEP_SECONDS, StationId, smoothstep};
use crate::stage::paint::{mix, quirk};

/// The squares of a flock's wingspans may add up to this, at a tree scale of 1, before its birds
/// are drawn smaller to keep sky between them. A throng has this many times the room.
const ROOM_M2: f32 = 74.0;
const THRONGS_ROOM: f32 = 4.6;
/// So many birds of a flock keep their full size and leave trails.
const PROMINENT: f32 = 110.0;
/// A rare bird is never lost in the mass.
const RARE_PROMINENCE: f32 = 0.6;
/// Until there are this many, birds are larger and brighter still: a first stroke must be answered plainly.
const FIRST_FEW: f32 = 60.0;
/// From the first of these numbers to the second, a flock becomes a throng in which none stands out.
const THRONG: (f32, f32) = (1000.0, 2000.0);
/// Over these numbers its birds turn half clear, or a thick ribbon would flicker.
const TRANSLUCENT: (f32, f32) = (500.0, 1100.0);
/// The birds of a ring are drawn as if their flock had no more than this many.
const RING_BIRDS: f32 = 110.0;
/// A ring's birds have this part of the room: alone, and beside other flocks, whose flicker adds to its own.
const RINGS_ROOM: (f32, f32) = (0.4, 0.15);
/// Any other bird has this part of it beside other flocks.
const COMPANYS_ROOM: f32 = 0.4;
/// A bird between two players has this much limelight, and is this much likelier to stand out.
const TRAVELLER: (f32, f32) = (0.13, 2.0);
/// The birds of other flocks that make company.
const COMPANY: (f32, f32) = (8.0, 70.0);
/// A bird that is streaming in crosses the ring as a stranger does, and counts as so many of them.
const NEWCOMER: f32 = 1.6;
/// The birds of other flocks that fill the sky.
const FULL_SKY: f32 = 520.0;
const CROWDING_EASES_S: f32 = 1.2;

#[derive(Clone, Copy)]
pub struct Sizing {
    /// Below 1 for a bird that stands out, and the lower the more.
    pub rank: f32,
    /// 1 for a bird that stands out, 0 for one of the mass.
    pub prominence: f32,
    /// 1 for the dozen in a ring that are drawn large and pale, so that it is seen to be of birds.
    pub lead: f32,
    /// The enlargement that leaves room in its flock.
    pub in_the_mass: f32,
    /// 1 for the only bird of a flock.
    pub first_few: f32,
    /// 1 among thousands.
    pub throng: f32,
    /// 1 among many hundreds.
    pub translucency: f32,

    /// See [`Densities::company`].
    pub company: f32,
    /// 1 when the sky is full.
    pub ambience: f32,
}

/// How much there is of a flock, with those that are on their way home from it.
#[derive(Clone, Copy, Default)]
struct Density {
    birds: f32,
    wings_m2: f32,
    /// Those in its ring, and the sum of their regard.
    in_ring: f32,
    ring_regard: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Densities {
    flocks: [Density; MAX_STATIONS],
    /// The birds of all flocks but the largest.
    others: f32,
    /// The largest flock's birds that have been there for a while, and those that are still streaming in.
    settled: f32,
    newcomers: f32,
}

impl Densities {
    /// Moves one step towards the flocks that `birds` make.
    pub fn follow(&mut self, birds: &[BirdView], wingspan_m: impl Fn(&BirdView) -> f32) {
        let mut flocks = [Density::default(); MAX_STATIONS];
        for bird in birds {
            let flock = &mut flocks[bird.owner().map_or(0, StationId::index)];
            flock.birds += 1.0;
            flock.in_ring += bird.in_ring;
            flock.ring_regard += bird.in_ring * bird.regard;
            flock.wings_m2 += wingspan_m(bird).powi(2);
        }
        for (eased, flock) in self.flocks.iter_mut().zip(flocks) {
            *eased = eased.towards(flock.at_least_one(), STEP_SECONDS / CROWDING_EASES_S);
        }
        let counts = self.flocks.map(|flock| flock.birds).into_iter();
        let largest = counts.clone().fold(0.0, f32::max);
        self.others = counts.sum::<f32>() - largest - (MAX_STATIONS - 1) as f32;
        self.settled = mix(self.settled, largest, STEP_SECONDS / CROWDING_EASES_S).min(largest);
        self.newcomers = (largest - self.settled) * smoothstep(FIRST_FEW, 2.0 * FIRST_FEW, largest);
    }

    /// How many birds a station's ring has, and their mean regard.
    pub fn ring(&self, station: usize) -> (f32, f32) {
        let flock = self.flocks[station];
        (flock.in_ring, flock.ring_regard / flock.in_ring.max(1.0))
    }

    /// 1 while two or more players have flocks, or one flock grows fast.
    pub fn company(&self) -> f32 {
        smoothstep(
            COMPANY.0,
            COMPANY.1,
            self.others + NEWCOMER * self.newcomers,
        )
    }

    pub fn sizing(&self, bird: &BirdView, is_rare: bool, scale: f32) -> Sizing {
        let of = |station: Option<StationId>| self.flocks[station.map_or(0, StationId::index)];
        let flock = of(bird.owner()).towards(of(bird.former), bird.changing);
        let throng = smoothstep(THRONG.0, THRONG.1, flock.birds);
        let ambience = smoothstep(0.0, FULL_SKY, self.others);
        let translucency = smoothstep(TRANSLUCENT.0, TRANSLUCENT.1, flock.birds);
        let flock = flock.towards(
            flock.at_most(RING_BIRDS),
            bird.in_ring * (1.0 - translucency),
        );
        let shared = (1.0 + (TRAVELLER.1 - 1.0) * bird.limelight / TRAVELLER.0).recip();
        let company = self.company();
        let room = mix(
            mix(
                mix(1.0, COMPANYS_ROOM, company),
                mix(RINGS_ROOM.0, RINGS_ROOM.1, company),
                bird.in_ring,
            ),
            THRONGS_ROOM,
            throng,
        );
        let stands_out_below = mix(0.7, 0.35, company);
        let rank =
            quirk(bird.id, 2) * flock.birds * shared * (1.0 + 0.4 * ambience) / PROMINENT + throng;
        let least = if is_rare { RARE_PROMINENCE } else { 0.0 };
        Sizing {
            rank,
            prominence: smoothstep(stands_out_below, 0.25 * stands_out_below, rank).max(least),
            lead: mix(1.0, 0.3, company)
                * smoothstep(0.15, 0.09, rank)
                * bird.in_ring
                * smoothstep(0.6, 1.0, bird.regard)
                * smoothstep(0.0, FIRST_FEW, flock.birds),
            in_the_mass: (ROOM_M2 * room / flock.wings_m2.max(1.0)).sqrt() * scale,
            first_few: smoothstep(mix(FIRST_FEW, 0.5 * FIRST_FEW, company), 0.0, flock.birds),
            throng,
            translucency,
            company,
            ambience,
        }
    }
}

impl Density {
    fn towards(self, other: Self, share: f32) -> Self {
        Self {
            birds: mix(self.birds, other.birds, share),
            wings_m2: mix(self.wings_m2, other.wings_m2, share),
            in_ring: mix(self.in_ring, other.in_ring, share),
            ring_regard: mix(self.ring_regard, other.ring_regard, share),
        }
    }

    fn at_most(self, birds: f32) -> Self {
        let share = (birds / self.birds.max(1.0)).min(1.0);
        Self {
            birds: self.birds * share,
            wings_m2: self.wings_m2 * share,
            ..self
        }
    }

    /// Easing towards nothing would end in numbers so small that they are slow.
    fn at_least_one(self) -> Self {
        Self {
            birds: self.birds.max(1.0),
            wings_m2: self.wings_m2.max(1.0),
            in_ring: self.in_ring.max(1.0),
            ring_regard: self.ring_regard.max(1.0),
        }
    }
}
