//! Keeps the beat, and eases it to the tempo and phase of players who agree on one.
//!
//! The count never jumps. A phase is reached by playing a little faster or slower for a while.

use std::ops::Range;

use super::Playing;
use super::phase_lock::PhaseLock;
use super::pulse::{BEATS_S, Pulse, best_beat, phase, wrapped};
use crate::config::{MusicSettings, MusicSource};
use crate::model::{Beat, Micros};

/// A player leads once their playing keeps its beat this surely. Flailing never does.
const LEADS_FROM: f32 = 0.2;
/// Players agree on a beat if each keeps it at least this share as surely as their own.
const AGREEMENT: f32 = 0.6;
/// A player who speeds up or slows down past 200 or 50 bpm is followed in half or double time.
const FOLLOWED_BEATS_S: Range<f32> = 0.3..1.2;
/// Tempos within this ratio of each other are the same one.
const SAME_TEMPO: f32 = 1.04;
/// Another tempo needs this much more support than the one being followed...
const TEMPO_LOYALTY: f32 = 1.15;
/// ...for this long. Once the band follows, a passing cross-rhythm must not throw it.
const FIRST_PROOF_S: f32 = 2.0;
const LATER_PROOF_S: f32 = 4.0;
/// The lag and the top speed of a change of tempo, as a share of it each second.
const FOLLOW_LAG_S: f64 = 1.2;
const FASTEST_CHANGE: f64 = 0.07;
/// Players within this share of the resting tempo get exactly that, which anchors a long jam.
const NEAR_REST: f64 = 0.008;
/// With nobody to follow, the band waits this long, then goes home at this speed.
const PATIENCE_S: f32 = 10.0;
const HOMEWARD_CHANGE: f64 = 0.008;
/// The bend that meets a phase sets in with this lag.
const BEND_LAG_S: f64 = 0.5;

/// A visitor who is playing now.
pub struct Lead<'a> {
    pub playing: &'a Playing<'a>,
    pub pulse: &'a Pulse,
}

pub struct Conductor {
    beat: Beat,
    resting_bpm: f64,
    follows: bool,
    /// The tempo before it is bent to meet a phase, and that bend.
    bpm: f64,
    bend: f64,
    followed_beat_s: Option<f32>,
    /// A beat that is proving itself, and for how long it has.
    challenger: Option<(f32, f32)>,
    unled_s: f32,
    phase_lock: PhaseLock,
}

impl Conductor {
    pub fn new(music: &MusicSettings, start: Micros) -> Self {
        let mut conductor = Self {
            beat: Beat::starting(start, music.bpm),
            resting_bpm: music.bpm,
            follows: false,
            bpm: music.bpm,
            bend: 0.0,
            followed_beat_s: None,
            challenger: None,
            unled_s: PATIENCE_S,
            phase_lock: PhaseLock::default(),
        };
        conductor.reconfigure(music);
        conductor
    }

    pub fn reconfigure(&mut self, music: &MusicSettings) {
        self.resting_bpm = music.bpm;
        self.follows = music.follow && music.source != MusicSource::Track;
        if music.source == MusicSource::Track {
            // A recording has only one tempo.
            (self.bpm, self.bend) = (music.bpm, 0.0);
        }
    }

    pub fn beat(&self) -> Beat {
        self.beat
    }

