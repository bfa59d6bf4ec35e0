//! What a station sounds like.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BuiltInDrum {
    /// A kit for whoever plays a whole kit, and else the station's tuned drum.
    #[default]
    Auto,
    /// Its sound depends on the note. All that follow ignore the note.
    Kit,
    Djembe,
    Taiko,
    FrameDrum,
    Marimba,
    Conga,
    Snare,
    Woodblock,
    Cowbell,
}

impl BuiltInDrum {
    pub const ALL: [Self; 10] = [
        Self::Auto,
        Self::Kit,
        Self::Djembe,
        Self::Taiko,
        Self::FrameDrum,
        Self::Marimba,
        Self::Conga,
        Self::Snare,
        Self::Woodblock,
        Self::Cowbell,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Kit => "kit",
            Self::Djembe => "djembe",
            Self::Taiko => "taiko",
            Self::FrameDrum => "frame drum",
            Self::Marimba => "marimba",
            Self::Conga => "conga",
            Self::Snare => "snare",
            Self::Woodblock => "woodblock",
            Self::Cowbell => "cowbell",
        }
    }

    /// The drum of this name, in any case, with or without "drum", and however words are joined.
    fn named(typed: &str) -> Option<Self> {
        let plain = |name: &str| {
            let letters = name
                .to_lowercase()
                .replace(|it: char| it.is_whitespace() || it == '-' || it == '_', "");
            letters.replace("drum", "")
        };
        (Self::ALL.into_iter()).find(|drum| plain(drum.name()) == plain(typed))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum DrumChoice {
    BuiltIn(BuiltInDrum),
    /// A sound file or a folder of them, already joined to the folder of the user's file.
    Own(PathBuf),
}

impl DrumChoice {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Own(path) => Some(path),
        }
    }

    pub(super) fn path_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Own(path) => Some(path),
        }
    }

    /// The kit stands in for files that have yet to be read.
    pub fn built_in(&self) -> BuiltInDrum {
        match self {
            Self::BuiltIn(drum) => *drum,
            Self::Own(_) => BuiltInDrum::Kit,
        }
    }

    pub fn is_auto(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for DrumChoice {
    fn default() -> Self {
        Self::BuiltIn(BuiltInDrum::Auto)
    }
}

impl From<String> for DrumChoice {
    fn from(typed: String) -> Self {
        match BuiltInDrum::named(&typed) {
            Some(drum) => Self::BuiltIn(drum),
            None if typed.trim().is_empty() => Self::default(),
            None => Self::Own(typed.into()),
        }
    }
}

impl Display for DrumChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(drum) => out.write_str(drum.name()),
            // So that it reads back as a path.
            Self::Own(path) if path.to_str().and_then(BuiltInDrum::named).is_some() => {
                write!(out, "./{}", path.display())
            }
            Self::Own(path) => path.display().fmt(out),
        }
    }
}

impl From<DrumChoice> for String {
    fn from(choice: DrumChoice) -> Self {
        choice.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_however_it_is_spelt_and_a_folder_of_that_name_stays_a_folder() {
        let read = |typed: &str| DrumChoice::from(typed.to_owned());
        for typed in [
            "frame drum",
            "Frame_Drum",
            "frame-drum",
            " frame",
            "frame\u{a0}drum",
        ] {
            assert_eq!(read(typed), DrumChoice::BuiltIn(BuiltInDrum::FrameDrum));
        }
        assert!(read("").is_auto() && read("Drum kit").built_in() == BuiltInDrum::Kit);
        let folder = DrumChoice::Own("djembe".into());
        assert_eq!(
            read(&folder.to_string()).path(),
            Some(Path::new("./djembe"))
        );
    }
}
