//! `film`: the show offline, drawn to a video or to numbered pictures.

use std::path::PathBuf;

use super::frames::Frames;
use super::offline_run::OfflineRun;
use super::progress::Progress;
use super::video::{self, Video};
use crate::devices::display::{Display, open_window};
use crate::devices::midi_file::Playlist;
use crate::model::{Fault, Micros};
use crate::show::claim::Replacements;
use crate::show::output::Destination;
use crate::show::output_kind::OutputKind;
use crate::show::overlap::refuse_overlap;
use crate::show::signals::Signals;
use crate::show::{Failure, Media, RunOptions, Settings};
use crate::stage::{FrameParams, Scene, Stage};

/// Frames are drawn off screen; the window is only there to give OpenGL.
const WINDOW_SIZE: [i32; 2] = [64, 64];

pub struct Film {
    pub out: PathBuf,
    pub from_seconds: f64,
    pub seconds: f64,
    pub frames_per_second: f64,
    pub size: [u32; 2],
}

enum FilmOutput {
    Frames(Frames),
    Video(Video),
}

impl FilmOutput {
    fn step(&mut self, run: &mut OfflineRun) -> Result<(), Failure> {
        run.step()?;
        match self {
            Self::Frames(_) => Ok(()),
            Self::Video(video) => video.add_sound(&run.render_sound()),
        }
    }

    fn add(&mut self, rgba: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Frames(frames) => frames.add(rgba),
            Self::Video(video) => video.add_frame(rgba),
        }
    }
}

pub fn film(
    (settings, media): (Settings, Media),
    options: RunOptions,
    film: Film,
) -> Result<(), Failure> {
    let extension = film.out.extension().filter(|_| !film.out.is_dir());
    let frames = match extension.unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("mp4") => video::find_ffmpeg().map(|()| None)?,
        Some("mov" | "m4v" | "mkv" | "webm" | "avi" | "gif") => {
            let fault = Fault::new("a video can only be MP4", "end its name in .mp4");
            return Err(fault.about(film.out.display()).into());
        }
        _ => Some(Frames::in_folder(&film.out, film.size)?),
    };
    let outputs = match &frames {
        Some(frames) => frames.paths(options.trace.as_deref()),
        None => vec![film.out.clone()],
    };
    refuse_overlap(
        &settings,
        &options,
        outputs.iter().map(|path| ("--out", Some(path.as_path()))),
    )?;
    let playlist = Playlist::load(&options.plays, &settings.config)?;
    let display = Display::connect()?;
    let (seed, start) = (options.seed, options.start);
    open_window(&display, WINDOW_SIZE, false, async move {
        let mut stage = Stage::new(&settings.config)?;
        stage.show_logo(media.logos[0].as_ref());
        for fault in stage.missing_fonts() {
            log::warn!("{fault}. Those words are left out");
        }
        let scene = Scene::new(&settings.config, seed);
        // A size that the driver refuses must not cost the earlier film.
        stage.render_to_image(&scene, &FrameParams::at(start), film.size)?;
        let mut output = match frames {
            Some(frames) => FilmOutput::Frames(frames.begin()?),
            None => FilmOutput::Video(Video::begin(
                &film.out,
                film.size,
                film.frames_per_second,
                film.from_seconds,
            )?),
        };
        let mut replacements = Replacements::default();
        let trace = options.trace.as_deref();
        let trace = Destination::replacing(trace, OutputKind::Trace, &mut replacements)?;
        let signals = Signals::catch_one()?;
        let mut run = OfflineRun::new(
            &settings,
            &media.recordings,
            &options,
            playlist,
            trace,
            true,
        )?;
        run.step()?;
        let count = ((film.seconds * film.frames_per_second - 1e-6).ceil() as u64).max(1);
        let mut progress = Progress::new(count);
        'filming: for frame in 0..count {
            let seconds = film.from_seconds + frame as f64 / film.frames_per_second;
            // Steps fall on the microsecond below, and frames must agree with them.
            let time = start + Micros((seconds * 1e6 + 1e-3) as i64);
            while run.world().time() < time {
                if signals.has_one_come() {
                    break 'filming;
                }
                output.step(&mut run)?;
            }
            let scene = run.engine().update_scene(time).unwrap_or(&scene);
            output.add(&stage.render_to_image(scene, &FrameParams::at(time), film.size)?)?;
            progress.advance();
        }
        while !signals.has_one_come()
            && run.world().next_time()
                <= start + Micros::from_seconds(film.from_seconds + film.seconds)
        {
            output.step(&mut run)?;
        }
        run.finish()?;
        let is_whole = !signals.has_one_come();
        match output {
            FilmOutput::Frames(frames) => frames.finish(is_whole)?,
            FilmOutput::Video(video) => video.finish(is_whole)?,
        }
        replacements.commit()?;
        Ok(progress.conclude()?)
    })
}
