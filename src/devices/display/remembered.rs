//! The mode and rotation that each monitor had on the desktop. Only the desktop's own daemon applies
//! those, and a kiosk runs without it.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::outputs::{Mode, MonitorOutput};
use crate::config::write_atomically;
use crate::upkeep::device_state_file;

const FILE: &str = "monitors.json";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Monitor {
    /// The preferred size, which tells the monitor from another model on the same output.
    best_size: Option<IVec2>,
    mode: Mode,
}

/// The remembered monitors, by the name of their output.
#[derive(Default, Serialize, Deserialize)]
pub struct Remembered(BTreeMap<String, Monitor>);

/// Writes down how the monitors are now, for a kiosk.
pub fn remember_modes(outputs: &[MonitorOutput]) {
    Remembered::read().save(outputs);
}

impl Remembered {
    /// Reads the file. One that is missing or damaged leaves the monitors as they are.
    pub fn read() -> Self {
        let bytes = device_state_file(FILE)
            .is_file()
            .then(|| std::fs::read(device_state_file(FILE)).ok());
        serde_json::from_slice(&bytes.flatten().unwrap_or_default()).unwrap_or_default()
    }

    pub fn save(&mut self, outputs: &[MonitorOutput]) {
        if self.update(outputs)
            && let Err(error) = write_atomically(
                &device_state_file(FILE),
                serde_json::json!(self).to_string().as_bytes(),
            )
        {
            log::warn!("a kiosk will not know the monitors' mode and rotation: {error}");
        }
    }

    /// Records the connected outputs' modes, and returns whether any has changed.
    fn update(&mut self, outputs: &[MonitorOutput]) -> bool {
        let mut has_changed = false;
        for output in outputs.iter().filter(|it| it.is_connected) {
            if let Some(mode) = output.mode.clone() {
                let now = Monitor {
                    best_size: output.best_size,
                    mode,
                };
                has_changed |= self.0.insert(output.name.clone(), now.clone()) != Some(now);
            }
        }
        has_changed
    }

    /// What to tell `xrandr` for each lit output that is not as it was. Another model keeps its own
    /// mode, and only hangs the same way.
    pub fn args_to_restore(&self, outputs: &[MonitorOutput]) -> Vec<Vec<String>> {
        let args_for = |output: &MonitorOutput| {
            let (was, is) = (self.0.get(&output.name)?, output.mode.as_ref()?);
            let mut args = vec!["--output".to_owned(), output.name.clone()];
            let is_offered =
                was.best_size == output.best_size && output.mode_names.contains(&was.mode.name);
            if is_offered && (&was.mode.name, was.mode.hz) != (&is.name, is.hz) {
                args.extend([
                    "--mode".to_owned(),
                    was.mode.name.clone(),
                    "--rate".to_owned(),
                    was.mode.hz.to_string(),
                ]);
            }
            if (was.mode.quarter_turns, was.mode.mirrors) != (is.quarter_turns, is.mirrors) {
                let rotation =
                    ["normal", "left", "inverted", "right"].get(was.mode.quarter_turns)?;
                let reflection = ["normal", "x", "y", "xy"].get(was.mode.mirrors)?;
                args.extend(["--rotate", rotation, "--reflect", reflection].map(str::to_owned));
            }
            (args.len() > 2).then_some(args)
        };
        (outputs
            .iter()
            .filter(|it| it.is_connected)
            .filter_map(args_for))
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_monitor_gets_its_mode_and_rotation_back_and_another_model_only_the_rotation() {
        let output = |best_width: i32, name: &str, quarter_turns| MonitorOutput {
            name: "HDMI-1".to_owned(),
            is_connected: true,
            best_size: Some(IVec2::new(best_width, 2160)),
            mode_names: vec!["3840x2160".to_owned(), "1920x1080".to_owned()],
            mode: Some(Mode {
                name: name.to_owned(),
                hz: 60,
                quarter_turns,
                mirrors: 0,
            }),
            area: None,
        };
        let mut remembered = Remembered::default();
        assert!(remembered.update(&[output(3840, "1920x1080", 1)]));
        let told = |output| remembered.args_to_restore(&[output]).concat().join(" ");
        let rotation = "--rotate left --reflect normal";
        assert_eq!(
            told(output(3840, "3840x2160", 0)),
            format!("--output HDMI-1 --mode 1920x1080 --rate 60 {rotation}")
        );
        assert_eq!(
            told(output(4096, "3840x2160", 0)),
            format!("--output HDMI-1 {rotation}")
        );
        assert_eq!(told(output(3840, "1920x1080", 1)), "");
    }
}
