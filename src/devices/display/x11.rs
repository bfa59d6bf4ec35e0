//! The X server, on a connection of our own.

use std::error::Error;
use std::sync::OnceLock;

use glam::IVec2;
use x11rb::connection::Connection;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, PropMode,
    ScreenSaver, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::names::{TITLE, WINDOW_CLASS};
use super::outputs::{Area, MonitorOutput};
use super::{randr, screen_saver, touch_screens};
use crate::devices::Worker;
use crate::model::Fault;

/// The X connection. Keep it while the window is open: a bare server resets with no client.
pub struct Display {
    connection: RustConnection,
    screen: usize,
    window: OnceLock<Window>,
}

impl Display {
    pub fn connect() -> Result<Self, Fault> {
        let (connection, screen) = x11rb::connect(None).map_err(|error| {
            let name = std::env::var("DISPLAY").unwrap_or_default();
            let remedy =
                "start from a desktop session or under xvfb-run, or run the show with --no-window";
            Fault::new(error, remedy).about(format!("no display (DISPLAY is {name:?})"))
        })?;
        Ok(Self {
            connection,
            screen,
            window: OnceLock::new(),
        })
    }

    /// macroquad does not tell which window is ours, so it is born with a title that no other has.
    pub(super) fn first_title(&self) -> String {
        format!("{TITLE} {:x}", self.connection.setup().resource_id_base)
    }

    /// Finds the open window, and gives it its lasting title.
    pub fn window(&self) -> Result<Window, Box<dyn Error>> {
        if let Some(window) = self.window.get() {
            return Ok(*window);
        }
        let (x, title) = (&self.connection, self.first_title());
        // A window manager may be moving it into a frame just now.
        let found = (0..5).find_map(|_| self.find_titled(self.root(), &title, 4));
        let window = found.ok_or("cannot tell which window is ours")?;
        for name in [
            "WM_NAME",
            "WM_ICON_NAME",
            "_NET_WM_NAME",
            "_NET_WM_ICON_NAME",
        ] {
            let kind = self.atom(if name.starts_with("WM") {
                "STRING"
            } else {
                "UTF8_STRING"
            })?;
            x.change_property8(
                PropMode::REPLACE,
                window,
                self.atom(name)?,
                kind,
                TITLE.as_bytes(),
            )?
            .check()?;
        }
        Ok(*self.window.get_or_init(|| window))
    }

    fn find_titled(&self, parent: Window, title: &str, depth: usize) -> Option<Window> {
        let children = self
            .connection
            .query_tree(parent)
            .ok()?
            .reply()
            .ok()?
            .children;
        let has = |window: Window, name: AtomEnum, text: &str| {
            let asked = self
                .connection
                .get_property(false, window, name, AtomEnum::ANY, 0, 64);
            let value = asked.ok().and_then(|it| it.reply().ok());
            value.is_some_and(|it| {
                it.value
                    .split(|byte| *byte == 0)
                    .any(|part| part == text.as_bytes())
            })
        };
        children.into_iter().rev().find_map(|child| {
            if has(child, AtomEnum::WM_NAME, title) && has(child, AtomEnum::WM_CLASS, WINDOW_CLASS)
            {
                return Some(child);
            }
            self.find_titled(child, title, depth.checked_sub(1)?)
        })
    }

    fn root(&self) -> Window {
        self.connection.setup().roots[self.screen].root
    }

    fn atom(&self, name: &str) -> Result<u32, Box<dyn Error>> {
        Ok(self
            .connection
            .intern_atom(false, name.as_bytes())?
            .reply()?
            .atom)
    }

    pub fn describe(&self) -> String {
        let screen = &self.connection.setup().roots[self.screen];
        format!(
            "X11, {}x{}",
            screen.width_in_pixels, screen.height_in_pixels
        )
    }

    pub fn outputs(&self) -> Vec<MonitorOutput> {
        randr::outputs(&self.connection, self.root()).unwrap_or_default()
    }

