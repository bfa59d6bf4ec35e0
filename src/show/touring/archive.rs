//! Unpacking an archive that nobody vouches for.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::model::Fault;
use crate::show::output::kind::TOURING_SETTINGS;

const MOST_FILES: usize = 4000;
const MOST_BYTES: u64 = 1 << 30;
const EXPORT_AGAIN: &str =
    "make it again with `worldtree export`, and eject a USB stick before pulling it out";

pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// Each file's index, with its path from the folder that holds the settings.
    files: Vec<(usize, PathBuf)>,
    pub bytes: u64,
}

pub fn check_size(files: usize, bytes: u64) -> Result<(), Fault> {
    if files <= MOST_FILES && bytes <= MOST_BYTES {
        return Ok(());
    }
    let cause = format!("it is too large: a touring copy may hold 1 GiB, in {MOST_FILES} files");
    Err(Fault::new(
        cause,
        "use shorter tracks, or save them as FLAC or Ogg",
    ))
}

fn damaged(error: impl Display) -> Fault {
    Fault::new(
        format!("it is damaged, cut short or no zip archive ({error})"),
        EXPORT_AGAIN,
    )
}

/// A path within the archive, as either kind of computer writes one. Any other is refused.
pub fn path_within(name: &str) -> Result<PathBuf, Fault> {
    let parts = name.split(['/', '\\']).filter(|it| !["", "."].contains(it));
    if name.starts_with(['/', '\\', '~'])
        || name.contains([':', '\0'])
        || parts.clone().any(|it| it == "..")
    {
        return Err(Fault::new(
            format!("it names {name:?}, which is outside the archive"),
            EXPORT_AGAIN,
        ));
    }
    Ok(parts.collect())
}

impl Archive {
    /// Checks all that can be known without unpacking it.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let unreadable = |error| {
            Fault::new(
                format!("it cannot be read: {error}"),
                "check the path and its permissions",
            )
        };
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(Fault::new(
                "it is no ordinary file",
                "name the .zip file itself",
            ));
        }
        // An archive is a little larger than what it holds.
        check_size(0, metadata.len().saturating_sub(4 << 20))?;
        let mut zip = ZipArchive::new(BufReader::new(File::open(path).map_err(unreadable)?))
            .map_err(damaged)?;
        check_size(zip.len(), 0)?;
        let (mut files, mut bytes) = (Vec::new(), 0_u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            let name = entry.name().map_err(damaged)?;
            let path = path_within(&name)?;
            if entry.is_symlink() {
                return Err(Fault::new(
                    format!("{name:?} is a link, which may lead outside the archive"),
                    EXPORT_AGAIN,
                ));
            }
            bytes = bytes.saturating_add(entry.size());
            files.extend((!entry.is_dir()).then_some((index, path)));
        }
        check_size(files.len(), bytes)?;
        // Somebody may have unpacked it, and packed its folder.
        let settings = files
            .iter()
            .map(|it| &it.1)
            .filter(|it| it.ends_with(TOURING_SETTINGS));
        let top = settings
            .min_by_key(|it| it.iter().count())
            .and_then(|it| it.parent())
            .map(Path::to_owned);
        let top = top.ok_or_else(|| {
            Fault::new(
                format!("it holds no {TOURING_SETTINGS}, so it is no touring copy"),
                EXPORT_AGAIN,
            )
        })?;
        let from_top = |(index, path): &(usize, PathBuf)| {
            Some((*index, path.strip_prefix(&top).ok()?.to_owned()))
        };
        Ok(Self {
            files: files.iter().filter_map(from_top).collect(),
            zip,
            bytes,
        })
    }

    /// Writes into `folder` the files that are one of `wanted`, or within one.
    pub fn unpack(&mut self, wanted: &[PathBuf], folder: &Path) -> Result<(), Fault> {
        let mut piece = vec![0; 1 << 20];
        for (index, name) in
            (self.files.iter()).filter(|(_, name)| wanted.iter().any(|it| name.starts_with(it)))
        {
            let (entry, path) = (
                self.zip.by_index(*index).map_err(damaged)?,
                folder.join(name),
            );
            let not_written = |error: io::Error| {
                Fault::new(
                    format!("{name:?} cannot be unpacked: {error}"),
                    "check free space and permissions",
                )
            };
            std::fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(not_written)?;
            let mut file = File::create_new(&path).map_err(not_written)?;
            // Reading to the end checks the sum. One byte more shows an entry that has lied about its size.
            let stated = entry.size();
            let mut entry = entry.take(stated + 1);
            while let length @ 1.. = entry.read(&mut piece).map_err(damaged)? {
                file.write_all(&piece[..length]).map_err(not_written)?;
            }
            if entry.limit() != 1 {
                return Err(damaged(format!("{name:?} has another size than it states")));
            }
            file.sync_all().map_err(not_written)?;
        }
        Ok(())
    }
}
