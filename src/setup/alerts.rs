//! Where word of a fault is sent, and a test of that.

use egui::{Button, Grid, Ui};

use super::background_task::BackgroundTask;
use super::fields::Field;
use crate::alerts::send_test;
use crate::config::{AlertFormat, AlertSettings};

#[derive(Default)]
pub struct AlertsPage {
    test: BackgroundTask,
}

impl AlertsPage {
    pub fn page(&mut self, ui: &mut Ui, alerts: &mut AlertSettings) {
        ui.label("When a fault has lasted a minute, and when it ends, one sentence goes to a phone or a chat.");
        Grid::new("alerts").show(ui, |ui| {
            ui.label("This exhibit's name");
            Field::new("exhibit", 420.0).edit(ui, &mut alerts.name);
            ui.end_row();
            for (title, hint, address) in [
                (
                    "Address for alerts",
                    "a topic's at ntfy, or a chat's webhook; then Enter",
                    &mut alerts.url,
                ),
                (
                    "Address for the heartbeat",
                    "one of a service that tells you when the calls stop",
                    &mut alerts.heartbeat_url,
                ),
            ] {
                ui.label(title);
                Field::new(title, 420.0)
                    .secret()
                    .hint(hint)
                    .edit(ui, &mut address.0);
                ui.end_row();
            }
            ui.label("Send alerts as");
            ui.horizontal(|ui| {
                ui.radio_value(
                    &mut alerts.format,
                    AlertFormat::Auto,
                    "The address suggests",
                );
                ui.radio_value(&mut alerts.format, AlertFormat::Text, "Plain text");
                ui.radio_value(&mut alerts.format, AlertFormat::Json, "JSON, for a chat");
            });
        });
        ui.weak("A dead computer sends no alert. So the heartbeat's address is called every minute while all is well.");
        let has_address = !alerts.url.is_none() || !alerts.heartbeat_url.is_none();
        if ui
            .add_enabled(
                has_address && !self.test.is_running(),
                Button::new("Send a test"),
            )
            .clicked()
        {
            let alerts = alerts.clone();
            self.test.start(move || {
                send_test(&alerts).map(|()| "The receiver has taken the test.".to_owned())
            });
        }
        self.test.show(ui, "Sending…");
    }
}
