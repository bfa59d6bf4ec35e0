//! Text files as people's editors really save them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text in `bytes`, whatever its encoding, with line ends left as they are.
pub fn decode_text(bytes: &[u8]) -> String {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    // Joining two marked files leaves a mark in the middle; DOS tools end with Ctrl-Z.
    text.trim_end_matches(['\u{1a}', '\0'])
        .replace('\u{feff}', "")
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Undoes what a word processor does to quotes, spaces and minus signs.
pub(super) fn without_typography(text: &str) -> String {
    let plain = |character| match character {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '\u{a0}' | '\u{202f}' | '\u{3000}' => ' ',
        '\u{2212}' => '-',
        other => other,
    };
    text.chars().map(plain).collect()
}
