//! `export`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::archive::check_size;
use super::take_what_stays;
use crate::config::Config;
use crate::devices::speakers::drums_in;
use crate::model::Fault;
use crate::show::output::claim::Replacements;
use crate::show::output::kind::{OutputKind, TOURING_SETTINGS};
use crate::show::output::overlap::refuse_overlap;
use crate::show::{Failure, RunOptions, Settings};

pub fn export(settings: &Settings, out: &Path) -> Result<(), Failure> {
    refuse_overlap(settings, &RunOptions::default(), [("--out", Some(out))])?;
    // From the file, without what a flag has set. Comments stay behind, since one may hold a password.
    let mut config = settings.file.config()?;
    take_what_stays(&mut config, Config::default());
    let files = rename_files_in(&mut config);
    let mut bytes = 0;
    for (_, path) in &files {
        bytes += File::open(path)
            .and_then(|it| it.metadata())
            .map_err(|error| {
                let remedy = "put it back, or take it out of the settings";
                Fault::new(
                    format!("the settings name it, and it cannot be read: {error}"),
                    remedy,
                )
                .about(path.display())
            })?
            .len();
    }
    check_size(files.len() + 1, bytes).map_err(|it| it.about(out.display()))?;

    let mut replacements = Replacements::default();
    let file = replacements
        .claim(out, OutputKind::TouringCopy)?
        .overwrite()?;
    write(file, &config, &files).map_err(|error| Failure::of_writing(out, &error))?;
    replacements.commit()
}

/// Gives each path its name in the archive. Returns each file's name there, with where it is now.
fn rename_files_in(config: &mut Config) -> Vec<(String, PathBuf)> {
    let (mut named, mut files): (Vec<(String, PathBuf)>, _) = (Vec::new(), Vec::new());
    for path in config.paths_mut() {
        let known = named
            .iter()
            .find(|(_, it)| it == path)
            .map(|it| it.0.clone());
        let name = known.unwrap_or_else(|| {
            // Two may have one name, so each gets a folder.
            let name = format!("files/{}/{}", named.len() + 1, portable_name(path));
            named.push((name.clone(), path.clone()));
            if path.is_dir() {
                let sounds = drums_in(path).into_iter().filter(|it| !it.is_dir());
                files.extend(sounds.map(|it| (format!("{name}/{}", portable_name(&it)), it)));
            } else {
                files.push((name.clone(), path.clone()));
            }
            name
        });
        *path = name.into();
    }
    files
}

/// Without what Windows forbids.
fn portable_name(path: &Path) -> String {
    let name = path
        .file_name()
        .unwrap_or("drum".as_ref())
        .to_string_lossy();
    name.replace(
        |it: char| it.is_control() || r#"\:*?"<>|"#.contains(it),
        "_",
    )
}

fn write(file: File, config: &Config, files: &[(String, PathBuf)]) -> io::Result<()> {
    // Sound and pictures hardly shrink.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(BufWriter::with_capacity(1 << 20, file));
    archive.start_file(TOURING_SETTINGS, options)?;
    archive.write_all(
        toml::to_string(config)
            .map_err(io::Error::other)?
            .as_bytes(),
    )?;
    for (name, path) in files {
        archive.start_file(name, options)?;
        io::copy(&mut File::open(path)?, &mut archive)?;
    }
    archive.finish()?.flush()
}
