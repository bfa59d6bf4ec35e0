//! Puts drums and music together, each sound on the frame where its moment falls.

use super::ambience::Ambience;
use super::auto_gain::AutoGain;
use super::band::Band;
use super::calm::Calm;
use super::click::Click;
use super::harmony::Backing;
use super::kit::Kit;
use super::limiter::Limiter;
use super::ramp::Ramp;
use super::test_tone::TestTone;
use super::tracks::Tracks;
use super::{Bus, Mix, Recordings, SLICE_FRAMES};
use crate::config::{Config, MusicSource};
use crate::model::{Act, Beat, Cue, Micros, Performer, Ratings, Staging, Stroke, Tap};

/// Far more strokes than twelve drummers play in the longest buffer.
const MOST_WAITING: usize = 256;
/// A stroke further than this from its moment is dropped: late, it would only confuse.
const STALE: Micros = Micros::from_millis(250);
/// Nor does a stroke with a wrong time keep its place in the queue.
const TOO_EARLY: Micros = Micros::from_millis(5000);
const VOLUME_SLIDE_SECONDS: f32 = 0.08;
const PRESET_SLIDE_SECONDS: f32 = 1.5;
const CLOSING_SECONDS: f32 = 2.0;
/// A track cannot end as the band does. It dips for a guide and for a finale's breath, and fades out at its end.
const TRACK_FADE_SECONDS: f32 = 4.0;
const TRACK_BREATH: f32 = 0.5;

#[derive(Clone, Copy)]
enum ScheduledSound {
    Stroke(Stroke),
    Tap(Tap),
}

impl ScheduledSound {
    fn time(&self) -> Micros {
        match self {
            Self::Stroke(stroke) => stroke.time,
            Self::Tap(tap) => tap.time,
        }
    }
}

pub struct Mixer {
    mix: Mix,
    rate_hz: f64,
    channels: usize,
    /// The earliest last.
    waiting: Vec<ScheduledSound>,
    stroke_delay: Micros,
    /// Unknown until the judge first speaks.
    beat: Option<Beat>,
    kit: Kit,
    auto_gain: AutoGain,
    calm: Calm,
    band: Band,
    ambience: Ambience,
    tracks: Tracks,
    test_tone: Option<TestTone>,
    click: Click,
    /// One for each channel, and two on a mono device.
    buses: Vec<Bus>,
    band_volume: Ramp,
    ambience_volume: Ramp,
    track_fade: Ramp,
    volume: Ramp,
    ceiling: Ramp,
    openness: Ramp,
    /// Falls to 0 in a mute.
    audibility: Ramp,
    limiter: Limiter,
}

impl Mixer {
    pub fn new(
        config: &Config,
        recordings: &Recordings,
        rate_hz: u32,
        channels: usize,
        seed: u64,
    ) -> Self {
        let mix = Mix::of(config);
        let rate = rate_hz as f32;
        let sliding = |value| Ramp::new(value, VOLUME_SLIDE_SECONDS, rate);
        Self {
            mix,
            rate_hz: f64::from(rate_hz),
            channels: channels.max(1),
            waiting: Vec::with_capacity(MOST_WAITING),
            stroke_delay: Micros::ZERO,
            beat: None,
            kit: Kit::new(recordings, rate_hz, seed),
            auto_gain: AutoGain::new(rate),
            calm: Calm::new(mix.is_calm, channels.max(2), rate),
            ambience: Ambience::new(rate, seed),
            ambience_volume: sliding(mix.ambience),
            band: Band::new(rate, seed, mix.is_calm),
            tracks: Tracks::new(
                recordings,
                mix.variant,
                volume_of(MusicSource::Track, &mix),
                rate_hz,
            ),
            test_tone: None,
            click: Click::default(),
            buses: vec![[0.0; SLICE_FRAMES]; channels.max(2)],
            band_volume: sliding(volume_of(MusicSource::Band, &mix)),
            track_fade: Ramp::new(1.0, TRACK_FADE_SECONDS, rate),
            volume: sliding(mix.volume),
            ceiling: sliding(mix.ceiling),
            openness: Ramp::new(1.0, CLOSING_SECONDS, rate),
            audibility: sliding(1.0),
            limiter: Limiter::new(rate),
        }
    }

    /// Makes the mixer silent from its first frame until `set_open`.
    pub fn closed(self) -> Self {
        Self {
            openness: Ramp::new(0.0, CLOSING_SECONDS, self.rate_hz as f32),
            ..self
        }
    }

    /// Makes the mixer silent from its first frame until `set_muted`.
    pub fn muted(self) -> Self {
        Self {
            audibility: Ramp::new(0.0, VOLUME_SLIDE_SECONDS, self.rate_hz as f32),
            ..self
        }
    }

    pub fn set_muted(&mut self, is_muted: bool) {
        self.audibility.aim(f32::from(!is_muted));
    }

