//! What the technician is doing: which widget is in hand, for how long, and marks on it.

use egui::{
    Area, Color32, Context, Event, Frame, Id, Key, Order, Rect, Stroke, StrokeKind, TextEdit,
};

use super::fields;
use super::widgets::BAD;
use crate::model::Micros;

/// A screen that was left open must not stay open for visitors.
const CLOSE_WHEN_UNTOUCHED: Micros = Micros::from_millis(600_000);
/// Keys that follow one another within this are one hold, like a drag.
const KEYS_REST: Micros = Micros::from_millis(700);
const FOCUS: Color32 = Color32::from_rgb(255, 220, 90);
const BUBBLE_WIDTH: f32 = 380.0;

#[derive(Default)]
pub struct Focus {
    /// Counts clicks, drags and visits to a field.
    pub gesture: u64,
    pub is_holding: bool,
    /// Keys go into a text field, and so play no drum.
    pub is_typing: bool,
    widget: Option<Id>,
    /// The widget whose value was refused, and in which gesture.
    blamed: Option<(Id, u64)>,
    focus: Option<Id>,
    had_drop_down: bool,
    touched_at: Micros,
    keyed_at: Option<Micros>,
}

impl Focus {
    pub fn from(now: Micros) -> Self {
        Self {
            touched_at: now,
            ..Self::default()
        }
    }

    /// Once the frame's widgets have been drawn.
    pub fn observe(&mut self, context: &Context, now: Micros) {
        let (focus, has_drop_down) = context.memory(|it| (it.focused(), it.any_popup_open()));
        let pointer = context.input(|it| it.pointer.clone());
        // Letters that go into no field are a visitor's drumming.
        let is_key = |event: &Event| {
            matches!(event, Event::Key { .. })
                || (self.is_typing && matches!(event, Event::Text(_)))
        };
        let is_keyed =
            focus.or(self.focus).is_some() && context.input(|it| it.events.iter().any(is_key));
        let is_pushed = !self.is_typing
            && context.input(|it| it.key_pressed(Key::Space) || it.key_pressed(Key::Enter));
        let is_pressed = pointer.any_pressed();
        let entered = fields::take_entered(context);
        let pointed = context.interaction_snapshot(|it| it.clicked.or(it.dragged));
        // What is chosen in a drop-down stands in its button.
        if !std::mem::replace(&mut self.had_drop_down, has_drop_down) {
            self.widget = entered
                .or(pointed)
                .or(focus.filter(|_| is_keyed))
                .or(self.widget);
        }
        let has_moved_on = std::mem::replace(&mut self.focus, focus) != focus;
        self.gesture += u64::from(is_pressed || has_moved_on || (is_pushed && is_keyed));
        self.is_typing = focus.is_some_and(|id| TextEdit::load_state(context, id).is_some());

        let is_done = entered.is_some() || (is_pressed && self.keyed_at.is_some());
        self.keyed_at = is_keyed
            .then_some(now)
            .or(self.keyed_at)
            .filter(|then| !is_done && now - *then < KEYS_REST);
        self.is_holding = !is_done && (pointer.any_down() || self.keyed_at.is_some());
        if is_keyed || pointer.is_moving() || pointer.any_down() {
            self.touched_at = now;
        }
    }

    pub fn has_left(&self, now: Micros) -> bool {
        now - self.touched_at > CLOSE_WHEN_UNTOUCHED
    }

    /// What Esc does first: closes a drop-down, or leaves a text field. Returns whether it did.
    pub fn back_out(&self, context: &Context) -> bool {
        if self.had_drop_down {
            context.memory_mut(|it| it.close_popup());
        } else if let Some(field) = self.focus.filter(|_| self.is_typing) {
            fields::abandon(context, field);
        }
        self.had_drop_down || self.is_typing
    }

    pub fn blame_the_widget_in_hand(&mut self) {
        self.blamed = self.widget.map(|widget| (widget, self.gesture));
    }

    /// Rings the widget that has the focus, and the one whose value was refused for this reason.
    pub fn mark(&mut self, context: &Context, refusal: Option<&str>) {
        self.blamed.take_if(|_| refusal.is_none());
        fields::keep_text_of(context, self.blamed.map(|(id, _)| id));
        if let Some(id) = self.focus {
            ring(context, id, FOCUS, 3.0);
        }
        let (Some((id, gesture)), Some(words)) = (self.blamed, refusal) else {
            return;
        };
        // The words cover other widgets, so they go when the technician does. The foot keeps them.
        if let Some(rect) = ring(context, id, BAD, 1.0).filter(|_| gesture == self.gesture) {
            let is_low = rect.bottom() > 0.8 * context.screen_rect().bottom();
            let (pivot, at) = match is_low {
                true => (
                    egui::Align2::LEFT_BOTTOM,
                    rect.left_top() - egui::vec2(0.0, 6.0),
                ),
                false => (
                    egui::Align2::LEFT_TOP,
                    rect.left_bottom() + egui::vec2(0.0, 6.0),
                ),
            };
            let bubble = Area::new(Id::new("refusal"))
                .order(Order::Tooltip)
                .interactable(false);
            bubble.pivot(pivot).fixed_pos(at).show(context, |ui| {
                Frame::popup(ui.style())
                    .stroke(Stroke::new(1.0, BAD))
                    .show(ui, |ui| {
                        ui.set_max_width(BUBBLE_WIDTH);
                        ui.colored_label(BAD, words);
                    });
            });
        }
    }
}

/// Returns where the widget is, if it is in sight.
fn ring(context: &Context, id: Id, colour: Color32, gap: f32) -> Option<Rect> {
    let widget = context
        .read_response(id)
        .filter(|it| it.interact_rect.is_positive())?;
    let rect = widget.interact_rect.expand(gap);
    let painter = context.layer_painter(widget.layer_id);
    painter.rect_stroke(rect, 4.0, Stroke::new(2.0, colour), StrokeKind::Outside);
    Some(rect)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_keeps_the_screen_open_and_drumming_on_the_keys_does_not() {
        for has_field in [true, false] {
            let (context, mut focus) = (Context::default(), Focus::from(Micros::ZERO));
            let minutes = |count: i64| Micros::from_millis(count * 60_000);
            for minute in 0..12 {
                let input = egui::RawInput {
                    events: vec![Event::Text("a".to_owned())],
                    ..Default::default()
                };
                let _ = context.run(input, |context| {
                    egui::CentralPanel::default().show(context, |ui| {
                        has_field
                            .then(|| ui.text_edit_singleline(&mut String::new()).request_focus())
                    });
                    focus.observe(context, minutes(minute));
                });
            }
            assert_eq!(
                (focus.is_typing, focus.has_left(minutes(12))),
                (has_field, !has_field)
            );
            assert!(focus.has_left(minutes(22)));
        }
    }
}
