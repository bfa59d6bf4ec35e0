//! What "default" means behind a sound server: the sink or source that its user chose, and not the
//! one that it falls back on while that is unplugged.

use std::ffi::CString;
use std::time::{Duration, Instant};

use super::pulse::{End, Survey};
use crate::model::Fault;

/// After this, whatever the server has fallen back on is taken as meant.
const MISSED_FOR: Duration = Duration::from_secs(12 * 3600);

/// The end that was chosen, and how the server stood at the last look.
pub struct DefaultEnd {
    chosen: Option<(CString, u32)>,
    servers_default: Option<CString>,
    gone_since: Option<Instant>,
}

impl DefaultEnd {
    pub const fn new() -> Self {
        Self {
            chosen: None,
            servers_default: None,
            gone_since: None,
        }
    }

    /// The end to use, and a fault if it only stands in for the chosen one.
    pub fn follow<'a>(&mut self, survey: &'a Survey) -> (Option<&'a End>, Option<Fault>) {
        let default = survey.named(survey.default.as_bytes());
        let before = self.servers_default.replace(survey.default.clone());
        // The server also changes its default by itself, but only as an end comes or goes.
        let is_changed =
            before.is_some_and(|it| it != survey.default && survey.named(it.as_bytes()).is_some());
        if let Some((name, index)) = &mut self.chosen {
            let (end, was_gone) = (survey.named(name.as_bytes()), self.gone_since.is_some());
            let is_as_it_was = end.map_or(was_gone, |it| !was_gone && it.index == *index);
            let is_given_up = self.gone_since.is_some_and(|it| it.elapsed() > MISSED_FOR);
            if !(is_changed && is_as_it_was || is_given_up) {
                self.gone_since = end
                    .is_none()
                    .then(|| self.gone_since.unwrap_or_else(Instant::now));
                *index = end.map_or(*index, |it| it.index);
                return (end.or(default), end.is_none().then(|| gone(name)));
            }
        }
        let real = default.filter(|it| !it.is_dummy());
        (self.chosen, self.gone_since) = (real.map(|it| (it.name.clone(), it.index)), None);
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
        let mut default_end = DefaultEnd::new();
        // Each letter is an end, and a capital one has been plugged in again.
        let mut look = |ends: &str, default: &str| {
            let end = |letter: char| End {
                index: letter.into(),
                name: CString::new(letter.to_lowercase().to_string()).unwrap(),
                ..End::default()
            };
            let survey = Survey {
                is_pipewire: false,
                default: CString::new(default).unwrap(),
                ends: ends.chars().map(end).collect(),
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
