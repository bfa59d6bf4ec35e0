//! Sets words in any script: in the built-in font, and where that has no letter, in the system's.

use std::sync::{Arc, LazyLock};

use cosmic_text::{
    Align, Attrs, Buffer, Color, Family, FontSystem, Metrics, Shaping, SwashCache, Wrap, fontdb,
};
use glam::IVec2;
use icu_segmenter::GraphemeClusterSegmenter;

use super::bitmap::Bitmap;
use super::scripts::{han_locale, lack_of, with_word_breaks};
use crate::config::{Mistake, PictureSettings, Station};

const FONT: &[u8] = include_bytes!("../../../assets/Andika-Regular.ttf");
const FAMILY: &str = "Andika";
pub const LINE_EMS: f32 = 30.0;
const LINE_HEIGHT_EMS: f32 = 1.45;
const TALLEST_EMS: f32 = 23.0;
const MARGIN_EMS: f32 = 1.0 / 6.0;
const TRIAL_EM_PX: f32 = 16.0;
/// The marks that make an emoji of a digit or a sign. Only an emoji font draws a keycap whole.
const KEYCAP: char = '\u{20E3}';
const AS_EMOJI: char = '\u{FE0F}';

static ALL_FONTS: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = built_in_font();
    fonts.load_system_fonts();
    fonts
});

fn built_in_font() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(FONT)));
    fonts
}

/// A file of one or more fonts, and which of them is meant.
pub struct Face {
    pub name: String,
    pub bytes: Vec<u8>,
    pub index: u32,
}

pub struct TextShaper {
    fonts: FontSystem,
    /// Reading them all takes a moment, so it waits for a letter that needs it.
    has_system_fonts: bool,
    language: String,
}

impl Default for TextShaper {
    fn default() -> Self {
        Self {
            fonts: FontSystem::new_with_locale_and_db(String::new(), built_in_font()),
            has_system_fonts: false,
            language: sys_locale::get_locale().unwrap_or_default(),
        }
    }
}

impl TextShaper {
    /// Lists the system's fonts on another thread, so that no frame has to wait for that.
    pub fn list_fonts_ahead() {
        drop(std::thread::Builder::new().spawn(|| LazyLock::force(&ALL_FONTS)));
    }

    /// The first letter of `text` that no font has.
    pub fn missing(&mut self, text: &str) -> Option<char> {
        let missing = first_missing(&self.shape(text, TRIAL_EM_PX));
        missing.or((text.contains(KEYCAP) && self.emoji_family().is_none()).then_some(KEYCAP))
    }

    fn emoji_family(&self) -> Option<String> {
        let mut families = self.fonts.db().faces().flat_map(|face| &face.families);
        families
            .find(|(name, _)| name.contains("Emoji"))
            .map(|(name, _)| name.clone())
    }

    /// Why this caption cannot be shown.
    pub fn lack_in(&mut self, picture: &PictureSettings, index: usize) -> Option<Mistake> {
        let (cause, remedy) = lack_of(self.missing(&picture.caption[index])?);
        Some(Mistake::new(picture.key_of_caption(index), cause, remedy))
    }

    /// Why the name of the station at `index` cannot be shown.
    pub fn lack_in_name(&mut self, station: &Station, index: usize) -> Option<Mistake> {
        let (cause, remedy) = lack_of(self.missing(&station.name)?);
        Some(Mistake::new(
            format!("stations[{index}].name"),
            cause,
            remedy,
        ))
    }

    /// Those that `text` is set in, but for the `known` ones.
    pub fn faces_of(&mut self, text: &str, known: &[String]) -> Vec<Face> {
        let buffer = self.shape(text, TRIAL_EM_PX);
        let mut used: Vec<_> = buffer
            .layout_runs()
            .flat_map(|line| line.glyphs)
            .map(|it| it.font_id)
            .collect();
        used.sort_unstable();
        used.dedup();
        let fonts = self.fonts.db();
        let face = |id| {
            let name =
                Some(fonts.face(id)?.post_script_name.clone()).filter(|it| !known.contains(it))?;
            fonts.with_face_data(id, |bytes, index| Face {
                name,
                bytes: bytes.to_vec(),
                index,
            })
        };
        used.into_iter().filter_map(face).collect()
    }

