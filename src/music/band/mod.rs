//! The band: it composes as it goes, on the judge's beat, and fills out as people play well.

mod answers;
mod feel;
mod finale;
mod instruments;
mod melody;
mod note;
mod players;

use self::answers::Answers;
use self::feel::Feel;
use self::finale::Score;
use self::note::{Note, Tick};
use self::players::Players;
use super::harmony::Chord;
use super::reverb::Reverb;
use super::voices::{Placement, Voices};
use super::{Bus, SLICE_FRAMES};
use crate::model::{Act, Beat, Micros, Occasion, Performer, Ratings, Staging, Stroke, rng_for};

/// Keeps the full band a few dB under one drummer.
const LEVEL: f32 = 0.42;
const FINALE_GAIN: f32 = 1.5;
/// In a calm show, the whole finale and every flourish are this loud instead.
const CALM_GAIN: f32 = 0.55;
const REVERB_SECONDS: f32 = 2.8;
const REVERB_LEVEL: f32 = 0.16;
/// The bass plays one note at a time.
const BASS_HANDOVER_SECONDS: f32 = 0.15;
/// How soon all is still when the band holds its breath.
const BREATH_SECONDS: f32 = 0.3;
/// When the beat jumps by more than this, the band goes on from there and plays nothing it missed.
const LOST_BEATS: f64 = 0.1;

pub struct Band {
    pub is_calm: bool,
    feel: Feel,
    answers: Answers,
    is_at_cadence: bool,
    players: Players,
    staging: Staging,
    score: Score,
    /// Each voice is tagged with whether it is the bass.
    voices: Voices<bool>,
    /// The next half beat to be played, counted from the first beat.
    next_step: i64,
    rate_hz: f64,
}

impl Band {
    pub fn new(rate_hz: f32, seed: u64, is_calm: bool) -> Self {
        let reverb = Reverb::new(REVERB_SECONDS, REVERB_LEVEL, rate_hz);
        Self {
            is_calm,
            feel: Feel::default(),
            answers: Answers::default(),
            is_at_cadence: false,
            staging: Staging::default(),
            score: Score::default(),
            players: Players::new(rng_for("band", seed)),
            voices: Voices::new(reverb, rate_hz, rng_for("band noise", seed)),
            next_step: 0,
            rate_hz: f64::from(rate_hz),
        }
    }

    pub fn follow(&mut self, ratings: &Ratings) {
        self.feel.follow(ratings);
    }

    pub fn set_staging(&mut self, staging: Staging) {
        let act = staging.act();
        let is_same_act = std::mem::replace(&mut self.staging, staging).act() == act;
        // A finale ends in the mode in which it began.
        if act.is_none() && (!is_same_act || self.players.season != staging.seasons.prevailing()) {
            self.players.take_up(staging.seasons.prevailing());
        }
        if is_same_act {
            return;
        }
        match act {
            // The next visit gets music of its own, from nothing.
            None => self.feel = Feel::default(),
            Some(Act::Breath) => self.voices.damp(|_| Some(BREATH_SECONDS)),
            Some(_) => {}
        }
        if let Some(act) = act {
            let level = self.level();
            let sound = &mut sounding(&mut self.voices, level, 0, self.rate_hz);
            self.score.open(act, &self.players, sound);
        }
    }

    /// `pitch` is the stroke's, if it was a note of a tune.
    pub fn on_stroke(&mut self, stroke: &Stroke, pitch: Option<i32>, beat: &Beat) {
        self.feel.on_stroke(stroke, pitch, beat);
        let begins =
            stroke.performer() == Performer::Visitor && self.answers.on_stroke(stroke.time);
        let has_pulse = !beat.is_waiting() && !self.staging.is_hushed;
        if begins && !has_pulse && self.staging.finale.is_none() {
            let (chord, level) = (self.chord_on_strings(), self.level());
            answers::welcome(
                chord,
                &mut sounding(&mut self.voices, level, 0, self.rate_hz),
            );
        }
    }

    /// A finale has its own music, and its breath and its lull stay silent.
    pub fn mark(&mut self, occasion: Occasion) {
        if self.staging.finale.is_none() {
            let level = self.level() * if self.is_calm { CALM_GAIN } else { 1.0 };
            let chord = self.chord_on_strings();
            answers::mark(
                occasion,
                chord,
                &mut sounding(&mut self.voices, level, 0, self.rate_hz),
            );
        }
    }