    /// Moves the beat on to `now`, `elapsed_s` after the last call.
    pub fn conduct(&mut self, now: Micros, elapsed_s: f32, players: &[Lead<'_>]) -> Beat {
        let leads: Vec<_> = (players.iter())
            .filter(|lead| self.follows && lead.pulse.keeps(lead.pulse.beat_s) >= LEADS_FROM)
            .collect();
        let agreed = self.agreed_beat(&leads);
        let proven = self.proven(agreed, elapsed_s);
        self.unled_s = if leads.is_empty() {
            (self.unled_s + elapsed_s).min(PATIENCE_S)
        } else {
            0.0
        };
        if self.unled_s >= PATIENCE_S || !self.follows {
            self.followed_beat_s = None;
        }

        let (goal_bpm, fastest) = match self.followed_beat_s {
            Some(beat_s) if self.is_resting(beat_s) => (self.resting_bpm, FASTEST_CHANGE),
            Some(beat_s) => (60.0 / f64::from(beat_s), FASTEST_CHANGE),
            None if self.follows => (self.resting_bpm, HOMEWARD_CHANGE),
            None => (self.resting_bpm, FASTEST_CHANGE),
        };
        let step_s = f64::from(elapsed_s).min(BEND_LAG_S);
        let change = ((goal_bpm / self.bpm - 1.0) / FOLLOW_LAG_S).clamp(-fastest, fastest);
        self.bpm *= 1.0 + change * step_s;
        let bend = proven.map_or(0.0, |beat_s| self.bend_to(&leads, beat_s, now, elapsed_s));
        self.bend += (f64::from(bend) - self.bend) * step_s / BEND_LAG_S;

        let bpm = self.bpm * (1.0 + self.bend);
        if bpm != self.beat.bpm && now > self.beat.at {
            let count = self.beat.count_at(now);
            self.beat = Beat {
                at: now,
                count,
                bpm,
            };
        }
        self.beat
    }

    fn is_resting(&self, beat_s: f32) -> bool {
        (self.resting_bpm * f64::from(beat_s) / 60.0 - 1.0).abs() < NEAR_REST
    }

    /// The beat that suits the leading players best, if each of them keeps it.
    fn agreed_beat(&self, leads: &[&Lead<'_>]) -> Option<f32> {
        let support = |beat_s: f32| -> f32 {
            let each = leads.iter().map(|lead| lead.pulse.support(beat_s));
            each.sum()
        };
        let favourite = match leads {
            [] => return None,
            [lone] => lone.pulse.beat_s,
            _ => best_beat(BEATS_S, support),
        };
        let band_s = self.followed_beat_s.unwrap_or((60.0 / self.bpm) as f32);
        let present = best_beat((band_s / SAME_TEMPO, band_s * SAME_TEMPO), support);
        let kept_by_all = |&beat_s: &f32| {
            let keeps =
                |pulse: &Pulse| pulse.keeps(beat_s) >= AGREEMENT * pulse.keeps(pulse.beat_s);
            leads.iter().all(|lead| keeps(lead.pulse))
        };
        // Half or double time is no reason to leave a beat that the players keep.
        let related = wrapped((present / favourite).log2()).abs() < SAME_TEMPO.log2() / 2.0;
        let as_good = related || support(present) * TEMPO_LOYALTY > support(favourite);
        let at_rest = same_tempo(present, (60.0 / self.resting_bpm) as f32);
        let stays = as_good && (at_rest || FOLLOWED_BEATS_S.contains(&present));
        let mut choices = stays.then_some(present).into_iter().chain([favourite]);
        choices.find(kept_by_all)
    }

    /// Takes up the `agreed` beat if it is the one being followed, or has held long enough.
    fn proven(&mut self, agreed: Option<f32>, elapsed_s: f32) -> Option<f32> {
        let challenger = self.challenger.take();
        let beat_s = agreed?;
        let same = |other_s: f32| same_tempo(beat_s, other_s);
        if !self.followed_beat_s.is_some_and(same) {
            let held = challenger.filter(|&(other_s, _)| same(other_s));
            let held_s = held.map_or(0.0, |(_, held_s)| held_s + elapsed_s);
            let proof_s = self
                .followed_beat_s
                .map_or(FIRST_PROOF_S, |_| LATER_PROOF_S);
            if held_s < proof_s {
                self.challenger = Some((beat_s, held_s));
                return None;
            }
            self.phase_lock = PhaseLock::default();
        }
        self.followed_beat_s = Some(beat_s);
        Some(beat_s)
    }

    /// By what share to hurry, so that the band's beats come to fall on the players'.
    fn bend_to(&mut self, leads: &[&Lead<'_>], beat_s: f32, now: Micros, elapsed_s: f32) -> f32 {
        let onsets: Vec<_> = (leads.iter())
            .flat_map(|lead| lead.playing.onsets.iter().copied())
            .collect();
        let band = self.beat.count_at(now).rem_euclid(1.0) as f32;
        let behind_s = wrapped(phase(&onsets, beat_s, band) - band) * beat_s;
        let apart = (self.bpm as f32 * beat_s / 60.0 - 1.0).abs();
        self.phase_lock.bend(behind_s, apart, elapsed_s)
    }
}

fn same_tempo(beat_s: f32, other_s: f32) -> bool {
    (other_s / beat_s).max(beat_s / other_s) <= SAME_TEMPO
}
