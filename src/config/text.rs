//! Text files as people's editors really save them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A country where Windows-1252 is at home. With no hint, short captions are often misread.
const WESTERN: &[u8] = b"fr";

/// The text in `bytes`, whatever its encoding, with line ends left as they are.
pub fn decode_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark outranks the guess.
    let (text, ..) = detector
        .guess(Some(WESTERN), Utf8Detection::Allow)
        .decode(bytes);
    // Some tools end a file with Ctrl-Z or one zero. More zeros stand where text was lost.
    let text = text.strip_suffix('\0').unwrap_or(&text);
    // Joining two marked files leaves a mark in the middle.
    text.trim_end_matches('\u{1a}').replace('\u{feff}', "")
}

/// On one line, with one space between words.
pub fn single_spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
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