    /// Fades everything out, or in again.
    pub fn set_open(&mut self, open: bool) {
        self.openness.aim(f32::from(open));
    }

    /// Slides to other settings.
    pub fn remix(&mut self, mix: Mix) {
        let seconds = match std::mem::replace(&mut self.mix, mix).variant == mix.variant {
            true => VOLUME_SLIDE_SECONDS,
            false => PRESET_SLIDE_SECONDS,
        };
        let frames = seconds * self.rate_hz as f32;
        self.calm.set(mix.is_calm);
        self.band.is_calm = mix.is_calm;
        (self.band_volume).aim_over(volume_of(MusicSource::Band, &mix), frames);
        (self.tracks).choose(mix.variant, volume_of(MusicSource::Track, &mix), frames);
        self.ambience_volume.aim_over(mix.ambience, frames);
        self.volume.aim_over(mix.volume, frames);
        self.ceiling.aim_over(mix.ceiling, frames);
    }

    /// How long after its time each stroke is heard: none, unless a sound card is in the way.
    pub fn delay_strokes(&mut self, delay: Micros) {
        self.stroke_delay = delay;
    }

    /// Takes a stroke to sound at its time. Give it the silent ones too: the band listens.
    pub fn strike(&mut self, stroke: &Stroke) {
        self.queue(ScheduledSound::Stroke(*stroke));
    }

    /// Sounds a stroke on the next frame, whatever its time.
    pub fn strike_now(&mut self, stroke: &Stroke) {
        self.play(stroke);
    }

    fn queue(&mut self, sound: ScheduledSound) {
        if self.waiting.len() < MOST_WAITING {
            let place = self.waiting.partition_point(|it| it.time() > sound.time());
            self.waiting.insert(place, sound);
        }
    }

    pub fn take_cue(&mut self, cue: &Cue) {
        match cue {
            Cue::Ratings(ratings) => self.follow(ratings),
            Cue::Stroke(stroke) => self.strike(stroke),
            Cue::StandInsDismissed => self.waiting.retain(
                |sound| !matches!(sound, ScheduledSound::Stroke(stroke) if stroke.source.is_stand_in()),
            ),
            Cue::Staging(staging) => self.set_staging(*staging),
            Cue::AmbienceLevels(levels) => self.ambience.follow(*levels),
            Cue::Tap(tap) => self.queue(ScheduledSound::Tap(self.calm.tap(*tap))),
            Cue::Occasion(occasion) if self.has_band() => self.band.mark(*occasion),
            Cue::Occasion(_) => {}
            Cue::Click => self.click.start(),
            Cue::TestTone(channel) => self.test_tone = Some(TestTone::on(*channel)),
            Cue::CallEnded(station) => self.waiting.retain(|sound| match sound {
                ScheduledSound::Tap(tap) => tap.station != *station || !tap.kind.is_prompt(),
                ScheduledSound::Stroke(_) => true,
            }),
        }
    }

    fn set_staging(&mut self, staging: Staging) {
        self.band.set_staging(staging);
        self.ambience.set_staging(staging);
        self.track_fade.aim(match staging.act() {
            None if staging.is_hushed => TRACK_BREATH,
            None | Some(Act::Gathering | Act::Flight) => 1.0,
            Some(Act::Breath) => TRACK_BREATH,
            Some(Act::Settling | Act::Lull) => 0.0,
        });
    }

    /// Takes the beat, and how well everyone plays. There is no music before the first call.
    pub fn follow(&mut self, ratings: &Ratings) {
        self.beat = Some(ratings.beat);
        self.band.follow(ratings);
    }

    #[cfg(test)]
    pub(super) fn chord(&self) -> super::harmony::Chord {
        self.band.chord()
    }

    /// Overwrites `interleaved` with the sound whose first frame is heard at `starts_at`.
    pub fn render(&mut self, interleaved: &mut [f32], starts_at: Micros) {
        let horizon = starts_at + TOO_EARLY;
        self.waiting.retain(|sound| sound.time() < horizon);
        let frames = interleaved.len() / self.channels;
        let mut done = 0;
        while done < frames {
            let until_stroke = self.play_due_strokes(starts_at, done);
            let slice = (frames - done).min(SLICE_FRAMES).min(until_stroke);
            let slice_at = starts_at + Micros::from_seconds(done as f64 / self.rate_hz);
            self.buses.fill([0.0; SLICE_FRAMES]);
            self.kit.add_to(&mut self.buses, slice);
            self.auto_gain.process(&mut self.buses, slice);
            self.add_music(slice_at, slice);
            self.add_ambience(slice);
            self.calm.process(&mut self.buses, slice);
            self.test_tone
                .take_if(|tone| tone.add_to(&mut self.buses, slice, self.rate_hz as f32));
            let out = &mut interleaved[done * self.channels..][..slice * self.channels];
            self.master(out);
            done += slice;
        }
    }

