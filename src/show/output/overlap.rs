//! Refusing an output that would land on an input, on the show's records or on another output.

use std::path::{Path, PathBuf};

use crate::config::destination;
use crate::devices::speakers::drums_in;
use crate::model::Fault;
use crate::show::{RunOptions, Settings};
use crate::upkeep::{default_config_path, kept_paths};

/// `outputs` are those beside the trace, each with its flag.
pub fn refuse_overlap<'a>(
    settings: &'a Settings,
    options: &'a RunOptions,
    outputs: impl IntoIterator<Item = (&'a str, Option<&'a Path>)>,
) -> Result<(), Fault> {
    let usual_config = default_config_path();
    let mut taken = vec![
        ("the config".to_owned(), settings.file.path.as_path()),
        ("the show's config".to_owned(), &usual_config),
        ("music.track".to_owned(), &settings.config.music.track),
        ("picture.logo".to_owned(), &settings.config.picture.logo),
    ];
    let presets = settings.config.presets.iter();
    let files = presets.flat_map(|it| it.music.track.iter().chain(&it.picture.logo));
    taken.extend(files.map(|path| ("a preset's file".to_owned(), path.as_path())));
    let drums = || {
        settings
            .config
            .stations
            .iter()
            .filter_map(|it| it.drum.path())
    };
    let layers: Vec<_> = drums().flat_map(drums_in).collect();
    let drum_files = drums().chain(layers.iter().map(PathBuf::as_path));
    taken.extend(drum_files.map(|path| ("a station's drum".to_owned(), path)));
    let plays = options.plays.iter();
    taken.extend(plays.map(|play| ("the file of --play".to_owned(), play.path.as_path())));
    let folders = kept_paths(&settings.config).map(|folder| destination(&folder));
    let trace = ("--trace", options.trace.as_deref());
    for (flag, path) in [trace].into_iter().chain(outputs) {
        let Some(path) = path else { continue };
        let refuse = |cause: String| {
            let remedy = format!("give {flag} a file of its own");
            Err(Fault::new(cause, remedy).about(path.display()))
        };
        if let Some((role, other)) = taken.iter().find(|(_, other)| is_one_file(path, other)) {
            let other = other.display();
            return refuse(format!("{flag} would overwrite {other}, which is {role}"));
        }
        let lands_at = destination(path);
        if let Some(folder) = folders.iter().find(|folder| lands_at.starts_with(folder)) {
            let folder = folder.display();
            return refuse(format!(
                "{flag} would write to {folder}, which the show keeps"
            ));
        }
        // A film's frames have names of their own, and are too many to compare in pairs.
        if flag != "--out" {
            taken.push((format!("also the file of {flag}"), path));
        }
    }
    Ok(())
}

/// Through any links, and whether it exists yet or not.
fn is_one_file(a: &Path, b: &Path) -> bool {
    let [first, second] = [a, b].map(|path| match path.to_str() {
        Some("-") => Path::new("/dev/stdout"),
        _ => path,
    });
    if first.is_file() && second.is_file() {
        return same_file::is_same_file(first, second)
            .unwrap_or_else(|_| destination(first) == destination(second));
    }
    // Two outputs may share /dev/null, but would garble one another on standard output.
    match first.exists() {
        true => first == second && first == Path::new("/dev/stdout"),
        false => destination(first) == destination(second),
    }
}
