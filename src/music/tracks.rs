//! The tracks of a config and its presets. One is heard, and fades into the next.

use std::sync::Arc;

use super::ramp::Ramp;
use super::track_player::TrackPlayer;
use super::{Bus, Recordings, SLICE_FRAMES, Track};
use crate::model::{Beat, Micros};

struct Deck {
    track: Arc<Track>,
    player: TrackPlayer,
    volume: Ramp,
}

pub struct Tracks {
    /// One for each different track.
    decks: Vec<Deck>,
    /// By the config's variant: its place among the `decks`.
    places: Vec<Option<usize>>,
    chosen: Option<usize>,
}

impl Tracks {
    pub fn new(recordings: &Recordings, variant: usize, volume: f32, rate_hz: u32) -> Self {
        let mut decks: Vec<Deck> = Vec::new();
        let heard = recordings.tracks.get(variant).and_then(Option::as_ref);
        let mut place_of = |track: &Arc<Track>| {
            let known = decks.iter().position(|it| Arc::ptr_eq(&it.track, track));
            known.unwrap_or_else(|| {
                let is_heard = heard.is_some_and(|it| Arc::ptr_eq(it, track));
                decks.push(Deck {
                    track: Arc::clone(track),
                    player: TrackPlayer::new(Arc::clone(track), rate_hz),
                    volume: Ramp::new(volume * f32::from(is_heard), 1.0, rate_hz as f32),
                });
                decks.len() - 1
            })
        };
        let places = Vec::from_iter(
            recordings
                .tracks
                .iter()
                .map(|it| it.as_ref().map(&mut place_of)),
        );
        Self {
            chosen: places.get(variant).copied().flatten(),
            decks,
            places,
        }
    }

    /// Slides to this variant's track, at a pace of `frames` from silence to full volume.
    pub fn choose(&mut self, variant: usize, volume: f32, frames: f32) {
        self.chosen = self.places.get(variant).copied().flatten();
        for (place, deck) in self.decks.iter_mut().enumerate() {
            (deck.volume).aim_over(volume * f32::from(self.chosen == Some(place)), frames);
        }
    }

    /// `None` while no track is heard. One that fades out no longer keeps to the beat.
    pub fn play(&mut self, beat: &Beat, starts_at: Micros, frames: usize) -> Option<[Bus; 2]> {
        let mut sum = None;
        for (place, deck) in self.decks.iter_mut().enumerate() {
            if deck.volume.is_shut() {
                continue;
            }
            let beat = (self.chosen == Some(place)).then_some(beat);
            let stereo = deck.player.play(beat, starts_at, frames);
            let sum = sum.get_or_insert([[0.0; SLICE_FRAMES]; 2]);
            for frame in 0..frames {
                let gain = deck.volume.advance();
                (0..2).for_each(|side| sum[side][frame] += gain * stereo[side][frame]);
            }
        }
        sum
    }
}