    pub fn is_at_cadence(&self) -> bool {
        self.is_at_cadence
    }

    /// The one that it last played.
    pub fn chord(&self) -> Chord {
        self.players.chord
    }

    fn chord_on_strings(&self) -> (Chord, instruments::Patch) {
        (self.chord(), self.players.strings())
    }

    /// The next `frames`, in stereo.
    pub fn play(&mut self, beat: &Beat, starts_at: Micros, frames: usize) -> [Bus; 2] {
        self.feel.pass(frames as f64 / self.rate_hz, starts_at);
        let count = beat.count_at(starts_at);
        if !(-LOST_BEATS..2.0).contains(&(self.next_count(beat) - count)) {
            self.next_step = (count * 2.0).ceil() as i64;
        }
        let beat_s = 60.0 / beat.bpm();
        let wait_frames =
            ((self.next_count(beat) - count) * beat_s * self.rate_hz).round() as usize;
        if wait_frames < frames {
            self.play_step(beat, wait_frames);
            self.next_step = self.next_step.wrapping_add(1);
        }
        self.answer(starts_at);
        let mut stereo = [[0.0; SLICE_FRAMES]; 2];
        self.voices.add_to(&mut stereo, frames);
        stereo
    }

    /// It leaves a pause to the guide who is waiting for it.
    fn answer(&mut self, now: Micros) {
        let is_free = !self.staging.is_hushed && self.staging.finale.is_none();
        let (chord, level, floor) = (
            self.chord_on_strings(),
            self.level(),
            self.feel.room().0.max(60),
        );
        let mut sound = sounding(&mut self.voices, level, 0, self.rate_hz);
        (self.answers).in_a_pause(now, chord, floor, &mut |note| {
            if is_free {
                sound(note)
            }
        });
    }

    fn level(&self) -> f32 {
        let balance = self.feel.balance();
        // A finale is for the whole room, so it minds less who plays.
        let gain = match self.staging.act() {
            None => balance,
            Some(_) if self.is_calm => CALM_GAIN * balance.sqrt(),
            Some(act) if act >= Act::Flight => FINALE_GAIN * balance.sqrt(),
            Some(_) => balance.sqrt(),
        };
        LEVEL * self.feel.level() * gain
    }

    /// The count at which the next step falls.
    fn next_count(&self, beat: &Beat) -> f64 {
        let off_beat = self.next_step.rem_euclid(2) as f64;
        self.next_step.div_euclid(2) as f64 + off_beat * self.feel.off_beat(beat)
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
        let (is_hushed, finale) = (self.staging.is_hushed, self.staging.finale);
        let tick = Tick {
            step: self.written_step(beat),
            beat_s: (60.0 / beat.bpm()) as f32,
            beats_in_bar: beat.beats_in_bar(),
            is_compound: beat.is_compound,
            // A pulse would muddle a guide's phrase.
            is_in: finale.is_some() || (!is_hushed && beat.is_in_at(self.next_count(beat))),
            is_coming_in: !beat.is_waiting() && !beat.is_in_at(self.next_count(beat)),
            energy: finale.map_or(self.feel.energy(), |_| 1.0),
            din: self.feel.din(),
            room: self.feel.room(),
            is_hushed,
        };
        self.is_at_cadence = finale.is_none() && Players::is_cadence(&tick);
        let level = self.level();
        let sound = &mut sounding(&mut self.voices, level, wait_frames, self.rate_hz);
        match finale {
            Some(finale) => self.score.play(finale, &tick, &mut self.players, sound),
            None => self.players.play(&tick, sound),
        }
    }
}

/// Gives each note a voice, `wait_frames` from now.
fn sounding(
    voices: &mut Voices<bool>,
    level: f32,
    wait_frames: usize,
    rate_hz: f64,
) -> impl FnMut(Note) {
    move |note| {
        if note.is_bass {
            voices.damp(|is_bass| is_bass.then_some(BASS_HANDOVER_SECONDS));
        }
        let wait_frames = wait_frames + (f64::from(note.late_s) * rate_hz) as usize;
        let (tone, place) = (note.tone.at_level(level), Placement::Panned(note.pan));
        voices.start(&tone, place, note.is_bass, wait_frames);
    }
}
