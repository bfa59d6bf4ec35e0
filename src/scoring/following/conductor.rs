//! Keeps the band's beat: it waits for a player, comes in on their beat, and then yields to them.

use super::reading::Reading;
use super::restraint::Restraint;
use super::tracker::Tracker;
use crate::config::{MusicSettings, MusicSource};
use crate::model::{Beat, Micros, TrackBeat};
use crate::scoring::curves::wrapped;

/// A player leads until this long after their last onset, and the band plays on for this long.
const LEADS_FOR: Micros = Micros::from_millis(2600);
const PLAYS_ON_S: f32 = 3.5;
/// A leader who has been silent for so many beats gives way to another player.
const GIVES_WAY_BEATS: f32 = 2.5;
/// With nobody to follow the tempo goes home, by this share a second.
const HOMEWARD: f32 = 0.07;
/// Another player is with the leader if this near in tempo, as a share, and in phase, in beats.
const WITH_TEMPO: f32 = 0.06;
const WITH_PHASE: f32 = 0.15;
/// A gap in phase closes with a lag of so many beats.
const LAG: f32 = 1.2;
/// Closing it bends the tempo by this share at most.
const MOST_BEND: f32 = 0.12;
/// The tempo changes by at most this share a second.
const FASTEST_CHANGE: f32 = 0.42;
/// She means it, and is not only uneven, if her tempo leaps by this share or she gets so many beats away.
const FAR: f32 = 0.25;
const BROKE_AWAY: f32 = 0.15;
/// Then the band catches up with this lag and bend, until it is within so many beats.
const CATCH_UP_LAG: f32 = 0.6;
const CATCH_UP_BEND: f32 = 0.3;
const CAUGHT_UP: f32 = 0.04;
/// A player's beat is halved or doubled if that brings it this near to the band's.
const FOLDS_WITHIN: f32 = 0.1;
/// Two who take alternate strokes share a beat, if it is at least this long.
const SHARED_BEAT_S: f32 = 0.33;

/// A visitor who is playing.
#[derive(Clone, Copy)]
pub struct Lead<'a> {
    pub station: usize,
    pub tracker: &'a Tracker,
}

/// What the band holds to while it is in.
struct Company {
    station: usize,
    restraint: Restraint,
    unled_s: f32,
    is_catching_up: bool,
}

pub struct Conductor {
    beat: Beat,
    resting_bpm: f64,
    follows: bool,
    /// The length of the beat before it is bent.
    beat_s: f32,
    company: Option<Company>,
}

/// A reading in the band's beats.
#[derive(Clone, Copy)]
struct Folded {
    reading: Reading,
    /// Band beats in one of the player's.
    fold: f32,
}

impl Folded {
    /// In half or double time, if that is within a share of `beat_s`.
    fn near(reading: Reading, beat_s: f32, within: f32) -> Self {
        let is_near = |fold: &f32| (reading.beat_s / fold / beat_s).ln().abs() < within;
        Self {
            reading,
            fold: [0.5, 2.0].into_iter().find(is_near).unwrap_or(1.0),
        }
    }

    fn beat_s(&self) -> f32 {
        self.reading.beat_s / self.fold
    }

    /// How many beats the player is ahead of the band. In half time either of their beats will do.
    fn ahead(&self, beat: &Beat, now: Micros) -> f32 {
        let (unit, band) = (
            self.fold.min(1.0),
            beat.count_at(now).rem_euclid(1.0) as f32,
        );
        wrapped((self.reading.count_at(now) * self.fold - band) / unit) * unit
    }
}

impl Conductor {
    pub fn new(music: &MusicSettings, start: Micros) -> Self {
        let mut conductor = Self::resting_at(music.resting_bpm(), start);
        conductor.reconfigure(music, None);
        conductor
    }

    /// One that has no band, and only keeps the beat of whoever it is given.
    pub(super) fn silent() -> Self {
        let mut conductor = Self::resting_at(TrackBeat::USUAL_BPM, Micros::ZERO);
        conductor.beat.wait(true);
        conductor
    }

