//! One player's own beat. It keeps the likeliest guesses, and weighs them against flailing.

use std::collections::VecDeque;
use std::ops::Range;

use super::beat_pattern::{BEAT, BEAT_PATTERNS};
use super::counting;
use super::guess::{Guess, REMEMBERED};
use super::metre::{Struck, Survey};
use super::reading::Reading;
use super::sound::{OnsetSound, UsualSound};
use crate::model::{Metre, Micros};
use crate::scoring::curves::{bell, wrapped};
use crate::scoring::playing::Onset;

const MOST_GUESSES: usize = 48;
/// How far the logarithm of a beat is from its pattern's usual one.
const BEAT_SPREAD: f32 = 0.3;
/// The share of that preference that counts anew in each second.
const COMFORT: f32 = 0.29;
/// Guesses whose beats differ by less than this share are one.
const SAME_GUESS: f32 = 0.012;
/// The chance at each onset of a new tempo, and after a pause.
const NEW_TEMPO: f32 = 0.002;
const NEW_TEMPO_AFTER_PAUSE: f32 = 0.3;
const PAUSE_S: f32 = 1.6;
const STUMBLE: f32 = 0.0038;
/// How much less likely than the beat any other place is for a first onset.
const OFF_BEAT_START: f32 = 0.15;
/// An onset's last stroke has come by this age.
const SETTLED_S: f32 = 0.03;
const LEAST_GAP: Micros = Micros::from_millis(45);
/// Guesses this near in phase, in beats, and in tempo are one reading.
const SAME_PHASE: f32 = 0.14;
const SAME_TEMPO: f32 = 0.1;
/// A reading stays until another is this much likelier.
const LOYALTY: f32 = 38.0;

/// Evidence is the logarithm of the odds of a beat against flailing. It is bounded, so that the
/// past is soon outweighed.
const EVIDENCE: Range<f32> = -4.0..11.0;
const SURE_FROM: f32 = 3.6;
const SURE_UNTIL: f32 = 0.0;
/// Flailing is random, or a shaking arm whose gaps differ by about this share at first, and then
/// by as much as they have done, down to the second.
const SHAKE: f32 = 0.62;
const LEAST_SHAKE: f32 = 0.2;
/// Quick strokes have more chances to be lucky, so each counts less, and less a toll.
const FULL_EVIDENCE_GAP_S: f32 = 0.73;
/// A kit's sounds tell more than one pad's.
const KITS_FULL_EVIDENCE_GAP_S: f32 = 0.25;
const MOST_WORTH: f32 = 1.3;
const TOLL: f32 = 0.29;
const SHAKE_MEMORY: f32 = 7.0;
const FLAIL_MEMORY: f32 = 8.0;

impl Reading {
    fn is_shared_by(&self, guess: &Guess) -> bool {
        wrapped(guess.phase() - self.phase).abs() < SAME_PHASE
            && (guess.beat_s / self.beat_s - 1.0).abs() < SAME_TEMPO
    }
}

#[derive(Default)]
pub struct Tracker {
    /// The likeliest first. Their weights add up to 1.
    guesses: Vec<Guess>,
    usual_sound: UsualSound,
    /// The latest first.
    sounds: VecDeque<OnsetSound>,
    latest: Option<Micros>,
    /// Her first onset.
    opening: Option<(Micros, OnsetSound)>,
    has_paused: bool,
    /// The beat that the guesses share, on which the onsets have their places.
    grid: Option<Reading>,
    /// The same, as it is best counted.
    reading: Option<Reading>,
    gaps_heard: f32,
    usual_gap_s: f32,
    /// The variance of the gaps' logarithms, less what it is at first.
    shake: f32,
    evidence: f32,
    is_sure: bool,
}

impl Tracker {
    /// Takes in those of `onsets` that are new. Without any, the player has left.
    pub fn listen(&mut self, now: Micros, onsets: &[Onset]) {
        if onsets.is_empty() {
            *self = Self::default();
        }
        let before = self.latest;
        for onset in onsets.iter().filter(|onset| onset.age_s >= SETTLED_S) {
            let time = now - Micros::from_seconds(onset.age_s.into());
            if self.latest.is_none_or(|latest| time - latest >= LEAST_GAP) {
                self.on_stroke(time, onset);
            }
        }
        if self.latest != before {
            let survey = self.is_sure.then(|| self.survey()).flatten();
            self.reading =
                survey.and_then(|(grid, survey)| counting::best(&survey, grid, self.reading));
        }
    }

