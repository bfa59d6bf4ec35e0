//! `import`. All is unpacked and checked out of the way, and only then takes the settings' place.

use std::io;
use std::path::{Path, PathBuf};

use super::archive::{Archive, path_within};
use super::take_what_stays;
use crate::config::{Config, ConfigFile, restore};
use crate::model::Fault;
use crate::scoring::Catalogue;
use crate::show::Settings;
use crate::show::output::kind::TOURING_SETTINGS;
use crate::upkeep::history;

/// Returns what there is to tell the technician.
pub fn import(archive: &Path, config_path: &Path, catalogue: &Catalogue) -> Result<String, Fault> {
    let refused = |fault: Fault| fault.about(format!("{} is not imported", archive.display()));
    let present = Some(config_path)
        .filter(|it| it.is_file())
        .and_then(|it| ConfigFile::read(it).ok());
    let present = present.filter(|it| !it.is_blank() && it.config().is_ok());
    let old = (present.or_else(|| history::last_good(config_path)))
        .unwrap_or_else(|| ConfigFile::from_bytes(config_path, b""));
    let not_written = |error: io::Error| {
        refused(Fault::new(error, "check free space and permissions").about(old.folder().display()))
    };

    let mut opened = Archive::open(archive).map_err(refused)?;
    let folder = old.folder();
    let existing = folder.ancestors().find(|it| it.is_dir()).unwrap_or(&folder);
    if fs4::available_space(existing).is_ok_and(|free| free < opened.bytes) {
        return Err(not_written(io::ErrorKind::StorageFull.into()));
    }
    let unpacked = tempfile::Builder::new()
        .prefix(".import")
        .tempdir_in(existing)
        .map_err(not_written)?;
    let mut config = unpack(&mut opened, unpacked.path(), catalogue).map_err(refused)?;

    // Each import has a folder of its own, so that earlier settings still find their files.
    let names = (1..).map(|number| PathBuf::from(format!("imported-{number}")));
    let name = { names }
        .find(|it| folder.join(it).symlink_metadata().is_err())
        .unwrap_or_default();
    let has_files = config
        .paths_mut()
        .map(|path| *path = name.join(&*path))
        .count()
        > 0;
    take_what_stays(&mut config, old.config_as_written().unwrap_or_default());
    let text = toml::to_string(&config).map_err(|it| not_written(io::Error::other(it)))?;
    let new = ConfigFile::from_bytes(config_path, text.as_bytes());

    history::remember(&old).map_err(refused)?;
    if has_files {
        std::fs::create_dir_all(&folder).map_err(not_written)?;
        std::fs::rename(unpacked.path(), folder.join(&name)).map_err(not_written)?;
    }
    let kept = restore(&new, &old)
        .inspect_err(|_| drop(std::fs::remove_dir_all(folder.join(&name))))
        .map_err(refused)?;
    if let Err(fault) = history::remember(&new) {
        log::warn!("{fault}");
    }
    let mut told = format!(
        "{} now holds the imported settings. Any old ones are under Earlier",
        config_path.display()
    );
    if let Some(kept) = kept {
        told += &format!(", and the file as it was is {}", kept.display());
    }
    if config.web.enabled && config.web.password.is_none() {
        told += ". Phones can use the staff page once it has a password";
    }
    Ok(told)
}

/// Returns the settings, with their paths from `folder`, once they and all their files have been read.
fn unpack(archive: &mut Archive, folder: &Path, catalogue: &Catalogue) -> Result<Config, Fault> {
    let path = folder.join(TOURING_SETTINGS);
    // The folder will be gone by the time that anybody reads of it.
    let within_archive = |fault: Fault| {
        let prefix = folder.join("").display().to_string();
        let [subject, cause] = [&fault.subject, &fault.cause].map(|it| it.replace(&prefix, ""));
        Fault {
            subject,
            cause,
            ..fault
        }
    };
    archive.unpack(&[TOURING_SETTINGS.into()], folder)?;
    let file = ConfigFile::read(&path).map_err(within_archive)?;
    if file.is_blank() {
        return Err(Fault::new(
            format!("its {TOURING_SETTINGS} is empty"),
            "make it again with `worldtree export`",
        ));
    }
    let mut config = file.config_as_written().map_err(within_archive)?;
    std::fs::remove_file(&path).ok();
    take_what_stays(&mut config, Config::default());
    let mut wanted = Vec::new();
    for path in config.paths_mut() {
        *path = path_within(&path.to_string_lossy())?;
        wanted.push(path.clone());
    }
    archive.unpack(&wanted, folder)?;
    Settings::of(file, catalogue)
        .and_then(|it| it.read_media())
        .map_err(within_archive)?;
    Ok(config)
}
