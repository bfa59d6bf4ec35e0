//! Presets: named changes that lie over the settings for a while, and never alter them.

use std::path::PathBuf;
use std::sync::LazyLock;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::hours::OpenPeriod;
use super::mistake::Mistake;
use super::picture::{Quality, View};
use super::sound::MusicSource;
use super::text::single_spaced;

/// Defines [`Preset`] from the settings that one may change. Each is `None` where it does not.
macro_rules! preset_of {
    ($($section:ident: $Changes:ident { $($key:ident: $Value:ty),+ })+) => {
        $(
            #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            pub struct $Changes {
                $(pub $key: Option<$Value>,)+
            }
        )+

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Preset {
            pub name: String,
            /// Its timetable. With none, it applies only when staff choose it.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub when: Vec<OpenPeriod>,
            $(
                #[serde(default, skip_serializing_if = "is_default")]
                pub $section: $Changes,
            )+
        }

        /// Writes what a preset changes into the settings.
        macro_rules! lay_over {
            ($config:ident, $preset:ident) => {
                $($(if let Some(value) = &$preset.$section.$key {
                    $config.$section.$key = value.clone().into();
                })+)+
            };
        }
        pub(super) use lay_over;
    };
}

preset_of! {
    sound: SoundChanges { volume: f32, max_volume: f32, drums: bool, ambience: f32 }
    music: MusicChanges {
        source: MusicSource, volume: f32, bpm: f64, follow: bool, track: PathBuf, first_beat_seconds: f64
    }
    picture: PictureChanges {
        view: View, quality: Quality, calm: bool, season: String, caption: Vec<String>, logo: PathBuf,
        frame_on: Vec<Vec2>, keystone: [Vec2; 4]
    }
    scoring: ScoringChanges { heuristic: String, difficulty: f32 }
    attract: AttractChanges { after_seconds: f64, volume: f32 }
    guide: GuideChanges { enabled: bool }
    games: GameChanges { enabled: bool }
    roost: RoostChanges { enabled: bool }
    finale: FinaleChanges { enabled: bool, birds: usize }
}

fn is_default<T: Default + PartialEq>(changes: &T) -> bool {
    *changes == T::default()
}

impl Preset {
    pub const MOST: usize = 16;
    pub(super) const LONGEST_NAME: usize = 40;

    /// The presets that the set-up screen offers to start from.
    pub fn examples() -> &'static [Self] {
        #[derive(Deserialize)]
        struct Examples {
            presets: Vec<Preset>,
        }
        static EXAMPLES: LazyLock<Examples> = LazyLock::new(|| {
            toml::from_str(include_str!("../../config/presets.toml"))
                .expect("the examples are tested to parse")
        });
        &EXAMPLES.presets
    }

    /// Whether this is its name, in any case and with any spaces.
    pub fn is_called(&self, name: &str) -> bool {
        single_spaced(&self.name).to_lowercase() == single_spaced(name).to_lowercase()
    }

    pub(super) fn normalise(&mut self) {
        self.name = single_spaced(&self.name);
        self.when.iter_mut().for_each(OpenPeriod::normalise);
        if let Some(season) = &mut self.picture.season {
            *season = season.trim().to_lowercase();
        }
    }
}

impl Mistake {
    /// The same mistake, as the fault of the preset at this index, if there is one.
    pub fn in_preset(mut self, index: Option<usize>) -> Self {
        if let Some(index) = index {
            self.key = format!("presets[{index}].{}", self.key);
        }
        self
    }
}
