//! A film as numbered pictures in a folder.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::config::try_writing_in;
use crate::show::Failure;

pub struct Frames {
    folder: PathBuf,
    earlier: Vec<PathBuf>,
    size: [u32; 2],
    written: u64,
}

impl Frames {
    /// Nothing is touched yet.
    pub fn in_folder(folder: &Path, size: [u32; 2]) -> Result<Self, Failure> {
        Ok(Self {
            folder: folder.to_owned(),
            earlier: frames_in(folder).map_err(|error| Failure::of_writing(folder, &error))?,
            size,
            written: 0,
        })
    }

    /// All that it would write over, which a `trace` with the name of a frame may be among.
    pub fn paths(&self, trace: Option<&Path>) -> Vec<PathBuf> {
        let name = trace.and_then(|it| it.file_name()?.to_str());
        let namesake = name
            .filter(|name| is_frame(name))
            .map(|name| self.folder.join(name));
        let known = self.earlier.iter().chain([&self.folder]).cloned();
        known.chain(namesake).collect()
    }

    pub fn try_writing(&self) -> Result<(), Failure> {
        try_writing_in(&self.folder).map_err(|error| Failure::of_writing(&self.folder, &error))
    }

    pub fn remove_earlier(&self) -> Result<(), Failure> {
        let removed = self.earlier.iter().try_for_each(std::fs::remove_file);
        removed.map_err(|error| Failure::of_writing(&self.folder, &error))
    }

    pub fn add(&mut self, rgba: &[u8]) -> Result<(), Failure> {
        let path = self.folder.join(name_of_frame(self.written));
        self.written += 1;
        save_png(&path, self.size, rgba).map_err(|error| Failure::of_writing(&path, &error))
    }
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
