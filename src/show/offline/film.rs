//! `film`: the show offline, drawn to a video or to numbered pictures. Stepping, drawing and
//! writing each have a thread.

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::frames::Frames;
use super::offline_run::OfflineRun;
use super::progress::Progress;
use super::video::{self, Soundtrack, Video};
use crate::devices::display::{Display, open_window};
use crate::devices::midi_file::Playlist;
use crate::model::{Fault, Micros};
use crate::show::output::Destination;
use crate::show::output::claim::Replacements;
use crate::show::output::kind::OutputKind;
use crate::show::output::overlap::refuse_overlap;
use crate::show::signals::Signals;
use crate::show::{Failure, Media, RunOptions, Settings};
use crate::stage::{FrameParams, Scene, Stage};

/// Frames are drawn off screen; the window is only there to give OpenGL.
const WINDOW_SIZE: [i32; 2] = [64, 64];

/// How many frames one thread may be ahead of the next.
const FRAMES_AHEAD: usize = 2;

pub struct Film {
    pub out: PathBuf,
    pub from_seconds: f64,
    pub seconds: f64,
    pub frames_per_second: f64,
    pub size: [u32; 2],
}

impl Film {
    fn frame_count(&self) -> u64 {
        ((self.seconds * self.frames_per_second - 1e-6).ceil() as u64).max(1)
    }

    /// Sends the scene of each frame with its time, until a signal comes or nobody takes them.
    fn step_through(
        &self,
        (mut run, mut soundtrack): (OfflineRun, Option<Soundtrack>),
        signals: &Signals,
        scenes: Sender<(Scene, Micros)>,
    ) -> Result<(), Failure> {
        let mut step = |run: &mut OfflineRun| {
            run.step()?;
            soundtrack
                .as_mut()
                .map_or(Ok(()), |it| it.add(&run.render_sound()))
        };
        run.step()?;
        let start = run.world().start();
        'filming: for frame in 0..self.frame_count() {
            let seconds = self.from_seconds + frame as f64 / self.frames_per_second;
            // Steps fall on the microsecond below, and frames must agree with them.
            let time = start + Micros((seconds * 1e6 + 1e-3) as i64);
            while run.world().time() < time {
                if signals.has_one_come() {
                    break 'filming;
                }
                step(&mut run)?;
            }
            let scene = run.engine().update_scene(time);
            if scene.is_none_or(|scene| scenes.send((scene.clone(), time)).is_err()) {
                return Ok(());
            }
        }
        let end = start + Micros::from_seconds(self.from_seconds + self.seconds);
        while !signals.has_one_come() && run.world().next_time() <= end {
            step(&mut run)?;
        }
        soundtrack.map_or(Ok(()), Soundtrack::finish)?;
        run.finish()
    }

    /// Ends when the scenes do, or when nobody takes the pictures.
    fn draw(
        &self,
        stage: &mut Stage,
        scenes: Receiver<(Scene, Micros)>,
        pictures: Sender<Vec<u8>>,
    ) -> Result<(), Failure> {
        for (scene, time) in scenes {
            let rgba = stage.render_to_image(&scene, &FrameParams::at(time), self.size)?;
            if pictures.send(rgba).is_err() {
                break;
            }
        }
        Ok(())
    }
}

enum FilmOutput {
    Frames(Frames),
    Video(Video),
}

impl FilmOutput {
    fn write(
        &mut self,
        pictures: Receiver<Vec<u8>>,
        progress: &mut Progress,
    ) -> Result<(), Failure> {
        for rgba in pictures {
            match self {
                Self::Frames(frames) => frames.add(&rgba)?,
                Self::Video(video) => video.add_frame(&rgba)?,
            }
            progress.advance();
        }
        Ok(())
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
        let (mut output, soundtrack) = match frames {
            Some(frames) => (FilmOutput::Frames(frames.begin()?), None),
            None => {
                let (video, soundtrack) = Video::begin(
                    &film.out,
                    film.size,
                    film.frames_per_second,
                    film.from_seconds,
                )?;
                (FilmOutput::Video(video), Some(soundtrack))
            }
        };
        let mut replacements = Replacements::default();
        let trace = options.trace.as_deref();
        let trace = Destination::replacing(trace, OutputKind::Trace, &mut replacements)?;
        let signals = Signals::catch_one()?;
        let run = OfflineRun::new(
            &settings,
            &media.recordings,
            &options,
            playlist,
            trace,
            true,
        )?;
        let mut progress = Progress::new(film.frame_count());
        thread::scope(|scope| {
            let ((stepped, scenes), (drawn, pictures)) =
                (bounded(FRAMES_AHEAD), bounded(FRAMES_AHEAD));
            let threads = [
                scope.spawn(|| film.step_through((run, soundtrack), &signals, stepped)),
                scope.spawn(|| output.write(pictures, &mut progress)),
            ];
            let drawing = film.draw(&mut stage, scenes, drawn);
            let others = threads.map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
            others.into_iter().fold(drawing, Result::and)
        })?;
        let is_whole = !signals.has_one_come();
        match output {
            FilmOutput::Frames(frames) => frames.finish(is_whole)?,
            FilmOutput::Video(video) => video.finish(is_whole)?,
        }
        replacements.commit()?;
        Ok(progress.conclude()?)
    })
}
