//! The files given to `--play`, merged into one stream of inputs.

use std::path::PathBuf;
use std::sync::Arc;

use super::read::{NoteOn, read_sequence};
use crate::config::Config;
use crate::model::{Fault, Micros, Source, StationId, Stroke};
use crate::patchbay::{Hit, Input, Instrument};

/// One `--play [STATION=]FILE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub station: Option<usize>,
    pub path: PathBuf,
}

struct PlayedFile {
    /// The file's instrument, or `None` for a recording, whose notes know their stations.
    instrument: Option<Arc<Instrument>>,
    notes: std::vec::IntoIter<NoteOn>,
}

#[derive(Default)]
pub struct Playlist {
    files: Vec<PlayedFile>,
    reserved: Vec<StationId>,
    start: Micros,
}

impl Playlist {
    pub fn load(plays: &[Play], config: &Config) -> Result<Self, Fault> {
        let station_count = config.stations.len();
        let mut playlist = Self::default();
        for (key, play) in plays.iter().enumerate() {
            let own = play
                .station
                .and_then(|number| config.stations.get(number.checked_sub(1)?..number));
            let sequence = read_sequence(&play.path, own.unwrap_or(&config.stations))?;
            let mut reserve = |number: usize| {
                let station = StationId::from_number(number, station_count).ok_or_else(|| {
                    let remedy = format!("the config has 1 to {station_count}, so name one of those before the file, as in --play 1=FILE");
                    Fault::new(format!("there is no station {number}"), remedy).about(play.path.display())
                })?;
                if !playlist.reserved.contains(&station) {
                    playlist.reserved.push(station);
                }
                Ok::<_, Fault>(station)
            };
            let station = play.station.map(&mut reserve).transpose()?;
            let knows_stations = sequence.is_recording && station.is_none();
            for note in sequence.notes.iter().filter(|_| knows_stations) {
                reserve(note.channel.into())?;
            }
            let instrument = Instrument {
                key,
                source: Source::File,
                name: play
                    .path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned(),
                socket: None,
                serial: None,
                station,
            };
            playlist.files.push(PlayedFile {
                instrument: (!knows_stations).then(|| Arc::new(instrument)),
                notes: sequence.notes.into_iter(),
            });
        }
        Ok(playlist)
    }

    /// The playlist, with its time 0 at `start`.
    pub fn starting_at(self, start: Micros) -> Self {
        Self { start, ..self }
    }

    /// The stations that files were told to play.
    pub fn reserved(&self) -> &[StationId] {
        &self.reserved
    }

    pub fn next_time(&self) -> Option<Micros> {
        self.earliest().map(|(time, _)| time)
    }

    /// Removes and returns the next input, if its time has come.
    pub fn pop_due(&mut self, now: Micros) -> Option<Input> {
        let (time, index) = self.earliest().filter(|(time, _)| *time <= now)?;
        let file = &mut self.files[index];
        let NoteOn {
            channel,
            note,
            velocity,
            ..
        } = file.notes.next()?;
        Some(match &file.instrument {
            Some(instrument) => Input::Hit(Hit {
                time,
                instrument: Arc::clone(instrument),
                channel,
                note,
                velocity,
            }),
            None => Input::Stroke(Stroke {
                time,
                station: StationId::from_index(usize::from(channel) - 1),
                note,
                velocity,
                source: Source::File,
            }),
        })
    }

    fn earliest(&self) -> Option<(Micros, usize)> {
        let head = |(index, file): (usize, &PlayedFile)| {
            Some((self.start + file.notes.as_slice().first()?.time, index))
        };
        self.files.iter().enumerate().filter_map(head).min()
    }
}
