//! Where a visit stands, as band, birds, people and picture need to know it.

use serde::Serialize;

use super::{MAX_STATIONS, Micros, Seasons, smoothstep};

/// Plain data, so the audio callback can take it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Staging {
    /// By station: its visitor is at call and echo, or in a circle game.
    pub listening: [bool; MAX_STATIONS],
    /// By station: its visitor came after the present finale had begun.
    pub latecomers: [bool; MAX_STATIONS],
    /// Everybody who is here listens to a guide, so the music holds back.
    pub is_hushed: bool,
    pub finale: Option<Finale>,
    pub seasons: Seasons,
}

/// The parts of a finale, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Act {
    /// The flocks spiral into the crown, and the band builds.
    Gathering,
    Breath,
    /// The blossom fills the sky, and becomes the season's figure.
    Flight,
    /// It comes back as the next season's leaves, and the music ends.
    Settling,
    /// The finale is over, and it is someone else's turn.
    Lull,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CircleGame {
    Rumble,
    Stop,
    Pulse,
    Round,
}

impl CircleGame {
    pub const ALL: [Self; 4] = [Self::Rumble, Self::Stop, Self::Pulse, Self::Round];

    pub fn name(self) -> &'static str {
        ["rumble", "stop", "pulse", "round"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|it| it.name().eq_ignore_ascii_case(name.trim()))
    }
}

impl Act {
    /// In the lull after it, the drums are the visitors' again.
    pub fn holds_the_stage(self) -> bool {
        self < Self::Lull
    }

    pub fn name(self) -> &'static str {
        ["gathering", "breath", "flight", "settling", "lull"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finale {
    pub act: Act,
    pub since: Micros,
    /// How many came before it. Each differs from the last.
    pub number: usize,
}

impl Staging {
    pub fn act(&self) -> Option<Act> {
        self.finale.map(|finale| finale.act)
    }
}

impl Finale {
    /// How long the blossom takes to leave the tree.
    pub const RELEASE_S: f32 = 1.8;
    /// The flight lasts at least this long.
    pub const FLIGHT_S: f32 = 18.0;
    pub const SETTLING_S: f32 = 8.0;

    /// The time since its present act began.
    pub fn age_s(&self, now: Micros) -> f32 {
        (now - self.since).seconds() as f32
    }

    /// How much of the crown is in the air, 0..1.
    pub fn bareness(&self, now: Micros) -> f32 {
        match self.act {
            Act::Flight => smoothstep(0.0, Self::RELEASE_S, self.age_s(now)),
            Act::Settling => smoothstep(Self::SETTLING_S - 2.0, 1.0, self.age_s(now)),
            Act::Gathering | Act::Breath | Act::Lull => 0.0,
        }
    }
}
