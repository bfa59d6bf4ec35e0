//! The settings of the mix as plain data, which an audio callback can take without allocating.

use super::voices::Placement;
use crate::config::{Config, MusicSource};
use crate::model::{MAX_STATIONS, Performer, Source, StationId, Stroke, TapKind};

/// How far out the outermost drums are panned: every drum is heard from both speakers.
const STAGE_WIDTH: f32 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    pub(super) volume: f32,
    pub(super) ceiling: f32,
    pub(super) music: MusicSource,
    pub(super) music_volume: f32,
    crowd_volume: f32,
    drums: bool,
    seats: [Seat; MAX_STATIONS],
}

/// One station's part in the mix.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Seat {
    voice: Option<bool>,
    channel: Option<usize>,
    pan: f32,
}

impl Mix {
    pub fn of(config: &Config) -> Self {
        let xs = config.stations.iter().map(|station| station.at.x);
        let left = xs.clone().fold(f32::MAX, f32::min);
        let right = xs.fold(f32::MIN, f32::max);
        let half_span_m = ((right - left) / 2.0).max(1.0);
        let mut seats = [Seat::default(); MAX_STATIONS];
        for (seat, station) in seats.iter_mut().zip(&config.stations) {
            *seat = Seat {
                voice: station.voice,
                channel: (station.speaker).and_then(|number| usize::from(number).checked_sub(1)),
                pan: STAGE_WIDTH * (station.at.x - left.midpoint(right)) / half_span_m,
            };
        }
        Self {
            // A low cap turns everything down, and does not only squash it.
            volume: config.sound.volume.min(config.sound.max_volume),
            ceiling: config.sound.max_volume,
            music: config.music.source,
            music_volume: config.music.volume,
            crowd_volume: config.attract.volume,
            drums: config.sound.drums,
            seats,
        }
    }

    /// The same with no volume, to fade out before a stream closes.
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
        self.own_channels().map(|it| it + 1).fold(0, usize::max)
    }

    /// Whether the music plays on this channel: every player must hear it.
    pub(super) fn has_music_on(&self, channel: usize) -> bool {
        channel < 2 || self.own_channels().any(|own| own == channel)
    }

    /// The gain of a stroke's voice: 0 when it has none.
    pub(super) fn level_of(&self, stroke: &Stroke) -> f32 {
        let voice = self.seats[stroke.station.index()].voice;
        let sounds = voice.unwrap_or(self.drums && stroke.source != Source::Mic);
        let volume = match stroke.performer() {
            Performer::Visitor => 1.0,
            Performer::Crowd => self.crowd_volume,
        };
        volume * f32::from(sounds)
    }

    /// A guide is heard at a drum that makes its own sound too.
    pub(super) fn level_of_tap(&self, kind: TapKind) -> f32 {
        match kind {
            TapKind::Peck => self.crowd_volume,
            TapKind::Call | TapKind::Chirp => 1.0,
        }
    }

    /// A station whose speaker the device lacks is panned like the others.
    pub(super) fn place_of(&self, station: StationId, channels: usize) -> Placement {
        let seat = self.seats[station.index()];
        let own = seat.channel.filter(|channel| *channel < channels);
        own.map_or(Placement::Panned(seat.pan), Placement::Channel)
    }

    fn own_channels(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().filter_map(|seat| seat.channel)
    }
}
