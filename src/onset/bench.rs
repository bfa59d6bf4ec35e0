//! The detector under every setting of a grid, for `scripts/bench/left_out.py`.

use super::detector::{Detector, FrameContext};
use super::echo::EchoEstimate;
use super::listener::UNCALIBRATED_GATE_DBFS;
use super::spectrum::Spectrum;
use super::tuning::Tuning;
use crate::model::Micros;

fn grid() -> Vec<Tuning> {
    let mut grid = Vec::new();
    for stroke_db in [0.8, 0.95, 1.1] {
        for tilt in [4.0, 8.0, 16.0] {
            for lasting_weight in [0.1, 0.25, 0.4] {
                grid.extend([-16.0, -13.0, -10.0].map(|floor_db| Tuning {
                    stroke_db,
                    tilt,
                    lasting_weight,
                    floor_db,
                }));
            }
        }
    }
    grid
}

/// For each mono 16-bit WAV file, a line of JSON: the times of its strokes under each setting.
pub fn run(files: &[String]) {
    for file in files {
        let mut reader = hound::WavReader::open(file).expect("a WAV file");
        let mut spectrum = Spectrum::new(reader.spec().sample_rate);
        let samples = reader
            .samples::<i16>()
            .map(|it| f32::from(it.expect("16 bits")) / 32_768.0);
        let reach = spectrum.bands_in_reach();
        let start = |tuning| (tuning, Detector::new(reach, tuning), Vec::new());
        let mut runs: Vec<_> = grid().into_iter().map(start).collect();
        let (samples, second) = (samples.collect::<Vec<_>>(), spectrum.rate_hz() as usize);
        for (index, samples) in samples.chunks(second).enumerate() {
            let mut frames = Vec::new();
            spectrum.cut(samples, Micros::from_seconds(index as f64), |it| {
                frames.push(it)
            });
            let context = FrameContext {
                waveform: spectrum.waveform(),
                echo: &EchoEstimate::default(),
                gate_dbfs: || UNCALIBRATED_GATE_DBFS,
            };
            for (_, detector, times) in &mut runs {
                let attacks = frames
                    .iter()
                    .filter_map(|it| detector.process(it, &context));
                times.extend(attacks.map(|attack| attack.time.seconds()));
            }
        }
        let named = runs.into_iter().map(|(tuning, _, times)| {
            let mark = if tuning == Tuning::CHOSEN {
                " (in use)"
            } else {
                ""
            };
            (format!("{tuning:?}{mark}"), serde_json::json!(times))
        });
        println!("{}", serde_json::Value::Object(named.collect()));
    }
}
