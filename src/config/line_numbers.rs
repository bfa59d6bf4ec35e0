//! Where in a file a key stands.

use toml_edit::{Document, Item, TableLike};

/// The line, from 1, that holds this byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    1 + before.filter(|&byte| byte == b'\n').count()
}

/// The key in the case that this table has it in, if it does.
pub(super) fn as_spelt_in(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(typed, _)| typed);
    let typed = keys.find(|typed| typed.to_lowercase() == key);
    typed.unwrap_or(key).to_owned()
}

/// The line of a key such as `plaza.props[2].places`, or of the nearest thing round it.
pub(super) fn line_of_key(text: &str, key: &str) -> Option<usize> {
    let document = Document::parse(text).ok()?;
    let mut item: &Item = document.as_item();
    let mut offset = None;
    for part in key.split(['.', '[']) {
        let index = part.strip_suffix(']').and_then(|n| n.parse::<usize>().ok());
        let (inner, name) = match index {
            // One value may stand for a list.
            Some(index) => (item.get(index).or(Some(item)), None),
            None => {
                let Some(table) = item.as_table_like() else {
                    break;
                };
                let typed = as_spelt_in(table, part);
                (table.get(&typed), table.key(&typed))
            }
        };
        let Some(inner) = inner else { break };
        let span = name.and_then(|name| name.span()).or_else(|| inner.span());
        offset = span.map(|span| span.start).or(offset);
        item = inner;
    }
    offset.map(|offset| line_at(text, offset))
}
