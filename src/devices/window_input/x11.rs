//! Keys and fingers straight from the X server. miniquad names only unshifted ASCII, misses a
//! release while the focus is away, drops dead keys, and sees one finger.

use std::error::Error;

use glam::Vec2;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xkb::{self, ConnectionExt as _, PerClientFlag};
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyButMask, KeyPressEvent, Window,
};
use x11rb::rust_connection::RustConnection;

use super::events::InputEvents;
use super::layout::KeyLayout;
use super::typing::Typing;
use crate::devices::display::Display;
use crate::patchbay::KeyPress;

/// Ctrl, Alt and Shift, each with its left and right key codes. Where two of them switch layouts,
/// the second is no modifier to the server, so the keys themselves count too.
const CHORD: [(KeyButMask, [usize; 2]); 3] = [
    (KeyButMask::CONTROL, [37, 105]),
    (KeyButMask::MOD1, [64, 108]),
    (KeyButMask::SHIFT, [50, 62]),
];
/// The most events to read in one frame, so that a flood cannot hold it up.
const MOST_EVENTS: usize = 4096;

pub struct System {
    connection: RustConnection,
    window: Window,
    layout: KeyLayout,
    typing: Typing,
    held: [bool; 256],
}

impl System {
    pub fn attach(display: &Display) -> Result<Option<Self>, Box<dyn Error>> {
        let (window, (x, _)) = (display.window()?, x11rb::connect(None)?);
        let (keyboard, none) = (xkb::ID::USE_CORE_KBD.into(), xkb::BoolCtrl::default());
        let no_false_releases = PerClientFlag::DETECTABLE_AUTO_REPEAT;
        x.xkb_use_extension(1, 0)?.reply()?;
        x.xkb_per_client_flags(
            keyboard,
            no_false_releases,
            no_false_releases,
            none,
            none,
            none,
        )?
        .reply()?;
        let (changes, symbols) = (
            xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY,
            xkb::MapPart::KEY_SYMS,
        );
        x.xkb_select_events(
            keyboard,
            Default::default(),
            changes,
            symbols,
            symbols,
            &Default::default(),
        )?
        .check()?;
        x.xinput_xi_query_version(2, 2)?.reply()?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::KEYMAP_STATE;
        x.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(keys))?
            .check()?;
        let system = Self {
            layout: layout_of(&x)?,
            typing: Typing::on(&x)?,
            connection: x,
            window,
            held: [false; 256],
        };
        Ok(Some(system))
    }

    pub fn read(&mut self, events: &mut InputEvents) {
        let mut is_outdated = false;
        for _ in 0..MOST_EVENTS {
            // A lost server is Xlib's to report.
            let Ok(Some(event)) = self.connection.poll_for_event() else {
                break;
            };
            match event {
                Event::KeyPress(press) => {
                    self.reload_layout(std::mem::take(&mut is_outdated), events);
                    let names = self.layout.names_of(press.detail);
                    self.typing.press(&press, &names, &mut events.typed);
                    events.presses.extend(self.press(&press, names));
                }
                Event::KeyRelease(release) => self.held[usize::from(release.detail)] = false,
                // Sent with the focus. Its first bit is key code 8.
                Event::KeymapNotify(map) => {
                    for (index, held) in self.held[8..].iter_mut().enumerate() {
                        *held = map.keys[index / 8] >> (index % 8) & 1 == 1;
                    }
                }
                Event::XinputTouchBegin(touch) => {
                    events
                        .touches
                        .push(Vec2::new(touch.event_x as f32, touch.event_y as f32) / 65_536.0);
                }
                Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => is_outdated = true,
                _ => {}
            }
        }
        self.reload_layout(is_outdated, events);
    }

    pub fn set_multi_touch(&self, all: bool) {
        let touches = XIEventMask::TOUCH_BEGIN | XIEventMask::TOUCH_UPDATE | XIEventMask::TOUCH_END;
        let selection = xinput::EventMask {
            deviceid: xinput::Device::ALL_MASTER.into(),
            mask: all.then_some(touches).into_iter().collect(),
        };
        let asked = self
            .connection
            .xinput_xi_select_events(self.window, &[selection]);
        if let Some(error) = asked.ok().and_then(|it| it.check().err()) {
            log::warn!("only one finger at a time is read: {error}");
        }
    }

    pub fn printed_on(&self, name: &str) -> Option<String> {
        self.layout.printed_on(name)
    }

    fn press(&mut self, press: &KeyPressEvent, names: Vec<String>) -> Option<KeyPress> {
        let is_repeat = std::mem::replace(&mut self.held[usize::from(press.detail)], true);
        let is_down = |(mask, codes): &(KeyButMask, [usize; 2])| {
            press.state.contains(*mask) || codes.iter().any(|code| self.held[*code])
        };
        (!is_repeat).then(|| KeyPress {
            names,
            is_chord: CHORD.iter().all(is_down),
        })
    }

    fn reload_layout(&mut self, is_outdated: bool, events: &mut InputEvents) {
        if is_outdated && let Ok(layout) = layout_of(&self.connection) {
            (self.layout, events.has_new_layout) = (layout, true);
            self.typing.reload(&self.connection);
        }
    }
}

/// The keyboard's first layout, so that the drums stay where they are when a visitor switches.
fn layout_of(x: &RustConnection) -> Result<KeyLayout, Box<dyn Error>> {
    let (first, last) = (x.setup().min_keycode, x.setup().max_keycode);
    let map = x.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let keys = map
        .keysyms
        .chunks(usize::from(map.keysyms_per_keycode).max(1));
    let both = |symbols: &[u32]| [symbols[0], *symbols.get(1).unwrap_or(&0)];
    Ok(KeyLayout::of(
        &(first..=last).zip(keys.map(both)).collect::<Vec<_>>(),
    ))
}
