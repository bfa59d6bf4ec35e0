//! Sets words in any script: in the built-in font, and where that has no letter, in the system's.

use cosmic_text::{
    Align, Attrs, Buffer, Color, Family, FontSystem, Metrics, Shaping, SwashCache, fontdb,
};
use glam::{IVec2, UVec2};

const FONT: &[u8] = include_bytes!("../../assets/Andika-Regular.ttf");
const FAMILY: &str = "Andika";
pub const LINE_EMS: f32 = 30.0;
const LINE_HEIGHT_EMS: f32 = 1.35;
const TALLEST_EMS: f32 = 21.0;
const MARGIN_PX: i32 = 16;

/// Words as an image that has only alpha.
pub struct Print {
    pub size: UVec2,
    pub rgba: Vec<u8>,
}

pub struct TypeCase {
    fonts: FontSystem,
    /// Reading them all takes a moment, so it waits for a letter that needs it.
    has_system_fonts: bool,
}

impl TypeCase {
    pub fn new() -> Self {
        Self {
            fonts: font_system(fontdb::Database::new()),
            has_system_fonts: false,
        }
    }

    /// The first letter of `text` that no font has.
    pub fn missing(&mut self, text: &str) -> Option<char> {
        let buffer = self.shape(text, 16.0);
        first_missing(&buffer)
    }

    /// `None` if there is nothing to see.
    pub fn print(&mut self, text: &str, em_px: f32) -> Option<Print> {
        let (mut buffer, mut dots) = (self.shape(text, em_px), Vec::new());
        let white = Color::rgb(255, 255, 255);
        buffer.draw(
            &mut self.fonts,
            &mut SwashCache::new(),
            white,
            |x, y, _, _, ink| {
                dots.extend((ink.a() > 0).then_some((IVec2::new(x, y), ink.a())));
            },
        );
        // Marks can be piled on a letter without end.
        let bounds =
            (IVec2::new(LINE_EMS as i32 + 1, TALLEST_EMS as i32 + 1).as_vec2() * em_px).as_ivec2();
        dots.retain(|(at, _)| at.min_element() >= -(em_px as i32) && at.cmplt(bounds).all());
        let places = || dots.iter().map(|(at, _)| *at);
        let least = places().reduce(IVec2::min)? - MARGIN_PX;
        let size = (places().reduce(IVec2::max)? + 1 + MARGIN_PX - least).as_uvec2();
        let mut rgba = vec![0; size.element_product() as usize * 4];
        for (at, cover) in &dots {
            let at = (*at - least).as_uvec2();
            let alpha = &mut rgba[(at.y * size.x + at.x) as usize * 4 + 3];
            *alpha = (*cover).max(*alpha);
        }
        Some(Print { size, rgba })
    }

    fn shape(&mut self, text: &str, em_px: f32) -> Buffer {
        let mut buffer = Buffer::new_empty(Metrics::relative(em_px, LINE_HEIGHT_EMS));
        buffer.set_size(Some(LINE_EMS * em_px), Some(TALLEST_EMS * em_px));
        let attributes = Attrs::new().family(Family::Name(FAMILY));
        buffer.set_text(
            text.trim(),
            &attributes,
            Shaping::Advanced,
            Some(Align::Center),
        );
        buffer.shape_until_scroll(&mut self.fonts, false);
        if first_missing(&buffer).is_some() && !std::mem::replace(&mut self.has_system_fonts, true)
        {
            let mut all = fontdb::Database::new();
            all.load_system_fonts();
            self.fonts = font_system(all);
            return self.shape(text, em_px);
        }
        buffer
    }
}

fn font_system(mut fonts: fontdb::Database) -> FontSystem {
    fonts.load_font_source(fontdb::Source::Binary(std::sync::Arc::new(FONT)));
    FontSystem::new_with_locale_and_db("en".to_owned(), fonts)
}

fn first_missing(buffer: &Buffer) -> Option<char> {
    buffer.layout_runs().find_map(|line| {
        let boxes = line.glyphs.iter().filter(|glyph| glyph.glyph_id == 0);
        let mut letters = boxes.flat_map(|glyph| line.text[glyph.start..glyph.end].chars());
        letters.find(|letter| !letter.is_whitespace())
    })
}
