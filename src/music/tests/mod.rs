//! The mixer, heard whole.

mod ambience;
mod auto_gain;
mod calm;
mod chosen_drums;
mod drums;
mod levels;
mod music;
mod tracks;
mod tuned_drums;
mod visit;

use std::ops::Range;
use std::sync::Arc;

use realfft::RealFftPlanner;

use super::tone::pitch_hz;
use super::{Mixer, Recordings, Track};
use crate::config::Config;
use crate::model::{Micros, Ratings, Source, StationId, Stroke};

const RATE_HZ: u32 = 48_000;
const NO_MUSIC: &str = "[music]\nsource = 'none'\n";
/// No music, and the usual four stations with a kit each.
const KITS: &str = "music.source = 'none'
stations = [{ at = [-10.5, -6], drum = 'kit' }, { at = [-3.5, -6], drum = 'kit' },
    { at = [3.5, -6], drum = 'kit' }, { at = [10.5, -6], drum = 'kit' }]
";
const DAY_180: Micros = Micros::from_seconds(180.0 * 86_400.0);

/// A mixer, and the clock that drives it.
struct Studio {
    mixer: Mixer,
    rate_hz: u32,
    channels: usize,
    start: Micros,
    frames: usize,
}

impl Studio {
    fn new(config: &str) -> Self {
        Self::with(config, None, RATE_HZ, 2)
    }

    fn with(config: &str, track: Option<Track>, rate_hz: u32, channels: usize) -> Self {
        let track = track.map(Arc::new);
        Self::playing(
            config,
            &Recordings {
                tracks: vec![track],
                ..Recordings::default()
            },
            rate_hz,
            channels,
        )
    }

    fn playing(config: &str, recordings: &Recordings, rate_hz: u32, channels: usize) -> Self {
        Self {
            mixer: Mixer::new(&Config::with(config), recordings, rate_hz, channels, 1),
            rate_hz,
            channels,
            start: DAY_180,
            frames: 0,
        }
    }

    fn now(&self) -> Micros {
        self.start + Micros::from_seconds(self.frames as f64 / f64::from(self.rate_hz))
    }

    /// A stroke that many seconds from now.
    fn stroke(&self, after_s: f64, station: usize, note: u8, velocity: u8) -> Stroke {
        Stroke {
            time: self.now() + Micros::from_seconds(after_s),
            station: StationId::from_index(station),
            note,
            velocity,
            source: Source::Midi,
        }
    }

    fn strike(&mut self, after_s: f64, station: usize, note: u8, velocity: u8) {
        let stroke = self.stroke(after_s, station, note, velocity);
        self.mixer.strike(&stroke);
    }

    /// A beat that began with the studio, and these merits from the first station on.
    fn rate(&mut self, bpm: f64, merits: &[f32]) {
        let mut ratings = Ratings::silent(self.start, bpm);
        for (rating, merit) in ratings.stations.iter_mut().zip(merits) {
            rating.merit = *merit;
        }
        self.mixer.follow(&ratings);
    }

    /// Each channel's next `seconds`, rendered in blocks of an awkward size.
    fn record(&mut self, seconds: f64) -> Vec<Vec<f32>> {
        let frames = (seconds * f64::from(self.rate_hz)).round() as usize;
        let mut interleaved = vec![0.0; frames * self.channels];
        for block in interleaved.chunks_mut(170 * self.channels) {
            self.mixer.render(block, self.now());
            self.frames += block.len() / self.channels;
        }
        let channel = |first| interleaved.iter().skip(first).step_by(self.channels);
        (0..self.channels)
            .map(|it| channel(it).copied().collect())
            .collect()
    }

    fn left(&mut self, seconds: f64) -> Vec<f32> {
        self.record(seconds).swap_remove(0)
    }
}

fn during(sound: &[f32], seconds: Range<f64>) -> &[f32] {
    let frame = |seconds: f64| (seconds * f64::from(RATE_HZ)) as usize;
    &sound[frame(seconds.start)..frame(seconds.end)]
}

fn peak(sound: &[f32]) -> f32 {
    assert!(sound.iter().all(|sample| sample.is_finite()));
    sound.iter().fold(0.0, |peak, it| it.abs().max(peak))
}

fn rms_db(sound: &[f32]) -> f32 {
    let energy: f64 = sound.iter().map(|it| f64::from(*it).powi(2)).sum();
    10.0 * (energy / sound.len() as f64 + 1e-20).log10() as f32
}

/// The share of the sound's power in a band, in dB, at the usual rate.
fn share_db(sound: &[f32], hz: Range<f32>) -> f32 {
    let fft = RealFftPlanner::<f32>::new().plan_fft_forward(sound.len());
    let mut spectrum = fft.make_output_vec();
    fft.process(&mut sound.to_vec(), &mut spectrum).unwrap();
    let (mut inside, mut all) = (0.0, 0.0);
    for (bin, value) in spectrum.iter().enumerate() {
        let power = f64::from(value.norm_sqr());
        all += power;
        if hz.contains(&(bin as f32 * RATE_HZ as f32 / sound.len() as f32)) {
            inside += power;
        }
    }
    10.0 * (inside / all).log10() as f32
}

/// The peak of the fourth difference, which low tones hardly move and any step or corner does.
fn roughness(sound: &[f32]) -> f32 {
    let difference = |it: &[f32]| it[0] - 4.0 * it[1] + 6.0 * it[2] - 4.0 * it[3] + it[4];
    peak(&sound.windows(5).map(difference).collect::<Vec<_>>())
}

/// The MIDI note, of these, round which there is most power.
fn loudest_note(sound: &[f32], notes: Range<i32>) -> i32 {
    let fft = RealFftPlanner::<f32>::new().plan_fft_forward(sound.len());
    let mut spectrum = fft.make_output_vec();
    fft.process(&mut sound.to_vec(), &mut spectrum).unwrap();
    let bin = |hz: f32| (hz * sound.len() as f32 / RATE_HZ as f32) as usize;
    let power = |note: i32| {
        let near = &spectrum[bin(pitch_hz(note) / 1.029)..=bin(pitch_hz(note) * 1.029)];
        near.iter().map(|it| it.norm_sqr()).sum::<f32>()
    };
    notes
        .max_by(|a, b| power(*a).total_cmp(&power(*b)))
        .unwrap()
}
