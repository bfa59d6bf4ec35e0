//! The staff's controls, and their web page.

use egui::{TextEdit, Ui};

use super::widgets::{GOOD, slider};
use crate::config::{Config, WebSettings};
use crate::model::Control;
use crate::show::live::{Command, Report, Show};
use crate::web::address_for_staff;

pub fn volume(ui: &mut Ui, show: &Show, report: &Report) {
    let mut volume = report.config.sound.volume;
    if ui
        .add(slider(&mut volume, 0.0..=1.0).text("Volume"))
        .changed()
    {
        show.send(Command::Control(Control::Volume(volume)));
    }
}

#[derive(Default)]
pub struct StaffPage {
    /// Half a password must not come into force.
    typed: Option<String>,
    /// Where it listens, and what staff type for that.
    address: Option<(std::net::SocketAddr, String)>,
}

impl StaffPage {
    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, draft: &mut Config) {
        ui.horizontal(|ui| {
            for (title, control) in [
                (
                    if report.is_muted { "Unmute" } else { "Mute" },
                    Control::Mute(!report.is_muted),
                ),
                (
                    if report.is_awake { "Sleep" } else { "Wake" },
                    Control::Open(!report.is_awake),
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
        volume(ui, show, report);
        ui.separator();
        self.web(ui, report, &mut draft.web);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.label("Out of play:");
            for (station, number) in draft.stations.iter_mut().zip(1..) {
                ui.checkbox(&mut station.out_of_play, format!("{number}"));
            }
        });
        ui.weak("A broken station is covered and not heard, and keeps its settings.");
    }

    fn web(&mut self, ui: &mut Ui, report: &Report, web: &mut WebSettings) {
        ui.checkbox(&mut web.enabled, "Serve the staff page");
        ui.horizontal(|ui| {
            let mut typed = self.typed.take().unwrap_or_else(|| web.password.0.clone());
            let field = ui.add(
                TextEdit::singleline(&mut typed)
                    .password(true)
                    .desired_width(160.0),
            );
            if field.lost_focus() {
                web.password.0 = typed;
            } else if field.has_focus() {
                self.typed = Some(typed);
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
            .config
            .web
            .address()
            .filter(|_| report.config.web.enabled)
        {
            self.address.take_if(|(known, _)| *known != served);
            let (_, text) = self
                .address
                .get_or_insert_with(|| (served, address_for_staff(served)));
            ui.colored_label(GOOD, format!("Open {text} in a browser"));
        }
    }
}
