//! The staff page.

use std::fmt;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::mistake::Mistake;
use super::osc::{address, no_address};

const LONGEST_PASSWORD: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WebSettings {
    pub enabled: bool,
    pub listen: String,
    #[serde(default, skip_serializing_if = "Password::is_none")]
    pub password: Password,
}

/// A password or PIN, which is empty for none. It is never printed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Password(pub String);

impl Password {
    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `guess` is right, compared in constant time.
    pub fn is(&self, guess: &[u8]) -> bool {
        guess.ct_eq(self.0.as_bytes()).into()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Password")
    }
}

impl WebSettings {
    pub fn address(&self) -> Option<SocketAddr> {
        address(&self.listen)
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        let address = self.address().filter(|it| it.port() != 0);
        let address = address.ok_or_else(|| no_address("web.listen", &self.listen, 9080))?;
        let password = &self.password.0;
        // HTTP drops the spaces round a header.
        if password.trim() != password
            || password.contains(char::is_control)
            || password.chars().count() > LONGEST_PASSWORD
        {
            return Err(Mistake::new(
                "web.password",
                "a browser could not send it",
                format!(
                    "use up to {LONGEST_PASSWORD} characters on one line, with no space at either end"
                ),
            ));
        }
        if self.password.is_none() && !address.ip().to_canonical().is_loopback() {
            return Err(Mistake::new(
                "web.listen",
                "anyone on the network could work the show, as there is no password",
                "set web.password, or listen on \"127.0.0.1:9080\"",
            ));
        }
        Ok(())
    }
}

/// Whether the last line of `text` may hold the password or the PIN, however badly it was typed.
pub(super) fn may_end_in_the_password(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut lines = text.lines().rev().map(str::trim).peekable();
    let is_named = lines.peek().is_some_and(|line| {
        line.contains("passw")
            || ["web", "kiosk", "pin"]
                .iter()
                .any(|it| line.starts_with(it))
    });
    is_named
        || lines
            .find(|line| line.starts_with('['))
            .is_some_and(|header| header.contains("web") || header.contains("kiosk"))
}
