//! macOS, where the desktop looks after the monitors.

use std::process::{Command, Stdio};
use std::time::Duration;

use super::outputs::{Area, MonitorOutput};
use crate::devices::Worker;
use crate::model::Fault;

pub struct Display;

impl Display {
    pub fn connect() -> Result<Self, Fault> {
        Ok(Self)
    }

    pub(super) fn first_title(&self) -> String {
        super::names::TITLE.to_owned()
    }

    pub fn describe(&self) -> String {
        "the desktop".to_owned()
    }

    /// Lists no outputs, as the desktop looks after them.
    pub fn outputs(&self) -> Vec<MonitorOutput> {
        Vec::new()
    }

    pub(super) fn window_area(&self) -> Option<Area> {
        None
    }

    pub(super) fn fill(&self, _area: Area, _spans: bool) {}

    pub fn has_window_manager(&self) -> bool {
        true
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        macroquad::window::set_fullscreen(fullscreen);
    }

    /// Keeps screen and computer awake until the worker is dropped, or the show crashes.
    pub fn inhibit_screen_saver(&self) -> Option<Worker> {
        let mut caffeinate = Command::new("/usr/bin/caffeinate")
            .args(["-d", "-i", "-w", &std::process::id().to_string()])
            .stdin(Stdio::null())
            .spawn()
            .inspect_err(|error| log::warn!("the screen may blank, as caffeinate does not start ({error}); switch that off in System Settings"))
            .ok()?;
        Some(Worker::spawn("screen saver", move |stop| {
            while stop.continues_after(Duration::from_secs(1)) {}
            drop(caffeinate.kill().and_then(|()| caffeinate.wait()));
        }))
    }

    pub(super) fn map_touches(&self, _monitor: Option<&MonitorOutput>) {}
}
