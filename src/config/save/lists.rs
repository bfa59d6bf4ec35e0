//! Changing a list in a file entry by entry, so that each keeps its own comments.

use toml::Value;
use toml_edit::{Array, ArrayOfTables, Item, RawString};

use super::inline::inline;

/// Comments belong to the table below them, so those round a table that comes or goes are put
/// right in the finished text. These mark its header, and cannot stand in a valid file.
const ADDED: &str = "\0added";
const REMOVED: &str = "\0removed";

#[derive(Clone, Copy, PartialEq)]
enum Edit {
    Keep,
    Add,
    Remove,
}

/// Edits `list` from `old` to `new`. Returns false unless the file lists each entry of `old`.
pub fn patch_list(
    list: &mut Item,
    old: &[Value],
    new: &[Value],
    patch: fn(&mut Item, Option<&Value>, &Value),
) -> bool {
    // One entry may have stood for the list.
    match std::mem::take(list) {
        Item::Table(one) => *list = Item::ArrayOfTables([one].into_iter().collect()),
        other => *list = other,
    }
    let length = list.as_array().map(Array::len);
    if length.or(list.as_array_of_tables().map(ArrayOfTables::len)) != Some(old.len()) {
        return false;
    }
    let (mut old_entries, mut new_entries) = (old.iter(), new.iter());
    let mut index = 0;
    for edit in diff(old, new) {
        let before = (edit != Edit::Add).then(|| old_entries.next()).flatten();
        let after = (edit != Edit::Remove).then(|| new_entries.next()).flatten();
        match (&mut *list, before, after) {
            (_, Some(_), Some(_)) if before == after => {}
            (list, Some(_), Some(after)) => patch(&mut list[index], before, after),
            (Item::ArrayOfTables(tables), _, Some(after)) => add_table(tables, index, after),
            (Item::ArrayOfTables(tables), _, None) => {
                if let Some(table) = tables.get_mut(index) {
                    table.clear();
                    table.set_implicit(false);
                    table.decor_mut().set_suffix(REMOVED);
                }
            }
            (Item::Value(toml_edit::Value::Array(array)), _, Some(after)) => {
                add_value(array, index, after);
            }
            (Item::Value(toml_edit::Value::Array(array)), _, None) => {
                remove_value(array, index);
                continue;
            }
            _ => return false,
        }
        index += 1;
    }
    true
}

/// The edits from `old` to `new` that keep the most, taking an entry that was changed for the one
/// that it is most like.
fn diff(old: &[Value], new: &[Value]) -> Vec<Edit> {
    const UNCHANGED: usize = 100;
    let similarity = |a: &Value, b: &Value| match (a, b) {
        _ if a == b => UNCHANGED,
        (Value::Table(a), Value::Table(b)) => {
            1 + a
                .iter()
                .filter(|(key, value)| b.get(*key) == Some(value))
                .count()
        }
        _ => 1,
    };
    // For what is left of both lists, how much can be kept and the first edit to that.
    let mut best = vec![vec![(0, Edit::Keep); new.len() + 1]; old.len() + 1];
    for i in (0..=old.len()).rev() {
        for j in (0..=new.len()).rev() {
            let pair = old.get(i).zip(new.get(j));
            let choices = [
                new.get(j).map(|_| (best[i][j + 1].0, Edit::Add)),
                old.get(i).map(|_| (best[i + 1][j].0, Edit::Remove)),
                pair.map(|(a, b)| (best[i + 1][j + 1].0 + similarity(a, b), Edit::Keep)),
            ];
            let choice = choices.into_iter().flatten().max_by_key(|(kept, _)| *kept);
            best[i][j] = choice.unwrap_or((0, Edit::Keep));
        }
    }
    let (mut i, mut j) = (0, 0);
    let next = || {
        let edit = (i < old.len() || j < new.len()).then(|| best[i][j].1)?;
        i += usize::from(edit != Edit::Add);
        j += usize::from(edit != Edit::Remove);
        Some(edit)
    };
    std::iter::from_fn(next).collect()
}

fn add_table(tables: &mut ArrayOfTables, index: usize, entry: &Value) {
    let Ok(mut table) = Item::Value(inline(entry)).into_table() else {
        return;
    };
    table.decor_mut().set_suffix(ADDED);
    // One with no position follows the table before it, which the first entry has not got.
    if let (0, Some(first)) = (index, tables.get(0)) {
        table.set_position(first.position());
    }
    tables.insert(index, table);
}

/// What stands before an entry or the closing bracket: the rest of the line above, and the others.
fn gap_before(array: &Array, index: usize) -> (String, String) {
    let gap = match array.get(index) {
        Some(entry) => entry.decor().prefix(),
        None => Some(array.trailing()),
    };
    let gap = gap.and_then(RawString::as_str).unwrap_or_default();
    let (above, own) = gap.split_at(gap.find('\n').unwrap_or(0));
    (above.to_owned(), own.to_owned())
}

fn set_gap_before(array: &mut Array, index: usize, gap: String) {
    match array.get_mut(index) {
        Some(entry) => entry.decor_mut().set_prefix(gap),
        None => array.set_trailing(gap),
    }
}

fn add_value(array: &mut Array, index: usize, entry: &Value) {
    let (above, own) = gap_before(array, index);
    array.insert(index, inline(entry));
    if own.starts_with('\n') {
        set_gap_before(array, index, format!("{above}\n  "));
        set_gap_before(array, index + 1, own);
    }
}

fn remove_value(array: &mut Array, index: usize) {
    let (above, own) = gap_before(array, index);
    let (_, next) = gap_before(array, index + 1);
    array.remove(index);
    let gap = if next.starts_with('\n') || above.is_empty() && !own.starts_with('\n') {
        next
    } else {
        own
    };
    set_gap_before(array, index, above + &gap);
}

/// A comment that touches a table is that table's: a removed one takes it along, and an added one
/// does not come between.
pub fn reattach_comments(text: &str) -> String {
    let is_comment = |line: &&&str| line.trim_start().starts_with('#');
    let is_blank = |line: Option<&&str>| line.is_none_or(|line| line.trim().is_empty());
    let comments_closing = |lines: &[&str]| {
        let count = lines.iter().take_while(is_comment).count();
        if is_blank(lines.get(count)) { count } else { 0 }
    };
    let mut lines: Vec<&str> = text.lines().collect();
    while let Some(header) = lines.iter().rposition(|line| line.ends_with(REMOVED)) {
        let first = header - lines[..header].iter().rev().take_while(is_comment).count();
        let last = header + comments_closing(&lines[header + 1..]);
        let has_two_gaps =
            first > 0 && is_blank(lines.get(first - 1)) && is_blank(lines.get(last + 1));
        // What opens the file may be about all of it, so it stays, and touches no table.
        if first == 0 && header > 0 {
            let gap = (!is_blank(lines.get(last + 1))).then_some("");
            lines.splice(header..=last, gap);
        } else {
            lines.drain(first - usize::from(has_two_gaps)..=last);
        }
    }
    while let Some(header) = lines.iter().rposition(|line| line.ends_with(ADDED)) {
        lines[header] = lines[header].trim_end_matches(ADDED);
        let is_key = |line: &&&str| line.starts_with(char::is_alphabetic);
        let end = header + 1 + lines[header + 1..].iter().take_while(is_key).count();
        let count = comments_closing(&lines[end..]);
        lines[header.saturating_sub(1)..end + count].rotate_right(count);
    }
    lines.join("\n") + "\n"
}