    /// The beat, if the player surely keeps one.
    pub fn reading(&self) -> Option<Reading> {
        self.reading
    }

    /// The time of the latest onset.
    pub fn latest(&self) -> Option<Micros> {
        self.latest
    }

    pub fn evidence(&self) -> f32 {
        self.evidence
    }

    /// The grid, and the onsets at their places on it.
    pub(super) fn survey(&self) -> Option<(Reading, Survey)> {
        let grid = self.grid?;
        let guess = self.guesses.iter().find(|guess| grid.is_shared_by(guess))?;
        let turns = (grid.phase - guess.phase()).round() as i32;
        let mut place = guess.place as i32 + turns * BEAT as i32;
        let placed = guess.strides.iter().take_while(|stride| **stride < u8::MAX);
        let struck = placed.zip(&self.sounds).map(|(stride, sound)| {
            place -= i32::from(*stride);
            Struck {
                place,
                sound: *sound,
            }
        });
        let struck: Vec<_> = struck.collect();
        let (began, opening) = self.opening.as_ref()?;
        let playing_s = (grid.at - *began).seconds() as f32;
        Some((
            grid,
            Survey::of(&struck, grid.beat_s, (opening, playing_s))?,
        ))
    }

    fn on_stroke(&mut self, time: Micros, onset: &Onset) {
        let sound = self.usual_sound.on_stroke(onset);
        self.opening.get_or_insert((time, sound));
        if let Some(latest) = self.latest.replace(time) {
            let gap_s = (time - latest).seconds() as f32;
            let likelihood = self.branch(gap_s, &sound);
            self.weigh(gap_s, likelihood, &sound);
            self.read(time);
            self.has_paused = gap_s > PAUSE_S;
        }
        self.sounds.truncate(REMEMBERED - 1);
        self.sounds.push_front(sound);
    }

    /// Returns how well the guesses foretold the onset.
    fn branch(&mut self, gap_s: f32, sound: &OnsetSound) -> f32 {
        let old = std::mem::take(&mut self.guesses);
        let mut new: Vec<Guess> = old
            .iter()
            .flat_map(|guess| guess.branches(gap_s, sound))
            .collect();
        let newness = match (old.is_empty(), self.has_paused) {
            (true, _) => 1.0,
            (_, true) => NEW_TEMPO_AFTER_PAUSE,
            _ => NEW_TEMPO,
        };
        for (index, pattern) in BEAT_PATTERNS.iter().enumerate() {
            let per_beat = pattern.odds.len() as u32;
            for place in (0..per_beat).map(|place| place * pattern.stride()) {
                let share = pattern.share * if place == 0 { 1.0 } else { OFF_BEAT_START };
                let begun = Guess::begun(index, place, &self.sounds[0]);
                let fits = |places: &u32| pattern.allows(gap_s * per_beat as f32 / *places as f32);
                for places in (1..=2 * per_beat).filter(fits) {
                    let mut guess = begun.opened(places, gap_s, sound);
                    let usual = bell((guess.beat_s / pattern.beat_s).ln(), BEAT_SPREAD);
                    guess.weight *= newness * share * usual
                        / (gap_s * BEAT_SPREAD * std::f32::consts::TAU.sqrt());
                    new.push(guess);
                }
                if let Some(best) = old.first() {
                    let mut guess = best.restarted(index, place, gap_s, sound);
                    guess.weight *= STUMBLE * share / best.beat_s;
                    new.push(guess);
                }
            }
        }
        new.retain(|guess| guess.weight > 1e-9 && guess.pattern().allows(guess.beat_s));
        let likelihood = new.iter().map(|guess| guess.weight).sum();
        let spread = BEAT_SPREAD / (COMFORT * gap_s.min(1.0)).sqrt();
        for guess in &mut new {
            guess.weight *= bell((guess.beat_s / guess.pattern().beat_s).ln(), spread);
        }
        self.keep_best(&new);
        likelihood
    }

