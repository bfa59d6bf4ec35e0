//! Who plays what at each half beat. Each layer enters at its own energy.

use std::ops::Range;

use rand::RngExt;

use super::instruments::{self, Patch, patch_of};
use super::melody::{MOTIF_STEPS, Melody};
use super::note::{Note, Tick};
use crate::config::{Season, SeasonBand};
use crate::model::{Rng, SeasonId};
use crate::music::harmony::{Chord, Harmony, PROGRESSION_CHORDS, pick};
use crate::music::tone::Tone;

const BAR_STEPS: usize = 8;
const CHORD_STEPS: usize = MOTIF_STEPS;
const PROGRESSION_STEPS: usize = CHORD_STEPS * PROGRESSION_CHORDS;
/// A section is a progression and its variation. Then key, tune and instruments may all change.
const SECTION_STEPS: usize = 2 * PROGRESSION_STEPS;

/// The energies over which each layer fades in.
const PAD: Range<f32> = 0.05..0.6;
const PULSE: Range<f32> = 0.05..0.3;
const BASS: Range<f32> = 0.3..0.45;
const BROKEN_CHORDS: Range<f32> = 0.42..0.58;
const BRUSH: Range<f32> = 0.5..0.7;
const TUNE: Range<f32> = 0.6..0.74;
const CHIMES: Range<f32> = 0.86..0.98;
/// What is left of the pad in an empty gallery, where a chime also sounds now and then.
const EMPTY_PAD: f32 = 0.34;
const EMPTY_CHIME_EVERY_SECONDS: f32 = 17.0;

/// How much louder the pad is in a din, when it has to stand for the whole band.
const PAD_IN_DIN: f32 = 0.9;

/// Bass lines of one bar: for each half beat, steps of the scale above the root.
const BASS_LINES: [[Option<usize>; BAR_STEPS]; 5] = [
    [Some(0), None, None, None, Some(0), None, None, None],
    [Some(0), None, None, Some(0), None, None, Some(4), None],
    [Some(0), None, None, None, Some(4), None, None, Some(0)],
    [Some(0), None, None, Some(4), Some(0), None, None, None],
    [Some(0), None, None, None, None, None, Some(0), None],
];
/// Above this tempo the off-beats thin out, so that fast playing gets no frantic band.
const EASY_BEAT_SECONDS: f32 = 0.55;

/// What stays the same through a section, so that the ear has something to hold.
struct Section {
    melody: Melody,
    singer: Patch,
    plucker: Patch,
    bass_line: [Option<usize>; BAR_STEPS],
    /// A bar of broken chord: for each half beat, a rung of the chord's ladder.
    figure: [Option<usize>; BAR_STEPS],
    /// Which side the tune is on; the broken chords take the other.
    side: f32,
}

impl Section {
    fn new(band: &SeasonBand, rng: &mut Rng) -> Self {
        let density = rng.random_range(0.45..0.8);
        let stride = pick(&[1, 2, 2, 4, 5], rng);
        let figure = std::array::from_fn(|step| {
            (step == 0 || rng.random_bool(density)).then_some(step * stride % 7)
        });
        Self {
            melody: Melody::new(rng),
            singer: patch_of(pick(&band.singing, rng)),
            plucker: patch_of(pick(&band.plucked, rng)),
            bass_line: pick(&BASS_LINES, rng),
            figure,
            side: pick(&[-1.0, 1.0], rng),
        }
    }
}

pub struct Players {
    pub harmony: Harmony,
    pub chord: Chord,
    pub season: SeasonId,
    section: Section,
    /// Half beats until the pad swells again.
    until_swell: usize,
    rng: Rng,
}

impl Players {
    pub fn new(mut rng: Rng) -> Self {
        let season = SeasonId::default();
        let harmony = Harmony::new(&Season::of(season).band, &mut rng);
        Self {
            chord: harmony.chord(0),
            season,
            section: Section::new(harmony.band, &mut rng),
            harmony,
            until_swell: 0,
            rng,
        }
    }

    /// Another tune, on other instruments.
    pub fn reset(&mut self) {
        self.harmony.move_on(&mut self.rng);
        self.section = Section::new(self.harmony.band, &mut self.rng);
    }

    /// Another tune, in this season's mode and on its instruments.
    pub fn take_up(&mut self, season: SeasonId) {
        (self.season, self.harmony.band) = (season, &Season::of(season).band);
        self.reset();
    }

    pub fn strings(&self) -> Patch {
        patch_of(self.harmony.band.strings)
    }

    pub fn chord_at(&self, tick: &Tick) -> Chord {
        self.harmony
            .chord(tick.step_in(PROGRESSION_STEPS) / CHORD_STEPS)
    }

    /// The end of every fourth bar.
    pub fn is_cadence(tick: &Tick) -> bool {
        tick.step_in(2 * CHORD_STEPS) >= 2 * CHORD_STEPS - 3
    }

    pub fn play(&mut self, tick: &Tick, sound: &mut impl FnMut(Note)) {
        self.turn_the_page(tick);
        self.play_on(self.chord_at(tick), tick, sound);
    }

