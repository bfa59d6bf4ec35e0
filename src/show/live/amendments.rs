//! Settings that staff have changed, and that the config file does not show yet.

use crate::config::Config;
use crate::model::{Control, Micros};

/// For this long, settings that say otherwise are only older than the control.
const FRESH: Micros = Micros::from_millis(1500);

/// Whether the two set the same thing.
pub fn are_rivals(a: Control, b: Control) -> bool {
    match (a, b) {
        (Control::InPlay(a, _), Control::InPlay(b, _)) => a == b,
        _ => std::mem::discriminant(&a) == std::mem::discriminant(&b),
    }
}

pub fn amend(config: &mut Config, control: Control) {
    match control {
        Control::Volume(volume) => config.sound.volume = volume,
        Control::InPlay(station, in_play) => {
            if let Some(station) = config.stations.get_mut(station.index()) {
                station.out_of_play = !in_play;
            }
        }
        Control::Mute(_) | Control::Open(_) => {}
    }
}

/// The same control, set as `config` has it.
fn as_in(config: &Config, control: Control) -> Control {
    match control {
        Control::Volume(_) => Control::Volume(config.sound.volume),
        Control::InPlay(station, _) => Control::InPlay(
            station,
            config
                .stations
                .get(station.index())
                .is_none_or(|it| !it.out_of_play),
        ),
        other => other,
    }
}

#[derive(Default)]
pub struct Amendments(Vec<(Control, Micros)>);

impl Amendments {
    pub fn add(&mut self, control: Control, now: Micros) {
        self.0.retain(|(other, _)| !are_rivals(*other, control));
        self.0.push((control, now));
    }

    /// Lays them over `new`, except those that somebody has since changed from what the `file` had.
    pub fn lay_over(&mut self, new: &mut Config, file: &Config, now: Micros) {
        self.0.retain(|&(control, at)| {
            let meant = as_in(new, control);
            now - at < FRESH || meant == control || meant == as_in(file, control)
        });
        self.0.iter().for_each(|(control, _)| amend(new, *control));
    }

    /// Forgets those that the `file` has caught up with.
    pub fn settle(&mut self, file: &Config) {
        self.0
            .retain(|(control, _)| as_in(file, *control) != *control);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faders_last_value_outlasts_older_saves_and_other_edits_but_not_a_later_choice() {
        let (mut amendments, mut file) = (Amendments::default(), Config::default());
        amendments.add(Control::Volume(0.2), Micros::ZERO);
        for (millis, edit, heard) in [(300, 0.5, 0.2), (9000, 0.5, 0.2), (9900, 0.7, 0.7)] {
            let edited = Config::with(&format!("sound.volume = {edit}"));
            let mut in_force = edited.clone();
            amendments.lay_over(&mut in_force, &file, Micros::from_millis(millis));
            file = edited;
            amendments.settle(&file);
            assert_eq!(in_force.sound.volume, heard);
        }
    }
}
