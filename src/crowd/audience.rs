//! Good playing draws people to stand near, sway and applaud.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;
use rand::RngExt;

use super::person::{Activity, Person};
use super::plaza::{Place, Plaza};
use super::pose::Act;
use super::scene::Scene;
use super::{THINK_SECONDS, outing};
use crate::model::{Micros, Ratings, Stroke};

/// The rows in which listeners stand round a drum.
const ROWS_M: [f32; 4] = [2.3, 3.1, 3.9, 4.7];
const SHOULDER_TO_SHOULDER_M: f32 = 0.9;
/// The share of the crowd that one perfect drummer holds, and that all together can.
const SHARE_FOR_ONE: f32 = 0.35;
const SHARE_FOR_ALL: f32 = 0.65;
/// The crowd is less taken with its own drumming.
const OWN_DRUMMING: f32 = 0.3;
const FAINTEST_DRAW: f32 = 0.12;
const DRAWN_EVERY_SECONDS: f32 = 2.0;
/// A drum this far off draws half as strongly as one close by.
const EARSHOT_M: f32 = 14.0;
/// A drummer has stopped after this long without a stroke.
const SILENCE: Micros = Micros::from_millis(2500);
const INTEREST_SECONDS: Range<f32> = 35.0..110.0;
const LINGER_SECONDS: Range<f32> = 2.5..7.0;
const APPLAUSE_SECONDS: Range<f32> = 1.8..3.5;
const WORTH_SWAYING: f32 = 0.3;
const WORTH_APPLAUSE: f32 = 0.45;
const APPLAUD_EVERY_SECONDS: f32 = 25.0;
const STUCK_SECONDS: f32 = 5.0;

/// One drum, as the crowd hears it.
#[derive(Clone, Debug, Default)]
struct Pitch {
    places: Vec<Place>,
    taken: Vec<bool>,
    listeners: usize,
    last_stroke: Option<Micros>,
    /// The merit of the playing while it lasts, in 0..1.
    draw: f32,
}

#[derive(Clone, Debug)]
pub struct Audience {
    pitches: Vec<Pitch>,
    crowd_size: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Listening {
    pitch: usize,
    place: usize,
    interest_s: f32,
    /// How long they stay once the playing no longer holds them.
    linger_s: f32,
    applause_s: f32,
    /// The best that they have heard since they last applauded.
    impression: f32,
}

impl Audience {
    pub fn new(plaza: &Plaza, crowd_size: usize) -> Self {
        let mut pitches: Vec<Pitch> = Vec::new();
        for &drum in &plaza.drums {
            let nearest_drum = |at: Vec2| {
                let theirs = |other: &Vec2| other.distance(at) < drum.distance(at) - 0.5;
                !plaza.drums.iter().any(theirs)
            };
            let unclaimed = |at: Vec2| {
                let mut claimed = pitches.iter().flat_map(|pitch| &pitch.places);
                claimed.all(|place| place.at.distance(at) > SHOULDER_TO_SHOULDER_M * 0.8)
            };
            let places: Vec<Place> = rows_round(drum)
                .filter(|&at| nearest_drum(at) && unclaimed(at) && plaza.is_backstage(at, drum))
                .filter(|&at| !plaza.upstages_a_drum(at) && !plaza.is_in_the_way(at))
                .filter(|&at| {
                    plaza.masonry.is_in_sight(at, drum) || !plaza.masonry.has_room(drum, 0.0)
                })
                .filter_map(|at| plaza.place(at))
                .collect();
            pitches.push(Pitch {
                taken: vec![false; places.len()],
                places,
                ..Pitch::default()
            });
        }
        Self {
            pitches,
            crowd_size: crowd_size as f32,
        }
    }

    pub fn hear(&mut self, stroke: &Stroke) {
        if let Some(pitch) = self.pitches.get_mut(stroke.station.index()) {
            pitch.last_stroke = Some(stroke.time);
        }
    }

    pub fn judge(&mut self, now: Micros, ratings: &Ratings) {
        for (pitch, rating) in self.pitches.iter_mut().zip(&ratings.stations) {
            let playing = pitch.last_stroke.is_some_and(|last| now - last < SILENCE);
            let draw = rating.merit * if rating.by_crowd { OWN_DRUMMING } else { 1.0 };
            pitch.draw = if playing && draw >= FAINTEST_DRAW {
                draw
            } else {
                0.0
            };
        }
    }

    pub fn best_drum(&self, plaza: &Plaza) -> Option<Vec2> {
        let pitches = self.pitches.iter().zip(&plaza.drums);
        let best = pitches.max_by(|a, b| a.0.draw.total_cmp(&b.0.draw));
        best.filter(|(pitch, _)| pitch.draw > 0.0)
            .map(|(_, &at)| at)
    }

