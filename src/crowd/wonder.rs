//! At the finale people stop, look up, point and applaud, each in their own time.

use glam::Vec2;

use super::state::{Awe, Commons, Person, PersonActivity, Spectacle};

const NOTICES_IN_SECONDS: f32 = 1.5;
const POINTS_EVERY_SECONDS: f32 = 4.0;
const POINTS_FOR_SECONDS: f32 = 3.5;
const JOINS_APPLAUSE_IN_SECONDS: f32 = 0.7;
const TIRES_IN_SECONDS: f32 = 0.8;

/// Turns a person to the finale. They `may_stop` if they are only strolling, and in nobody's way.
pub fn marvel(person: &mut Person, may_stop: bool, commons: &mut Commons) {
    let (next, in_seconds) = match (commons.spectacle, person.pose.awe) {
        (None, Awe::None) => return,
        (None, _) => (Awe::None, TIRES_IN_SECONDS),
        (Some(Spectacle::Stirring), _) => (Awe::Gazing, NOTICES_IN_SECONDS),
        (Some(Spectacle::Aloft), Awe::Pointing) => (Awe::Gazing, POINTS_FOR_SECONDS),
        (Some(Spectacle::Aloft), _) => (Awe::Pointing, POINTS_EVERY_SECONDS),
        (Some(Spectacle::Ending), _) => (Awe::Applauding, JOINS_APPLAUSE_IN_SECONDS),
    };
    if commons.once_in(in_seconds) {
        person.pose.awe = next;
    }
    if may_stop && person.pose.awe != Awe::None {
        person.take_up(PersonActivity::Pause { left_s: 1.0 });
        let to_the_tree = Vec2::ZERO - commons.throng.position(person.index);
        commons.throng.walkers[person.index].face(to_the_tree);
    }
}
