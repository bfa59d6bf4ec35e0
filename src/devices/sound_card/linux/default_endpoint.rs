//! What "default" means behind a sound server: the sink or source that its user chose, and not the
//! one that it falls back on while that is unplugged.

use std::ffi::CString;
use std::path::PathBuf;

use super::pulse::{Endpoint, ServerInfo};
use crate::config::write_atomically;
use crate::model::Fault;

/// The endpoint that was chosen, and how the server stood at the last look.
pub struct DefaultEndpoint {
    chosen: Option<(CString, u32)>,
    servers_default: Option<CString>,
    is_gone: bool,
    /// Holds the name of the chosen endpoint for the next run.
    file: Option<PathBuf>,
    /// The last run's, until the first look.
    recalled: Option<CString>,
}

impl DefaultEndpoint {
    pub const fn new() -> Self {
        Self {
            chosen: None,
            servers_default: None,
            is_gone: false,
            file: None,
            recalled: None,
        }
    }

    /// A kiosk goes on missing its card after a restart. At a desk, devices come and go on purpose.
    pub fn keep_in(&mut self, file: PathBuf, is_kiosk: bool) {
        let name = (is_kiosk && file.is_file()).then(|| std::fs::read(&file).ok());
        self.recalled = name.flatten().and_then(|it| CString::new(it).ok());
        self.file = Some(file);
    }

    /// The endpoint to use, and a fault if it only stands in for the chosen one.
    pub fn follow<'a>(
        &mut self,
        server_info: &'a ServerInfo,
    ) -> (Option<&'a Endpoint>, Option<Fault>) {
        let default = server_info.named(server_info.default.as_bytes());
        let before = self.servers_default.replace(server_info.default.clone());
        let is_missed =
            |name: &CString| !name.is_empty() && server_info.named(name.as_bytes()).is_none();
        if let Some(name) = self.recalled.take().filter(is_missed) {
            self.chosen = Some((name, 0));
        }
        // The server also changes its default by itself, but only as an endpoint comes or goes.
        let is_changed = before.is_some_and(|it| {
            it != server_info.default && server_info.named(it.as_bytes()).is_some()
        });
        if let Some((name, index)) = &mut self.chosen {
            let endpoint = server_info.named(name.as_bytes());
            let is_as_it_was =
                endpoint.map_or(self.is_gone, |it| !self.is_gone && it.index == *index);
            if !(is_changed && is_as_it_was) {
                self.is_gone = endpoint.is_none();
                *index = endpoint.map_or(*index, |it| it.index);
                return (endpoint.or(default), self.is_gone.then(|| gone(name)));
            }
        }
        let real = default.filter(|it| !it.is_dummy());
        (self.chosen, self.is_gone) = (real.map(|it| (it.name.clone(), it.index)), false);
        if let Some((file, endpoint)) = self.file.as_ref().zip(real) {
            // A full disk is a fault of its own.
            drop(write_atomically(file, endpoint.name.as_bytes()));
        }
        (default, None)
    }
}

pub fn gone(name: &CString) -> Fault {
    Fault::new(
        format!("the device {name:?} has gone from the sound server"),
        "push its plugs back in, or choose another on the set-up screen",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_show_follows_a_users_choice_and_returns_from_a_servers_fallback() {
        let mut default_endpoint = DefaultEndpoint::new();
        // Each letter is an endpoint, and a capital one has been plugged in again.
        let mut look = |endpoints: &str, default: &str| {
            let endpoint = |letter: char| Endpoint {
                index: letter.into(),
                name: CString::new(letter.to_lowercase().to_string()).unwrap(),
                ..Endpoint::default()
            };
            let server_info = ServerInfo {
                is_pipewire: false,
                default: CString::new(default).unwrap(),
                endpoints: endpoints.chars().map(endpoint).collect(),
                is_show_muted: false,
            };
            let (endpoint, fault) = default_endpoint.follow(&server_info);
            format!(
                "{}{}",
                endpoint.unwrap().name.to_string_lossy(),
                if fault.is_some() { "!" } else { "" }
            )
        };
        assert_eq!([look("hu", "h"), look("hu", "u")], ["h", "u"]);
        assert_eq!(
            [
                look("h", "h"),
                look("h", "h"),
                look("hU", "h"),
                look("hU", "h")
            ],
            ["h!", "h!", "u", "u"]
        );
        assert_eq!(
            [look("hU", "u"), look("hu", "h")],
            ["u", "u"],
            "a glitch between two looks"
        );
        assert_eq!(
            [look("hs", "h"), look("hs", "s"), look("hsU", "s")],
            ["h!", "s", "s"]
        );
    }
}
