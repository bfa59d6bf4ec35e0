//! Windows and macOS, where macroquad does all that can be done.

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

    /// macroquad holds the screen saver off on Windows.
    pub fn inhibit_screen_saver(&self) -> Option<Worker> {
        if !cfg!(windows) {
            log::warn!("the screen may blank; switch that off in the system's settings");
        }
        None
    }

    pub(super) fn map_touches(&self, _monitor: Option<&MonitorOutput>) {}
}