    /// In white, but for emoji. `None` if there is nothing to see.
    pub fn print(&mut self, text: &str, em_px: f32) -> Option<Bitmap> {
        let (mut buffer, mut dots) = (self.balanced(text, em_px), Vec::new());
        let white = Color::rgb(255, 255, 255);
        buffer.draw(
            &mut self.fonts,
            &mut SwashCache::new(),
            white,
            |x, y, _, _, ink| {
                dots.extend((ink.a() > 0).then(|| (IVec2::new(x, y), Bitmap::ink(ink.as_rgba()))));
            },
        );
        // Marks can be piled on a letter without end.
        let bounds =
            (IVec2::new(LINE_EMS as i32 + 1, TALLEST_EMS as i32 + 1).as_vec2() * em_px).as_ivec2();
        dots.retain(|(at, _)| at.min_element() >= -(em_px as i32) && at.cmplt(bounds).all());
        let (places, margin) = (
            || dots.iter().map(|(at, _)| *at),
            (MARGIN_EMS * em_px) as i32,
        );
        let least = places().reduce(IVec2::min)? - margin;
        let size = (places().reduce(IVec2::max)? + 1 + margin - least).as_uvec2();
        let mut pixels = vec![[0_u8; 4]; size.element_product() as usize];
        for (at, ink) in &dots {
            let at = (*at - least).as_uvec2();
            // Joined letters share the pixels where they meet.
            let pixel = &mut pixels[(at.y * size.x + at.x) as usize];
            *pixel = std::array::from_fn(|channel| pixel[channel].saturating_add(ink[channel]));
        }
        Some(Bitmap { size, pixels })
    }

    /// With lines of about one length, so that no word is left alone on the last.
    fn balanced(&mut self, text: &str, em_px: f32) -> Buffer {
        let mut buffer = self.shape(text, em_px);
        let lines = buffer.layout_runs().count();
        let mut fits = |ems: f32, wrap: Wrap| {
            buffer.set_wrap(wrap);
            buffer.set_size(Some(ems * em_px), None);
            buffer.shape_until_scroll(&mut self.fonts, false);
            buffer.layout_runs().count() == lines
                && buffer.layout_runs().all(|it| it.line_w <= ems * em_px)
        };
        // Only a word that is longer than any line is cut.
        let mut widths = (LINE_EMS as usize / 2..LINE_EMS as usize).map(|ems| ems as f32);
        if !widths.any(|ems| fits(ems, Wrap::Word)) {
            fits(LINE_EMS, Wrap::WordOrGlyph);
        }
        buffer
    }

    fn shape(&mut self, text: &str, em_px: f32) -> Buffer {
        let locale = han_locale(text, &self.language);
        if self.has_system_fonts && self.fonts.locale() != locale {
            self.fonts =
                FontSystem::new_with_locale_and_db(locale.to_owned(), self.fonts.db().clone());
        }
        let mut buffer = Buffer::new_empty(Metrics::relative(em_px, LINE_HEIGHT_EMS));
        buffer.set_size(Some(LINE_EMS * em_px), None);
        let (marked, emoji_family) = (with_word_breaks(text.trim()), self.emoji_family());
        let attributes = |family| Attrs::new().family(Family::Name(family));
        let ends: Vec<_> = GraphemeClusterSegmenter::new()
            .segment_str(&marked)
            .collect();
        let spans = ends.array_windows().map(|[from, to]| {
            let letter = &marked[*from..*to];
            let family = (emoji_family.as_deref()).filter(|_| letter.contains([KEYCAP, AS_EMOJI]));
            (letter, attributes(family.unwrap_or(FAMILY)))
        });
        buffer.set_rich_text(
            spans,
            &attributes(FAMILY),
            Shaping::Advanced,
            Some(Align::Center),
        );
        buffer.shape_until_scroll(&mut self.fonts, false);
        let needs_more = first_missing(&buffer).is_some() || text.contains([KEYCAP, AS_EMOJI]);
        if needs_more && !std::mem::replace(&mut self.has_system_fonts, true) {
            self.fonts = FontSystem::new_with_locale_and_db(locale.to_owned(), ALL_FONTS.clone());
            return self.shape(text, em_px);
        }
        buffer
    }
}

fn first_missing(buffer: &Buffer) -> Option<char> {
    buffer.layout_runs().find_map(|line| {
        let boxes = line.glyphs.iter().filter(|glyph| glyph.glyph_id == 0);
        let mut letters = boxes.flat_map(|glyph| line.text[glyph.start..glyph.end].chars());
        letters.find(|letter| !letter.is_whitespace())
    })
}

#[cfg(test)]
mod tests {
    use cosmic_text::LayoutGlyph;

    use super::*;

