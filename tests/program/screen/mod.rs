//! Tests of the live show in a window or a browser, in real time.

mod drivers;
mod hands;
mod kept;
mod set_up;
mod staff_page;
mod window;
