//! `simulate`: the show offline, written to files.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Progress, Rehearsal};
use crate::flock::BirdState;
use crate::model::{Micros, STEPS_PER_SECOND, StationId};
use crate::music::Mixer;
use crate::show::output::cannot_write;
use crate::show::{Output, READER_LEFT, RunOptions, Settings};
use crate::world::World;

const CROWD_FRAMES_PER_SECOND: i64 = 10;
const SOUND_RATE_HZ: u32 = 48_000;
const SOUND_CHANNELS: usize = 2;
const SAMPLES_PER_STEP: usize = SOUND_CHANNELS * SOUND_RATE_HZ as usize / STEPS_PER_SECOND as usize;
/// A WAV file cannot pass 4 GiB.
const MAX_SOUND_SECONDS: f64 = 6.0 * 3600.0;

pub struct Exports {
    pub birds: Option<PathBuf>,
    pub crowd: Option<PathBuf>,
    pub sound: Option<PathBuf>,
}

pub fn simulate(
    settings: &Settings,
    run_options: &RunOptions,
    seconds: f64,
    exports: &Exports,
) -> Result<(), String> {
    if exports.sound.is_some() && seconds > MAX_SOUND_SECONDS {
        return Err(format!(
            "--sound: a WAV file holds 6 hours at most; use --seconds {MAX_SOUND_SECONDS} or less"
        ));
    }
    let mut rehearsal = Rehearsal::new(settings, run_options)?;
    let headed = |path: &Option<PathBuf>, header: &str| {
        let create = |path| {
            let mut output = Output::create(path)?;
            output.line(header).map(|()| output)
        };
        path.as_deref().map(create).transpose()
    };
    let mut birds = headed(
        &exports.birds,
        "time_s,id,species,state,station,x,y,z,roll_deg",
    )?;
    let crowd_header = format!("# framerate: {CROWD_FRAMES_PER_SECOND}\n# id frame x/m y/m");
    let mut crowd = headed(&exports.crowd, &crowd_header)?;
    let create_sound = |path| SoundFile::create(path, settings, run_options.seed);
    let mut sound = exports.sound.as_deref().map(create_sound).transpose()?;
    let species: Vec<_> = settings
        .config
        .species
        .iter()
        .map(|s| csv_text(&s.name))
        .collect();

    // When `head` leaves the trace, all is well only if nothing else was being written.
    let has_exports = birds.is_some() || crowd.is_some() || sound.is_some();
    let cut_short = |error: String| match has_exports && error == READER_LEFT {
        true => format!("{error}, so the other files are cut short; write the trace to a file"),
        false => error,
    };
    let steps = (seconds * STEPS_PER_SECOND as f64).round() as u64;
    let mut progress = Progress::new(steps + 1);
    for _ in 0..=steps {
        rehearsal.tick().map_err(cut_short)?;
        if let Some(output) = &mut birds {
            write_birds(output, &rehearsal.world, &species)?;
        }
        if let Some(output) = &mut crowd {
            write_crowd(output, &rehearsal.world)?;
        }
        if let Some(sound) = &mut sound {
            sound.write_step(&rehearsal)?;
        }
        progress.advance();
    }
    [birds, crowd]
        .iter_mut()
        .flatten()
        .try_for_each(Output::flush)?;
    sound.map_or(Ok(()), SoundFile::finish)?;
    rehearsal.finish()
}

fn write_birds(output: &mut Output, world: &World, species: &[String]) -> Result<(), String> {
    let time = world.steps() as f64 / STEPS_PER_SECOND as f64;
    world.flock.birds().try_for_each(|bird| {
        let state = match bird.state {
            BirdState::Seek => "seek",
            BirdState::Circle => "circle",
        };
        let (id, name, station) = (
            bird.id,
            &species[bird.species],
            bird.station.map_or(0, StationId::number),
        );
        let ([x, y, z], roll) = (bird.position.to_array(), bird.roll.to_degrees());
        output.line(format_args!(
            "{time:.5},{id},{name},{state},{station},{x:.5},{y:.5},{z:.5},{roll:.5}"
        ))
    })
}

fn write_crowd(output: &mut Output, world: &World) -> Result<(), String> {
    const STEPS_PER_FRAME: i64 = STEPS_PER_SECOND / CROWD_FRAMES_PER_SECOND;
    if world.steps() % STEPS_PER_FRAME != 0 {
        return Ok(());
    }
    let frame = world.steps() / STEPS_PER_FRAME;
    world.crowd.people().try_for_each(|person| {
        let [x, y] = person.position.to_array();
        output.line(format_args!("{} {frame} {x:.4} {y:.4}", person.id))
    })
}

/// A cell that stays one cell, and that no spreadsheet runs as a formula.
fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    if text.contains([',', ';', '"', '\t', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

struct SoundFile {
    path: PathBuf,
    mixer: Mixer,
    writer: WavWriter<BufWriter<File>>,
}

impl SoundFile {
    fn create(path: &Path, settings: &Settings, seed: u64) -> Result<Self, String> {
        let spec = WavSpec {
            channels: SOUND_CHANNELS as u16,
            sample_rate: SOUND_RATE_HZ,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let track = settings.track.clone();
        Ok(Self {
            path: path.to_owned(),
            mixer: Mixer::new(&settings.config, track, SOUND_RATE_HZ, SOUND_CHANNELS, seed),
            writer: WavWriter::create(path, spec).map_err(|error| sound_fault(path, error))?,
        })
    }

    fn write_step(&mut self, rehearsal: &Rehearsal) -> Result<(), String> {
        let world = &rehearsal.world;
        let real = rehearsal
            .heard
            .iter()
            .copied()
            .filter(|stroke| stroke.is_real());
        for stroke in real.chain(world.announced_strokes()) {
            self.mixer.strike(&stroke);
        }
        self.mixer.follow(&world.ratings);
        if world.steps() == 0 {
            return Ok(());
        }
        let mut samples = [0.0; SAMPLES_PER_STEP];
        self.mixer.render(
            &mut samples,
            world.start() + Micros::of_step(world.steps() - 1),
        );
        // Towards zero, so that rounding never lifts a sample over the volume cap.
        let mut whole = samples
            .iter()
            .map(|sample| (sample * f32::from(i16::MAX)) as i16);
        whole
            .try_for_each(|sample| self.writer.write_sample(sample))
            .map_err(|error| sound_fault(&self.path, error))
    }

    fn finish(self) -> Result<(), String> {
        self.writer
            .finalize()
            .map_err(|error| sound_fault(&self.path, error))
    }
}

fn sound_fault(path: &Path, error: hound::Error) -> String {
    cannot_write(path, &std::io::Error::other(error))
}

#[cfg(test)]
mod tests {
    use super::csv_text;

    #[test]
    fn a_species_name_stays_text_in_a_spreadsheet() {
        assert_eq!(csv_text("swallow"), "swallow");
        assert_eq!(csv_text("=cmd()"), "'=cmd()");
        assert_eq!(csv_text("tit, \"blue\""), "\"tit, \"\"blue\"\"\"");
    }
}
