//! The band: it composes as it goes, on the judge's beat, and fills out as people play well.

mod feel;
mod harmony;
mod instruments;
mod melody;
mod players;

use self::feel::Feel;
use self::players::{Players, Tick};
use super::room::Room;
use super::voices::{Placement, Voices};
use super::{Bus, SLICE_FRAMES};
use crate::model::{Beat, Micros, Ratings, Stroke, chance_for};

/// Keeps the full band a few dB under one drummer.
const LEVEL: f32 = 0.23;
const ROOM_RING_SECONDS: f32 = 2.8;
const ROOM_LEVEL: f32 = 0.16;
/// The bass plays one note at a time.
const BASS_HANDOVER_SECONDS: f32 = 0.15;
/// When the beat jumps by more than this, the band goes on from there and plays nothing it missed.
const LOST_BEATS: f64 = 0.1;

pub struct Band {
    feel: Feel,
    players: Players,
    /// Each voice is tagged with whether it is the bass.
    voices: Voices<bool>,
    /// The next half beat to be played, counted from the first beat.
    next_step: i64,
    rate_hz: f64,
}

impl Band {
    pub fn new(rate_hz: f32, seed: u64) -> Self {
        let room = Room::new(ROOM_RING_SECONDS, ROOM_LEVEL, rate_hz);
        Self {
            feel: Feel::default(),
            players: Players::new(chance_for("band", seed)),
            voices: Voices::new(room, rate_hz, chance_for("band noise", seed)),
            next_step: 0,
            rate_hz: f64::from(rate_hz),
        }
    }

    pub fn follow(&mut self, ratings: &Ratings) {
        self.feel.follow(ratings);
    }

    pub fn hear(&mut self, stroke: &Stroke, beat: &Beat) {
        self.feel.hear(stroke, beat);
    }

    /// The next `frames`, in stereo.
    pub fn play(&mut self, beat: &Beat, starts_at: Micros, frames: usize) -> [Bus; 2] {
        self.feel.pass(frames as f64 / self.rate_hz, starts_at);
        let count = beat.count_at(starts_at);
        if !(-LOST_BEATS..2.0).contains(&(self.next_count() - count)) {
            self.next_step = (count * 2.0).ceil() as i64;
        }
        let beat_s = 60.0 / beat.bpm();
        let wait_frames = ((self.next_count() - count) * beat_s * self.rate_hz).round() as usize;
        if wait_frames < frames {
            self.play_step(beat, wait_frames);
            self.next_step = self.next_step.wrapping_add(1);
        }
        let mut stereo = [[0.0; SLICE_FRAMES]; 2];
        self.voices.add_to(&mut stereo, frames);
        stereo
    }

    /// The count at which the next step falls.
    fn next_count(&self) -> f64 {
        let off_beat = self.next_step.rem_euclid(2) as f64;
        self.next_step.div_euclid(2) as f64 + off_beat * self.feel.off_beat()
    }

    /// The next step as the players count it, with four beats to every bar. A bar of three leaves
    /// out the third of them, and only a downbeat is the first.
    fn written_step(&self, beat: &Beat) -> i64 {
        let count = self.next_step.div_euclid(2);
        let bars = beat.bars_by(count as f64);
        let bar = bars.floor() as i64;
        let place = match (beat.place_in_bar(count), beat.beats_in_bar()) {
            _ if bars.fract() == 0.0 => 0,
            (0, _) | (2, 3) => 3,
            (place, _) => place,
        };
        2 * (4 * bar + i64::from(place)) + self.next_step.rem_euclid(2)
    }

    fn play_step(&mut self, beat: &Beat, wait_frames: usize) {
        let tick = Tick {
            step: self.written_step(beat),
            beat_s: (60.0 / beat.bpm()) as f32,
            beats_in_bar: beat.beats_in_bar(),
            is_in: beat.is_in_at(self.next_count()),
            energy: self.feel.energy(),
        };
        let level = LEVEL * self.feel.level();
        self.players.play(&tick, &mut |note| {
            if note.is_bass {
                self.voices
                    .damp(|is_bass| is_bass.then_some(BASS_HANDOVER_SECONDS));
            }
            let wait_frames = wait_frames + (f64::from(note.late_s) * self.rate_hz) as usize;
            let (tone, place) = (note.tone.at_level(level), Placement::Panned(note.pan));
            self.voices.start(&tone, place, note.is_bass, wait_frames);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_begin_on_the_downbeat_and_only_there_as_the_metre_changes() {
        let (mut band, mut beat) = (Band::new(48e3, 1), Beat::starting(Micros::ZERO, 60.0));
        let mut steps = Vec::new();
        for count in 0..24 {
            band.next_step = 2 * count;
            steps.push(band.written_step(&beat) / 2);
            let now = Micros::from_millis(count * 1000 + 300);
            match count {
                4 => beat.change_bar(now, 2, 3),
                14 => beat.change_bar(now, 3, 4),
                _ => {}
            }
        }
        let downbeats: Vec<_> = (0..24).filter(|count| steps[*count] % 4 == 0).collect();
        assert_eq!(downbeats, [0, 4, 8, 11, 14, 19, 23]);
        assert!(downbeats.iter().map(|count| steps[*count] / 4).eq(0..7));
        assert_eq!(steps[8..11], [8, 9, 11]);
    }
}