    fn glyphs(text: &str) -> Vec<LayoutGlyph> {
        let buffer = TextShaper::default().shape(text, 16.0);
        assert_eq!(first_missing(&buffer), None, "{text}");
        let mut glyphs: Vec<_> = buffer
            .layout_runs()
            .flat_map(|line| line.glyphs)
            .cloned()
            .collect();
        glyphs.sort_by(|a, b| a.x.total_cmp(&b.x));
        glyphs
    }

    fn lines(text: &str) -> Vec<String> {
        let buffer = TextShaper::default().balanced(text, 16.0);
        let words = buffer.layout_runs().map(|line| {
            let begins = line.glyphs.iter().map(|it| it.start).min().unwrap();
            line.text[begins..line.glyphs.iter().map(|it| it.end).max().unwrap()]
                .replace('\u{200B}', "")
        });
        words.collect()
    }

    #[test]
    fn letters_join_run_from_the_right_and_change_places_as_their_scripts_ask() {
        let alone = glyphs("ع")[0].glyph_id;
        let mut joined: Vec<_> = glyphs("ععع")
            .iter()
            .map(|it| it.glyph_id)
            .chain([alone])
            .collect();
        joined.sort_unstable();
        joined.dedup();
        assert_eq!(joined.len(), 4);
        let starts: Vec<_> = glyphs("אב 12").iter().map(|it| it.start).collect();
        assert_eq!(starts, [5, 6, 4, 2, 0]);
        assert_eq!(glyphs("कि")[1].glyph_id, glyphs("क")[0].glyph_id);
    }

    #[test]
    fn lines_break_between_thai_words_and_never_before_a_japanese_stop() {
        for lead in 0..8 {
            let thai = lines(&format!(
                "{}{}",
                "i".repeat(2 * lead),
                "โรงเรียนประเทศ".repeat(7)
            ));
            assert!(thai.len() > 1, "{thai:?}");
            assert!(
                thai[1..].iter().all(|line| ["โรง", "เรียน", "ประเทศ"]
                    .iter()
                    .any(|word| line.starts_with(word))),
                "{thai:?}"
            );
            let japanese = lines(&format!("{}{}", "あ".repeat(lead), "たたこう。".repeat(9)));
            assert!(japanese.len() > 1 && !japanese.iter().any(|line| line.starts_with('。')));
        }
    }

    #[test]
    fn no_word_is_broken_at_a_soft_hyphen_or_for_the_sake_of_even_lines() {
        let word = "Klang\u{AD}wunder\u{AD}welt\u{AD}aus\u{AD}stel\u{AD}lungs\u{AD}er\u{AD}öffnungs\u{AD}fest";
        for lead in 0..12 {
            let set = lines(&format!("{}{word} im Garten", "und so ".repeat(lead)));
            assert!(
                set.iter()
                    .any(|line| line.contains(&word.replace('\u{AD}', ""))),
                "{set:?}"
            );
        }
    }

    #[test]
    fn a_keycap_is_one_emoji_or_else_is_named_as_missing() {
        let mut shaper = TextShaper::default();
        assert_eq!(shaper.missing("1\u{FE0F}\u{20E3}"), None);
        let faces = shaper.faces_of("1\u{FE0F}\u{20E3}", &[]);
        assert_eq!(
            Vec::from_iter(faces.iter().map(|it| &it.name)),
            ["NotoColorEmoji"]
        );
        let is_emoji = |face: &&fontdb::FaceInfo| face.post_script_name.contains("Emoji");
        for id in Vec::from_iter(shaper.fonts.db().faces().filter(is_emoji).map(|it| it.id)) {
            shaper.fonts.db_mut().remove_face(id);
        }
        assert_eq!(shaper.missing("2\u{FE0F}\u{20E3}"), Some(KEYCAP));
    }

    #[test]
    fn no_sign_between_two_directions_is_a_panic() {
        let mut shaper = TextShaper::default();
        for sign in ('\0'..'\u{A1}').chain('\u{2000}'..'\u{2070}') {
            assert!(shaper.print(&format!("a{sign}ب{sign}b"), 8.0).is_some());
        }
    }

    #[test]
    fn a_shared_character_takes_its_japanese_form_beside_kana_only() {
        let mut shaper = TextShaper {
            language: "en-GB".to_owned(),
            ..TextShaper::default()
        };
        let mut font_of =
            |text| Vec::from_iter(shaper.faces_of(text, &[]).into_iter().map(|it| it.name));
        assert_eq!(font_of("直す"), ["NotoSansCJKjp-Regular"]);
        assert_eq!(font_of("一直"), ["NotoSansCJKsc-Regular"]);
    }
}
