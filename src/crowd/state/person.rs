//! One person: who they are, who they came with, and what they are up to.

use glam::Vec2;

use super::audience::Listening;
use super::pose::{BodyAction, Pose};
use super::visit::PropVisit;
use crate::crowd::plaza::Region;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Alone,
    Leads(usize),
    Follows(usize),
}

impl Party {
    pub fn companion(self) -> Option<usize> {
        match self {
            Self::Alone => None,
            Self::Leads(other) | Self::Follows(other) => Some(other),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum PersonActivity {
    /// Not in the plaza: the next to enter takes over this index.
    Away,
    /// Standing and looking about, before deciding what next.
    Pause {
        left_s: f32,
    },
    Stroll {
        to: Vec2,
    },
    /// Keeping beside whoever leads their party.
    Accompany,
    Chat {
        with: usize,
        left_s: f32,
    },
    PropVisit(PropVisit),
    Listen(Listening),
    Leave {
        gate: Vec2,
    },
    Vanish,
}

#[derive(Clone, Copy, Debug)]
pub struct Person {
    /// The person's index in the crowd's lists, which is reused.
    pub index: usize,
    pub id: u64,
    pub party: Party,
    pub region: Region,
    pub height_m: f32,
    pub pace_mps: f32,
    pub came_by: Vec2,
    /// The time until the person feels like going home.
    pub outing_s: f32,
    /// The time until anything can catch the person's eye again.
    pub sated_s: f32,
    /// How long the person has stood still.
    pub still_s: f32,
    pub last_site: Option<usize>,
    pub activity: PersonActivity,
    pub pose: Pose,
}

impl Person {
    pub fn is_present(&self) -> bool {
        !matches!(self.activity, PersonActivity::Away)
    }

    /// Whether the person is doing nothing that they would mind dropping.
    pub fn is_free(&self) -> bool {
        matches!(
            self.activity,
            PersonActivity::Pause { .. } | PersonActivity::Stroll { .. }
        )
    }

    pub fn take_up(&mut self, activity: PersonActivity) {
        self.activity = activity;
        (self.pose.action, self.pose.looking_at) = (BodyAction::None, None);
    }
}
