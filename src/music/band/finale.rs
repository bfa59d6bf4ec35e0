//! The band's part in a finale: it builds towards a cadence, holds its breath, lets go on the tonic,
//! and ends with a cadence.

use super::instruments::{self, Patch};
use super::note::{Note, Tick};
use super::players::Players;
use crate::model::{Act, Finale};
use crate::music::harmony::{Chord, TONIC};

/// After the tonic, each bar of the flight has one of the cadence's chords. Each finale takes the next order.
const FLIGHTS: [[usize; 3]; 3] = [[2, 0, 1], [1, 0, 2], [0, 1, 2]];
/// The build is at its height after about this long.
const BUILD_S: f32 = 6.0;

/// How far the band is through the present act.
#[derive(Default)]
pub struct Score {
    /// Half beats, and downbeats after its first.
    steps: usize,
    bars: usize,
    played_s: f32,
    has_ended: bool,
}

impl Score {
    /// What sounds as an act begins, without waiting for the beat.
    pub fn open(&mut self, act: Act, players: &Players, sound: &mut impl FnMut(Note)) {
        // A slow cadence runs on into the lull.
        if act != Act::Lull {
            *self = Self::default();
        }
        match act {
            Act::Gathering => sound(Note::new(instruments::shimmer(14.0, 90.0), 0.16, 0.0)),
            Act::Flight => flourish(players, sound),
            Act::Breath | Act::Settling | Act::Lull => {}
        }
    }

    pub fn play(
        &mut self,
        finale: Finale,
        tick: &Tick,
        players: &mut Players,
        sound: &mut impl FnMut(Note),
    ) {
        self.bars += usize::from(tick.is_downbeat() && self.steps > 1);
        let (ripple, cadence) = (players.strings(), players.harmony.band.cadence);
        match finale.act {
            Act::Gathering => {
                let built = (self.played_s / BUILD_S).min(1.0);
                let chord = players.harmony.on(cadence[1 + self.bars.min(1)]);
                players.play_on(chord, tick, sound);
                let floor = 55 + (17.0 * built) as i32;
                self.run(chord, floor, (ripple, 0.15 + 0.5 * built), tick, sound);
            }
            Act::Flight => {
                let [a, b, c] = FLIGHTS[finale.number % FLIGHTS.len()].map(|at| cadence[at]);
                let chord = players.harmony.on([TONIC, a, b, c][self.bars % 4]);
                players.play_on(chord, tick, sound);
                self.run(chord, 67, (ripple, 0.36), tick, sound);
                if tick.is_downbeat() && self.steps > 1 {
                    swell(chord, 2.0 * tick.beat_s, 0.22, sound);
                }
            }
            Act::Settling | Act::Lull if !self.has_ended => self.end(tick, players, sound),
            Act::Breath | Act::Settling | Act::Lull => {}
        }
        self.steps += 1;
        self.played_s += tick.beat_s / 2.0;
    }

    /// Two notes of a chord that ripples upwards.
    fn run(
        &self,
        chord: Chord,
        floor: i32,
        (instrument, level): (Patch, f32),
        tick: &Tick,
        sound: &mut impl FnMut(Note),
    ) {
        let rung = 2 * self.steps % 8;
        for (half, pitch) in chord.ladder(floor).skip(rung).take(2).enumerate() {
            let pan = 0.2 * (rung + half) as f32 - 0.7;
            let note = Note::new(instrument(pitch), level, pan);
            sound(note.after(half as f32 * tick.beat_s / 4.0));
        }
    }

    /// One bar of the cadence's last two chords, and the last chord.
    fn end(&mut self, tick: &Tick, players: &Players, sound: &mut impl FnMut(Note)) {
        let bar_steps = 2 * usize::from(tick.beats_in_bar);
        if self.steps == bar_steps {
            self.has_ended = true;
            return flourish(players, sound);
        }
        let chord = players
            .harmony
            .on(players.harmony.band.cadence[1 + usize::from(self.steps >= 4)]);
        if self.steps.is_multiple_of(4) {
            swell(chord, 0.7 * tick.beat_s, 0.4, sound);
            sound(Note::bass(
                instruments::bass(chord.pitch(0, 36), 4.0 * tick.beat_s),
                0.7,
            ));
        }
        // The tune walks down to the tonic.
        if let Some(pitch) = chord.ladder(67).nth(bar_steps - self.steps) {
            sound(Note::new(instruments::celesta(pitch), 0.45, 0.0));
        }
    }
}

fn swell(chord: Chord, seconds: f32, level: f32, sound: &mut impl FnMut(Note)) {
    for (steps, floor, pan) in [(0, 48, 0.0), (4, 55, -0.6), (2, 62, 0.6), (0, 67, 0.2)] {
        let tone = instruments::pad(chord.pitch(steps, floor), seconds, 0.0015);
        sound(Note::new(tone, level, pan));
    }
}

/// The whole band on the tonic, with a sweep of the strings.
fn flourish(players: &Players, sound: &mut impl FnMut(Note)) {
    let chord = players.harmony.on(TONIC);
    sound(Note::bass(instruments::bass(chord.pitch(0, 36), 5.0), 0.9));
    sound(Note::new(instruments::shimmer(0.01, 4.0), 0.14, 0.0));
    swell(chord, 1.7, 0.45, sound);
    let pitches = (48..).filter(|pitch| chord.holds(*pitch));
    for (rung, pitch) in pitches.take(11).enumerate() {
        let note = Note::new(players.strings()(pitch), 0.42, 0.14 * rung as f32 - 0.7);
        sound(note.after(0.035 * rung as f32));
    }
    sound(Note::new(instruments::chime(chord.pitch(0, 81)), 0.3, 0.3).after(0.4));
}
