//! The staff page.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::mistake::Mistake;
use super::osc::{address, no_address};
use super::secret::Secret;

const LONGEST_PASSWORD: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WebSettings {
    pub enabled: bool,
    pub listen: String,
    #[serde(default, skip_serializing_if = "Secret::is_none")]
    pub password: Secret,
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
