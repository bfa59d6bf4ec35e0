//! Where in a file a key stands.

use toml_edit::{Document, Item};

/// The line, from 1, that holds this byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    1 + before.filter(|&byte| byte == b'\n').count()
}

/// The line of a key such as `plaza.props[2].places`, or of the nearest thing round it.
pub(super) fn line_of_key(text: &str, key: &str) -> Option<usize> {
    let document = Document::parse(text).ok()?;
    let mut item: &Item = document.as_item();
    let mut offset = None;
    for part in key.split(['.', '[']) {
        let index = part.strip_suffix(']').and_then(|n| n.parse::<usize>().ok());
        let (inner, name) = match index {
            Some(index) => (item.get(index), None),
            None => (
                item.get(part),
                item.as_table_like().and_then(|t| t.key(part)),
            ),
        };
        let Some(inner) = inner else { break };
        let span = name.and_then(|name| name.span()).or_else(|| inner.span());
        offset = span.map(|span| span.start).or(offset);
        item = inner;
    }
    offset.map(|offset| line_at(text, offset))
}
