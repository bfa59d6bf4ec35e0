//! Each config file as it last worked, and as it was before, for the morning after a bad edit.

use std::io;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use jiff::{SignedDuration, ZonedDateTime};

use super::folders::{history_folder, last_good_files};
use crate::config::{ConfigFile, write_atomically};
use crate::model::Fault;

const NAME: &str = "%Y-%m-%d_%H-%M-%S.toml";
const MOST_KEPT: usize = 50;
/// However briefly they were in force.
const NEWEST_KEPT: usize = 10;

/// A file that sets nothing is not worth it, and must not push out one that does.
pub fn remember(file: &ConfigFile) -> Result<(), Fault> {
    let (folder, copies) = (history_folder(&file.path), last_good_files(&file.path));
    let keep = || {
        let last = last_good(&file.path);
        if !file.is_blank() || last.is_some() {
            [&*folder]
                .into_iter()
                .chain(copies[0].parent())
                .try_for_each(make_private)?;
        }
        // It may have outlived the history, or be older than it.
        if let Some(last) = last.as_ref().filter(|_| dates_in(&folder).is_empty()) {
            let saved = copies[0].metadata().or(copies[1].metadata())?.modified()?;
            let saved = ZonedDateTime::try_from(saved).map_err(io::Error::other)?;
            add(&folder, saved.datetime(), &last.text)?;
        }
        if file.is_blank() {
            return Ok(());
        }
        if last.is_none_or(|last| last.text != file.text) {
            add(&folder, ZonedDateTime::now().datetime(), &file.text)?;
        }
        let is_stale =
            |copy: &&PathBuf| !std::fs::read(copy).is_ok_and(|it| it == file.text.as_bytes());
        let mut stale = copies.iter().filter(is_stale);
        stale.try_for_each(|copy| write_atomically(copy, file.text.as_bytes()))
    };
    keep().map_err(|error: io::Error| {
        let cause = format!("cannot keep a copy of the settings: {error}");
        Fault::new(cause, "check free space and permissions").about(folder.display())
    })
}

/// The copy, as if it stood at `path`, so that the paths in it still hold.
pub fn last_good(path: &Path) -> Option<ConfigFile> {
    let kept = dates_in(&history_folder(path)).into_iter().rev();
    let kept = kept.map(|date| file_of(&history_folder(path), date));
    let mut copies = last_good_files(path).into_iter().chain(kept);
    let is_whole = |file: &ConfigFile| !file.is_blank() && !file.text.contains('\0');
    let mut file = copies.find_map(|copy| ConfigFile::read(&copy).ok().filter(is_whole))?;
    file.path = path.to_owned();
    Some(file)
}

/// Each version with the time at which it began to apply, newest first, as if it stood at `path`.
pub fn earlier(path: &Path) -> Vec<(DateTime, ConfigFile)> {
    let folder = history_folder(path);
    let read = |date| {
        let mut file = ConfigFile::read(&file_of(&folder, date)).ok()?;
        file.path = path.to_owned();
        Some((date, file))
    };
    dates_in(&folder)
        .into_iter()
        .rev()
        .filter_map(read)
        .collect()
}

/// The copies may hold the staff page's password.
fn make_private(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    #[cfg(unix)]
    // Some disks have no permissions to set.
    drop(std::fs::set_permissions(
        folder,
        std::os::unix::fs::PermissionsExt::from_mode(0o700),
    ));
    Ok(())
}

fn file_of(folder: &Path, date: DateTime) -> PathBuf {
    folder.join(date.strftime(NAME).to_string())
}

/// Oldest first.
fn dates_in(folder: &Path) -> Vec<DateTime> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut dates: Vec<_> = entries
        .filter_map(|entry| DateTime::strptime(NAME, entry.file_name().to_str()?).ok())
        .collect();
    dates.sort();
    dates
}

fn add(folder: &Path, mut date: DateTime, text: &str) -> io::Result<()> {
    let mut dates = dates_in(folder);
    // Edits may come faster than names do, and must stay in order.
    const CROWDED: SignedDuration = SignedDuration::from_mins(10);
    if let Some(&taken) = dates.iter().rfind(|it| it.duration_since(date) < CROWDED) {
        date = date.max(taken.saturating_add(SignedDuration::from_secs(1)));
    }
    write_atomically(&file_of(folder, date), text.as_bytes())?;
    while dates.len() >= MOST_KEPT {
        let least = dates.remove(least_missed(&dates));
        std::fs::remove_file(file_of(folder, least))?;
    }
    Ok(())
}

/// The one that was in force most briefly for its age, so that a storm of edits mostly pushes out
/// its own. The very first always stays.
fn least_missed(dates: &[DateTime]) -> usize {
    let seconds = |from: usize, to: usize| dates[to].duration_since(dates[from]).as_secs_f64();
    let worth = |index| seconds(index, index + 1) / seconds(index, dates.len() - 1);
    let candidates = 1..dates.len() - NEWEST_KEPT;
    (candidates.min_by(|&a, &b| worth(a).total_cmp(&worth(b)))).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_storm_of_edits_leaves_the_history_bounded_with_all_that_stood_for_long() {
        let folder = tempfile::tempdir().unwrap();
        let mut now = jiff::civil::date(2027, 3, 1).at(9, 0, 0, 0);
        let mut edit = |text: &str, then_seconds: i64| {
            add(folder.path(), now, text).unwrap();
            now += SignedDuration::from_secs(then_seconds);
        };
        (0..60).for_each(|week| edit(&format!("week {week}"), 7 * 86_400));
        edit("this morning", 3 * 3600);
        (0..200).for_each(|n| edit(&format!("slip {n}"), n % 2));
        let read = |date| std::fs::read_to_string(file_of(folder.path(), date)).unwrap();
        let kept: Vec<_> = dates_in(folder.path()).into_iter().map(read).collect();
        assert_eq!(folder.path().read_dir().unwrap().count(), MOST_KEPT);
        for text in ["week 0", "week 58", "week 59", "this morning", "slip 190"] {
            assert!(kept.contains(&text.to_owned()), "{text} is not in {kept:?}");
        }
        assert_eq!(kept.last().unwrap(), "slip 199");
    }
}
