//! `--sound`: what the speakers would play, as WAV.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::offline_run::{SOUND_CHANNELS, SOUND_RATE_HZ};
use crate::model::Fault;
use crate::show::Failure;
use crate::show::output::claim::Claim;

/// A WAV file cannot pass 4 GiB.
const MAX_SECONDS: f64 = 6.0 * 3600.0;

pub struct SoundFile {
    path: PathBuf,
    writer: WavWriter<BufWriter<File>>,
}

impl SoundFile {
    pub fn can_hold(seconds: f64) -> Result<(), Fault> {
        if seconds <= MAX_SECONDS {
            return Ok(());
        }
        let remedy = format!("use --seconds {MAX_SECONDS} or less");
        Err(Fault::new("a WAV file holds 6 hours at most", remedy).about("--sound"))
    }

    pub fn begin(claim: Claim) -> Result<Self, Failure> {
        let path = claim.path().to_owned();
        let file = BufWriter::new(claim.overwrite()?);
        let spec = WavSpec {
            channels: SOUND_CHANNELS as u16,
            sample_rate: SOUND_RATE_HZ,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer = WavWriter::new(file, spec).map_err(|error| failure(&path, error))?;
        let mut sound = Self { path, writer };
        sound.write(&[]).map(|()| sound)
    }

    pub fn write(&mut self, samples: &[f32]) -> Result<(), Failure> {
        // Towards zero, so that rounding never lifts a sample over the volume cap.
        let mut whole = samples
            .iter()
            .map(|sample| (sample * f32::from(i16::MAX)) as i16);
        whole
            .try_for_each(|sample| self.writer.write_sample(sample))
            // That brings the header up to date, so the file plays even if the run is killed.
            .and_then(|()| self.writer.flush())
            .map_err(|error| failure(&self.path, error))
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.writer
            .finalize()
            .map_err(|error| failure(&self.path, error))
    }
}

fn failure(path: &Path, error: hound::Error) -> Failure {
    Failure::of_writing(path, &std::io::Error::other(error))
}