    fn keep_best(&mut self, guesses: &[Guess]) {
        let mut ranked: Vec<&Guess> = guesses.iter().collect();
        ranked.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight));
        for guess in ranked {
            let is_same = |kept: &&mut Guess| {
                (kept.pattern, kept.place) == (guess.pattern, guess.place)
                    && (kept.beat_s - guess.beat_s).abs() < SAME_GUESS * guess.beat_s
                    && (kept.at_s - guess.at_s).abs() < 2.0 * SAME_GUESS * guess.beat_s
            };
            if let Some(kept) = self.guesses.iter_mut().find(is_same) {
                kept.weight += guess.weight;
            } else if self.guesses.len() < MOST_GUESSES {
                self.guesses.push(*guess);
            } else {
                break;
            }
        }
        let total: f32 = self.guesses.iter().map(|guess| guess.weight).sum();
        self.guesses
            .iter_mut()
            .for_each(|guess| guess.weight /= total);
    }

    fn weigh(&mut self, gap_s: f32, likelihood: f32, sound: &OnsetSound) {
        if self.gaps_heard > 0.0 && gap_s <= PAUSE_S.max(2.0 * self.usual_gap_s) {
            let ratio = gap_s / self.usual_gap_s;
            let random = (-ratio).exp() / self.usual_gap_s;
            let shake = (SHAKE.powi(2) + self.shake)
                .sqrt()
                .clamp(LEAST_SHAKE, SHAKE);
            self.shake += (ratio.ln().powi(2) - SHAKE.powi(2) - self.shake) / SHAKE_MEMORY;
            let shaken = bell(ratio.ln(), shake) / (gap_s * shake * std::f32::consts::TAU.sqrt());
            let flailing = (random.midpoint(shaken)).max(0.05);
            let worth = if sound.is_kit {
                (self.usual_gap_s / KITS_FULL_EVIDENCE_GAP_S * sound.loudness).min(MOST_WORTH)
            } else {
                (self.usual_gap_s / FULL_EVIDENCE_GAP_S).min(MOST_WORTH)
            };
            let toll = if self.is_sure || sound.is_kit {
                0.0
            } else {
                TOLL * (1.0 - worth).max(0.0)
            };
            let evidence = self.evidence + worth * ((likelihood / flailing).ln() - toll);
            self.evidence = evidence.clamp(EVIDENCE.start, EVIDENCE.end);
            self.is_sure = self.evidence > if self.is_sure { SURE_UNTIL } else { SURE_FROM };
        }
        self.gaps_heard = (self.gaps_heard + 1.0).min(FLAIL_MEMORY);
        self.usual_gap_s += (gap_s.min(PAUSE_S) - self.usual_gap_s) / self.gaps_heard;
    }

    fn read(&mut self, at: Micros) {
        let Some(best) = self.guesses.first() else {
            return self.grid = None;
        };
        let (support, favourite) = self.pooled(Reading {
            at,
            phase: best.phase(),
            beat_s: best.beat_s,
            metre: Metre::COMMON,
        });
        let held = self.grid.filter(|_| self.is_sure).map(|held| {
            self.pooled(Reading {
                at,
                phase: held.count_at(at).rem_euclid(1.0),
                ..held
            })
        });
        self.grid = Some(match held {
            Some((loyal, held)) if loyal * LOYALTY > support => held,
            _ => favourite,
        });
    }

    /// The weight and the mean of the guesses that are near a reading.
    fn pooled(&self, near: Reading) -> (f32, Reading) {
        let (mut total, mut sums) = (0.0, [0.0; 2]);
        for guess in self.guesses.iter().filter(|guess| near.is_shared_by(guess)) {
            total += guess.weight;
            let figures = [wrapped(guess.phase() - near.phase), guess.beat_s];
            sums = std::array::from_fn(|part| sums[part] + guess.weight * figures[part]);
        }
        let [ahead, beat_s] = sums.map(|sum| sum / total);
        (
            total,
            Reading {
                phase: near.phase + ahead,
                beat_s,
                ..near
            },
        )
    }
}
