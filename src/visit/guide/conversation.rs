//! What one guide says to its own visitor: call and echo, or a beat to play along with.
//!
//! ```text
//! a short phrase ─> copy ─> waiting ─> offer ─> listening ─> answering ─> resting
//!                                        ^──── no answer ────┘              │
//!                                        └──────────────────────────────────┘
//! ```

use super::company::Company;
use super::lessons::Lessons;
use crate::model::{Micros, Rng, StationId, TapKind};
use crate::visit::echo::Echo;
use crate::visit::news::{News, Outbox};
use crate::visit::onset::Onset;
use crate::visit::prompt::{Accent, Hand, LEAP, Light, MOST_LIGHTS, Prompt};
use crate::visit::visitor::Visitor;

/// How long a visitor may take to play on after a copy, and to begin an answer.
const WAIT: Micros = Micros::from_millis(2200);
const LISTEN: Micros = Micros::from_millis(4500);
/// Offers that may go unanswered. One or two strokes may be a passer-by's, and get only one.
const MOST_UNANSWERED: u8 = 3;
const LEAST_PHRASE: usize = 3;
/// An answer that is whole and good need not wait for a full pause: this long if it is this like the
/// call, and else the second.
const AT_ONCE: (Micros, Micros) = (Micros::from_millis(250), Micros::from_millis(800));
const UNMISTAKABLE: f32 = 0.8;
/// So many strokes more than the call's, or twice its length, are no answer any longer, but playing.
const MOST_EXTRA: usize = 5;
/// From a verdict until the next offer.
const REST: Micros = Micros::from_millis(1500);
/// It stays on the drum for this long after its last tap, so that the landing is seen, and then says "your turn".
const LINGERS: Micros = Micros::from_millis(250);
const FAREWELL_TAPS: usize = 5;
const SOFTEST_TAP: u8 = 70;
/// A beat is shown for so many taps, so often in one stay, and with this long between.
const BEAT_TAPS: usize = 8;
const MOST_BEATS_SHOWN: u8 = 3;
const BETWEEN_BEATS: Micros = Micros::from_millis(12_000);
/// The least gap of the beat for a newcomer, and of the slow one for a flailer.
const BEAT_GAPS_S: (f64, f64) = (0.4, 0.65);
const NEWCOMER_S: std::ops::Range<f64> = 2.5..6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    Copy,
    Offer,
    /// A copy that no offer follows.
    Reply,
    /// She plays along, and is not judged.
    Beat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Calling(Purpose),
    Waiting,
    Listening,
    Answering,
    Resting {
        is_pleased: bool,
        /// The length of the run at the verdict.
        strokes: usize,
    },
}

pub struct Conversation {
    station: StationId,
    phase: Phase,
    since: Micros,
    /// The latest call.
    taps: Vec<Accent>,
    /// By tap: the answer was like the call up to there.
    matched: [bool; MOST_LIGHTS],
    /// The run has been played back or judged, or is too old for that.
    is_run_used: bool,
    lessons: Lessons,
    offers_left: u8,
    is_ignored: bool,
    beats_shown: u8,
    next_beat_from: Micros,
}

impl Conversation {
    pub fn new(station: StationId) -> Self {
        Self {
            station,
            phase: Phase::Idle,
            since: Micros::ZERO,
            taps: Vec::new(),
            matched: Default::default(),
            is_run_used: true,
            lessons: Lessons::default(),
            offers_left: 0,
            is_ignored: false,
            beats_shown: 0,
            next_beat_from: Micros(i64::MIN),
        }
    }

