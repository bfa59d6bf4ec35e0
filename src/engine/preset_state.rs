//! Which preset is in force: the one that staff have chosen, or else the timetable's.

use std::sync::Arc;

use super::now::Now;
use super::staff_overrides::StaffOverrides;
use crate::config::Config;

#[derive(Default)]
pub struct PresetState {
    /// Its index and its name.
    present: Option<(usize, String)>,
    /// What staff have set in place of the preset's own volume. It ends with the preset.
    volume: Option<f32>,
}

impl PresetState {
    /// Returns whether another preset is now in force, or none.
    pub fn follow(&mut self, wanted: &Config, overrides: &StaffOverrides, now: Now) -> bool {
        let chosen = overrides
            .preset()
            .and_then(|name| wanted.preset_called(name));
        let index = chosen.or_else(|| wanted.preset_due(now.wall_clock));
        let due = index.map(|index| (index, wanted.presets[index].name.clone()));
        let has_changed = due != self.present;
        if has_changed {
            (self.present, self.volume) = (due, None);
        }
        has_changed
    }

    /// Returns whether the preset sets the volume, and so takes this one in place of the settings.
    pub fn takes_volume(&mut self, volume: f32, wanted: &Config) -> bool {
        let own =
            (self.present.as_ref()).and_then(|(index, _)| wanted.presets[*index].sound.volume);
        self.volume = own.and(Some(volume));
        own.is_some()
    }

    pub fn over(&self, wanted: &Arc<Config>) -> Arc<Config> {
        let Some((index, _)) = self.present else {
            return Arc::clone(wanted);
        };
        let mut config = wanted.under(index);
        let staffs = wanted.presets[index].sound.volume.and(self.volume);
        config.sound.volume = staffs.unwrap_or(config.sound.volume);
        config.into()
    }
}
