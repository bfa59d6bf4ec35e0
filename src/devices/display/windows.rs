//! Windows: its monitors, placing the window on them, and keeping the computer awake.

use std::ptr::{null, null_mut};
use std::time::Duration;

use glam::IVec2;
use windows_sys::Win32::Foundation::{HWND, LPARAM, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    EnumDisplayMonitors, GetMonitorInfoW, HDC, HMONITOR, MONITORINFOEXW,
};
use windows_sys::Win32::System::Power::{
    ES_CONTINUOUS, ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    FindWindowExW, GetWindowRect, GetWindowThreadProcessId, HWND_TOP, IsIconic, SWP_ASYNCWINDOWPOS,
    SetWindowPos,
};
use windows_sys::core::{BOOL, w};

use super::outputs::{Area, MonitorOutput};
use crate::devices::Worker;
use crate::model::Fault;

/// Unlike a request for good, a nudge also puts the screen saver off.
const NUDGE_EVERY: Duration = Duration::from_secs(1);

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

    /// The monitors that show a part of the desktop, with names such as `DISPLAY2`.
    pub fn outputs(&self) -> Vec<MonitorOutput> {
        unsafe extern "system" fn add(
            monitor: HMONITOR,
            _: HDC,
            _: *mut RECT,
            list: LPARAM,
        ) -> BOOL {
            // SAFETY: `list` is the vector below, which outlives the enumeration.
            unsafe { &mut *(list as *mut Vec<MonitorOutput>) }.extend(output_of(monitor));
            true.into()
        }
        let mut outputs = Vec::<MonitorOutput>::new();
        // SAFETY: it calls `add` on this thread, before it returns.
        unsafe { EnumDisplayMonitors(null_mut(), null(), Some(add), &raw mut outputs as LPARAM) };
        outputs
    }

    pub(super) fn window_area(&self) -> Option<Area> {
        let (window, mut rectangle) = (own_window()?, RECT::default());
        // SAFETY: both refuse a window that has closed meanwhile.
        let is_shown =
            unsafe { IsIconic(window) == 0 && GetWindowRect(window, &mut rectangle) != 0 };
        is_shown.then(|| area_of(rectangle))
    }

    /// A fullscreen window is only one with no border, so it may lie anywhere.
    pub(super) fn fill(&self, Area { corner, size }: Area, _spans: bool) {
        if let Some(window) = own_window() {
            // SAFETY: it refuses a window that has closed meanwhile, and waits for no other thread.
            unsafe {
                SetWindowPos(
                    window,
                    HWND_TOP,
                    corner.x,
                    corner.y,
                    size.x,
                    size.y,
                    SWP_ASYNCWINDOWPOS,
                )
            };
        }
    }

    pub fn has_window_manager(&self) -> bool {
        true
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        macroquad::window::set_fullscreen(fullscreen);
        if !fullscreen {
            // It would stay as large as the screen.
            let [width, height] = super::names::WINDOWED_SIZE.map(i32::unsigned_abs);
            macroquad::miniquad::window::set_window_size(width, height);
        }
    }

    /// Keeps screen and computer awake until the worker is dropped.
    pub fn inhibit_screen_saver(&self) -> Option<Worker> {
        Some(Worker::spawn("screen saver", |stop| {
            let awake = ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED;
            // SAFETY: it takes plain flags. The request ends with this thread.
            let ask = |flags| unsafe { SetThreadExecutionState(flags) };
            ask(ES_CONTINUOUS | awake);
            while stop.continues_after(NUDGE_EVERY) {
                ask(awake);
            }
        }))
    }

    pub(super) fn map_touches(&self, _monitor: Option<&MonitorOutput>) {}
}

fn output_of(monitor: HMONITOR) -> Option<MonitorOutput> {
    let mut info = MONITORINFOEXW::default();
    info.monitorInfo.cbSize = size_of::<MONITORINFOEXW>() as u32;
    // SAFETY: the size says that there is room for the name too.
    (unsafe { GetMonitorInfoW(monitor, (&raw mut info).cast()) } != 0).then(|| MonitorOutput {
        name: (String::from_utf16_lossy(&info.szDevice))
            .trim_matches(['\\', '.', '\0'])
            .to_owned(),
        is_connected: true,
        area: Some(area_of(info.monitorInfo.rcMonitor)),
        ..MonitorOutput::default()
    })
}

fn area_of(
    RECT {
        left,
        top,
        right,
        bottom,
    }: RECT,
) -> Area {
    Area {
        corner: IVec2::new(left, top),
        size: IVec2::new(right - left, bottom - top),
    }
}

/// miniquad does not tell its window, but gives it a class of its own.
fn own_window() -> Option<HWND> {
    let after = |window: HWND| {
        // SAFETY: the class is a whole string, and the other pointers may be null.
        let next = unsafe { FindWindowExW(null_mut(), window, w!("MINIQUADAPP"), null()) };
        (!next.is_null()).then_some(next)
    };
    std::iter::successors(after(null_mut()), |window| after(*window)).find(|window| {
        let mut process = 0;
        // SAFETY: it writes one number, or none for a window that has closed.
        unsafe { GetWindowThreadProcessId(*window, &mut process) };
        process == std::process::id()
    })
}
