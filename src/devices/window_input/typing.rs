//! What a press of an X keyboard types, in the layout and with the modifiers of that moment.

use std::error::Error;

use macroquad::miniquad::{KeyCode, KeyMods};
use x11rb::connection::RequestConnection;
use x11rb::protocol::xkb::{self, GetMapReply, MapPart};
use x11rb::protocol::xproto::{KeyButMask, KeyPressEvent};
use x11rb::rust_connection::RustConnection;
use xkeysym::{Keysym, key};

use super::compose::Composer;
use super::events::Typed;

/// The keys that edit text with Ctrl, by the names that the config has for them.
const SHORTCUTS: [(&str, KeyCode); 6] = [
    ("A", KeyCode::A),
    ("C", KeyCode::C),
    ("V", KeyCode::V),
    ("X", KeyCode::X),
    ("Y", KeyCode::Y),
    ("Z", KeyCode::Z),
];

pub struct Typing {
    map: GetMapReply,
    composer: Option<Composer>,
}

impl Typing {
    pub fn on(x: &RustConnection) -> Result<Self, Box<dyn Error>> {
        Ok(Self {
            map: map_of(x)?,
            composer: Composer::new(),
        })
    }

    pub fn reload(&mut self, x: &RustConnection) {
        if let Ok(map) = map_of(x) {
            self.map = map;
        }
    }

    pub fn press(&mut self, press: &KeyPressEvent, names: &[String], typed: &mut Vec<Typed>) {
        let held = KeyMods {
            shift: press.state.contains(KeyButMask::SHIFT),
            ctrl: press.state.contains(KeyButMask::CONTROL),
            alt: press.state.contains(KeyButMask::MOD1),
            logo: false,
        };
        let Some(symbol) = self.symbol(press) else {
            return;
        };
        if let Some(text) = self.composer.as_mut().and_then(|it| it.feed(symbol)) {
            return typed.extend(text.chars().map(Typed::Letter));
        }
        let shortcut = SHORTCUTS
            .iter()
            .find(|(name, _)| held.ctrl && names.iter().any(|it| it == name));
        let key = shortcut.map(|(_, key)| *key).or(editing_key(symbol));
        typed.extend(key.map(|key| Typed::Key(key, held)));
        typed.extend(
            symbol
                .key_char()
                .filter(|_| !held.ctrl && !held.alt)
                .map(Typed::Letter),
        );
    }

    /// The symbol that a press gives, by the rules of the XKB protocol, section 7.2.
    fn symbol(&self, press: &KeyPressEvent) -> Option<Keysym> {
        let (map, state) = (&self.map, u16::from(press.state));
        let key = map
            .map
            .syms_rtrn
            .as_ref()?
            .get(usize::from(press.detail.checked_sub(map.first_key_sym)?))?;
        let group = usize::from(state >> 13 & 3).checked_rem(usize::from(key.group_info & 0xF))?;
        let kind = map
            .map
            .types_rtrn
            .as_ref()?
            .get(usize::from(key.kt_index[group]))?;
        let held = state & u16::from(kind.mods_mask);
        let entry = kind
            .map
            .iter()
            .find(|it| it.active && u16::from(it.mods_mask) == held);
        let place = group * usize::from(key.width) + usize::from(entry.map_or(0, |it| it.level));
        key.syms.get(place).copied().map(Keysym::new)
    }
}

fn map_of(x: &RustConnection) -> Result<GetMapReply, Box<dyn Error>> {
    let request = xkb::GetMapRequest {
        device_spec: xkb::ID::USE_CORE_KBD.into(),
        full: MapPart::KEY_TYPES | MapPart::KEY_SYMS,
        ..Default::default()
    };
    Ok(x.send_trait_request_with_reply(request)?.reply()?)
}

fn editing_key(symbol: Keysym) -> Option<KeyCode> {
    Some(match symbol.raw() {
        key::Left | key::KP_Left => KeyCode::Left,
        key::Right | key::KP_Right => KeyCode::Right,
        key::Up | key::KP_Up => KeyCode::Up,
        key::Down | key::KP_Down => KeyCode::Down,
        key::Home | key::KP_Home => KeyCode::Home,
        key::End | key::KP_End => KeyCode::End,
        key::Tab | key::ISO_Left_Tab => KeyCode::Tab,
        key::Return | key::KP_Enter => KeyCode::Enter,
        key::Delete | key::KP_Delete => KeyCode::Delete,
        key::BackSpace => KeyCode::Backspace,
        key::space => KeyCode::Space,
        _ => return None,
    })
}
