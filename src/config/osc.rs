//! Talking to lighting desks and other sensors.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, counted};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OscSettings {
    pub enabled: bool,
    pub listen: String,
    pub send_to: Vec<String>,
}

impl OscSettings {
    pub fn listen_address(&self) -> Option<SocketAddr> {
        address(&self.listen)
    }

    pub fn send_addresses(&self) -> Vec<SocketAddr> {
        self.send_to
            .iter()
            .filter_map(|text| address(text))
            .collect()
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        counted("osc.send_to", self.send_to.len(), 0..=16)?;
        let listen = (!self.listen.is_empty()).then_some(("osc.listen", &self.listen));
        let send_to = self.send_to.iter().map(|text| ("osc.send_to", text));
        match send_to
            .chain(listen)
            .find(|(_, text)| address(text).is_none())
        {
            Some((key, text)) => Err(Mistake::new(
                key,
                format!("{text:?} is no address"),
                "write an IP address and a port, such as \"127.0.0.1:9000\"",
            )),
            None => Ok(()),
        }
    }
}

/// Host names are not looked up, because a look-up can hang for many seconds.
fn address(text: &str) -> Option<SocketAddr> {
    let text = text.trim().to_lowercase();
    match text
        .strip_prefix("localhost:")
        .unwrap_or(&text)
        .parse::<u16>()
    {
        Ok(port) => Some((Ipv4Addr::LOCALHOST, port).into()),
        Err(_) => text.parse().ok(),
    }
}