    /// Whether it is at call and echo.
    pub fn is_on(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::Calling(Purpose::Beat))
    }

    /// Whether her silence so far is only listening.
    pub fn awaits_her(&self) -> bool {
        self.is_on() && !self.is_ignored
    }

    /// Whether one of the two is in the middle of a phrase.
    pub fn is_mid_phrase(&self) -> bool {
        self.is_on() && matches!(self.phase, Phase::Calling(_) | Phase::Answering)
    }

    /// Takes the visitor's latest onset.
    pub fn on_onset(&mut self, visitor: &Visitor, outbox: &mut Outbox) {
        let count = visitor.run.count;
        if visitor.arrived == Some(visitor.run.until) {
            (self.lessons, self.beats_shown) = (Lessons::default(), 0);
            self.next_beat_from = Micros(i64::MIN);
        }
        (self.is_run_used, self.is_ignored) = (false, false);
        match self.phase {
            Phase::Idle | Phase::Calling(Purpose::Beat) => {}
            Phase::Listening | Phase::Answering if count > 1 || self.phase == Phase::Listening => {
                self.phase = Phase::Answering;
                let is_like = |taps| count < 3 || echo(taps, visitor).is_accepted();
                if let Some(taps) = self.taps.get(..count) {
                    self.matched[count - 1] = is_like(taps);
                }
            }
            // A stroke or two too many do not cost the next offer.
            Phase::Resting { strokes, .. } if (2..=strokes + 2).contains(&count) => {}
            _ => self.fall_silent(outbox),
        }
    }

    /// Ends what it is saying, and leaves what was played unanswered.
    pub fn give_up(&mut self, outbox: &mut Outbox) {
        self.fall_silent(outbox);
        self.is_run_used = true;
    }

    /// Makes way for something else at her drum, and gives her time to find her beat again after it.
    pub fn stand_back(&mut self, now: Micros, outbox: &mut Outbox) {
        self.give_up(outbox);
        self.next_beat_from = now + BETWEEN_BEATS;
    }

    fn fall_silent(&mut self, outbox: &mut Outbox) {
        if let Phase::Calling(_) = std::mem::take(&mut self.phase) {
            outbox.end_call(self.station);
        }
    }

    /// Taps back the visitor's last strokes.
    pub fn say_farewell(&mut self, talk: &mut Talk) {
        let phrase = accents(talk.visitor.run_onsets(FAREWELL_TAPS));
        self.call(phrase, Purpose::Reply, talk);
    }

    pub fn step(&mut self, talk: &mut Talk) {
        let (now, has_paused) = (talk.now, talk.visitor.has_paused(talk.now));
        let is_said = self.taps.last().is_none_or(|(last, _)| *last <= now);
        match self.phase {
            Phase::Idle if has_paused => self.copy(talk),
            Phase::Idle => self.show_a_beat(talk),
            Phase::Calling(Purpose::Beat) if has_paused => self.fall_silent(talk.outbox),
            Phase::Calling(Purpose::Copy) if is_said => self.enter(Phase::Waiting, now),
            Phase::Calling(Purpose::Offer) if is_said => self.enter(Phase::Listening, now),
            Phase::Calling(_) if is_said => self.enter(Phase::Idle, now),
            Phase::Answering => self.judge(talk),
            Phase::Waiting if now - self.since >= WAIT => self.offer(false, talk),
            Phase::Resting { is_pleased, .. } if now - self.since >= REST && has_paused => {
                self.offer(is_pleased, talk);
            }
            Phase::Listening if now - self.since >= LISTEN => {
                self.is_ignored = true;
                self.lessons.mark(false);
                self.offer(false, talk);
            }
            _ => {}
        }
    }

    fn enter(&mut self, phase: Phase, now: Micros) {
        (self.phase, self.since) = (phase, now);
    }

    fn copy(&mut self, talk: &mut Talk) {
        let visitor = talk.visitor;
        let is_slow = visitor.slow_gap().is_some();
        // A slow player's gap is no pause.
        if (is_slow && visitor.is_playing(talk.now))
            || std::mem::replace(&mut self.is_run_used, true)
            || visitor.run.count > MOST_LIGHTS
            || talk.company.takes_turns
        {
            return;
        }
        let is_phrase = visitor.run.count >= LEAST_PHRASE;
        self.offers_left = if is_phrase { MOST_UNANSWERED } else { 1 };
        let purpose = match talk.may_lead && !is_slow {
            true => Purpose::Copy,
            false => Purpose::Reply,
        };
        self.call(accents(visitor.run_onsets(MOST_LIGHTS)), purpose, talk);
    }

    /// After a good echo, her strokes were plainly for the guide and no turn with a neighbour.
    fn offer(&mut self, has_echoed: bool, talk: &mut Talk) {
        if self.offers_left == 0 || !talk.may_lead || (talk.company.takes_turns && !has_echoed) {
            return self.give_up(talk.outbox);
        }
        self.offers_left -= 1;
        let phrase = self.lessons.phrase(talk.company.unit(), talk.rng);
        self.call(phrase, Purpose::Offer, talk);
    }

    /// Shows a newcomer the band's beat, or a flailer a slow one.
    fn show_a_beat(&mut self, talk: &mut Talk) {
        let (now, visitor, company) = (talk.now, talk.visitor, talk.company);
        let stayed_s = (now - visitor.arrived.unwrap_or(now)).seconds();
        let is_in_time = |onset: &Onset| company.is_in_time(onset.time);
        let is_lost_newcomer = company.has_leader
            && NEWCOMER_S.contains(&stayed_s)
            && visitor.run.count >= 4
            && visitor.silence(now) < LEAP
            && !visitor.run_onsets(4).iter().all(is_in_time);
        let is_due =
            talk.may_lead && self.beats_shown < MOST_BEATS_SHOWN && now >= self.next_beat_from;
        let least_s = match (is_due, is_lost_newcomer, visitor.is_flailing(now)) {
            (true, true, _) => BEAT_GAPS_S.0,
            (true, _, true) => BEAT_GAPS_S.1,
            _ => return,
        };
        let beats = company.beats(now + LEAP, least_s).take(BEAT_TAPS);
        self.taps = beats.map(|time| (time, company.velocity(110))).collect();
        self.beats_shown += 1;
        self.next_beat_from = self.taps[BEAT_TAPS - 1].0 + BETWEEN_BEATS;
        self.announce(Purpose::Beat, talk);
    }

    fn call(&mut self, phrase: Vec<Accent>, purpose: Purpose, talk: &mut Talk) {
        let Some(&(first, _)) = phrase.first() else {
            return;
        };
        let (start, company) = (talk.company.start(talk.now + LEAP), talk.company);
        let tap = |(time, velocity): Accent| {
            let velocity = company.velocity(velocity.max(SOFTEST_TAP));
            (start + (time - first), velocity)
        };
        self.taps = phrase.into_iter().map(tap).collect();
        (self.is_run_used, self.matched) = (true, Default::default());
        self.announce(purpose, talk);
    }

    fn announce(&mut self, purpose: Purpose, talk: &mut Talk) {
        let (station, outbox) = (self.station, &mut *talk.outbox);
        self.enter(Phase::Calling(purpose), talk.now);
        for &(time, velocity) in &self.taps {
            outbox.sound(station, time, velocity, TapKind::Call);
        }
        if let (Purpose::Offer, Some(&(last, velocity))) = (purpose, self.taps.last()) {
            outbox.sound(station, last + LINGERS, velocity, TapKind::YourTurn);
        }
        outbox.news.push(News::Call {
            station,
            times: times(&self.taps),
            is_copy: matches!(purpose, Purpose::Copy | Purpose::Reply),
        });
    }

    fn judge(&mut self, talk: &mut Talk) {
        let (now, visitor, run) = (talk.now, talk.visitor, talk.visitor.run);
        let (due, length) = (self.taps.len(), self.length());
        let plays_on = run.count > due + MOST_EXTRA
            || (run.count > due && run.until - run.from > length + length);
        // A step before the pause is whole, or a stroke just then would begin another run unjudged.
        let is_over = plays_on || visitor.has_paused(now + Micros::of_step(2));
        if !is_over && (run.count < due || visitor.silence(now) < AT_ONCE.0) {
            return;
        }
        let echo = echo(&self.taps, visitor);
        let is_pleased = echo.is_accepted();
        let is_sure = echo.likeness >= UNMISTAKABLE || visitor.silence(now) >= AT_ONCE.1;
        if !(is_over || (is_pleased && is_sure)) {
            return;
        }
        // Somebody new has walked up to an offer that was not for her, and has missed nothing.
        if !is_pleased && visitor.arrived == Some(run.from) {
            return self.enter(Phase::Idle, now);
        }
        self.lessons.mark(is_pleased);
        self.offers_left = MOST_UNANSWERED;
        let strokes = run.count;
        self.enter(
            Phase::Resting {
                is_pleased,
                strokes,
            },
            now,
        );
        talk.outbox.news.push(News::Answer {
            station: self.station,
            echo,
            taps: due,
        });
        if is_pleased || !plays_on {
            talk.outbox.sound_verdict(self.station, now, is_pleased);
        }
    }

    fn length(&self) -> Micros {
        let ends = self.taps.first().zip(self.taps.last());
        ends.map_or(Micros::ZERO, |(first, last)| last.0 - first.0)
    }

    pub fn prompt(&self, now: Micros, visitor: &Visitor) -> Prompt {
        if self.phase == Phase::Calling(Purpose::Beat) {
            return Prompt {
                hops: self.taps.clone(),
                hand: Hand::striking(now, &self.taps, Micros::from_millis(1000)),
                ..Prompt::default()
            };
        }
        let lingers = visitor.silence(now) > LEAP
            && (self.taps.last()).is_some_and(|(last, _)| *last <= now && now - *last < LINGERS);
        let is_on_drum = matches!(self.phase, Phase::Calling(_)) || lingers;
        let heeds = matches!(self.phase, Phase::Listening | Phase::Answering);
        let has_row = heeds || matches!(self.phase, Phase::Calling(_));
        let lights = (0..self.taps.len()).filter(|_| has_row);
        Prompt {
            has_stage: self.is_on(),
            is_on_drum,
            heeds,
            hops: self.taps.iter().copied().filter(|_| is_on_drum).collect(),
            hand: (self.phase == Phase::Listening).then(|| Hand::inviting(now)),
            lights: lights.map(|tap| self.light(tap, now, visitor)).collect(),
        }
    }

    fn light(&self, tap: usize, now: Micros, visitor: &Visitor) -> Light {
        let time = self.taps[tap].0;
        let is_next = self.phase == Phase::Answering && tap == visitor.run.count;
        let waited = || visitor.silence(now).seconds() / (time - self.taps[tap - 1].0).seconds();
        Light {
            place_s: ((time - self.taps[0].0).seconds() - self.length().seconds() / 2.0) as f32,
            size: 1.0,
            is_risen: time <= now + Micros::of_step(1),
            is_filled: matches!(self.phase, Phase::Calling(_)) || self.matched[tap],
            due: if is_next {
                waited().min(1.0) as f32
            } else {
                0.0
            },
        }
    }
}

/// All that a guide needs for one step of a conversation.
pub struct Talk<'a> {
    pub now: Micros,
    pub visitor: &'a Visitor,
    pub company: Company,
    /// It may ask something of her. In a finale it only answers.
    pub may_lead: bool,
    pub rng: &'a mut Rng,
    pub outbox: &'a mut Outbox,
}

fn accents(onsets: &[Onset]) -> Vec<Accent> {
    onsets.iter().map(|it| (it.time, it.velocity)).collect()
}

fn times(accents: &[Accent]) -> Vec<Micros> {
    accents.iter().map(|(time, _)| *time).collect()
}

fn echo(call: &[Accent], visitor: &Visitor) -> Echo {
    let answer = accents(visitor.run_onsets(2 * MOST_LIGHTS));
    Echo::of(&times(call), &times(&answer))
}
