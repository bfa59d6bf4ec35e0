//! The settings of the mix as plain data, which an audio callback can take without allocating.

use super::panning::Panning;
use super::voices::Placement;
use crate::config::{BuiltInDrum, Config, MusicSource};
use crate::model::{MAX_STATIONS, Performer, Source, StationId, Stroke, TapKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    pub(super) volume: f32,
    pub(super) ceiling: f32,
    pub(super) music: MusicSource,
    pub(super) music_volume: f32,
    /// Which of the config's variants it is of, and so which track is played.
    pub(super) variant: usize,
    pub(super) ambience: f32,
    pub(super) is_calm: bool,
    pub(super) panning: Panning,
    crowd_volume: f32,
    stations: [StationMix; MAX_STATIONS],
    /// A bit for each. A loop that searched the seats instead would take LLVM many minutes to optimise.
    own_channels: u64,
}

/// One station's part in the mix.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct StationMix {
    drum: BuiltInDrum,
    sounds: bool,
    sounds_for_mic: bool,
    channel: Option<usize>,
    pan: f32,
}

impl Mix {
    pub fn of(config: &Config) -> Self {
        let panning = Panning::of(config);
        let mut stations = [StationMix::default(); MAX_STATIONS];
        for (station_mix, station) in stations.iter_mut().zip(&config.stations) {
            *station_mix = StationMix {
                drum: station.drum.built_in(),
                sounds: station.sounds(false, &config.sound),
                sounds_for_mic: station.sounds(true, &config.sound),
                channel: (station.speaker).and_then(|number| usize::from(number).checked_sub(1)),
                pan: panning.pan_of_drum(station.at.x),
            };
        }
        let own_channels = stations
            .iter()
            .filter_map(|station_mix| station_mix.channel)
            .map(bit_of);
        Self {
            // A low cap turns everything down, and does not only squash it.
            volume: config.sound.volume.min(config.sound.max_volume),
            ceiling: config.sound.max_volume,
            music: config.music.source,
            music_volume: config.music.volume,
            variant: config.variant(),
            crowd_volume: config.attract.volume,
            ambience: config.ambience(),
            is_calm: config.picture.calm,
            panning,
            own_channels: own_channels.fold(0, |all, own| all | own),
            stations,
        }
    }

    /// This mix with no volume, to fade out before a stream closes.
    pub fn hushed(self) -> Self {
        Self {
            volume: 0.0,
            ..self
        }
    }

    /// How many channels give every station its speaker.
    pub fn channels_wanted(&self) -> usize {
        self.highest_speaker().max(2)
    }

    /// Counted from 1, or 0 if no station has its own.
    pub fn highest_speaker(&self) -> usize {
        (u64::BITS - self.own_channels.leading_zeros()) as usize
    }

    /// Whether the music plays on this channel: every player must hear it.
    pub fn has_music_on(&self, channel: usize) -> bool {
        channel < 2 || self.own_channels & bit_of(channel) != 0
    }

    /// The gain of a stroke's voice: 0 when it has none.
    pub(super) fn level_of(&self, stroke: &Stroke) -> f32 {
        let station_mix = self.stations[stroke.station.index()];
        let sounds = if stroke.source == Source::Mic {
            station_mix.sounds_for_mic
        } else {
            station_mix.sounds
        };
        let volume = match stroke.performer() {
            Performer::Visitor => 1.0,
            Performer::Crowd => self.crowd_volume,
        };
        volume * f32::from(sounds)
    }

    pub(super) fn drum_of(&self, station: StationId) -> BuiltInDrum {
        self.stations[station.index()].drum
    }

    /// A guide is heard at a drum that makes its own sound too.
    pub(super) fn level_of_tap(&self, kind: TapKind) -> f32 {
        match kind {
            TapKind::Peck | TapKind::RoostSong(_) => self.crowd_volume,
            _ => 1.0,
        }
    }

    /// A station whose speaker the device lacks is panned like the others.
    pub(super) fn place_of(&self, station: StationId, channels: usize) -> Placement {
        let station_mix = self.stations[station.index()];
        let own = station_mix.channel.filter(|channel| *channel < channels);
        own.map_or(Placement::Panned(station_mix.pan), Placement::Channel)
    }
}

/// A card may have more channels than the 64 that a station can name.
fn bit_of(channel: usize) -> u64 {
    1u64.unbounded_shl(channel as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn music_plays_on_the_first_pair_and_on_each_stations_own_speaker() {
        let mut config = Config::default();
        assert_eq!(Mix::of(&config).highest_speaker(), 0);
        assert_eq!(Mix::of(&config).channels_wanted(), 2);
        config.stations[0].speaker = Some(64);
        config.stations[2].speaker = Some(5);
        let mix = Mix::of(&config);
        let heard: Vec<_> = (0..200).filter(|it| mix.has_music_on(*it)).collect();
        assert_eq!(heard, [0, 1, 4, 63]);
        assert_eq!(mix.channels_wanted(), 64);
    }
}
