//! The console window that Windows gives every program. Elsewhere there is nothing to do.

use crate::model::Fault;

pub struct Console {
    was_double_clicked: bool,
}

impl Console {
    /// Closes a console that came of a double click. Closing any other ends the show as a signal does.
    pub fn adopt() -> Self {
        #[cfg(windows)]
        let was_double_clicked = windows::adopt();
        #[cfg(not(windows))]
        let was_double_clicked = false;
        Self { was_double_clicked }
    }

    /// Shows the fault that ends the program in a box, if there is no console to read it in.
    #[cfg_attr(not(windows), expect(unused_variables))]
    pub fn show_last_words(&self, fault: &Fault) {
        if self.was_double_clicked {
            #[cfg(windows)]
            windows::show_in_a_box(&fault.to_string());
        }
    }
}

#[cfg(windows)]
mod windows {
    use windows_sys::Win32::System::Console::{
        CTRL_CLOSE_EVENT, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
    use windows_sys::core::{BOOL, w};

    pub fn adopt() -> bool {
        // SAFETY: the list has room for the one id, and the handler lives as long as the program.
        unsafe {
            SetConsoleCtrlHandler(Some(on_close), true.into());
            let is_alone = GetConsoleProcessList(&mut 0, 1) == 1;
            let has_left = is_alone && std::env::args_os().len() == 1 && FreeConsole() != 0;
            if has_left {
                // Windows gives their numbers to the next files, which would then get the messages.
                for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                    SetStdHandle(stream, std::ptr::null_mut());
                }
            }
            has_left
        }
    }

    /// Windows ends the process once this returns, or after five seconds.
    extern "system" fn on_close(event: u32) -> BOOL {
        if event == CTRL_CLOSE_EVENT {
            signal_hook::low_level::raise(signal_hook::consts::SIGTERM).ok();
            std::thread::sleep(std::time::Duration::MAX);
        }
        false.into()
    }

    pub fn show_in_a_box(text: &str) {
        let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
        // SAFETY: both strings end in a zero, and outlive the box.
        unsafe {
            MessageBoxW(
                std::ptr::null_mut(),
                text.as_ptr(),
                w!("World Tree"),
                MB_ICONERROR,
            )
        };
    }
}
