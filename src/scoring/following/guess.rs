//! One way to hear the strokes so far: a beat pattern, a place for each onset, and a Kalman filter
//! over the time of the latest place and the length of a beat.

use super::beat_pattern::{
    BEAT, BEAT_PATTERNS, BeatPattern, ECHO_BEATS, MARK_ECHOES, MARK_ODDS, ONSET_ECHOES,
    PLAIN_MARK_ECHOES,
};
use super::sound::{MARKS, OnsetSound};

/// So many onsets keep their places.
pub const REMEMBERED: usize = 96;
/// Marks repeat with the playing, so each tells less than a new fact would.
const MARK_TRUST: f32 = 0.52;
/// Off the beat, onsets spread this much further.
const OFF_BEAT_SPREAD: f32 = 1.18;
/// The chance that a player rests, however long.
const REST: f32 = 0.0035;
/// A first gap leaves the beat this share less sure than its timing alone would.
const FIRST_DOUBT: f32 = 0.024;
/// After a stumble, the tempo may differ by this share.
const STUMBLE_DOUBT: f32 = 0.015;

#[derive(Clone, Copy)]
pub struct Guess {
    pub weight: f32,
    pub pattern: usize,
    /// The latest place that has passed, within its beat.
    pub place: u32,
    /// When that was, counted from the latest onset.
    pub at_s: f32,
    pub beat_s: f32,
    /// The variance of `at_s`, their covariance, and the variance of `beat_s`.
    doubt: [f32; 3],
    /// A bit for each twelfth before `place` that had an onset, and one that had each mark.
    onsets: u128,
    marks: [u128; MARKS],
    /// How many twelfths it has followed.
    known: u32,
    /// For each onset, the latest first, the twelfths from it to the next or to `place`.
    pub strides: [u8; REMEMBERED],
}

impl Guess {
    /// Begins at an onset on `place`. Its beat is still to be measured, by `opened`.
    pub fn begun(pattern: usize, place: u32, sound: &OnsetSound) -> Self {
        let mut guess = Self {
            weight: 1.0,
            pattern,
            place,
            at_s: 0.0,
            beat_s: 0.0,
            doubt: [0.0; 3],
            onsets: 0,
            marks: [0; MARKS],
            known: 0,
            strides: [u8::MAX; REMEMBERED],
        };
        guess.strike(sound);
        guess
    }

    /// The second onset came `places` on, after `gap_s`.
    pub fn opened(mut self, places: u32, gap_s: f32, sound: &OnsetSound) -> Self {
        let pattern = self.pattern();
        let beats = (places * pattern.stride()) as f32 / BEAT as f32;
        self.beat_s = gap_s / beats;
        self.pass(places - 1);
        self.step();
        self.strike(sound);
        let spread = pattern.spread_s.powi(2);
        let loose = (pattern.slip.powi(2) / beats + FIRST_DOUBT.powi(2)) * self.beat_s.powi(2);
        self.doubt = [spread, spread / beats, 2.0 * spread / beats.powi(2) + loose];
        self.at_s = 0.0;
        self
    }

    /// The guesses that follow from an onset after `gap_s`: on the place before it or the one after,
    /// or astray.
    pub fn branches(&self, gap_s: f32, sound: &OnsetSound) -> impl Iterator<Item = Self> {
        let places = (gap_s - self.at_s) / self.place_s();
        let mut early = *self;
        early.pass((places as u32).saturating_sub(1));
        let mut late = early;
        late.pass(u32::from(places >= 1.0));
        let mut stray = if places.fract() > 0.5 { late } else { early };
        // A soft note is more often an ornament.
        stray.weight *= self.pattern().strays_hz / sound.loudness.clamp(0.3, 1.5).powi(2);
        stray.at_s -= gap_s;
        stray.remember();
        let early = (places >= 1.0).then(|| early.met(gap_s, sound));
        [late.met(gap_s, sound), stray].into_iter().chain(early)
    }

    /// The player stumbled, or was misheard: the tempo holds, but this onset is on `place` of `beat_pattern`.
    pub fn restarted(mut self, pattern: usize, place: u32, gap_s: f32, sound: &OnsetSound) -> Self {
        let stride = BEAT_PATTERNS[pattern].stride();
        let places = (gap_s - self.at_s) / self.beat_s * (BEAT / stride) as f32;
        self.shift(stride * (places.round() as u32).max(1));
        (self.pattern, self.place, self.at_s) = (pattern, place, 0.0);
        self.strike(sound);
        let tempo = self.doubt[2] + (STUMBLE_DOUBT * self.beat_s).powi(2);
        self.doubt = [self.pattern().spread_s.powi(2), 0.0, tempo];
        self
    }