    pub(super) fn window_area(&self) -> Option<Area> {
        let (x, window) = (&self.connection, *self.window.get()?);
        let size = x.get_geometry(window).ok()?.reply().ok()?;
        let corner = x
            .translate_coordinates(window, self.root(), 0, 0)
            .ok()?
            .reply()
            .ok()?;
        Some(Area {
            corner: IVec2::new(corner.dst_x.into(), corner.dst_y.into()),
            size: IVec2::new(size.width.into(), size.height.into()),
        })
    }

    /// Makes the window fill an area. Most window managers move no window while it is fullscreen.
    /// A fullscreen window has only one monitor, so one that `spans` several is a bare one on top instead.
    pub(super) fn fill(&self, Area { corner, size }: Area, spans: bool) {
        let place = ConfigureWindowAux::new()
            .x(corner.x)
            .y(corner.y)
            .width(size.x as u32)
            .height(size.y as u32);
        let is_managed = self.ask_for_fullscreen(false).is_ok();
        let moved = self
            .set_bare(spans)
            .and_then(|()| self.window())
            .and_then(|it| Ok(self.connection.configure_window(it, &place)?.check()?));
        let filled = if is_managed && !spans {
            self.ask_for_fullscreen(true)
        } else {
            Ok(())
        };
        if let Err(error) = moved.and(filled) {
            log::warn!("cannot move the window to its monitor: {error}");
        }
    }

    pub fn has_window_manager(&self) -> bool {
        let asked = self.connection.get_window_attributes(self.root()).ok();
        let attributes = asked.and_then(|asked| asked.reply().ok());
        attributes.is_some_and(|root| {
            root.all_event_masks
                .contains(EventMask::SUBSTRUCTURE_REDIRECT)
        })
    }

    /// Asks the window manager. macroquad's own way maps the window anew, which moves it
    /// to the first monitor, so that is only the fallback.
    pub fn set_fullscreen(&self, fullscreen: bool) {
        if !fullscreen {
            drop(self.set_bare(false));
        }
        if self.ask_for_fullscreen(fullscreen).is_err() {
            macroquad::window::set_fullscreen(fullscreen);
        }
    }

    /// Takes the window's frame away and keeps it above the desktop's panels, or undoes that.
    fn set_bare(&self, is_bare: bool) -> Result<(), Box<dyn Error>> {
        const SETS_DECORATIONS: u32 = 2;
        let (name, hints) = (
            self.atom("_MOTIF_WM_HINTS")?,
            [SETS_DECORATIONS, 0, (!is_bare).into(), 0, 0],
        );
        (self.connection.change_property32(
            PropMode::REPLACE,
            self.window()?,
            name,
            name,
            &hints,
        )?)
        .check()?;
        match self.has_window_manager() {
            true => self.ask_for_state("_NET_WM_STATE_ABOVE", is_bare),
            false => Ok(()),
        }
    }

    fn ask_for_fullscreen(&self, fullscreen: bool) -> Result<(), Box<dyn Error>> {
        self.ask_for_state("_NET_WM_STATE_FULLSCREEN", fullscreen)
    }

    fn ask_for_state(&self, state: &str, is_on: bool) -> Result<(), Box<dyn Error>> {
        if !self.has_window_manager() {
            return Err("no window manager".into());
        }
        let request = [is_on.into(), self.atom(state)?, 0, 1, 0];
        let message =
            ClientMessageEvent::new(32, self.window()?, self.atom("_NET_WM_STATE")?, request);
        let to_the_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self
            .connection
            .send_event(false, self.root(), to_the_manager, message)?
            .check()?)
    }

    /// Holds off screen saver and power saving, for as long as the display and the worker are kept.
    pub fn inhibit_screen_saver(&self) -> Option<Worker> {
        let suspend = || -> Result<(), Box<dyn Error>> {
            (self.connection.force_screen_saver(ScreenSaver::RESET)?).check()?;
            Ok(self.connection.screensaver_suspend(1)?.check()?)
        };
        Some(screen_saver::inhibit(suspend().is_ok()))
    }

    /// Maps the touch screens to this monitor, or with `None` to all monitors again.
    pub(super) fn map_touches(&self, monitor: Option<&MonitorOutput>) {
        // A device may be unplugged meanwhile, and the next poll tries again.
        drop(touch_screens::remap(&self.connection, self.root(), monitor));
    }
}
