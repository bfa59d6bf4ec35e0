//! The day's own birds, in the tree.

use std::ops::Range;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::model::{Micros, Rng, TapKind, slide};
use crate::visit::news::Outbox;
use crate::visit::own_bird::OwnBird;

/// Beyond so many, the oldest gives up its perch.
pub const PERCHES: usize = 200;
const LEAVES_S: f32 = 3.0;
/// Staff hear it all day.
const SINGS_EVERY_S: Range<f64> = 50.0..110.0;

/// A bird and its place, as they outlast a restart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Perched {
    pub perch: u8,
    #[serde(flatten)]
    pub bird: OwnBird,
}

#[derive(Clone, Copy, Debug)]
pub struct RoostingBird {
    pub perched: Perched,
    /// Unless that was before the show began.
    pub hatched_at: Option<Micros>,
    /// When its latest song began.
    pub sang_at: Option<Micros>,
    /// It falls to 0 as the bird leaves.
    pub presence: f32,
    is_leaving: bool,
    is_the_demos: bool,
}

#[derive(Default)]
pub struct Roost {
    /// The oldest first.
    pub birds: Vec<RoostingBird>,
    next_song: Option<Micros>,
}

impl Roost {
    /// Takes back the birds of an earlier run.
    pub fn restore(&mut self, birds: &[Perched]) {
        let sound = birds
            .iter()
            .filter(|it| it.bird.is_sound() && usize::from(it.perch) < PERCHES);
        sound.for_each(|perched| self.seat(*perched, None, false));
        self.birds.retain(|it| !it.is_leaving);
    }

    /// Those of real visitors.
    pub fn to_keep(&self) -> Vec<Perched> {
        let kept = self.staying().filter(|it| !it.is_the_demos);
        kept.map(|it| it.perched).collect()
    }

    pub fn count(&self) -> usize {
        self.staying().count()
    }

    fn staying(&self) -> impl DoubleEndedIterator<Item = &RoostingBird> {
        self.birds.iter().filter(|it| !it.is_leaving)
    }

    pub(super) fn add(
        &mut self,
        bird: OwnBird,
        now: Micros,
        is_the_demos: bool,
        outbox: &mut Outbox,
    ) {
        let latest = self.staying().next_back();
        let perch = latest.map_or(0, |it| (it.perched.perch + 1) % PERCHES as u8);
        self.seat(Perched { perch, bird }, Some(now), is_the_demos);
        let sings_at = now + Micros::from_seconds(OwnBird::SINGS_AFTER_S.into());
        self.sing(self.birds.len() - 1, sings_at, TapKind::Song, outbox);
    }

    fn seat(&mut self, perched: Perched, hatched_at: Option<Micros>, is_the_demos: bool) {
        self.send_away(|it| it.perched.perch == perched.perch);
        self.birds.push(RoostingBird {
            perched,
            hatched_at,
            sang_at: None,
            presence: 1.0,
            is_leaving: false,
            is_the_demos,
        });
    }

    pub fn empty(&mut self) {
        self.send_away(|_| true);
    }

    pub fn dismiss_demo(&mut self) {
        self.send_away(|it| it.is_the_demos);
    }

    fn send_away(&mut self, goes: impl Fn(&RoostingBird) -> bool) {
        (self.birds.iter_mut()).for_each(|it| it.is_leaving |= goes(it));
    }

    /// Now and then one sings, while the gallery `is_deserted`.
    pub(super) fn step(
        &mut self,
        now: Micros,
        is_deserted: bool,
        rng: &mut Rng,
        outbox: &mut Outbox,
    ) {
        self.birds.retain_mut(|it| {
            slide(&mut it.presence, !it.is_leaving, [LEAVES_S; 2]);
            it.presence > 0.0
        });
        if !is_deserted || self.birds.is_empty() {
            if self.next_song.take().is_some() {
                outbox.call_off(|tap| matches!(tap.kind, TapKind::RoostSong(_)));
            }
        } else if self.next_song.is_none_or(|due| now >= due) {
            let next = now + Micros::from_seconds(rng.random_range(SINGS_EVERY_S));
            if self.next_song.replace(next).is_some() {
                let singer = rng.random_range(0..self.birds.len());
                self.sing(
                    singer,
                    now + Micros::from_millis(200),
                    TapKind::RoostSong,
                    outbox,
                );
            }
        }
    }

    fn sing(&mut self, singer: usize, from: Micros, kind: fn(u8) -> TapKind, outbox: &mut Outbox) {
        let bird = self.birds[singer].perched.bird;
        self.birds[singer].sang_at = Some(from);
        for (after_s, pitch) in bird.song() {
            let time = from + Micros::from_seconds(after_s.into());
            outbox.sound(bird.station(), time, 105, kind(pitch));
        }
    }
}
