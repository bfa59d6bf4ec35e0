//! The staff's controls, their web page, and OSC.

use egui::Ui;

use super::fields::Field;
use super::widgets::{GOOD, slider, station_titles};
use crate::config::{Config, OscSettings, WebSettings};
use crate::engine::Command;
use crate::model::Control;
use crate::show::live::{Report, Show, ShowLink};
use crate::web::address_for_staff;

#[derive(Default)]
pub struct StaffPage {
    /// Where it listens, and what staff type for that.
    address: Option<(std::net::SocketAddr, String)>,
}

impl StaffPage {
    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, draft: &mut Config) {
        ui.horizontal(|ui| {
            for (title, control) in [
                (
                    if report.engine.is_muted {
                        "Unmute"
                    } else {
                        "Mute"
                    },
                    Control::Mute(!report.engine.is_muted),
                ),
                (
                    if report.engine.is_awake {
                        "Sleep"
                    } else {
                        "Wake"
                    },
                    Control::Open(!report.engine.is_awake),
                ),
            ] {
                if ui
                    .add_sized([70.0, 18.0], egui::Button::new(title))
                    .clicked()
                {
                    show.send(Command::Control(control));
                }
            }
            ui.weak("The show stays awake while this screen is open.");
        });
        ui.add(slider(&mut draft.sound.volume, 0.0..=1.0).text("Volume"));
        ui.separator();
        self.web(ui, report, &mut draft.web);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.label("Out of play:");
            let titles = station_titles("Station", draft);
            for (index, station) in draft.stations.iter_mut().enumerate() {
                ui.checkbox(&mut station.out_of_play, titles[index].clone());
            }
        });
        ui.weak("A broken station is covered and not heard, and keeps its settings.");
        ui.separator();
        ui.horizontal(|ui| osc(ui, &mut draft.osc));
        ui.separator();
        ui.horizontal(|ui| {
            Field::new("pin", 100.0)
                .secret()
                .edit(ui, &mut draft.kiosk.pin.0);
            ui.label("PIN for this screen in a kiosk, then Enter. With none, the kiosk makes one.");
        });
    }

    fn web(&mut self, ui: &mut Ui, report: &Report, web: &mut WebSettings) {
        ui.checkbox(&mut web.enabled, "Serve the staff page");
        ui.horizontal(|ui| {
            if let Some(typed) = Field::new("password", 160.0)
                .secret()
                .entry(ui, &web.password.0)
            {
                web.password.0 = typed;
            }
            ui.label("Password, then Enter");
        });
        let Some(address) = web.address() else { return };
        let mut is_shared = !address.ip().is_loopback();
        let tick = egui::Checkbox::new(
            &mut is_shared,
            "Phones on the network may use it (needs a password)",
        );
        if ui.add_enabled(!web.password.is_none(), tick).changed() {
            web.listen = format!(
                "{}:{}",
                if is_shared { "0.0.0.0" } else { "127.0.0.1" },
                address.port()
            );
        }
        if let Some(served) = report
            .engine
            .config
            .web
            .address()
            .filter(|_| report.engine.config.web.enabled)
        {
            self.address.take_if(|(known, _)| *known != served);
            let (_, text) = self
                .address
                .get_or_insert_with(|| (served, address_for_staff(served)));
            ui.colored_label(GOOD, format!("Open {text} in a browser"));
        }
    }
}

fn osc(ui: &mut Ui, osc: &mut OscSettings) {
    ui.checkbox(&mut osc.enabled, "OSC, for a lighting desk.");
    ui.add_enabled_ui(osc.enabled, |ui| {
        ui.label("Listen on");
        Field::new("listen", 130.0)
            .hint("nothing")
            .edit(ui, &mut osc.listen);
        ui.label("and send to");
        Field::new("send to", 170.0)
            .hint("nobody")
            .edit_list(ui, &mut osc.send_to);
    });
}
