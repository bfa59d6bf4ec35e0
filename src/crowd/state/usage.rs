//! Who holds the places at one prop, and who waits for them.

use std::collections::VecDeque;

use crate::crowd::plaza::{Site, Spot};

/// Users of one prop stand at least this far apart.
const ELBOW_ROOM_M: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub who: usize,
    pub spot: Spot,
    pub arrived: bool,
    pub from_the_line: bool,
    /// What is left of the stay, once it is under way.
    pub stay_s: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Waiter {
    pub who: usize,
    /// The waiter's place on the site's line. It lags behind their turn until they notice a gap.
    pub place: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Usage {
    pub holds: Vec<Hold>,
    pub line: VecDeque<Waiter>,
    /// How many people are on a visit to the prop, from the first look on.
    pub users: usize,
    /// A drum lets only so many more join its line, and serves them only when called.
    pub tickets: Option<usize>,
    pub paused: bool,
}

impl Usage {
    pub fn of(site: &Site) -> Self {
        Self {
            tickets: site.drum.map(|_| 0),
            paused: site.drum.is_some(),
            ..Self::default()
        }
    }

    pub fn free_spots<'a>(&'a self, site: &'a Site) -> impl Iterator<Item = &'a Spot> {
        let offered = if self.holds.len() < site.prop.places {
            &site.spots[..]
        } else {
            &[]
        };
        offered.iter().filter(|spot| {
            let apart = |hold: &Hold| hold.spot.stand.distance(spot.stand) >= ELBOW_ROOM_M;
            self.holds.iter().all(apart)
        })
    }

    fn has_a_free_place(&self, site: &Site) -> bool {
        !self.paused && self.free_spots(site).next().is_some()
    }

    fn on_their_way(&self) -> impl Iterator<Item = &Hold> {
        self.holds.iter().filter(|hold| !hold.arrived)
    }

    /// Whether a newcomer can take a place without passing anyone who has waited.
    pub fn has_room(&self, site: &Site) -> bool {
        self.tickets.is_none()
            && self.line.is_empty()
            && self.on_their_way().all(|hold| !hold.from_the_line)
            && self.has_a_free_place(site)
    }

    pub fn can_serve(&self, who: usize, site: &Site) -> bool {
        self.line.front().is_some_and(|head| head.who == who) && self.has_a_free_place(site)
    }

    /// Nobody overtakes between the line and the prop.
    pub fn may_begin(&self, who: usize) -> bool {
        let mut before = self.on_their_way().take_while(|hold| hold.who != who);
        before.all(|hold| !hold.from_the_line)
    }

    /// A line starts only once those who came before it have reached their places.
    pub fn can_be_joined(&self) -> bool {
        self.on_their_way().all(|hold| hold.from_the_line)
    }

    /// The place behind the last in line, unless the line is full or closed.
    pub fn end_of_line(&self, site: &Site) -> Option<usize> {
        let end = self.line.back().map_or(0, |last| last.place + 1);
        (end < site.line.len() && self.tickets != Some(0)).then_some(end)
    }

    pub fn turn_of(&self, who: usize) -> Option<usize> {
        self.line.iter().position(|waiter| waiter.who == who)
    }

    pub fn hold_of(&mut self, who: usize) -> Option<&mut Hold> {
        self.holds.iter_mut().find(|hold| hold.who == who)
    }

    /// Gives up a person's place in the line or at the prop, and ends their visit.
    pub fn release(&mut self, who: usize) {
        self.line.retain(|waiter| waiter.who != who);
        self.holds.retain(|hold| hold.who != who);
        self.users -= 1;
    }
}
