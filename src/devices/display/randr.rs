//! The outputs of an X screen.

use std::error::Error;

use glam::IVec2;
use x11rb::protocol::randr::{Connection, ConnectionExt as _};
use x11rb::protocol::xproto::Window;
use x11rb::rust_connection::RustConnection;

use super::outputs::{Area, Mode, MonitorOutput};

/// The outputs as the server last saw them. Probing them anew can stall the picture.
pub fn outputs(x: &RustConnection, root: Window) -> Result<Vec<MonitorOutput>, Box<dyn Error>> {
    let screen = x.randr_get_screen_resources_current(root)?.reply()?;
    let size_of = |id: &u32| {
        let mode = screen.modes.iter().find(|mode| mode.id == *id)?;
        Some(IVec2::new(mode.width.into(), mode.height.into()))
    };
    let mut names = &screen.names[..];
    let modes: Vec<_> = (screen.modes.iter())
        .map(|mode| {
            let name = names.split_off(..mode.name_len.into()).unwrap_or_default();
            (mode, String::from_utf8_lossy(name).into_owned())
        })
        .collect();
    let mode_of = |id: u32| modes.iter().find(|(mode, _)| mode.id == id);
    let mut outputs = Vec::new();
    for id in &screen.outputs {
        let output = x
            .randr_get_output_info(*id, screen.config_timestamp)?
            .reply()?;
        let (mut area, mut mode) = (None, None);
        if output.crtc != x11rb::NONE {
            let shown = x
                .randr_get_crtc_info(output.crtc, screen.config_timestamp)?
                .reply()?;
            area = (shown.mode != x11rb::NONE).then(|| Area {
                corner: IVec2::new(shown.x.into(), shown.y.into()),
                size: IVec2::new(shown.width.into(), shown.height.into()),
            });
            // A bit for each of the four rotations, and then one for each reflection.
            let rotation = usize::from(u16::from(shown.rotation));
            mode = mode_of(shown.mode).map(|(timing, name)| {
                let pixels = f64::from(timing.htotal) * f64::from(timing.vtotal);
                Mode {
                    name: name.clone(),
                    hz: (f64::from(timing.dot_clock) / pixels.max(1.0)).round() as u32,
                    quarter_turns: rotation.trailing_zeros() as usize % 4,
                    mirrors: rotation >> 4 & 3,
                }
            });
        }
        outputs.push(MonitorOutput {
            name: String::from_utf8_lossy(&output.name).into_owned(),
            is_connected: output.connection == Connection::CONNECTED
                || (output.connection == Connection::UNKNOWN && area.is_some()),
            area,
            best_size: output.modes.first().and_then(size_of),
            mode_names: (output
                .modes
                .iter()
                .filter_map(|id| Some(mode_of(*id)?.1.clone())))
            .collect(),
            mode,
        });
    }
    Ok(outputs)
}
