//! Saving changed settings into a user's file, whole or not at all, with its comments kept.

use std::path::Path;

use toml::Value;
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Config, ConfigFile, VERSION, write_atomically};
use crate::model::Fault;

/// Writes what differs between `before` and `after` into the file, and leaves the rest alone.
pub fn save_changes(path: &Path, before: &Config, after: &Config) -> Result<(), Fault> {
    let mut file = if path.exists() {
        ConfigFile::read(path)?
    } else {
        ConfigFile::from_bytes(path, format!("version = {VERSION}\n").as_bytes())
    };
    let not_saved = |fault: Fault| fault.about("not saved");
    file.config().map_err(not_saved)?;
    file.text = edited(&file.text, before, after).map_err(|error| {
        not_saved(Fault::new(error, "make the change in the file itself").about(path.display()))
    })?;
    file.config().map_err(not_saved)?;
    if file.has_windows_line_ends {
        file.text = file.text.replace('\n', "\r\n");
    }
    write_atomically(path, file.text.as_bytes()).map_err(|error| {
        Fault::new(
            format!("not saved: {error}"),
            "free some disk space or check the permissions",
        )
        .about(path.display())
    })
}

fn edited(
    text: &str,
    before: &Config,
    after: &Config,
) -> Result<String, Box<dyn std::error::Error>> {
    // Through text, so that 0.8 is not widened to 0.800000011920929.
    let before: toml::Table = toml::to_string(before)?.parse()?;
    let after: toml::Table = toml::to_string(after)?.parse()?;
    let mut document: DocumentMut = text.parse()?;
    for (section, new) in &after {
        if before.get(section) != Some(new) && !document.contains_key(section) {
            document[section] = new_section(new);
        }
    }
    patch_table(document.as_table_mut(), &before, &after);
    Ok(document.to_string())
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
        table.remove(gone);
    }
    for (key, new) in after {
        let old = before.get(key);
        if old == Some(new) {
            continue;
        }
        match table.get_mut(key) {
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
        && length_of(item) == Some(old.len())
    {
        return patch_list(item, old, new);
    }
    let mut value = inline(new);
    if let Some(replaced) = item.as_value() {
        *value.decor_mut() = replaced.decor().clone();
    }
    *item = Item::Value(value);
}

/// Entry by entry, because each may carry comments of its own.
fn patch_list(list: &mut Item, old: &[Value], new: &[Value]) {
    for (index, entry) in new.iter().enumerate() {
        if let Some(item) = list.get_mut(index) {
            if old.get(index) != Some(entry) {
                patch(item, old.get(index), entry);
            }
        } else if let Some(array) = list.as_array_mut() {
            array.push(inline(entry));
        } else if let Some(tables) = list.as_array_of_tables_mut() {
            tables.extend(Item::Value(inline(entry)).into_table());
        }
    }
    for index in (new.len()..old.len()).rev() {
        if let Some(array) = list.as_array_mut() {
            array.remove(index);
        } else if let Some(tables) = list.as_array_of_tables_mut() {
            tables.remove(index);
        }
    }
}

fn length_of(item: &Item) -> Option<usize> {
    let inline = item.as_array().map(toml_edit::Array::len);
    inline.or(item.as_array_of_tables().map(toml_edit::ArrayOfTables::len))
}

fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::Datetime(moment) => (*moment).into(),
        Value::Array(entries) => entries.iter().map(inline).collect(),
        Value::Table(table) => table
            .iter()
            .map(|(key, value)| (key, inline(value)))
            .collect(),
    }
}
