//! Xorg spreads a touch screen over all lit monitors, and does not turn it with a rotated one.
//! Each device's transformation matrix puts that right.

use std::error::Error;

use glam::{Mat3, Vec2};
use x11rb::protocol::xinput::{
    ConnectionExt as _, Device, DeviceClassData, DeviceType, TouchMode, XIChangePropertyAux,
    XIGetPropertyItems,
};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, PropMode, Window};
use x11rb::rust_connection::RustConnection;

use super::outputs::MonitorOutput;

/// Maps each touch screen to `monitor`. A matrix that somebody else has set is a calibration, and
/// stays. Ours is known by a copy beside it, which outlasts a crash.
pub fn remap(
    x: &RustConnection,
    root: Window,
    monitor: Option<&MonitorOutput>,
) -> Result<(), Box<dyn Error>> {
    let atom =
        |name: &str| Ok::<_, Box<dyn Error>>(x.intern_atom(false, name.as_bytes())?.reply()?.atom);
    let (matrix, copy) = (
        atom("Coordinate Transformation Matrix")?,
        atom("World Tree Matrix")?,
    );
    let screen = x.get_geometry(root)?.reply()?;
    let screen = Vec2::new(screen.width.into(), screen.height.into());
    let as_property = |it: Mat3| it.transpose().to_cols_array().map(f32::to_bits).to_vec();
    let wanted = as_property(
        monitor
            .and_then(|it| matrix_for(it, screen))
            .unwrap_or(Mat3::IDENTITY),
    );
    x.xinput_xi_query_version(2, 2)?.reply()?;
    for device in x.xinput_xi_query_device(Device::ALL)?.reply()?.infos {
        let is_a_screen = device.type_ == DeviceType::SLAVE_POINTER
            && (device.classes.iter())
                .any(|it| matches!(&it.data, DeviceClassData::Touch(touch) if touch.mode == TouchMode::DIRECT));
        let read = |property| {
            let asked = x.xinput_xi_get_property(
                device.deviceid,
                false,
                property,
                AtomEnum::ANY.into(),
                0,
                9,
            );
            match asked.ok()?.reply().ok()?.items {
                XIGetPropertyItems::Data32(numbers) => Some(numbers),
                _ => None,
            }
        };
        let Some(present) = is_a_screen.then(|| read(matrix)).flatten() else {
            continue;
        };
        let is_ours =
            present == as_property(Mat3::IDENTITY) || read(copy).as_ref() == Some(&present);
        if is_ours && present != wanted {
            let (float, numbers) = (atom("FLOAT")?, XIChangePropertyAux::Data32(wanted.clone()));
            for property in [copy, matrix] {
                x.xinput_xi_change_property(
                    device.deviceid,
                    PropMode::REPLACE,
                    property,
                    float,
                    9,
                    &numbers,
                )?
                .check()?;
            }
        }
    }
    Ok(())
}

/// The matrix from shares of the touch screen's glass to shares of the whole `screen`.
fn matrix_for(monitor: &MonitorOutput, screen: Vec2) -> Option<Mat3> {
    let area = monitor.area?;
    let quarter_turn = Mat3::from_cols_array(&[0.0, 1.0, 0.0, -1.0, 0.0, 0.0, 1.0, 0.0, 1.0]);
    let turned =
        (0..monitor.mode.as_ref()?.quarter_turns).fold(Mat3::IDENTITY, |it, _| quarter_turn * it);
    let (corner, size) = (area.corner.as_vec2() / screen, area.size.as_vec2() / screen);
    Some(Mat3::from_translation(corner) * Mat3::from_scale(size) * turned)
}

#[cfg(test)]
mod tests {
    use glam::IVec2;

    use super::super::outputs::{Area, Mode};
    use super::*;

    #[test]
    fn the_glass_of_a_monitor_that_is_turned_left_is_turned_with_it() {
        let monitor = MonitorOutput {
            area: Some(Area {
                corner: IVec2::new(1000, 0),
                size: IVec2::new(500, 1000),
            }),
            mode: Some(Mode {
                quarter_turns: 1,
                ..Mode::default()
            }),
            ..MonitorOutput::default()
        };
        let matrix = matrix_for(&monitor, Vec2::new(2000.0, 1000.0)).unwrap();
        let corners = [Vec2::ZERO, Vec2::X].map(|it| matrix.transform_point2(it).to_array());
        assert_eq!(corners, [[0.75, 0.0], [0.75, 1.0]]);
    }
}
