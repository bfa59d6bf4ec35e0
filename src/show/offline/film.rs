//! `film`: the show offline, drawn to numbered pictures.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::rehearsal::Rehearsal;
use crate::devices::display::{Display, open_window};
use crate::model::Micros;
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

pub fn film(settings: Settings, options: &RunOptions, film: Film) -> Result<(), Failure> {
    let display = Display::connect()?;
    let mut rehearsal = Rehearsal::begin(&settings, options)?;
    std::fs::create_dir_all(&film.folder)
        .map_err(|error| Failure::of_writing(&film.folder, &error))?;
    let (seed, start) = (options.seed, options.start);
    open_window(&display, WINDOW_SIZE, false, async move {
        let mut stage = Stage::new(&settings.config)?;
        let mut scene = Scene::new(&settings.config, seed);
        let count = ((film.seconds * film.frames_per_second - 1e-6).ceil() as u64).max(1);
        let mut progress = Progress::new(count);
        // A step hears strokes up to its end, which may be later than the frame within it.
        let mut unseen = VecDeque::from(rehearsal.heard().to_vec());
        for frame in 0..count {
            let seconds = film.from_seconds + frame as f64 / film.frames_per_second;
            // Steps fall on the microsecond below, and frames must agree with them.
            let time = start + Micros((seconds * 1e6 + 1e-3) as i64);
            while rehearsal.world().time() < time {
                unseen.drain(..).for_each(|stroke| scene.hear(&stroke));
                rehearsal.step()?;
                unseen.extend(rehearsal.heard());
                scene.follow(rehearsal.world());
            }
            while let Some(stroke) = unseen.pop_front_if(|stroke| stroke.time <= time) {
                scene.hear(&stroke);
            }
            scene.look_at(rehearsal.world());
            let exposure = Exposure {
                time,
                bodies_at: time,
                show_keys: false,
                open: true,
            };
            let pixels = stage.photograph(&scene, &exposure, film.size[0], film.size[1]);
            let path = film.folder.join(format!("frame-{frame:06}.png"));
            save_png(&path, film.size, &pixels)
                .map_err(|error| Failure::of_writing(&path, &error))?;
            progress.advance();
        }
        while rehearsal.world().next_time()
            <= start + Micros::from_seconds(film.from_seconds + film.seconds)
        {
            rehearsal.step()?;
        }
        rehearsal.finish()
    })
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
