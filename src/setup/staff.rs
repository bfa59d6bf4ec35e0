//! The staff's controls, their web page, and OSC.

use egui::{Button, ComboBox, Ui};
use qrcode::QrCode;

use super::fields::Field;
use super::qr_code;
use super::widgets::{GOOD, slider, station_titles};
use crate::config::{Config, OscSettings, WebSettings};
use crate::engine::Command;
use crate::model::{Control, Micros, Override};
use crate::show::live::{Report, Show, ShowLink};
use crate::web::address_for_staff;

/// A wake is for guests who will leave, so it never lasts all night unasked.
const WAKE_MINUTES: u32 = 120;

#[derive(Default)]
pub struct StaffPage {
    /// Where it listens, what staff type for that, and the same for their camera.
    address: Option<(std::net::SocketAddr, String, Option<QrCode>)>,
    /// How long the next mute, sleep or wake is to last.
    minutes: Option<u32>,
}

impl StaffPage {
    fn overrides(&mut self, ui: &mut Ui, show: &Show, report: &Report) {
        let engine = &report.engine;
        let (is_muted, is_overruled) = (
            engine.overrides.is_muted(),
            engine.overrides.open().is_some(),
        );
        let open = match (is_overruled, engine.is_awake) {
            (true, _) if engine.is_awake == engine.is_due_open => {
                ("As usual", engine.is_due_open, None)
            }
            (true, is_awake) => (
                if is_awake { "Sleep" } else { "Wake" },
                engine.is_due_open,
                None,
            ),
            (false, true) => ("Sleep", false, self.minutes),
            (false, false) => ("Wake", true, self.minutes.or(Some(WAKE_MINUTES))),
        };
        let mut buttons = vec![
            (
                if is_muted { "Unmute" } else { "Mute" },
                Override::Mute(!is_muted),
                self.minutes,
            ),
            (open.0, Override::Open(open.1), open.2),
        ];
        if engine.is_awake && engine.config.hours.ever_closes() {
            buttons.push((
                "Stay open",
                Override::Open(true),
                self.minutes.or(Some(WAKE_MINUTES)),
            ));
        }
        buttons.extend(engine.overrides.is_held().then_some((
            "Let go",
            Override::Hold(false),
            None,
        )));
        buttons.extend(
            engine
                .overrides
                .preset()
                .map(|_| ("Timetable", Override::Preset(String::new()), None)),
        );
        for (title, what, minutes) in buttons {
            if ui.add_sized([70.0, 18.0], Button::new(title)).clicked() {
                let length = minutes.map(|it| Micros::from_seconds(60.0 * f64::from(it)));
                show.send(Command::Control(Control::Override(what, length)));
            }
        }
        let title = |minutes: Option<u32>| match minutes {
            None => "for the usual time".to_owned(),
            Some(minutes) => format!("for {minutes} minutes"),
        };
        ComboBox::from_id_salt("length")
            .selected_text(title(self.minutes))
            .show_ui(ui, |ui| {
                for minutes in [None]
                    .into_iter()
                    .chain([10, 20, 30, 60, 120, 240, 360].map(Some))
                {
                    ui.selectable_value(&mut self.minutes, minutes, title(minutes));
                }
            });
        ui.weak("The show stays awake while this screen is open.");
    }

    pub fn page(&mut self, ui: &mut Ui, show: &Show, report: &Report, draft: &mut Config) {
        ui.horizontal(|ui| self.overrides(ui, show, report));
        volume(ui, show, &report.engine.in_force, &mut draft.sound.volume);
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
            self.address.take_if(|(known, ..)| *known != served);
            let (_, text, code) = self.address.get_or_insert_with(|| {
                let text = address_for_staff(served);
                (served, text.clone(), QrCode::new(text).ok())
            });
            let words = match served.ip().is_loopback() {
                true => format!("Open {text} in a browser on this computer"),
                false => format!("Open {text} in a browser, or point a phone's camera at this"),
            };
            ui.colored_label(GOOD, words);
            code.iter().for_each(|it| qr_code::show(ui, it));
        }
    }
}

/// A preset's own volume is changed for as long as it lasts, and the usual one is left alone.
fn volume(ui: &mut Ui, show: &Show, in_force: &Config, usual: &mut f32) {
    let preset = in_force.preset.map(|index| &in_force.presets[index]);
    let Some(preset) = preset.filter(|it| it.sound.volume.is_some()) else {
        return drop(ui.add(slider(usual, 0.0..=1.0).text("Volume")));
    };
    let (mut volume, title) = (
        in_force.sound.volume,
        format!("Volume, until {} ends", preset.name),
    );
    if ui.add(slider(&mut volume, 0.0..=1.0).text(title)).changed() {
        show.send(Command::Control(Control::Volume(volume)));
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
