//! The venue's captions and logo.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{
    ColorImage, Context, FontData, FontFamily, Id, TextEdit, TextureHandle, TextureOptions, Ui,
};

use super::fields::hint;
use super::files::{FileChoice, is_png};
use super::refusals::in_words;
use super::widgets::BAD;
use crate::config::PictureSettings;
use crate::show::live::Report;
use crate::stage::TextShaper;

const PROOF_EM: f32 = 17.0;

/// A caption as the picture will have it. egui itself neither joins letters nor runs from the right.
struct CaptionPreview {
    text: String,
    image: Result<Option<TextureHandle>, String>,
}

#[derive(Default)]
pub struct WordsPage {
    shaper: TextShaper,
    proofs: Vec<CaptionPreview>,
    lent_fonts: Vec<String>,
    logo: FileChoice,
}

impl WordsPage {
    pub fn page(&mut self, ui: &mut Ui, report: &Report, picture: &mut PictureSettings) {
        self.logo.show(
            ui,
            "Logo",
            &mut picture.logo,
            &report.file.settings.file.folder(),
            is_png,
        );
        ui.separator();
        ui.label("Captions show while nobody plays. Several take turns, as for two languages.");
        let (mut has_left_one, mut is_in_one) = (false, false);
        for index in 0..(picture.caption.len() + 1).min(PictureSettings::MOST_CAPTIONS) {
            let mut text = picture.caption.get(index).cloned().unwrap_or_default();
            let field = TextEdit::singleline(&mut text)
                .id(Id::new(("caption", index)))
                .char_limit(PictureSettings::LONGEST_CAPTION);
            let field = ui.add(
                field
                    .desired_width(f32::INFINITY)
                    .hint_text(hint("Add a caption")),
            );
            has_left_one |= field.lost_focus();
            is_in_one |= field.has_focus();
            if field.changed() {
                picture
                    .caption
                    .resize(picture.caption.len().max(index + 1), String::new());
                picture.caption[index] = text;
            }
            if index < picture.caption.len() {
                self.proof(ui, picture, index);
            }
        }
        // An emptied one goes, but not from under the fingers.
        if has_left_one && !is_in_one {
            picture.caption.retain(|text| !text.is_empty());
        }
    }

    fn proof(&mut self, ui: &mut Ui, picture: &PictureSettings, index: usize) {
        let text = &picture.caption[index];
        if self.proofs.get(index).is_none_or(|it| it.text != *text) {
            self.lend_fonts(ui.ctx(), text);
            let lack = self.shaper.lack_in(picture, index);
            let image =
                lack.map_or_else(|| Ok(self.set(ui.ctx(), text)), |lack| Err(in_words(&lack)));
            self.proofs.truncate(index);
            self.proofs.push(CaptionPreview {
                text: text.clone(),
                image,
            });
        }
        match &self.proofs[index].image {
            Ok(Some(image)) => {
                drop(ui.image((image.id(), image.size_vec2() / ui.pixels_per_point())))
            }
            Ok(None) => {}
            Err(lack) => drop(ui.colored_label(BAD, lack)),
        }
    }

    fn set(&mut self, context: &Context, text: &str) -> Option<TextureHandle> {
        let print = self
            .shaper
            .print(text, PROOF_EM * context.pixels_per_point())?;
        let size = print.size.to_array().map(|side| side as usize);
        let image = ColorImage::from_rgba_premultiplied(size, print.pixels.as_flattened());
        Some(context.load_texture("caption", image, TextureOptions::LINEAR))
    }

    /// So that the field shows letters, and not boxes.
    fn lend_fonts(&mut self, context: &Context, text: &str) {
        for face in self.shaper.faces_of(text, &self.lent_fonts) {
            let data = FontData {
                index: face.index,
                ..FontData::from_owned(face.bytes)
            };
            let family = InsertFontFamily {
                family: FontFamily::Proportional,
                priority: FontPriority::Lowest,
            };
            context.add_font(FontInsert::new(&face.name, data, vec![family]));
            self.lent_fonts.push(face.name);
        }
    }
}
