//! Good playing draws people to stand near. They nod, clap and dance as it gets better, and applaud.

use std::ops::Range;

use glam::Vec2;
use rand::RngExt;

use super::roaming;
use super::state::{BodyAction, Commons, Listening, Person, PersonActivity};
use super::thought::THINK_SECONDS;
use super::view::is_child_height;
use crate::model::StationId;

const DRAWN_EVERY_SECONDS: f32 = 2.0;
/// A drum this far off draws half as strongly as one close by.
const EARSHOT_M: f32 = 14.0;
const INTEREST_SECONDS: Range<f32> = 35.0..110.0;
const LINGER_SECONDS: Range<f32> = 2.5..7.0;
const APPLAUSE_SECONDS: Range<f32> = 1.8..3.5;
/// The merits from which the most forward adult nods, claps and dances.
const GROOVES_FROM: [f32; 3] = [0.18, 0.36, 0.58];
/// The most reserved adult needs this much more, and a child this much less.
const RESERVE: f32 = 0.24;
const CHILDS_HEAD_START: f32 = 0.2;
const WORTH_APPLAUSE: f32 = 0.45;
const APPLAUD_EVERY_SECONDS: f32 = 25.0;
const STUCK_SECONDS: f32 = 5.0;

/// Whether some playing draws this person over just now.
pub fn be_drawn(person: &Person, commons: &mut Commons) -> Option<Listening> {
    if person.outing_s < -INTEREST_SECONDS.start || !commons.once_in(DRAWN_EVERY_SECONDS) {
        return None;
    }
    let (audience, at) = (&commons.audience, commons.throng.position(person.index));
    let mut roulette = commons.rng.random::<f32>();
    let pitch = (0..audience.pitches.len()).find(|&index| {
        let pitch = &audience.pitches[index];
        let far = commons.plaza.drums[index].distance(at) / EARSHOT_M;
        if pitch.draw > 0.0 && (pitch.listeners as f32) < audience.deserved(index) {
            roulette -=
                pitch.draw / (1.0 + far * far) * if person.sated_s > 0.0 { 0.3 } else { 1.0 };
        }
        roulette < 0.0
    })?;
    take_a_place(person, pitch, at, 0.25, commons)
}

/// A companion listens from beside their leader.
pub fn join(person: &Person, leader: Listening, commons: &mut Commons) -> Option<Listening> {
    let pitch = &commons.audience.pitches[leader.pitch];
    let (beside, wanted) = (pitch.places[leader.place].at, pitch.draw > 0.0);
    // A child pushes to the front.
    let pull = if is_child_height(person.height_m) {
        0.6
    } else {
        3.0
    };
    let own = wanted.then(|| take_a_place(person, leader.pitch, beside, pull, commons))??;
    Some(Listening {
        place: own.place,
        ..leader
    })
}

/// The free place that is nearest the drum, and with weight `pull` nearest to `near`.
fn take_a_place(
    person: &Person,
    index: usize,
    near: Vec2,
    pull: f32,
    commons: &mut Commons,
) -> Option<Listening> {
    let plaza = &commons.plaza;
    let (pitch, drum) = (&mut commons.audience.pitches[index], plaza.drums[index]);
    let site = plaza.prop_count() + index;
    let line = if commons.usage[site].users > 0 {
        &plaza.sites[site].line[..]
    } else {
        &[]
    };
    let cost = |place: Vec2| place.distance(drum) + pull * place.distance(near);
    let free = (pitch.places.iter().enumerate())
        .filter(|&(number, place)| !pitch.taken[number] && place.region == person.region)
        .filter(|(_, place)| line.iter().all(|waiter| waiter.distance(place.at) > 1.0));
    let costed = free.map(|(number, place)| (cost(place.at), number));
    let (_, place) = costed.min_by(|a, b| a.0.total_cmp(&b.0))?;
    pitch.taken[place] = true;
    pitch.listeners += 1;
    Some(Listening {
        pitch: index,
        place,
        interest_s: commons.rng.random_range(INTEREST_SECONDS),
        linger_s: commons.rng.random_range(LINGER_SECONDS),
        applause_s: 0.0,
        impression: 0.0,
    })
}

/// How many of nodding, clapping and dancing this playing moves a person to.
fn groove_of(person: &Person, draw: f32) -> u8 {
    let reserve = match is_child_height(person.height_m) {
        true => -CHILDS_HEAD_START,
        false => RESERVE * (person.id * 5 % 8) as f32 / 7.0,
    };
    GROOVES_FROM
        .iter()
        .filter(|from| draw > 0.0 && draw - reserve > **from)
        .count() as u8
}

pub fn listen(person: &mut Person, mut listening: Listening, commons: &mut Commons) {
    let pitch = &commons.audience.pitches[listening.pitch];
    let (place, draw) = (pitch.places[listening.place].at, pitch.draw);
    let groove = groove_of(person, draw);
    let too_many = pitch.listeners as f32 > 1.4 * commons.audience.deserved(listening.pitch) + 1.0;
    let drum = commons.plaza.drums[listening.pitch];
    commons.throng.send(person.index, place, person.pace_mps);
    let walker = &mut commons.throng.walkers[person.index];
    walker.face(drum - place);
    let (arrived, stuck) = (walker.has_arrived(), walker.stuck_s() > STUCK_SECONDS);

    listening.interest_s -= THINK_SECONDS;
    listening.applause_s -= THINK_SECONDS;
    if draw == 0.0 || too_many {
        listening.linger_s -= THINK_SECONDS;
    }
    if arrived {
        listening.impression = listening.impression.max(draw);
        let every_s = if draw == 0.0 {
            0.4
        } else {
            APPLAUD_EVERY_SECONDS / (draw * draw)
        };
        if listening.impression > WORTH_APPLAUSE && commons.once_in(every_s) {
            listening.applause_s = commons.rng.random_range(APPLAUSE_SECONDS);
            listening.impression = 0.0;
        }
    }
    person.pose.looking_at = Some(drum);
    if person.pose.groove == 0.0 {
        person.pose.listens_to = Some(StationId::from_index(listening.pitch));
    }
    person.pose.action = match listening.applause_s > 0.0 {
        true => BodyAction::Applauding,
        false if arrived && groove > 0 => BodyAction::Grooving(groove),
        false => BodyAction::None,
    };
    person.activity = PersonActivity::Listen(listening);
    let had_enough = listening.interest_s < 0.0 || listening.linger_s < 0.0;
    if stuck || (had_enough && listening.applause_s <= 0.0) {
        commons.audience.release(&listening);
        person.sated_s = LINGER_SECONDS.end;
        roaming::move_on(person, commons);
    }
}
