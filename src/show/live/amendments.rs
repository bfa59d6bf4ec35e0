//! The controls that are saved settings.

use crate::config::Config;
use crate::model::Control;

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
pub fn as_in(config: &Config, control: Control) -> Control {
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
