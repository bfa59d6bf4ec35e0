//! Rings on the picture that are dragged, or moved with the arrow keys: the drums and the corners.

use egui::{
    Align2, Area, Color32, Context, Event, EventFilter, FontId, Id, Key, Order, Sense, Stroke,
};
use glam::Vec2;

use super::widgets::{GOOD, station_colour};
use crate::config::{Config, is_mirrored, to_centimetres};
use crate::stage::ScreenMapping;

const RADIUS: f32 = 22.0;
/// Of the screen's points, for one press of an arrow key, and with Shift.
const STEP: f32 = 2.0;
const LONG_STEP: f32 = 20.0;

/// The camera stays as it is, so that one drum can be put over the real one while the rest stay.
pub fn drums(context: &Context, mapping: &ScreenMapping, draft: &mut Config) {
    for index in 0..draft.stations.len() {
        let point = mapping.point_of_drum(draft.stations[index].at);
        let ring = Ring {
            id: Id::new(("drum", index)),
            colour: station_colour(draft, index),
            number: Some(index + 1),
            inset: Vec2::ZERO,
        };
        if let Some(point) = ring.show(context, point) {
            draft.hold_the_camera();
            draft.stations[index].at = to_centimetres(mapping.place_for_drum(point, draft));
        }
    }
}

pub fn corners(context: &Context, corners: &mut [Vec2; 4]) {
    for index in 0..4 {
        // Each ring sits just inside its corner, so that it is whole on the screen.
        let inset = (corners[(index + 2) % 4] - corners[index]).signum() * RADIUS;
        let ring = Ring {
            id: Id::new(("corner", index)),
            colour: GOOD,
            number: None,
            inset,
        };
        if let Some(point) = ring.show(context, corners[index]) {
            move_corner(corners, index, point.clamp(Vec2::ZERO, Vec2::ONE));
        }
    }
}

/// As far towards `wanted` as it can go without crossing or folding.
fn move_corner(corners: &mut [Vec2; 4], index: usize, wanted: Vec2) {
    const TRIES: usize = 200;
    let (from, way) = (corners[index], is_mirrored(*corners));
    for step in 1..=TRIES {
        let mut tried = *corners;
        tried[index] =
            (from.lerp(wanted, step as f32 / TRIES as f32) * 10_000.0).round() / 10_000.0;
        if is_mirrored(tried) != way {
            return;
        }
        *corners = tried;
    }
}

struct Ring {
    id: Id,
    colour: Color32,
    number: Option<usize>,
    inset: Vec2,
}

impl Ring {
    /// Returns where it has been moved to. Both points are shares of the window's sides.
    fn show(&self, context: &Context, point: Vec2) -> Option<Vec2> {
        let screen = context.screen_rect();
        let size = Vec2::new(screen.width(), screen.height());
        let centre = screen.clamp((point * size + self.inset).to_array().into());
        // A corner must be in reach wherever the panel is. The drums have the panel step aside.
        let order = if self.number.is_some() {
            Order::Background
        } else {
            Order::Foreground
        };
        let area = Area::new(self.id)
            .order(order)
            .constrain(false)
            .fixed_pos(centre - egui::Vec2::splat(RADIUS));
        let shown = area.sense(Sense::hover()).show(context, |ui| {
            let (_, response) =
                ui.allocate_exact_size(egui::Vec2::splat(2.0 * RADIUS), Sense::drag());
            ui.painter().circle(
                centre,
                RADIUS - 2.0,
                Color32::from_black_alpha(40),
                Stroke::new(3.0, self.colour),
            );
            if let Some(number) = self.number {
                let badge = centre + egui::Vec2::splat(0.55 * RADIUS);
                ui.painter()
                    .circle_filled(badge, 0.45 * RADIUS, self.colour);
                ui.painter().text(
                    badge,
                    Align2::CENTER_CENTER,
                    number,
                    FontId::proportional(15.0),
                    Color32::BLACK,
                );
            }
            response
        });
        let response = shown.inner;
        if let Some(pointer) = response.interact_pointer_pos() {
            response.request_focus();
            // It keeps its place under the pointer, so that a click only selects it.
            let pressed_at = context.input(|it| it.pointer.press_origin());
            if let Some(origin) =
                pressed_at.filter(|_| context.input(|it| it.pointer.any_pressed()))
            {
                context.data_mut(|it| it.insert_temp(self.id, (origin, point)));
            }
            let (origin, began) = context.data(|it| it.get_temp::<(egui::Pos2, Vec2)>(self.id))?;
            let moved = Vec2::new(pointer.x - origin.x, pointer.y - origin.y);
            return (moved != Vec2::ZERO && response.dragged()).then(|| began + moved / size);
        }
        if !response.has_focus() {
            return None;
        }
        let arrows = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..EventFilter::default()
        };
        context.memory_mut(|it| it.set_focus_lock_filter(response.id, arrows));
        let nudge: Vec2 = context.input(|it| it.events.iter().map(nudge_by).sum());
        (nudge != Vec2::ZERO).then(|| point + nudge / size)
    }
}

fn nudge_by(event: &Event) -> Vec2 {
    let Event::Key {
        key,
        pressed: true,
        modifiers,
        ..
    } = event
    else {
        return Vec2::ZERO;
    };
    let way = match key {
        Key::ArrowLeft => Vec2::NEG_X,
        Key::ArrowRight => Vec2::X,
        Key::ArrowUp => Vec2::NEG_Y,
        Key::ArrowDown => Vec2::Y,
        _ => Vec2::ZERO,
    };
    way * if modifiers.shift { LONG_STEP } else { STEP }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::config::PictureSettings;

    #[test]
    fn corners_go_where_they_are_put_but_never_cross_or_turn_the_picture_over() {
        let mut corners = PictureSettings::WHOLE_WINDOW;
        move_corner(&mut corners, 2, Vec2::new(0.9, 0.8));
        assert_eq!(corners[2], Vec2::new(0.9, 0.8));
        let mut rng = crate::model::rng_for("corners", 1);
        for round in 0..500 {
            move_corner(
                &mut corners,
                round % 4,
                Vec2::new(rng.random(), rng.random()),
            );
            assert_eq!(is_mirrored(corners), Some(false), "{corners:?}");
        }
    }
}
