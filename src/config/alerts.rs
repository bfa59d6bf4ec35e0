//! Where word of a fault is sent.

use serde::{Deserialize, Serialize};

use super::mistake::Mistake;
use super::secret::Secret;

const LONGEST_NAME: usize = 80;
const LONGEST_ADDRESS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlertSettings {
    /// What an alert calls the exhibit.
    pub name: String,
    pub format: AlertFormat,
    #[serde(default, skip_serializing_if = "Secret::is_none")]
    pub url: Secret,
    #[serde(default, skip_serializing_if = "Secret::is_none")]
    pub heartbeat_url: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AlertFormat {
    Auto,
    Text,
    Json,
}

impl AlertSettings {
    /// Whether alerts go out as a chat webhook's JSON.
    pub fn is_json(&self) -> bool {
        const CHAT_ADDRESSES: [&str; 3] =
            ["//hooks.slack.com/", "//chat.googleapis.com/", "/hooks/"];
        match self.format {
            AlertFormat::Auto => CHAT_ADDRESSES.iter().any(|it| self.url.0.contains(it)),
            format => format == AlertFormat::Json,
        }
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        if !(1..=LONGEST_NAME).contains(&self.name.trim().chars().count()) {
            let remedy = format!("use 1 to {LONGEST_NAME} characters");
            return Err(Mistake::new(
                "alerts.name",
                "the name is empty or too long",
                remedy,
            ));
        }
        check_address("alerts.url", &self.url)?;
        check_address("alerts.heartbeat_url", &self.heartbeat_url)
    }

    pub(super) fn normalise(&mut self) {
        for address in [&mut self.url, &mut self.heartbeat_url] {
            address.0 = address.0.trim().to_owned();
        }
    }
}

fn check_address(key: &str, address: &Secret) -> Result<(), Mistake> {
    let text = address.0.trim().to_lowercase();
    let rest = (text.strip_prefix("https://")).or(text.strip_prefix("http://"));
    let is_whole = rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with(['/', ':', '?']))
        && text.len() <= LONGEST_ADDRESS
        && text.chars().all(|it| it.is_ascii_graphic());
    if text.is_empty() || is_whole {
        return Ok(());
    }
    let remedy = "copy the whole address, from https:// on, with no spaces";
    Err(Mistake::new(key, "this is no web address", remedy))
}
