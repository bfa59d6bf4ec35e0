//! Passwords, PINs and alert addresses, which no message may quote.

use std::fmt;

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

/// The sections that hold a secret.
const SECTIONS: [&str; 3] = ["web", "kiosk", "alerts"];

/// Empty for none.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Secret(pub String);

impl Secret {
    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `guess` is right, compared in constant time.
    pub fn is(&self, guess: &[u8]) -> bool {
        guess.ct_eq(self.0.as_bytes()).into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Secret")
    }
}

/// Whether the value of this key may be a secret, or hold one.
pub(super) fn may_be_secret(key: &str) -> bool {
    SECTIONS.contains(&key)
        || key.starts_with("alerts.")
        || ["web.password", "kiosk.pin"].contains(&key)
}

/// Whether the last line of `text` may hold a secret, however badly it was typed.
pub(super) fn may_end_in_a_secret(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut lines = text.lines().rev().map(str::trim).peekable();
    let is_named = lines.peek().is_some_and(|line| {
        ["passw", "url", "://"].iter().any(|it| line.contains(it))
            || SECTIONS
                .iter()
                .chain(&["pin"])
                .any(|it| line.starts_with(it))
    });
    is_named
        || lines
            .find(|line| line.starts_with('['))
            .is_some_and(|header| SECTIONS.iter().any(|it| header.contains(it)))
}
