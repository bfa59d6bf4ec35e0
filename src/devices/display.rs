//! The screen: opening a window without a panic, and keeping the screen lit.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use macroquad::miniquad::conf::{Conf, Platform};

use crate::model::Fault;
pub use system::Display;

const WINDOW_CLASS: &str = "worldtree";

pub fn no_open_gl() -> Fault {
    Fault::new(
        "the display has no working OpenGL",
        "install its driver and libraries (libgl1 libgl1-mesa-dri libxi6 libxkbcommon0), or run with --no-window",
    )
}

thread_local! {
    /// While set, a panic on this thread is reported as a plain error by [`open_window`].
    static IS_OPENING: Cell<bool> = const { Cell::new(false) };
    static LAST_ACT: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// When its server goes away, Xlib ends the process from within the frame. `act` runs first.
pub fn before_the_display_ends_us(act: impl FnOnce() + 'static) {
    LAST_ACT.set(Some(Box::new(act)));
}

pub fn is_opening_window() -> bool {
    IS_OPENING.get()
}

/// Opens a window and runs `frames` in it. Only once in a process, on the main thread.
pub fn open_window<T: 'static, E: From<Fault> + 'static>(
    _display: &Display,
    size: [i32; 2],
    fullscreen: bool,
    frames: impl Future<Output = Result<T, E>> + 'static,
) -> Result<T, E> {
    let conf = Conf {
        window_title: "World Tree".to_owned(),
        window_width: size[0],
        window_height: size[1],
        fullscreen,
        high_dpi: true,
        platform: Platform {
            linux_wm_class: WINDOW_CLASS,
            ..Platform::default()
        },
        ..Conf::default()
    };
    let outcome = Rc::new(Cell::new(None));
    let slot = Rc::clone(&outcome);
    IS_OPENING.set(true);
    #[cfg(target_os = "linux")]
    {
        explain_an_exit_while_opening();
        hear_of_a_lost_server();
    }
    // macroquad panics when OpenGL is missing.
    let ran = catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            IS_OPENING.set(false);
            slot.set(Some(frames.await));
        });
    }));
    LAST_ACT.set(None);
    if IS_OPENING.replace(false) {
        return Err(no_open_gl().into());
    }
    ran.map_err(|_| Fault::new("the picture failed", "the lines above say why"))?;
    outcome.take().unwrap_or_else(|| {
        Err(Fault::new("the window was closed early", "leave it open until the end").into())
    })
}

/// With a broken driver, Xlib ends the process itself and gives no remedy.
#[cfg(target_os = "linux")]
fn explain_an_exit_while_opening() {
    extern "C" fn explain() {
        if is_opening_window() {
            log::error!("{}", no_open_gl());
        }
    }
    // SAFETY: the handler takes no arguments and lives as long as the program.
    unsafe { libc::atexit(explain) };
}

