//! Saving changed settings into a user's file, whole or not at all, with its comments kept.

mod inline;
mod lists;

use std::path::{Path, PathBuf};

use toml::Value;
use toml_edit::{DocumentMut, Item, TableLike};

use super::line_numbers::as_spelt_in;
use super::{Config, ConfigFile, VERSION, free_name_beside, write_atomically};
use crate::model::Fault;
use inline::inline;
use lists::{patch_list, reattach_comments};

/// Writes what differs between `before` and `after` into the file, and leaves the rest alone.
/// If the file has gone or been emptied since it was `last_good`, that is put back with the change.
/// Returns the file as it was written.
pub fn save_changes(
    last_good: &ConfigFile,
    before: &Config,
    after: &Config,
) -> Result<ConfigFile, Fault> {
    let path = &last_good.path;
    let present = path.exists().then(|| ConfigFile::read(path)).transpose()?;
    let mut file = with_version(match present {
        Some(file) if !file.is_blank() => file,
        _ => last_good.clone(),
    });
    let not_saved = |fault: Fault| fault.about("not saved");
    file.config().map_err(not_saved)?;
    let [before, after] = [before, after].map(|config| with_relative_paths(config, &file.folder()));
    file.text = edited(&file.text, &before, &after).map_err(|error| {
        not_saved(Fault::new(error, "make the change in the file itself").about(path.display()))
    })?;
    file.config().map_err(not_saved)?;
    write(&file).map(|()| file)
}

/// Puts `earlier` in the place of the present file. Unless that is `last_good`, of which there is
/// a copy, it is kept beside it, under the name that is returned.
pub fn restore(earlier: &ConfigFile, last_good: &ConfigFile) -> Result<Option<PathBuf>, Fault> {
    let path = &earlier.path;
    let is_dispensable = |present: ConfigFile| present.is_blank() || present.text == last_good.text;
    let mut kept = None;
    if path.is_file() && !ConfigFile::read(path).is_ok_and(is_dispensable) {
        let name = free_name_beside(path, "toml")
            .and_then(|name| std::fs::copy(path, &name).map(|_| name));
        kept = Some(name.map_err(|error| not_written(path, &error))?);
    }
    write(&with_version(earlier.clone())).map(|()| kept)
}

/// Gives a blank file a version line, or it would be taken for a damaged one.
fn with_version(mut file: ConfigFile) -> ConfigFile {
    if file.is_blank() {
        file.text = format!("version = {VERSION}\n{}", file.text);
    }
    file
}

fn write(file: &ConfigFile) -> Result<(), Fault> {
    let line_end = if file.has_windows_line_ends {
        "\r\n"
    } else {
        "\n"
    };
    write_atomically(&file.path, file.text.replace('\n', line_end).as_bytes())
        .map_err(|error| not_written(&file.path, &error))
}

fn not_written(path: &Path, error: &std::io::Error) -> Fault {
    let remedy = "free some disk space or check the permissions";
    Fault::new(format!("not saved: {error}"), remedy).about(path.display())
}

/// The config with paths relative to its `folder`, so that all can move to another computer.
fn with_relative_paths(config: &Config, folder: &Path) -> Config {
    let mut config = config.clone();
    for path in config.paths_mut() {
        match path.strip_prefix(folder) {
            Ok(relative) if !relative.as_os_str().is_empty() => *path = relative.to_owned(),
            _ => {}
        }
    }
    config
}

fn edited(
    text: &str,
    before: &Config,
    after: &Config,
) -> Result<String, Box<dyn std::error::Error>> {
    // Through text, so that 0.8 is not widened to 0.800000011920929.
    let mut before: toml::Table = toml::to_string(before)?.parse()?;
    let after: toml::Table = toml::to_string(after)?.parse()?;
    let mut document: DocumentMut = text.parse()?;
    for (section, new) in &after {
        if before.get(section) != Some(new)
            && !document.contains_key(&as_spelt_in(document.as_table(), section))
        {
            // As it was, since it is patched like the others.
            document[section] = new_section(before.entry(section).or_insert(new.clone()));
        }
    }
    patch_table(document.as_table_mut(), &before, &after);
    Ok(reattach_comments(&document.to_string()))
}

fn new_section(value: &Value) -> Item {
    if value.is_table() {
        return toml_edit::table();
    }
    let list = Item::Value(inline(value)).into_array_of_tables();
    list.map_or_else(|item| item, Item::ArrayOfTables)
}

fn patch_table(table: &mut dyn TableLike, before: &toml::Table, after: &toml::Table) {
    for gone in before.keys().filter(|key| !after.contains_key(*key)) {
        table.remove(&as_spelt_in(table, gone));
    }
    for (key, new) in after {
        let old = before.get(key);
        if old == Some(new) {
            continue;
        }
        match table.get_mut(&as_spelt_in(table, key)) {
            Some(item) => patch(item, old, new),
            None => drop(table.insert(key, Item::Value(inline(new)))),
        }
    }
}

fn patch(item: &mut Item, old: Option<&Value>, new: &Value) {
    if let (Some(Value::Table(old)), Value::Table(new)) = (old, new)
        && let Some(table) = item.as_table_like_mut()
    {
        return patch_table(table, old, new);
    }
    if let (Some(Value::Array(old)), Value::Array(new)) = (old, new)
        && !new.is_empty()
        && patch_list(item, old, new, patch)
    {
        return;
    }
    let mut value = inline(new);
    if let Some(replaced) = item.as_value() {
        *value.decor_mut() = replaced.decor().clone();
    }
    *item = Item::Value(value);
}