    fn resting_at(bpm: f64, start: Micros) -> Self {
        Self {
            beat: Beat::starting(start, bpm),
            resting_bpm: bpm,
            follows: true,
            beat_s: (60.0 / bpm) as f32,
            company: None,
        }
    }

    /// The station that it follows.
    pub(super) fn led_by(&self) -> Option<usize> {
        self.company.as_ref().map(|company| company.station)
    }

    pub fn reconfigure(&mut self, music: &MusicSettings, track: Option<TrackBeat>) {
        self.resting_bpm = track.map_or(music.resting_bpm(), |track| track.bpm);
        self.follows = music.follow && music.source != MusicSource::Track;
        if music.source == MusicSource::Track {
            // A recording has only one tempo.
            self.beat_s = self.resting_s();
        }
        if !self.follows {
            (self.company, self.beat.is_compound) = (None, false);
        }
        self.beat.wait(self.follows && self.company.is_none());
    }

    pub fn beat(&self) -> Beat {
        self.beat
    }

    /// Moves the beat on to `now`, `elapsed_s` after the last call.
    pub fn conduct(&mut self, now: Micros, elapsed_s: f32, players: &[Lead<'_>]) -> Beat {
        if now < self.beat.at {
            return self.beat;
        }
        let step_s = elapsed_s.min(0.2);
        let readings = players
            .iter()
            .filter_map(|lead| Some((lead, lead.tracker.reading()?)));
        let sure: Vec<_> = readings
            .filter(|(_, reading)| self.follows && now - reading.at < LEADS_FOR)
            .collect();
        match (self.leader(now, &sure), &mut self.company) {
            (Some(leader), None) => self.come_in(now, leader, players),
            (Some(leader), Some(_)) => self.yield_to(now, step_s, leader, &sure, players.len() > 1),
            (None, Some(company)) => {
                company.unled_s += elapsed_s;
                self.company.take_if(|company| company.unled_s > PLAYS_ON_S);
                self.beat.wait(self.company.is_none());
                self.beat.is_compound &= self.company.is_some();
                self.ease_to(now, self.beat_s, FASTEST_CHANGE * step_s);
            }
            (None, None) => {
                self.beat_s = towards(self.beat_s, self.resting_s(), HOMEWARD * step_s);
                let is_home = self.beat_s == self.resting_s();
                self.beat.change_tempo(
                    now,
                    if is_home {
                        self.resting_bpm
                    } else {
                        60.0 / f64::from(self.beat_s)
                    },
                );
            }
        }
        self.beat
    }

    fn resting_s(&self) -> f32 {
        (60.0 / self.resting_bpm) as f32
    }

    /// No player is counted as fast as the band may be told to rest, so there she is doubled.
    fn rest_folds_within(&self) -> f32 {
        FOLDS_WITHIN * f32::from(self.resting_s() < SHARED_BEAT_S)
    }

    /// The one who leads stays, while they play. Else it is the surest.
    fn leader<'a>(
        &self,
        now: Micros,
        sure: &[(&'a Lead<'a>, Reading)],
    ) -> Option<(&'a Lead<'a>, Reading)> {
        let claim = |(lead, reading): &(&Lead<'_>, Reading)| {
            let is_playing =
                ((now - reading.at).seconds() as f32) < GIVES_WAY_BEATS * reading.beat_s;
            let leads = self
                .company
                .as_ref()
                .is_some_and(|company| company.station == lead.station);
            ((is_playing, leads), lead.tracker.evidence())
        };
        let best = sure.iter().max_by(|a, b| {
            let (a, b) = (claim(a), claim(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        best.copied()
    }

    fn come_in(
        &mut self,
        now: Micros,
        (lead, reading): (&Lead<'_>, Reading),
        players: &[Lead<'_>],
    ) {
        let mut folded = Folded::near(reading, self.resting_s(), self.rest_folds_within());
        let alternates = |other: &Lead<'_>| {
            let count = other
                .tracker
                .latest()
                .map_or(f32::MIN, |time| reading.count_at(time));
            other.station != lead.station && count > -1.5 && wrapped(count - 0.5).abs() < WITH_PHASE
        };
        if reading.beat_s > 2.0 * SHARED_BEAT_S && players.iter().any(alternates) {
            folded.fold = 2.0;
        }
        self.beat_s = folded.beat_s();
        let phase = (reading.count_at(now) * folded.fold).rem_euclid(1.0);
        self.beat
            .come_in(now, phase.into(), 60.0 / f64::from(self.beat_s));
        self.company = Some(Company {
            station: lead.station,
            restraint: Restraint::new(self.beat_s),
            unled_s: 0.0,
            is_catching_up: false,
        });
        self.take_bar(now, folded);
    }

    fn yield_to(
        &mut self,
        now: Micros,
        step_s: f32,
        (lead, reading): (&Lead<'_>, Reading),
        sure: &[(&Lead<'_>, Reading)],
        has_company: bool,
    ) {
        // The band takes up a lone player's count, but a change of it would throw anybody else.
        let leader = if has_company {
            Folded::near(reading, self.beat_s, FOLDS_WITHIN)
        } else {
            Folded::near(reading, self.resting_s(), self.rest_folds_within())
        };
        let ahead = |player: &Folded| player.ahead(&self.beat, now);
        let party: Vec<_> = (sure.iter())
            .filter(|(_, other)| {
                other.at >= reading.at - Micros::from_seconds(1.5 * f64::from(reading.beat_s))
            })
            .map(|(_, other)| Folded::near(*other, leader.beat_s(), WITH_TEMPO))
            .filter(|other| (other.beat_s() / leader.beat_s() - 1.0).abs() < WITH_TEMPO)
            .map(|other| (wrapped(ahead(&other) - ahead(&leader)), other.beat_s()))
            .filter(|(apart, _)| apart.abs() < WITH_PHASE)
            .collect();
        let mean = |figure: fn(&(f32, f32)) -> f32| {
            party.iter().map(figure).sum::<f32>() / party.len() as f32
        };
        let (ahead, beat_s) = (ahead(&leader) + mean(|it| it.0), mean(|it| it.1));
        let Some(company) = &mut self.company else {
            return;
        };
        (company.station, company.unled_s) = (lead.station, 0.0);
        let gap = ahead - company.restraint.behind_s(beat_s, ahead * beat_s, step_s) / beat_s;
        if (beat_s / self.beat_s).ln().abs() > FAR {
            (company.restraint, company.is_catching_up) = (Restraint::new(beat_s), true);
        } else if gap.abs().min(ahead.abs()) > BROKE_AWAY {
            company.is_catching_up = true;
        } else if gap.abs() < CAUGHT_UP {
            company.is_catching_up = false;
        }
        self.beat_s = beat_s;
        if company.is_catching_up {
            let bend = (gap / CATCH_UP_LAG).clamp(-CATCH_UP_BEND, CATCH_UP_BEND);
            return self.ease_to(now, beat_s / (1.0 + bend), f32::MAX);
        }
        let bend = (gap / LAG).clamp(-MOST_BEND, MOST_BEND);
        self.ease_to(now, beat_s / (1.0 + bend), FASTEST_CHANGE * step_s);
        // Well clear of a beat, so that no note that is due changes its bar.
        if (0.15..0.5).contains(&self.beat.count_at(now).rem_euclid(1.0)) {
            self.take_bar(now, leader);
        }
    }

    fn ease_to(&mut self, now: Micros, beat_s: f32, most_change: f32) {
        let present_s = (60.0 / self.beat.bpm()) as f32;
        self.beat.change_tempo(
            now,
            60.0 / f64::from(towards(present_s, beat_s, most_change)),
        );
    }

    fn take_bar(&mut self, now: Micros, Folded { reading, fold }: Folded) {
        let downbeat = self.beat.count_at(now) - f64::from(reading.count_at(now) * fold);
        self.beat.is_compound = reading.metre.is_compound && fold == 1.0;
        // In half or double time her bar is not the band's, so any downbeat will do.
        if fold == 1.0 {
            (self.beat).change_bar(now, downbeat.round() as i64, reading.metre.beats);
        }
    }
}

/// From `value` to `goal`, by at most a `share` of it.
fn towards(value: f32, goal: f32, share: f32) -> f32 {
    goal.clamp(value / (1.0 + share), value * (1.0 + share))
}