    /// Plays what is due `frame` frames after `starts_at`, and gives the frames until the next.
    fn play_due_strokes(&mut self, starts_at: Micros, frame: usize) -> usize {
        while let Some(sound) = self.waiting.last().copied() {
            let ahead = sound.time() + self.stroke_delay - starts_at;
            let due_frame = (ahead.seconds() * self.rate_hz).round() as usize;
            if due_frame > frame {
                return due_frame - frame;
            }
            self.waiting.pop();
            if ahead + STALE < Micros::ZERO {
                continue;
            }
            match sound {
                ScheduledSound::Stroke(stroke) => self.play(&stroke),
                ScheduledSound::Tap(tap) => {
                    let place = self.mix.place_of(tap.station, self.channels);
                    let level = self.mix.level_of_tap(tap.kind);
                    self.kit.tap(&tap, self.band.chord(), level, place);
                }
            }
        }
        usize::MAX
    }

    fn has_band(&self) -> bool {
        self.beat.is_some() && !self.band_volume.is_shut()
    }

    fn play(&mut self, stroke: &Stroke) {
        let (level, mut pitch) = (self.mix.level_of(stroke), None);
        if level > 0.0 {
            let place = self.mix.place_of(stroke.station, self.channels);
            let backing = Backing {
                chord: self.band.chord(),
                is_cadence: self.band.is_at_cadence(),
                is_track: self.mix.music == MusicSource::Track,
            };
            let heard = Stroke {
                velocity: self.calm.velocity(stroke.velocity),
                ..*stroke
            };
            pitch = self.kit.play(
                &heard,
                (self.mix.drum_of(stroke.station), backing),
                level,
                place,
            );
            if stroke.performer() == Performer::Visitor {
                self.auto_gain.on_stroke();
            }
        }
        if let Some(beat) = self.beat.filter(|_| self.has_band()) {
            self.band.on_stroke(stroke, pitch, &beat);
        }
    }

    fn add_music(&mut self, starts_at: Micros, frames: usize) {
        let Some(beat) = self.beat else { return };
        if let Some(click) = self.click.play(&beat, starts_at, frames, self.rate_hz) {
            self.spread(&[click; 2]);
        }
        if !self.band_volume.is_shut() {
            let stereo = self.band.play(&beat, starts_at, frames);
            let music = faded(stereo, frames, || self.band_volume.advance());
            self.spread(&music);
        }
        if let Some(stereo) = self.tracks.play(&beat, starts_at, frames) {
            let gain = || self.track_fade.advance().powi(2);
            let music = faded(stereo, frames, gain);
            self.spread(&music);
        }
    }

    fn add_ambience(&mut self, frames: usize) {
        if !self.ambience_volume.is_shut() {
            let stereo = self.ambience.play(&self.mix, self.band.chord(), frames);
            let sound = faded(stereo, frames, || self.ambience_volume.advance());
            self.spread(&sound);
        }
    }

    /// Left on the first channel, right on the second, and both on a station's own speaker.
    fn spread(&mut self, [left, right]: &[Bus; 2]) {
        for (channel, bus) in self.buses.iter_mut().enumerate() {
            let (from_left, from_right) = match channel {
                0 => (1.0, 0.0),
                1 => (0.0, 1.0),
                _ if self.mix.has_music_on(channel) => (0.5, 0.5),
                _ => continue,
            };
            for (frame, sample) in bus.iter_mut().enumerate() {
                *sample += left[frame] * from_left + right[frame] * from_right;
            }
        }
    }

    fn master(&mut self, interleaved: &mut [f32]) {
        for (frame, out) in interleaved.chunks_exact_mut(self.channels).enumerate() {
            for (sample, bus) in out.iter_mut().zip(&self.buses) {
                *sample = bus[frame];
            }
            if let [mono] = out {
                *mono = (*mono + self.buses[1][frame]) * std::f32::consts::FRAC_1_SQRT_2;
            }
            let volume =
                self.volume.advance() * self.audibility.advance() * self.openness.advance().powi(2);
            let peak = out.iter().fold(0.0, |peak, it| it.abs().max(peak));
            let gain = volume * self.limiter.gain(peak * volume, self.ceiling.advance());
            out.iter_mut().for_each(|sample| *sample *= gain);
        }
    }
}

fn volume_of(source: MusicSource, mix: &Mix) -> f32 {
    mix.music_volume * f32::from(mix.music == source)
}

fn faded(
    [mut left, mut right]: [Bus; 2],
    frames: usize,
    mut gain: impl FnMut() -> f32,
) -> [Bus; 2] {
    for (left, right) in left.iter_mut().zip(&mut right).take(frames) {
        let gain = gain();
        *left *= gain;
        *right *= gain;
    }
    [left, right]
}
