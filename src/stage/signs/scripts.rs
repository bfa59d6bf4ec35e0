//! What each writing system needs: its font, its own letter forms, and where its lines may break.

use icu_segmenter::LineSegmenter;
use unicode_script::{Script, UnicodeScript};

/// What to say of a letter that no font has: the cause, and the remedy.
pub fn lack_of(letter: char) -> (String, String) {
    let code = u32::from(letter);
    let (font, package) = match (letter.script(), code) {
        (
            Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul | Script::Bopomofo,
            _,
        )
        | (_, 0x3000..=0x33FF | 0xFF00..=0xFFEF) => ("Noto Sans CJK".to_owned(), "fonts-noto-cjk"),
        (Script::Unknown, _) => {
            return (
                format!("no font has the sign U+{code:04X}"),
                "leave it out".to_owned(),
            );
        }
        (Script::Common, 0x2600..=0x27BF | 0x1F000..=0x1FAFF) | (_, 0x20E3) => {
            ("Noto Color Emoji".to_owned(), "fonts-noto-color-emoji")
        }
        (
            Script::Common | Script::Inherited | Script::Latin | Script::Greek | Script::Cyrillic,
            _,
        ) => ("Noto Sans".to_owned(), "fonts-noto-core"),
        (script, _) => (
            format!("Noto Sans {}", script.full_name().replace('_', " ")),
            "fonts-noto-core",
        ),
    };
    (
        format!("the font {font} is missing, so {letter} (U+{code:04X}) cannot be shown"),
        match cfg!(target_os = "linux") {
            true => format!("run `sudo apt install {package}`, and restart the show"),
            false => "install that font, and restart the show".to_owned(),
        },
    )
}

/// Chinese, Japanese and Korean draw their shared characters differently. Kana or Hangul tell
/// which is meant, and else the computer's language does.
pub fn han_locale(text: &str, language: &str) -> &'static str {
    let has = |wanted: Script| text.chars().any(|letter| letter.script() == wanted);
    match language {
        _ if has(Script::Hiragana) || has(Script::Katakana) => "ja",
        _ if has(Script::Hangul) => "ko",
        "ja" | "ja-JP" => "ja",
        "ko" | "ko-KR" => "ko",
        "zh-TW" => "zh-TW",
        "zh-HK" => "zh-HK",
        _ => "zh-CN",
    }
}

/// Thai, Lao, Khmer and Burmese have no spaces between words, so unseen ones are put in.
pub fn with_word_breaks(text: &str) -> String {
    const UNSEEN_SPACE: char = '\u{200B}';
    let is_unspaced = |letter: char| {
        matches!(
            letter.script(),
            Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar
        )
    };
    // cosmic-text panics at these between two directions.
    let text = text.replace(
        [
            '\u{1C}', '\u{1D}', '\u{1E}', '\u{85}', '\u{2028}', '\u{2029}',
        ],
        "\n",
    );
    // cosmic-text breaks a word at a soft hyphen, and shows none.
    let text = text.replace('\u{AD}', "");
    let (mut marked, mut begins) = (String::new(), 0);
    for end in LineSegmenter::new_lstm(Default::default()).segment_str(&text) {
        marked += &text[std::mem::replace(&mut begins, end)..end];
        marked.extend((marked.ends_with(is_unspaced) && end < text.len()).then_some(UNSEEN_SPACE));
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_letter_is_named_with_its_font_and_package() {
        for (letter, font, package) in [
            ('ب', "Noto Sans Arabic", "fonts-noto-core"),
            ('ढ', "Noto Sans Devanagari", "fonts-noto-core"),
            ('鼓', "Noto Sans CJK", "fonts-noto-cjk"),
            ('。', "Noto Sans CJK", "fonts-noto-cjk"),
            ('🥁', "Noto Color Emoji", "fonts-noto-color-emoji"),
        ] {
            let (cause, remedy) = lack_of(letter);
            assert!(
                cause.contains(font) && remedy.contains(package),
                "{cause}; {remedy}"
            );
        }
    }
}