    pub fn pattern(&self) -> &'static BeatPattern {
        &BEAT_PATTERNS[self.pattern]
    }

    /// The part of a beat that had passed at the latest onset.
    pub fn phase(&self) -> f32 {
        self.place as f32 / BEAT as f32 - self.at_s / self.beat_s
    }

    fn place_s(&self) -> f32 {
        self.beat_s / self.pattern().odds.len() as f32
    }

    /// The next place has the onset.
    fn met(mut self, gap_s: f32, sound: &OnsetSound) -> Self {
        self.step();
        let looseness = if self.place == 0 {
            1.0
        } else {
            OFF_BEAT_SPREAD
        };
        let [time, both, tempo] = self.doubt;
        let variance = time + (self.pattern().spread_s * looseness).powi(2);
        let miss = gap_s - self.at_s;
        self.weight *=
            (-0.5 * miss * miss / variance).exp() / (std::f32::consts::TAU * variance).sqrt();
        self.at_s = (time / variance - 1.0) * miss;
        self.beat_s += both / variance * miss;
        let kept = 1.0 - time / variance;
        self.doubt = [time * kept, both * kept, tempo - both * both / variance];
        self.strike(sound);
        self
    }

    /// So many places go by with no onset.
    fn pass(&mut self, places: u32) {
        let mut chance = 1.0;
        for _ in 0..places {
            self.step();
            chance /= 1.0 + self.odds();
        }
        self.weight *= f32::max(chance, REST);
    }

    fn step(&mut self) {
        let pattern = self.pattern();
        let (beats, [time, both, tempo]) = ((pattern.odds.len() as f32).recip(), self.doubt);
        let drift = |share: f32| (share * self.beat_s).powi(2) * beats;
        self.doubt = [
            time + beats * (2.0 * both + beats * tempo) + drift(pattern.slip),
            both + beats * tempo,
            tempo + drift(pattern.wander),
        ];
        self.at_s += self.place_s();
        self.place = (self.place + pattern.stride()) % BEAT;
        self.shift(pattern.stride());
    }

    fn shift(&mut self, twelfths: u32) {
        self.onsets = self.onsets.unbounded_shl(twelfths);
        self.marks = self.marks.map(|bits| bits.unbounded_shl(twelfths));
        self.known = self.known.saturating_add(twelfths);
        self.strides[0] = self.strides[0].saturating_add(twelfths.min(255) as u8);
    }

    /// The odds of an onset at the present place.
    fn odds(&self) -> f32 {
        let pattern = self.pattern();
        let echoes = ECHO_BEATS.iter().zip(ONSET_ECHOES);
        let known = echoes.filter(|(beats, _)| *beats * BEAT <= self.known);
        let echo: f32 = known
            .map(|(beats, echo)| echoed(self.onsets, *beats, echo))
            .product();
        pattern.odds[(self.place / pattern.stride()) as usize] * echo
    }

    /// The present place has an onset.
    fn strike(&mut self, sound: &OnsetSound) {
        let odds = self.odds();
        let fit: f32 = (0..MARKS).map(|mark| self.fit(mark, sound)).product();
        self.weight *= odds / (1.0 + odds) * fit.powf(MARK_TRUST);
        self.onsets |= 1;
        for (bits, mark) in self.marks.iter_mut().zip(sound.marks) {
            *bits |= u128::from(mark);
        }
        self.remember();
    }

    fn remember(&mut self) {
        self.strides.copy_within(..REMEMBERED - 1, 1);
        self.strides[0] = 0;
    }

    /// How much better than its usual share this guess foretold a mark, or the lack of it.
    fn fit(&self, mark: usize, sound: &OnsetSound) -> f32 {
        let level = match self.place {
            _ if self.pattern().odds.len() == 1 => 1.0,
            0 => MARK_ODDS[mark][0],
            6 => MARK_ODDS[mark][1],
            _ => MARK_ODDS[mark][2],
        };
        let usual = sound.usual[mark];
        let strengths = if self.pattern().odds.len() == 1 {
            PLAIN_MARK_ECHOES
        } else {
            MARK_ECHOES
        };
        let echoes = ECHO_BEATS.iter().zip(strengths);
        let struck = echoes.filter(|(beats, _)| has(self.onsets, **beats));
        // The usual case says little, and the rare one much.
        let echo = |(beats, echo): (&u32, f32)| {
            if has(self.marks[mark], *beats) {
                1.0 + 2.0 * (echo * echo - 1.0) * (1.0 - usual).powi(2)
            } else {
                1.0 / (1.0 + 2.0 * (echo * echo - 1.0) * usual.powi(2))
            }
        };
        let lift = level * struck.map(echo).product::<f32>();
        (if sound.marks[mark] { lift } else { 1.0 }) / (1.0 - usual + usual * lift)
    }
}

fn has(bits: u128, beats_ago: u32) -> bool {
    bits >> (beats_ago * BEAT) & 1 == 1
}

fn echoed(bits: u128, beats_ago: u32, echo: f32) -> f32 {
    if has(bits, beats_ago) {
        echo
    } else {
        echo.recip()
    }
}