    pub fn play_on(&mut self, chord: Chord, tick: &Tick, sound: &mut impl FnMut(Note)) {
        self.chord = chord;
        self.pad(tick, chord, sound);
        if !tick.is_in || tick.presence(PULSE) == 0.0 {
            let notes = [
                self.chime(tick, chord),
                self.musing(tick, chord).filter(|_| !tick.is_coming_in),
            ];
            return notes.into_iter().flatten().for_each(sound);
        }
        let notes = [
            self.pulse(tick, chord),
            self.brush(tick),
            self.bass(tick, chord),
            self.broken_chord(tick, chord),
            self.tune(tick, chord),
            self.chime(tick, chord),
            self.sparkle(tick, chord),
        ];
        let lilt = self.lilt(tick, chord);
        notes.into_iter().chain(lilt).flatten().for_each(sound);
    }

    /// The middle note of three, which makes a jig of a shuffle.
    fn lilt(&mut self, tick: &Tick, chord: Chord) -> [Option<Note>; 2] {
        if !tick.is_compound || tick.step_in(2) != 0 {
            return [None, None];
        }
        let next = Tick {
            step: tick.step + 3,
            beat_s: EASY_BEAT_SECONDS,
            ..*tick
        };
        let notes = [self.brush(&next), self.broken_chord(&next, chord)];
        notes.map(|note| note.map(|note| note.after(tick.beat_s / 3.0)))
    }

    fn turn_the_page(&mut self, tick: &Tick) {
        if tick.step_in(SECTION_STEPS) == 0 {
            return self.reset();
        }
        if tick.step_in(PROGRESSION_STEPS) == 0 {
            self.harmony.vary(&mut self.rng);
        }
        if tick.step_in(CHORD_STEPS) == 0 {
            self.section.melody.restate(&mut self.rng);
            let step = self.rng.random_range(1..BAR_STEPS);
            let sounds = self.rng.random_bool(0.6);
            self.section.figure[step] = sounds.then(|| self.rng.random_range(0..7));
        }
    }

    /// Swells in each bar, and at once when the band starts in the middle of one.
    fn pad(&mut self, tick: &Tick, chord: Chord, sound: &mut impl FnMut(Note)) {
        self.until_swell = self.until_swell.saturating_sub(1);
        if self.until_swell > 0 && tick.step_in(BAR_STEPS) != 0 {
            return;
        }
        // Longer than a bar that is drawn out.
        self.until_swell = BAR_STEPS + 4;
        let bar_s = f32::from(tick.beats_in_bar) * tick.beat_s;
        let presence = tick.presence(PAD).max(tick.din);
        let company = tick.presence(BROKEN_CHORDS) * f32::from(tick.is_in);
        let lift = 1.0 + PAD_IN_DIN * tick.din * (1.0 - company);
        let level = 0.27 * lift * (EMPTY_PAD + (1.0 - EMPTY_PAD) * presence);
        // The two bars of a chord voice it differently, so no note swells against itself.
        let voicing = if tick.step_in(CHORD_STEPS) < BAR_STEPS {
            [(0, 48), (4, 55), (2, 60)]
        } else {
            [(0, 60), (2, 48), (chord.colour(), 62)]
        };
        for ((steps, floor), pan) in voicing.into_iter().zip([0.0, -0.6, 0.6]) {
            let detune = self.rng.random_range(0.0006..0.002);
            let tone = instruments::pad(chord.pitch(steps, floor), bar_s, detune);
            sound(Note::new(tone, level * self.touch(), pan));
        }
    }

    /// Every beat, exactly: it is what people play to.
    fn pulse(&mut self, tick: &Tick, chord: Chord) -> Option<Note> {
        let level = audible(tick.presence(PULSE)).filter(|_| tick.step_in(2) == 0)?;
        let (steps, accent) = if tick.step_in(4) == 0 {
            (0, 0.75)
        } else {
            (4, 0.55)
        };
        let tone = instruments::knock(chord.pitch(steps, 55));
        Some(Note::new(tone, level * accent * self.touch(), 0.0))
    }

    fn brush(&mut self, tick: &Tick) -> Option<Note> {
        let level = audible(tick.presence(BRUSH)).filter(|_| self.has_time(tick))?;
        let level = level * [0.1, 0.16][tick.step_in(2)] * self.touch();
        Some(Note::new(
            instruments::brush(),
            level,
            0.5 * self.section.side,
        ))
    }

    fn bass(&mut self, tick: &Tick, chord: Chord) -> Option<Note> {
        let level = audible(tick.presence(BASS)).filter(|_| self.has_time(tick))?;
        let step = tick.step_in(BAR_STEPS);
        let pitch = chord.pitch(self.section.bass_line[step]?, 36);
        let accent = if step == 0 { 0.6 } else { 0.45 };
        let tone = instruments::bass(pitch, 4.5 * tick.beat_s);
        Some(Note::bass(tone, level * accent * self.touch()))
    }

