//! Birds, people, the guides and the finale.

use egui::{Slider, Ui};

use super::widgets::slider;
use crate::config::{Config, MOST_BIRDS};

/// Many more would leave no room to walk. The file allows them.
const MOST_PEOPLE: usize = 600;

pub fn page(ui: &mut Ui, draft: &mut Config) {
    let flock = &mut draft.flock;
    if ui
        .add(birds(&mut flock.birds, "Birds for one fine drummer"))
        .drag_stopped()
    {
        flock.max_birds = flock.max_birds.max(flock.birds);
    }
    let note = if flock.birds > flock.max_birds {
        ", which is fewer than the above"
    } else {
        ""
    };
    ui.add(birds(
        &mut flock.max_birds,
        &format!("Birds in the air at most{note}"),
    ));
    ui.add(slider(&mut draft.crowd.people, 0..=MOST_PEOPLE).text("People in the plaza"));
    ui.weak("After raising these, play well for a minute and see under Status that the picture keeps up.");
    ui.separator();
    let attract = &mut draft.attract;
    let mut drums = attract.after_seconds > 0.0;
    if ui
        .checkbox(&mut drums, "The people drum while nobody plays")
        .changed()
    {
        attract.after_seconds = if drums {
            Config::default().attract.after_seconds
        } else {
            0.0
        };
    }
    ui.add_enabled_ui(drums, |ui| {
        ui.add(
            slider(&mut attract.after_seconds, 1.0..=600.0)
                .max_decimals(0)
                .text("Seconds of silence before they do"),
        );
        ui.add(slider(&mut attract.volume, 0.0..=1.0).text("Their volume"));
    });
    ui.separator();
    ui.checkbox(
        &mut draft.guide.enabled,
        "Guide: a bird on each drum plays call and echo",
    );
    ui.add_enabled_ui(draft.guide.enabled, |ui| {
        let title = "Circle games: the guides lead three or more who play";
        ui.checkbox(&mut draft.games.enabled, title);
    });
    ui.checkbox(
        &mut draft.roost.enabled,
        "Roost: each visitor hatches a bird, which stays for the day",
    );
    ui.checkbox(
        &mut draft.finale.enabled,
        "Finale: the blossom takes flight",
    );
    ui.add_enabled(
        draft.finale.enabled,
        birds(&mut draft.finale.birds, "Birds in the finale"),
    );
    ui.separator();
    if ui.button("Grow another tree").clicked() {
        draft.tree.seed = draft.tree.seed.wrapping_add(1);
    }
}

fn birds<'a>(count: &'a mut usize, title: &str) -> Slider<'a> {
    slider(count, 10..=MOST_BIRDS).logarithmic(true).text(title)
}
