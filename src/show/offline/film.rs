//! `film`: the show offline, drawn to numbered pictures.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::rehearsal::Rehearsal;
use crate::config::try_writing_in;
use crate::devices::display::{Display, open_window};
use crate::devices::midi_file::Playlist;
use crate::model::Micros;
use crate::show::output::Destination;
use crate::show::overlap::refuse_overlap;
use crate::show::signals::Signals;
use crate::show::{Failure, RunOptions, Settings};
use crate::stage::{Exposure, Scene, Stage};

/// Frames are drawn off screen; the window is only there to give OpenGL.
const WINDOW_SIZE: [i32; 2] = [64, 64];

pub struct Film {
    pub folder: PathBuf,
    pub from_seconds: f64,
    pub seconds: f64,
    pub frames_per_second: f64,
    pub size: [u32; 2],
}

pub fn film(settings: Settings, options: RunOptions, film: Film) -> Result<(), Failure> {
    let folder_failure = |error| Failure::of_writing(&film.folder, &error);
    let earlier_frames = frames_in(&film.folder).map_err(folder_failure)?;
    let trace_name = options
        .trace
        .as_ref()
        .and_then(|it| it.file_name()?.to_str());
    let namesake = trace_name
        .filter(|name| is_frame(name))
        .map(|name| film.folder.join(name));
    let outputs = earlier_frames.iter().chain([&film.folder]).chain(&namesake);
    refuse_overlap(
        &settings,
        &options,
        outputs.map(|path| ("--out", Some(path.as_path()))),
    )?;
    let playlist = Playlist::load(&options.plays, &settings.config)?;
    let display = Display::connect()?;
    let (seed, start) = (options.seed, options.start);
    open_window(&display, WINDOW_SIZE, false, async move {
        let mut stage = Stage::new(&settings.config)?;
        let mut scene = Scene::new(&settings.config, seed);
        // A size that the driver refuses must not cost the earlier film.
        stage.photograph(&scene, &Exposure::at(start), film.size)?;
        let folder_failure = |error| Failure::of_writing(&film.folder, &error);
        try_writing_in(&film.folder).map_err(folder_failure)?;
        let trace = options.trace.as_deref().map(Destination::claim);
        let trace = trace.transpose()?;
        let signals = Signals::catch_one()?;
        (earlier_frames.iter().try_for_each(std::fs::remove_file)).map_err(folder_failure)?;
        let mut rehearsal = Rehearsal::begin(&settings, &options, playlist, trace)?;
        let count = ((film.seconds * film.frames_per_second - 1e-6).ceil() as u64).max(1);
        let mut progress = Progress::new(count);
        // A step hears strokes up to its end, which may be later than the frame within it.
        let mut unseen = VecDeque::from(rehearsal.heard().to_vec());
        'filming: for frame in 0..count {
            let seconds = film.from_seconds + frame as f64 / film.frames_per_second;
            // Steps fall on the microsecond below, and frames must agree with them.
            let time = start + Micros((seconds * 1e6 + 1e-3) as i64);
            while rehearsal.world().time() < time {
                if signals.has_one_come() {
                    break 'filming;
                }
                unseen.drain(..).for_each(|stroke| scene.hear(&stroke));
                rehearsal.step()?;
                unseen.extend(rehearsal.heard());
                scene.follow(rehearsal.world());
            }
            while let Some(stroke) = unseen.pop_front_if(|stroke| stroke.time <= time) {
                scene.hear(&stroke);
            }
            scene.look_at(rehearsal.world());
            let pixels = stage.photograph(&scene, &Exposure::at(time), film.size)?;
            let path = film.folder.join(name_of_frame(frame));
            save_png(&path, film.size, &pixels)
                .map_err(|error| Failure::of_writing(&path, &error))?;
            progress.advance();
        }
        while !signals.has_one_come()
            && rehearsal.world().next_time()
                <= start + Micros::from_seconds(film.from_seconds + film.seconds)
        {
            rehearsal.step()?;
        }
        rehearsal.finish()?;
        Ok(progress.conclude()?)
    })
}

fn name_of_frame(number: u64) -> String {
    format!("frame-{number:06}.png")
}

fn is_frame(name: &str) -> bool {
    let digits = name.trim_matches(|letter: char| !letter.is_ascii_digit());
    digits
        .parse()
        .is_ok_and(|number| name == name_of_frame(number))
}

/// The pictures of an earlier film, and nothing else that the folder holds.
fn frames_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut frames = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(is_frame) {
            frames.push(entry.path());
        }
    }
    Ok(frames)
}

fn save_png(path: &Path, [width, height]: [u32; 2], rgba: &[u8]) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let rgb: Vec<u8> = rgba
        .chunks_exact(4)
        .flat_map(|pixel| [pixel[0], pixel[1], pixel[2]])
        .collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    file.flush()
}
