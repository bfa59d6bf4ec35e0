//! The settings as they stand under each preset.

use std::path::PathBuf;

use jiff::Timestamp;

use super::hours::check_periods;
use super::mistake::{Mistake, check_count};
use super::preset::lay_over;
use super::{Config, MusicSource, Preset};
use crate::model::{Control, Override};

impl Config {
    /// These settings with the preset at this index laid over them.
    pub fn under(&self, index: usize) -> Self {
        let (mut config, preset) = (self.clone(), &self.presets[index]);
        if let Some(track) = preset
            .music
            .track
            .as_ref()
            .filter(|it| **it != PathBuf::new())
        {
            config.music.source = MusicSource::Track;
            // A typed tempo is that of the music for which it was typed.
            if *track != self.music.track {
                (config.music.bpm, config.music.first_beat_seconds) = (None, None);
            }
        }
        lay_over!(config, preset);
        config.preset = Some(index);
        config
    }

    /// The settings by themselves, and then under each preset.
    pub fn variants(&self) -> impl Iterator<Item = Self> {
        let under_presets = (0..self.presets.len()).map(|index| self.under(index));
        [self.clone()].into_iter().chain(under_presets)
    }

    /// Which of the [`Config::variants`] this is.
    pub fn variant(&self) -> usize {
        self.preset.map_or(0, |index| index + 1)
    }

    /// The name of the preset that lies over these settings.
    pub fn preset_name(&self) -> Option<&str> {
        Some(&self.presets[self.preset?].name)
    }

    pub fn preset_called(&self, name: &str) -> Option<usize> {
        self.presets.iter().position(|it| it.is_called(name))
    }

    /// Reads an HTTP route and its query, which must name a station or preset of these settings.
    /// The error is a sentence.
    pub fn control_at(&self, path: &str, query: Option<&str>) -> Result<Control, &'static str> {
        match Control::from_request(path, query, self.stations.len())? {
            Control::Override(Override::Preset(name), _)
                if !name.is_empty() && self.preset_called(&name).is_none() =>
            {
                Err("Name one of the presets in the settings")
            }
            control => Ok(control),
        }
    }

    /// The first preset whose timetable covers this moment.
    pub fn preset_due(&self, moment: Timestamp) -> Option<usize> {
        (self.presets.iter()).position(|it| self.hours.is_within(&it.when, moment))
    }

    pub(super) fn check_presets(&self) -> Result<(), Mistake> {
        check_count("presets", self.presets.len(), 0..=Preset::MOST)?;
        (0..self.presets.len()).try_for_each(|index| {
            self.check_preset(index)
                .map_err(|it| it.in_preset(Some(index)))
        })
    }

    fn check_preset(&self, index: usize) -> Result<(), Mistake> {
        let Preset { name, when, .. } = &self.presets[index];
        if !(1..=Preset::LONGEST_NAME).contains(&name.trim().chars().count())
            || name.contains(char::is_control)
        {
            let remedy = format!("use 1 to {} characters, on one line", Preset::LONGEST_NAME);
            return Err(Mistake::new(
                "name",
                "the name is empty or too long",
                remedy,
            ));
        }
        if self.preset_called(name) != Some(index) {
            let cause = format!("another preset is called {name:?} too");
            return Err(Mistake::new("name", cause, "give each its own name"));
        }
        check_periods("when", when)?;
        self.under(index).check_what_presets_change()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_can_be_used_and_each_changes_something() {
        let config = Config {
            presets: Preset::examples().to_vec(),
            ..Config::default()
        };
        assert_eq!((config.check(), config.presets.len()), (Ok(()), 3));
        for variant in config.variants().skip(1) {
            assert_ne!(
                Config {
                    preset: None,
                    ..variant
                },
                config
            );
        }
    }

    #[test]
    fn a_presets_own_track_is_played_and_does_not_inherit_a_typed_tempo() {
        let config =
            Config::with("music.bpm = 80\n[[presets]]\nname = 'Gala'\nmusic.track = 'a.wav'");
        let music = config.under(0).music;
        assert_eq!((music.source, music.bpm), (MusicSource::Track, None));
    }

    #[test]
    fn a_timetable_goes_by_the_venues_clock_and_may_run_overnight() {
        let config = Config::with(
            "hours = { time_zone = 'Europe/Oslo', exceptions = [{ date = '2027-03-02' }] }
             presets = [{ name = 'By staff' }, { name = 'Late', when = { days = 'Tue', from = '10pm', to = '1:00' } }]",
        );
        let due = ["02T20:59", "02T21:00", "02T23:59", "03T00:00", "03T21:00"]
            .map(|it| config.preset_due(format!("2027-03-{it}Z").parse().unwrap()));
        assert_eq!(due, [None, Some(1), Some(1), None, None]);
    }
}
