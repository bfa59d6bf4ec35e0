//! Text fields whose text counts only once it is whole: at Enter, or when the field is left.

use std::hash::Hash;

use egui::{Color32, Context, Id, RichText, TextEdit, Ui};

/// The last field whose text was entered.
#[derive(Clone, Copy, Default)]
struct Entered(Option<Id>);
/// The field whose text was refused. It stays, to be put right.
#[derive(Clone, Copy, Default)]
struct Refused(Option<Id>);
#[derive(Clone, Default)]
struct Unfinished(String);

pub struct Field {
    id: Id,
    width: f32,
    hint: &'static str,
    is_secret: bool,
}

impl Field {
    pub fn new(name: impl Hash, width: f32) -> Self {
        Self {
            id: Id::new(("field", name)),
            width,
            hint: "",
            is_secret: false,
        }
    }

    pub fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub fn secret(self) -> Self {
        Self {
            is_secret: true,
            ..self
        }
    }

    pub fn take_focus(&self, ui: &Ui) {
        ui.memory_mut(|it| it.request_focus(self.id));
    }

    /// Shows `value`, and returns any other text that has been entered.
    pub fn entry(self, ui: &mut Ui, value: &str) -> Option<String> {
        let (id, context) = (self.id, ui.ctx().clone());
        let is_refused = context
            .data(|it| it.get_temp::<Refused>(Id::NULL))
            .is_some_and(|it| it.0 == Some(id));
        let is_in_use = context.memory(|it| it.has_focus(id) || it.had_focus_last_frame(id));
        let unfinished = context
            .data_mut(|it| it.remove_temp::<Unfinished>(id))
            .filter(|_| is_refused || is_in_use);
        let mut text = unfinished.map_or_else(|| value.to_owned(), |it| it.0);
        let field = TextEdit::singleline(&mut text)
            .id(id)
            .desired_width(self.width)
            .password(self.is_secret);
        let response = ui.add(field.hint_text(hint(self.hint)));
        if text == value {
            return None;
        }
        context.data_mut(|it| it.insert_temp(id, Unfinished(text.clone())));
        response.lost_focus().then(|| {
            context.data_mut(|it| it.insert_temp(Id::NULL, Entered(Some(id))));
            text
        })
    }

    /// A list, typed with spaces or commas.
    pub fn edit_list(self, ui: &mut Ui, list: &mut Vec<String>) {
        if let Some(text) = self.entry(ui, &list.join(" ")) {
            *list = text
                .replace(',', " ")
                .split_whitespace()
                .map(str::to_owned)
                .collect();
        }
    }

    pub fn edit(self, ui: &mut Ui, value: &mut String) {
        if let Some(text) = self.entry(ui, value) {
            *value = text.trim().to_owned();
        }
    }
}

/// The screen's white would make a hint pass for a value.
pub fn hint(text: &str) -> RichText {
    RichText::new(text).color(Color32::GRAY)
}

pub fn take_entered(context: &Context) -> Option<Id> {
    context
        .data_mut(|it| it.remove_temp::<Entered>(Id::NULL))?
        .0
}

pub fn keep_text_of(context: &Context, refused: Option<Id>) {
    context.data_mut(|it| it.insert_temp(Id::NULL, Refused(refused)));
}

/// Leaves a field, and forgets what was typed.
pub fn abandon(context: &Context, field: Id) {
    context.data_mut(|it| it.remove::<Unfinished>(field));
    context.memory_mut(|it| it.surrender_focus(field));
}
