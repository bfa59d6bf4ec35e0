//! Dead keys and the Compose key, by libxkbcommon.

use xkbcommon_dl::{
    XkbCommonCompose, xkb_compose_compile_flags, xkb_compose_feed_result, xkb_compose_state,
    xkb_compose_state_flags, xkb_compose_status, xkb_context_flags, xkbcommon_compose_option,
    xkbcommon_option,
};
use xkeysym::Keysym;

/// The locale whose Compose table has the accents of every alphabet.
const LOCALE: &std::ffi::CStr = c"en_US.UTF-8";

/// The state of a Compose sequence. The window's lasts as long as the process.
pub struct Composer {
    library: &'static XkbCommonCompose,
    state: *mut xkb_compose_state,
}

impl Composer {
    pub fn new() -> Option<Self> {
        let (common, library) = (xkbcommon_option()?, xkbcommon_compose_option()?);
        // SAFETY: each pointer is looked at before it is passed on, and none is ever freed.
        let state = unsafe {
            let context =
                (common.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_FLAGS).as_mut()?;
            let flags = xkb_compose_compile_flags::XKB_COMPOSE_COMPILE_NO_FLAGS;
            let table =
                (library.xkb_compose_table_new_from_locale)(context, LOCALE.as_ptr(), flags)
                    .as_mut()?;
            (library.xkb_compose_state_new)(
                table,
                xkb_compose_state_flags::XKB_COMPOSE_STATE_NO_FLAGS,
            )
        };
        (!state.is_null()).then_some(Self { library, state })
    }

    /// What a key types as part of a sequence, which until its end is nothing. `None` if it is no
    /// part of one, and so types what it shows.
    pub fn feed(&mut self, symbol: Keysym) -> Option<String> {
        let mut text = [0_u8; 64];
        // SAFETY: the state lives, and the library is told the buffer's length.
        unsafe {
            let fed = (self.library.xkb_compose_state_feed)(self.state, symbol.raw());
            match (self.library.xkb_compose_state_get_status)(self.state) {
                _ if fed == xkb_compose_feed_result::XKB_COMPOSE_FEED_IGNORED => return None,
                xkb_compose_status::XKB_COMPOSE_COMPOSING => {}
                xkb_compose_status::XKB_COMPOSE_COMPOSED => {
                    (self.library.xkb_compose_state_get_utf8)(
                        self.state,
                        text.as_mut_ptr().cast(),
                        text.len(),
                    );
                }
                _ => return None,
            }
        }
        Some(String::from_utf8_lossy(&text).replace('\0', ""))
    }
}
