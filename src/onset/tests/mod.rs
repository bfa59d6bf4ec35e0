//! The listener, on made-up sound. Real recordings are in `tests/program/offline/onsets.rs`.

mod calibration;
mod own_sound;
mod rooms;
mod sounds;
mod strokes;
mod tracks;

use super::listener::{Heard, Listener};
use crate::config::Mic;
use crate::model::{Micros, PlayedBlock, StationId};
use sounds::Sound;

const RATE_HZ: u32 = 32_000;
const FIRST: StationId = StationId::from_index(0);
/// Every test runs on an old clock.
const START: Micros = Micros::from_seconds(180.0 * 86_400.0);

fn beats(from: f64, gap: f64, count: usize) -> Vec<f64> {
    (0..count).map(|beat| from + gap * beat as f64).collect()
}

fn listener(mics: &[Mic]) -> Listener {
    let stations = (0..mics.len()).map(StationId::from_index);
    Listener::new(&stations.zip(mics.iter().cloned()).collect::<Vec<_>>())
}

/// Gives each station its sound from `start`, a block at a time, while the speakers play `played`.
fn listen(
    listener: &mut Listener,
    start: Micros,
    sounds: &[&Sound],
    played: Option<&Sound>,
) -> Vec<Heard> {
    let (rate_hz, mut heard) = (sounds[0].rate_hz, Vec::new());
    for block in 0..sounds[0].samples.len() / PlayedBlock::FRAMES {
        let span = block * PlayedBlock::FRAMES..(block + 1) * PlayedBlock::FRAMES;
        let heard_at = start + Micros::from_seconds(span.start as f64 / f64::from(rate_hz));
        if let Some(samples) = played.and_then(|played| played.samples.get(span.clone())) {
            let samples = samples.try_into().unwrap();
            listener.played(&PlayedBlock {
                heard_at,
                rate_hz,
                samples,
            });
        }
        for (index, sound) in sounds.iter().enumerate() {
            let (station, samples) = (StationId::from_index(index), &sound.samples[span.clone()]);
            listener.process(station, rate_hz, heard_at, samples, |found| {
                heard.push(found)
            });
        }
    }
    heard
}

fn hear_with(mic: Mic, sound: &Sound) -> Vec<Heard> {
    listen(&mut listener(&[mic]), START, &[sound], None)
}

fn process(sound: &Sound) -> Vec<Heard> {
    hear_with(Mic::default(), sound)
}

fn seconds(heard: &Heard) -> f64 {
    (heard.stroke.time - START).seconds()
}

/// Every stroke was heard within 5 ms of its time, and nothing else was.
#[track_caller]
fn assert_heard<'a>(heard: impl IntoIterator<Item = &'a Heard>, times: &[f64]) {
    let heard: Vec<f64> = heard.into_iter().map(seconds).collect();
    let on_time = heard.iter().zip(times).all(|(a, b)| (a - b).abs() < 0.005);
    assert!(
        on_time && heard.len() == times.len(),
        "heard {heard:.3?}\nplayed {times:.3?}"
    );
}
