//! The track, drums and logo that a config names, decoded once and kept while they are unchanged.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;

use crate::config::{Config, Mistake, MusicSource, visible_files_in};
use crate::devices::speakers::{read_drum, read_track};
use crate::model::TrackBeat;
use crate::music::{OwnDrum, Recordings, Track};
use crate::stage::{Bitmap, read_logo};

/// The decoded files of one config and its presets. Those that could not be read are left out.
#[derive(Clone, Default)]
pub struct Media {
    pub recordings: Recordings,
    /// By the config's variant.
    pub logos: Vec<Option<Arc<Bitmap>>>,
}

/// A file to decode, with all that its decoding depends on.
#[derive(Clone, PartialEq)]
pub struct MediaFile {
    pub path: PathBuf,
    kind: Kind,
}

#[derive(Clone, PartialEq)]
enum Kind {
    Track {
        bpm: Option<f64>,
        first_beat_seconds: Option<f64>,
    },
    Drum,
    Logo,
}

enum Decoded {
    Track(Arc<Track>),
    Drum(Arc<OwnDrum>),
    Logo(Arc<Bitmap>),
}

/// The name, length and date of a file, or of each file in a folder.
type Stamp = Vec<(PathBuf, Option<(u64, Option<SystemTime>)>)>;

/// Its lock is never held while a disk is read, so only [`MediaCache::load`] can be slow.
#[derive(Clone, Default)]
pub struct MediaCache(Arc<Mutex<Entries>>);

/// Holds the files of two configs: the one in force, and the one that was loaded last.
#[derive(Default)]
struct Entries {
    decoded: Vec<(MediaFile, Stamp, Decoded)>,
    in_force: Vec<MediaFile>,
    loaded: Vec<MediaFile>,
}

impl MediaFile {
    /// Those of its presets too, so that none is decoded as a preset begins.
    pub fn all_in(config: &Config) -> Vec<Self> {
        let mut files = Vec::new();
        for file in config.variants().flat_map(|it| Self::played_by(&it)) {
            files.extend(Some(file).filter(|file| !files.contains(file)));
        }
        files
    }

    fn played_by(config: &Config) -> Vec<Self> {
        let (music, logo) = (&config.music, config.picture.logo.as_path());
        let track = Kind::Track {
            bpm: music.bpm,
            first_beat_seconds: music.first_beat_seconds,
        };
        let track = (music.source == MusicSource::Track).then_some((music.track.as_path(), track));
        let drums = (config.stations.iter()).filter_map(|it| Some((it.drum.path()?, Kind::Drum)));
        let logo = (logo != Path::new("")).then_some((logo, Kind::Logo));
        let file = |(path, kind): (&Path, Kind)| Self {
            path: path.to_owned(),
            kind,
        };
        track
            .into_iter()
            .chain(drums)
            .chain(logo)
            .map(file)
            .collect()
    }

    fn stamp(&self) -> Stamp {
        let paths = visible_files_in(&self.path).unwrap_or_else(|_| vec![self.path.clone()]);
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok();
            (path, metadata.map(|it| (it.len(), it.modified().ok())))
        };
        paths.into_iter().map(stamp).collect()
    }

    fn decode(&self, config: &Config) -> Result<Decoded, Mistake> {
        Ok(match self.kind {
            Kind::Track { .. } => Decoded::Track(read_track(&config.music)?.into()),
            Kind::Logo => Decoded::Logo(read_logo(&self.path)?.into()),
            Kind::Drum => {
                let station = self.stations_in(config).next().unwrap_or_default();
                Decoded::Drum(read_drum(&self.path, station)?.into())
            }
        })
    }

    fn stations_in(&self, config: &Config) -> impl Iterator<Item = usize> {
        let has_it = |&index: &usize| config.stations[index].drum.path() == Some(&self.path);
        (0..config.stations.len()).filter(has_it)
    }
}

impl MediaCache {
    /// Decodes the files that are new or have changed, and returns those that cannot be read.
    pub fn load(&self, config: &Config) -> Vec<(MediaFile, Mistake)> {
        let files = MediaFile::all_in(config);
        self.0.lock().loaded.clone_from(&files);
        self.0.lock().drop_unwanted();
        let mut lost = Vec::new();
        for file in files {
            let stamp = file.stamp();
            if (self.0.lock().decoded.iter()).any(|it| (&it.0, &it.1) == (&file, &stamp)) {
                continue;
            }
            let mut variants = config.variants();
            let user = variants.find(|it| MediaFile::played_by(it).contains(&file));
            let user = user.as_ref().unwrap_or(config);
            let outcome = file.decode(user).map_err(|it| it.in_preset(user.preset));
            let decoded = &mut self.0.lock().decoded;
            decoded.retain(|it| it.0 != file);
            match outcome {
                Ok(new) => decoded.push((file, stamp, new)),
                Err(mistake) => lost.push((file, mistake)),
            }
        }
        lost
    }

    /// The beat of this config's track, if that has been decoded.
    pub fn track_beat(&self, config: &Config) -> Option<TrackBeat> {
        let files = MediaFile::played_by(config);
        (self.0.lock().decoded.iter()).find_map(|(file, _, decoded)| match decoded {
            Decoded::Track(track) if files.contains(file) => Some(track.beat),
            _ => None,
        })
    }

    /// Lets go of what was loaded for a config that has been refused.
    pub fn keep_only_in_force(&self) {
        let mut entries = self.0.lock();
        entries.loaded.clear();
        entries.drop_unwanted();
    }

    /// What has been decoded for this config. The files of the one that was in force are let go.
    pub fn put_in_force(&self, config: &Config) -> Media {
        let (entries, mut media) = (&mut *self.0.lock(), Media::default());
        entries.in_force = MediaFile::all_in(config);
        entries.drop_unwanted();
        for variant in config.variants() {
            let (files, mut track, mut logo) = (MediaFile::played_by(&variant), None, None);
            for (file, _, decoded) in &entries.decoded {
                match decoded {
                    _ if !files.contains(file) => {}
                    Decoded::Track(it) => track = Some(Arc::clone(it)),
                    Decoded::Logo(it) => logo = Some(Arc::clone(it)),
                    Decoded::Drum(drum) => (file.stations_in(config))
                        .for_each(|index| media.recordings.drums[index] = Some(Arc::clone(drum))),
                }
            }
            media.recordings.tracks.push(track);
            media.logos.push(logo);
        }
        media
    }
}

impl Entries {
    fn drop_unwanted(&mut self) {
        (self.decoded).retain(|it| self.in_force.contains(&it.0) || self.loaded.contains(&it.0));
    }
}
