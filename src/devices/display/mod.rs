//! The screen: opening a window without a panic, keeping the screen lit, and following its monitors.

#[cfg(target_os = "linux")]
mod mesa_fence;
mod monitors;
mod names;
mod outputs;
#[cfg(target_os = "linux")]
mod randr;
mod remembered;
#[cfg(target_os = "linux")]
mod screen_saver;
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(target_os = "linux")]
mod touch_screens;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use macroquad::miniquad::conf::{Conf, Platform};

use crate::model::Fault;
pub use monitors::Monitors;
use names::WINDOW_CLASS;
pub use names::WINDOWED_SIZE;
pub use outputs::{MonitorRequest, missing_monitor};
pub use remembered::remember_modes;
pub use system::Display;

pub fn no_open_gl() -> Fault {
    Fault::new(
        "the display has no working OpenGL",
        match cfg!(target_os = "linux") {
            true => {
                "install its driver and libraries (libgl1 libgl1-mesa-dri libxi6 libxkbcommon0), or run with --no-window"
            }
            false => "install the graphics card's driver, or run with --no-window",
        },
    )
}

thread_local! {
    /// While set, a panic on this thread is reported as a plain error by [`open_window`].
    static IS_OPENING: Cell<bool> = const { Cell::new(false) };
    static EXIT_HOOK: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// When its server goes away, Xlib ends the process from within the frame. `hook` runs first.
pub fn on_display_lost(hook: impl FnOnce() + 'static) {
    EXIT_HOOK.set(Some(Box::new(hook)));
}

pub fn is_opening_window() -> bool {
    IS_OPENING.get()
}

/// Opens a window and runs `frames` in it. Only once in a process, on the main thread.
pub fn open_window<T: 'static, E: From<Fault> + 'static>(
    display: &Display,
    size: [i32; 2],
    fullscreen: bool,
    frames: impl Future<Output = Result<T, E>> + 'static,
) -> Result<T, E> {
    let conf = Conf {
        window_title: display.first_title(),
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
        set_io_error_handler();
    }
    // macroquad panics when OpenGL is missing.
    let ran = catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            IS_OPENING.set(false);
            slot.set(Some(frames.await));
        });
    }));
    EXIT_HOOK.set(None);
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
fn set_io_error_handler() {
    use std::ffi::{c_int, c_void};

    type Handler = extern "C" fn(*mut c_void) -> c_int;
    extern "C" fn lost(_display: *mut c_void) -> c_int {
        let remedy = "start the show again once the desktop is back";
        log::error!("{}", Fault::new("the display has gone away", remedy));
        if let Some(hook) = EXIT_HOOK.take() {
            hook();
        }
        log::logger().flush();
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