#[cfg(target_os = "linux")]
fn hear_of_a_lost_server() {
    use std::ffi::{c_int, c_void};

    type Handler = extern "C" fn(*mut c_void) -> c_int;
    extern "C" fn lost(_display: *mut c_void) -> c_int {
        let remedy = "start the show again once the desktop is back";
        log::error!("{}", Fault::new("the display has gone away", remedy));
        if let Some(act) = LAST_ACT.take() {
            act();
        }
        // SAFETY: it only ends the process. `exit` would run the driver's handlers from within it.
        unsafe { libc::_exit(1) }
    }
    // SAFETY: the library is the one that macroquad loads, and stays loaded. The function has
    // this signature in Xlib.h.
    unsafe {
        let xlib = libc::dlopen(c"libX11.so.6".as_ptr(), libc::RTLD_LAZY);
        let set = libc::dlsym(xlib, c"XSetIOErrorHandler".as_ptr());
        if let Some(set) =
            std::mem::transmute::<*mut c_void, Option<extern "C" fn(Handler) -> *mut c_void>>(set)
        {
            set(lost);
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::error::Error;

    use x11rb::connection::Connection;
    use x11rb::protocol::screensaver::ConnectionExt as _;
    use x11rb::protocol::xproto::{
        AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, ScreenSaver,
    };
    use x11rb::rust_connection::RustConnection;

    use crate::model::Fault;

    /// Keep it while the window is open: a bare X server resets when its last client leaves.
    pub struct Display {
        connection: RustConnection,
        screen: usize,
    }

    impl Display {
        pub fn connect() -> Result<Self, Fault> {
            let (connection, screen) = x11rb::connect(None).map_err(|error| {
                let name = std::env::var("DISPLAY").unwrap_or_default();
                let remedy = "start from a desktop session or under xvfb-run, or run the show with --no-window";
                Fault::new(error, remedy).about(format!("no display (DISPLAY is {name:?})"))
            })?;
            Ok(Self { connection, screen })
        }

        pub fn describe(&self) -> String {
            let screen = &self.connection.setup().roots[self.screen];
            format!(
                "X11, {}x{}",
                screen.width_in_pixels, screen.height_in_pixels
            )
        }

        pub fn has_window_manager(&self) -> bool {
            let root = self.connection.setup().roots[self.screen].root;
            let asked = self.connection.get_window_attributes(root).ok();
            let attributes = asked.and_then(|asked| asked.reply().ok());
            attributes.is_some_and(|root| {
                root.all_event_masks
                    .contains(EventMask::SUBSTRUCTURE_REDIRECT)
            })
        }

        /// Asks the window manager. macroquad's own way maps the window anew, which moves it
        /// to the first monitor, so that is only the fallback.
        pub fn set_fullscreen(&self, fullscreen: bool) {
            if self.ask_for_fullscreen(fullscreen).is_err() {
                macroquad::window::set_fullscreen(fullscreen);
            }
        }

        fn ask_for_fullscreen(&self, fullscreen: bool) -> Result<(), Box<dyn Error>> {
            let (x, root) = (
                &self.connection,
                self.connection.setup().roots[self.screen].root,
            );
            let atom = |name: &str| {
                Ok::<_, Box<dyn Error>>(x.intern_atom(false, name.as_bytes())?.reply()?.atom)
            };
            let property = |window, name: u32| {
                x.get_property(false, window, name, AtomEnum::ANY, 0, 4096)
                    .ok()?
                    .reply()
                    .ok()
            };
            let is_ours = |window: &u32| {
                let class = property(*window, AtomEnum::WM_CLASS.into());
                class.is_some_and(|class| class.value.starts_with(super::WINDOW_CLASS.as_bytes()))
            };
            let listed = property(root, atom("_NET_CLIENT_LIST")?).ok_or("no window manager")?;
            let ours: Vec<u32> = listed
                .value32()
                .into_iter()
                .flatten()
                .filter(is_ours)
                .collect();
            let [window] = ours[..] else {
                return Err("cannot tell which window is ours".into());
            };
            let wish = [
                fullscreen.into(),
                atom("_NET_WM_STATE_FULLSCREEN")?,
                0,
                1,
                0,
            ];
            let message = ClientMessageEvent::new(32, window, atom("_NET_WM_STATE")?, wish);
            let to_the_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            Ok(x.send_event(false, root, to_the_manager, message)?
                .check()?)
        }

        /// Holds off screen saver and power saving. The server lets go when we do, even in a crash.
        pub fn keep_lit(&self) -> Result<(), Box<dyn Error>> {
            self.connection
                .force_screen_saver(ScreenSaver::RESET)?
                .check()?;
            Ok(self.connection.screensaver_suspend(1)?.check()?)
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use crate::model::Fault;

    pub struct Display;

    impl Display {
        pub fn connect() -> Result<Self, Fault> {
            Ok(Self)
        }

        pub fn describe(&self) -> String {
            "the desktop".to_owned()
        }

        pub fn has_window_manager(&self) -> bool {
            true
        }

        pub fn set_fullscreen(&self, fullscreen: bool) {
            macroquad::window::set_fullscreen(fullscreen);
        }

        /// macroquad holds the screen saver off on Windows.
        pub fn keep_lit(&self) -> Result<(), Box<dyn std::error::Error>> {
            cfg!(windows)
                .then_some(())
                .ok_or_else(|| "not possible on this system".into())
        }
    }
}