    /// How many listeners a drum can hold: more for the better player.
    fn deserved(&self, pitch: usize) -> f32 {
        let all: f32 = self.pitches.iter().map(|pitch| pitch.draw).sum();
        let share = SHARE_FOR_ONE.min(SHARE_FOR_ALL / all.max(FAINTEST_DRAW));
        let Pitch { draw, places, .. } = &self.pitches[pitch];
        draw * (share * self.crowd_size).min(places.len() as f32)
    }

    pub fn release(&mut self, listening: &Listening) {
        let pitch = &mut self.pitches[listening.pitch];
        pitch.taken[listening.place] = false;
        pitch.listeners -= 1;
    }

    #[cfg(test)]
    pub fn places_taken(&self) -> usize {
        let taken = self.pitches.iter().flat_map(|pitch| &pitch.taken);
        taken.filter(|&&taken| taken).count()
    }
}

/// Loose rows, so that they do not look drawn with compasses.
fn rows_round(drum: Vec2) -> impl Iterator<Item = Vec2> {
    ROWS_M.into_iter().flat_map(move |row_m| {
        let count = (TAU * row_m / SHOULDER_TO_SHOULDER_M) as usize;
        (0..count).map(move |place| {
            let stagger_m = 0.14 * (place as f32 * 2.4 + drum.x).sin();
            drum + Vec2::from_angle(TAU * place as f32 / count as f32 + row_m) * (row_m + stagger_m)
        })
    })
}

/// Whether some playing draws this person over just now.
pub fn be_drawn(person: &Person, scene: &mut Scene) -> Option<Listening> {
    if person.outing_s < -INTEREST_SECONDS.start || !scene.once_in(DRAWN_EVERY_SECONDS) {
        return None;
    }
    let (audience, at) = (&scene.audience, scene.throng.position(person.index));
    let mut roulette = scene.chance.random::<f32>();
    let pitch = (0..audience.pitches.len()).find(|&index| {
        let pitch = &audience.pitches[index];
        let far = scene.plaza.drums[index].distance(at) / EARSHOT_M;
        if pitch.draw > 0.0 && (pitch.listeners as f32) < audience.deserved(index) {
            roulette -=
                pitch.draw / (1.0 + far * far) * if person.sated_s > 0.0 { 0.3 } else { 1.0 };
        }
        roulette < 0.0
    })?;
    take_a_place(person, pitch, at, 0.25, scene)
}

/// A companion listens from beside their leader.
pub fn join(person: &Person, leader: Listening, scene: &mut Scene) -> Option<Listening> {
    let pitch = &scene.audience.pitches[leader.pitch];
    let (beside, wanted) = (pitch.places[leader.place].at, pitch.draw > 0.0);
    let own = wanted.then(|| take_a_place(person, leader.pitch, beside, 3.0, scene))??;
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
    scene: &mut Scene,
) -> Option<Listening> {
    let plaza = &scene.plaza;
    let (pitch, drum) = (&mut scene.audience.pitches[index], plaza.drums[index]);
    let site = plaza.prop_count() + index;
    let line = if scene.usage[site].visitors > 0 {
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
        interest_s: scene.chance.random_range(INTEREST_SECONDS),
        linger_s: scene.chance.random_range(LINGER_SECONDS),
        applause_s: 0.0,
        impression: 0.0,
    })
}

pub fn listen(person: &mut Person, mut listening: Listening, scene: &mut Scene) {
    let pitch = &scene.audience.pitches[listening.pitch];
    let (place, draw) = (pitch.places[listening.place].at, pitch.draw);
    let too_many = pitch.listeners as f32 > 1.4 * scene.audience.deserved(listening.pitch) + 1.0;
    let drum = scene.plaza.drums[listening.pitch];
    scene.throng.send(person.index, place, person.pace_mps);
    let walker = &mut scene.throng.walkers[person.index];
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
        if listening.impression > WORTH_APPLAUSE && scene.once_in(every_s) {
            listening.applause_s = scene.chance.random_range(APPLAUSE_SECONDS);
            listening.impression = 0.0;
        }
    }
    person.pose.looking_at = Some(drum);
    person.pose.act = match listening.applause_s > 0.0 {
        true => Act::Applauding,
        false if arrived && draw > WORTH_SWAYING => Act::Swaying,
        false => Act::None,
    };
    person.activity = Activity::Listen(listening);
    let had_enough = listening.interest_s < 0.0 || listening.linger_s < 0.0;
    if stuck || (had_enough && listening.applause_s <= 0.0) {
        scene.audience.release(&listening);
        person.sated_s = LINGER_SECONDS.end;
        outing::move_on(person, scene);
    }
}
