//! Which key of an X keyboard the config means by each name.
//!
//! A name means the key that types it. If none does, as with a Latin letter on a Greek keyboard or
//! a digit on a French one, it means the key in its place on a US keyboard.

use xkeysym::{Keysym, key};

/// Rows of a US keyboard, each with the key code of its first key.
const ROWS: [(u8, &str); 4] = [
    (10, "1234567890-"),
    (24, "qwertyuiop"),
    (38, "asdfghjkl;'"),
    (52, "zxcvbnm,./"),
];
const SIGNS: [(char, &str); 6] = [
    ('-', "Minus"),
    (';', "Semicolon"),
    ('\'', "Apostrophe"),
    (',', "Comma"),
    ('.', "Period"),
    ('/', "Slash"),
];
const OTHERS: [(&str, u8, u32); 18] = [
    ("Escape", 9, key::Escape),
    ("F11", 95, key::F11),
    ("Space", 65, key::space),
    ("Enter", 36, key::Return),
    ("Left", 113, key::Left),
    ("Right", 114, key::Right),
    ("Up", 111, key::Up),
    ("Down", 116, key::Down),
    ("Kp0", 90, key::KP_Insert),
    ("Kp1", 87, key::KP_End),
    ("Kp2", 88, key::KP_Down),
    ("Kp3", 89, key::KP_Next),
    ("Kp4", 83, key::KP_Left),
    ("Kp5", 84, key::KP_Begin),
    ("Kp6", 85, key::KP_Right),
    ("Kp7", 79, key::KP_Home),
    ("Kp8", 80, key::KP_Up),
    ("Kp9", 81, key::KP_Prior),
];

/// Each name, with its key code and symbol on a US keyboard.
fn us_keys() -> impl Iterator<Item = (String, u8, u32)> {
    let typed = ROWS
        .into_iter()
        .flat_map(|(first, row)| row.chars().zip(first..));
    let typed = typed.map(|(character, code)| {
        let sign = SIGNS.iter().find(|(sign, _)| *sign == character);
        let name = sign.map_or_else(
            || character.to_uppercase().to_string(),
            |it| it.1.to_owned(),
        );
        (name, code, character.into())
    });
    typed.chain(OTHERS.map(|(name, code, symbol)| (name.to_owned(), code, symbol)))
}

struct Binding {
    name: String,
    code: u8,
    /// What is printed on the key, if it is known only by its place and shows something else.
    printed: Option<String>,
}

/// Which key each name means. Bindings by symbol come before those by place.
pub struct KeyLayout(Vec<Binding>);

impl KeyLayout {
    /// `keys` has each key code with its plain and its shifted symbol.
    pub fn of(keys: &[(u8, [u32; 2])]) -> Self {
        let (mut by_symbol, mut by_place) = (Vec::new(), Vec::new());
        for (name, place, symbol) in us_keys() {
            // A keyboard's main block ends here. Codes past it are often on no key.
            let is_here = |code: u8| code <= place.max(94);
            let typing = || keys.iter().filter(|(_, [plain, _])| *plain == symbol);
            let bind = |code, printed| Binding {
                name: name.clone(),
                code,
                printed,
            };
            by_symbol.extend(typing().map(|(code, _)| bind(*code, None)));
            if !typing().any(|(code, _)| is_here(*code)) {
                let there = keys.iter().find(|(code, _)| *code == place);
                let other = there.filter(|(_, symbols)| !symbols.contains(&symbol));
                by_place.push(bind(
                    place,
                    other.and_then(|(_, [plain, _])| printed(*plain)),
                ));
            }
        }
        by_symbol.append(&mut by_place);
        Self(by_symbol)
    }

    pub fn names_of(&self, code: u8) -> Vec<String> {
        let bound = self.0.iter().filter(|it| it.code == code);
        bound.map(|it| it.name.clone()).collect()
    }

    /// What is printed on the key called `name`, if that is not the name itself.
    pub fn printed_on(&self, name: &str) -> Option<String> {
        let mut named = self
            .0
            .iter()
            .filter(|it| it.name.eq_ignore_ascii_case(name));
        named.find_map(|it| it.printed.clone())
    }
}

fn printed(symbol: u32) -> Option<String> {
    let character = Keysym::new(symbol)
        .key_char()
        .filter(|it| !it.is_control())?;
    // A key cap has no "SS" for ß, and the final sigma is printed small.
    let capital = character.to_uppercase();
    let is_small = capital.len() > 1 || character == 'ς';
    Some(if is_small {
        character.to_string()
    } else {
        capital.to_string()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(keys: &[(u8, char, char)]) -> KeyLayout {
        let symbol = |character| Keysym::from_char(character).raw();
        let keys = keys
            .iter()
            .map(|&(code, plain, shifted)| (code, [plain, shifted].map(symbol)));
        KeyLayout::of(&keys.collect::<Vec<_>>())
    }

    #[test]
    fn a_key_that_the_layout_cannot_name_goes_by_its_place_and_shows_its_own_letter() {
        let russian = layout(&[(38, 'ф', 'Ф'), (39, 'ы', 'Ы')]);
        assert_eq!(russian.names_of(39), ["S"]);
        assert_eq!(russian.printed_on("A").unwrap(), "Ф");
    }

    #[test]
    fn a_french_keyboard_keeps_its_letters_and_gains_its_digits() {
        let french = layout(&[
            (24, 'a', 'A'),
            (38, 'q', 'Q'),
            (10, '&', '1'),
            (13, '\'', '4'),
        ]);
        assert_eq!(french.names_of(24), ["A"]);
        assert_eq!(french.names_of(10), ["1"]);
        assert_eq!(french.names_of(13), ["Apostrophe", "4"]);
        assert_eq!(
            [french.printed_on("A"), french.printed_on("1")],
            [None, None]
        );
    }
}
