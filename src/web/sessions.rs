//! Who is signed in. It outlasts a restart, and ends with a sign-out or another password.

use std::path::PathBuf;

use hyper::header::{COOKIE, HeaderMap};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::config::{Secret, write_privately};

/// One more signs out the browser that signed in longest ago.
const MOST_SESSIONS: usize = 100;
/// The longest that browsers keep a cookie. Each opening of the page renews it.
const KEPT_SECONDS: u32 = 400 * 86_400;

pub struct Sessions {
    file: PathBuf,
    /// Browsers do not keep the cookies of two ports apart, so it has the port in it.
    cookie_name: String,
    stored: Stored,
}

/// Digests only, so that the file signs nobody in.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    password: String,
    tokens: Vec<String>,
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn digest(text: &str) -> String {
    hex(&Sha256::digest(text))
}

impl Sessions {
    pub fn open(file: PathBuf, password: &Secret, port: u16) -> Self {
        let stored = serde_json::from_slice(&std::fs::read(&file).unwrap_or_default());
        let mut sessions = Self {
            file,
            cookie_name: format!("worldtree-{port}"),
            stored: stored.unwrap_or_default(),
        };
        let password = digest(&password.0);
        if std::mem::replace(&mut sessions.stored.password, password.clone()) != password
            && !std::mem::take(&mut sessions.stored.tokens).is_empty()
        {
            sessions.save();
        }
        sessions
    }

    /// The token of this request's session, if it has one.
    pub fn token_in(&self, headers: &HeaderMap) -> Option<String> {
        let lines = headers
            .get_all(COOKIE)
            .iter()
            .map(|it| String::from_utf8_lossy(it.as_bytes()));
        let cookies = Vec::from_iter(lines).join(";");
        let pairs = cookies
            .split(';')
            .filter_map(|it| it.trim().split_once('='));
        let mut tokens = pairs
            .filter(|(name, _)| *name == self.cookie_name)
            .map(|(_, token)| token);
        tokens
            .find(|it| self.stored.tokens.contains(&digest(it)))
            .map(str::to_owned)
    }

    /// Returns the new session's token.
    pub fn begin(&mut self) -> Option<String> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).ok()?;
        self.stored.tokens.truncate(MOST_SESSIONS - 1);
        self.stored.tokens.insert(0, digest(&hex(&bytes)));
        self.save();
        Some(hex(&bytes))
    }

    pub fn end(&mut self, token: &str) {
        self.stored.tokens.retain(|it| *it != digest(token));
        self.save();
    }

    /// What `Set-Cookie` says to keep a token, or with none to forget it. With no path named, it
    /// holds for the page's own folder, whatever a proxy calls that.
    pub fn cookie(&self, token: Option<&str>) -> String {
        let (name, seconds) = (&self.cookie_name, token.map_or(0, |_| KEPT_SECONDS));
        format!(
            "{name}={}; Max-Age={seconds}; HttpOnly; SameSite=Lax",
            token.unwrap_or_default()
        )
    }

    fn save(&self) {
        let bytes = serde_json::to_vec(&self.stored).unwrap_or_default();
        if let Err(error) = write_privately(&self.file, &bytes) {
            let file = self.file.display();
            log::warn!(
                "{file}: a sign-in or sign-out will not outlast a restart: {error}; check free space and permissions"
            );
        }
    }
}
