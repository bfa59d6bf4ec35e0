//! What "default" means behind a sound server: the sink or source that its user chose, and not the
//! one that it falls back on while that is unplugged.

use std::ffi::CString;
use std::path::PathBuf;

use super::pulse::{Endpoint, ServerInfo};
use crate::config::write_atomically;
use crate::model::Fault;

/// The end that was chosen, and how the server stood at the last look.
pub struct DefaultEndpoint {
    chosen: Option<(CString, u32)>,
    servers_default: Option<CString>,
    is_gone: bool,
    /// Holds the name of the chosen end for the next run.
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

    /// The end to use, and a fault if it only stands in for the chosen one.
    pub fn follow<'a>(&mut self, survey: &'a ServerInfo) -> (Option<&'a Endpoint>, Option<Fault>) {
        let default = survey.named(survey.default.as_bytes());
        let before = self.servers_default.replace(survey.default.clone());
        let is_missed =
            |name: &CString| !name.is_empty() && survey.named(name.as_bytes()).is_none();
        if let Some(name) = self.recalled.take().filter(is_missed) {
            self.chosen = Some((name, 0));
        }
        // The server also changes its default by itself, but only as an end comes or goes.
        let is_changed =
            before.is_some_and(|it| it != survey.default && survey.named(it.as_bytes()).is_some());
        if let Some((name, index)) = &mut self.chosen {
            let end = survey.named(name.as_bytes());
            let is_as_it_was = end.map_or(self.is_gone, |it| !self.is_gone && it.index == *index);
            if !(is_changed && is_as_it_was) {
                self.is_gone = end.is_none();
                *index = end.map_or(*index, |it| it.index);
                return (end.or(default), self.is_gone.then(|| gone(name)));
            }
        }
        let real = default.filter(|it| !it.is_dummy());
        (self.chosen, self.is_gone) = (real.map(|it| (it.name.clone(), it.index)), false);
        if let Some((file, end)) = self.file.as_ref().zip(real) {
            // A full disk is a fault of its own.
            drop(write_atomically(file, end.name.as_bytes()));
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
        let mut default_end = DefaultEndpoint::new();
        // Each letter is an end, and a capital one has been plugged in again.
        let mut look = |endpoints: &str, default: &str| {
            let end = |letter: char| Endpoint {
                index: letter.into(),
                name: CString::new(letter.to_lowercase().to_string()).unwrap(),
                ..Endpoint::default()
            };
            let survey = ServerInfo {
                is_pipewire: false,
                default: CString::new(default).unwrap(),
                endpoints: endpoints.chars().map(end).collect(),
                is_show_muted: false,
            };
            let (end, fault) = default_end.follow(&survey);
            format!(
                "{}{}",
                end.unwrap().name.to_string_lossy(),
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
