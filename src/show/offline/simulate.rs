//! `simulate`: the show offline, written to files.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::birds_file::BirdsFile;
use super::crowd_file::CrowdFile;
use super::offline_run::OfflineRun;
use super::progress::Progress;
use super::sound_file::SoundFile;
use crate::config::Config;
use crate::devices::midi_file::Playlist;
use crate::engine::Command;
use crate::model::{Control, Fault, Micros, STEPS_PER_SECOND};
use crate::show::output::Destination;
use crate::show::output::claim::Replacements;
use crate::show::output::kind::OutputKind;
use crate::show::output::overlap::refuse_overlap;
use crate::show::signals::Signals;
use crate::show::{Failure, Media, RunOptions, Settings};

pub struct Exports {
    pub birds: Option<PathBuf>,
    pub crowd: Option<PathBuf>,
    pub sound: Option<PathBuf>,
}

/// A staff control as its HTTP route, and how far into the run it is given.
#[derive(Clone)]
pub struct TimedControl {
    pub seconds: f64,
    pub request: String,
}

pub fn simulate(
    (settings, media): &(Settings, Media),
    options: &RunOptions,
    seconds: f64,
    controls: &[TimedControl],
    exports: &Exports,
) -> Result<(), Failure> {
    let mut controls = schedule(controls, &settings.config)?;
    if exports.sound.is_some() {
        SoundFile::can_hold(seconds)?;
    }
    let (birds, crowd) = (exports.birds.as_deref(), exports.crowd.as_deref());
    let sound = exports.sound.as_deref();
    let outputs = [("--birds", birds), ("--crowd", crowd), ("--sound", sound)];
    refuse_overlap(settings, options, outputs)?;
    let playlist = Playlist::load(&options.plays, &settings.config)?;
    let mut replacements = Replacements::default();
    let mut claim = |path, kind| Destination::replacing(path, kind, &mut replacements);
    let (trace, birds, crowd) = (
        claim(options.trace.as_deref(), OutputKind::Trace)?,
        claim(birds, OutputKind::Birds)?,
        claim(crowd, OutputKind::Crowd)?,
    );
    let sound = sound.map(|it| replacements.claim(it, OutputKind::Sound));
    let sound = sound.transpose()?;
    let signals = Signals::catch_one()?;

    // First, as only now does a pipe refuse it.
    let mut sound = sound.map(SoundFile::begin).transpose()?;
    let mut run = OfflineRun::new(settings, &media.recordings, options, playlist, trace, false)?;
    let birds = birds.map(|file| BirdsFile::begin(file.overwrite()?, &settings.config));
    let crowd = crowd.map(|file| CrowdFile::begin(file.overwrite()?));
    let (mut birds, mut crowd) = (birds.transpose()?, crowd.transpose()?);

    // When `head` leaves the trace, all is well only if nothing else was being written.
    let has_exports = birds.is_some() || crowd.is_some() || sound.is_some();
    let cut_short = |failure: Failure| match has_exports {
        true => failure.into_fault("the other files are cut short").into(),
        false => failure,
    };
    let steps = (seconds * STEPS_PER_SECOND as f64).round() as u64;
    let mut progress = Progress::new(steps + 1);
    for step in (0..=steps).take_while(|_| !signals.has_one_come()) {
        let time = run.engine().next_step_time() - options.start;
        while let Some((_, control)) = controls.pop_front_if(|(at, _)| *at <= time) {
            run.obey(Command::Control(control)).map_err(cut_short)?;
        }
        run.step().map_err(cut_short)?;
        if let Some(file) = sound.as_mut().filter(|_| step > 0) {
            file.write(&run.render_sound())?;
        }
        if let Some(file) = &mut birds {
            file.write(run.world())?;
        }
        if let Some(file) = &mut crowd {
            file.write(run.world())?;
        }
        progress.advance();
    }
    birds.map_or(Ok(()), BirdsFile::finish)?;
    crowd.map_or(Ok(()), CrowdFile::finish)?;
    sound.map_or(Ok(()), SoundFile::finish)?;
    run.finish()?;
    replacements.commit()?;
    Ok(progress.conclude()?)
}

/// Reads the controls, and puts them in order of time.
fn schedule(
    controls: &[TimedControl],
    config: &Config,
) -> Result<VecDeque<(Micros, Control)>, Fault> {
    let read = |TimedControl { seconds, request }: &TimedControl| {
        let (path, query) = request.split_once('?').unwrap_or((request, ""));
        let control = config.control_at(path, Some(query)).map_err(|remedy| {
            Fault::new("this is no control", remedy).about(format!("--control {request:?}"))
        })?;
        Ok((Micros::from_seconds(*seconds), control))
    };
    let mut controls = controls
        .iter()
        .map(read)
        .collect::<Result<Vec<_>, Fault>>()?;
    controls.sort_by_key(|(time, _)| *time);
    Ok(controls.into())
}