    fn broken_chord(&mut self, tick: &Tick, chord: Chord) -> Option<Note> {
        let level = audible(tick.presence(BROKEN_CHORDS)).filter(|_| self.has_time(tick))?;
        let rung = self.section.figure[tick.step_in(BAR_STEPS)]?;
        let tone = (self.section.plucker)(chord.ladder(tick.room.0).nth(rung)?);
        let pan = -self.section.side * (0.2 + 0.07 * rung as f32);
        let level = level * [0.3, 0.23][tick.step_in(2)];
        Some(self.by_hand(tone, level, pan))
    }

    fn tune(&mut self, tick: &Tick, chord: Chord) -> Option<Note> {
        let pitch = self.section.melody.sing(tick.step_in(MOTIF_STEPS), chord)?;
        let level = audible(tick.presence(TUNE)).filter(|_| self.has_time(tick))?;
        let tone = (self.section.singer)(pitch + tick.room.1);
        Some(self.by_hand(tone, 0.4 * level, 0.25 * self.section.side))
    }

    /// High above an ensemble, in the tune's rests; and far away when nobody plays.
    fn chime(&mut self, tick: &Tick, chord: Chord) -> Option<Note> {
        let (likelihood, level) = if tick.presence(PULSE) == 0.0 || !tick.is_in {
            (tick.beat_s / 2.0 / EMPTY_CHIME_EVERY_SECONDS, 0.06)
        } else {
            let in_rest = tick.step_in(MOTIF_STEPS) >= 12;
            (
                0.6 * f32::from(in_rest),
                audible(0.15 * tick.presence(CHIMES))?,
            )
        };
        if self.rng.random::<f32>() >= likelihood {
            return None;
        }
        let pitch = chord.ladder(81).nth(self.rng.random_range(0..5))?;
        let pan = self.rng.random_range(-0.8..0.8);
        Some(self.by_hand(instruments::chime(pitch), level, pan))
    }

    /// With no pulse to keep, the strings turn a chord over, and rest. They are looser while somebody
    /// plays, whose own beat they must not cross.
    fn musing(&mut self, tick: &Tick, chord: Chord) -> Option<Note> {
        let step = tick.step_in(CHORD_STEPS);
        let rung = self.section.figure[step % BAR_STEPS].filter(|_| step < 11)?;
        let rung = rung + 2 * (step / BAR_STEPS);
        let presence = tick.presence(PAD) * f32::from(!tick.is_hushed);
        let level = (0.17 + 0.15 * presence) * (1.0 - 0.03 * step as f32);
        let tone = self.strings()(chord.ladder(tick.room.0).nth(rung)?);
        let late_s = self
            .rng
            .random_range(0.0..0.06 + 0.4 * tick.beat_s * presence);
        Some(Note::new(tone, level * self.touch(), 0.15 * rung as f32 - 0.5).after(late_s))
    }

    /// A small bell far above everybody, which gives the band its air.
    fn sparkle(&mut self, tick: &Tick, chord: Chord) -> Option<Note> {
        let level = audible(tick.presence(BROKEN_CHORDS))
            .filter(|_| tick.step_in(BAR_STEPS).is_multiple_of(3))?;
        let pitch = chord.ladder(96).nth(tick.step_in(CHORD_STEPS) / 3 % 4)?;
        let pan = 0.6 * self.section.side;
        Some(self.by_hand(instruments::celesta(pitch), 0.1 * level, pan))
    }

    fn has_time(&mut self, tick: &Tick) -> bool {
        let leisure = (tick.beat_s / EASY_BEAT_SECONDS).powi(3);
        tick.step_in(2) == 0 || self.rng.random::<f32>() < leisure
    }

    fn by_hand(&mut self, tone: Tone, level: f32, pan: f32) -> Note {
        let late_s = self.rng.random_range(0.0..0.008);
        Note::new(tone, level * self.touch(), pan).after(late_s)
    }

    /// No two notes are equally loud.
    fn touch(&mut self) -> f32 {
        self.rng.random_range(0.82..1.0)
    }
}

fn audible(level: f32) -> Option<f32> {
    (level > 0.0).then_some(level)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::model::rng_for;

    #[test]
    fn in_a_ten_hour_day_no_eight_bars_come_twice_and_all_stays_in_range() {
        const STEPS: i64 = 10 * 60 * 96 * 2;
        let mut players = Players::new(rng_for("band", 1));
        let mut passages = BTreeSet::new();
        for first in (0..STEPS).step_by(PROGRESSION_STEPS) {
            let mut passage = Vec::new();
            for step in first..first + PROGRESSION_STEPS as i64 {
                let (beat_s, energy) = (60.0 / 96.0, 0.8);
                players.play(
                    &Tick {
                        room: (55, 0),
                        is_hushed: false,
                        step,
                        beat_s,
                        beats_in_bar: 4,
                        is_compound: false,
                        is_in: true,
                        is_coming_in: false,
                        energy,
                        din: 0.0,
                    },
                    &mut |note| {
                        if let Some(lowest) = note.tone.partials().first() {
                            assert!((60.0..4800.0).contains(&lowest.hz), "{}", lowest.hz);
                            let semitones = (12.0 * (lowest.hz / 440.0).log2()).round() as i32;
                            passage.push((step - first, semitones));
                        }
                    },
                );
            }
            assert!(passages.insert(passage), "step {first}");
        }
    }
}
