//! Reads a station's own drum: a sound file, or a folder of them.

use std::path::{Path, PathBuf};

use crate::config::{BuiltInDrum, Mistake, visible_files_in};
use crate::devices::audio_file::{AudioFile, Mono, Unreadable};
use crate::music::{OwnDrum, Take};

const LONGEST_FILE_S: u32 = 30;
const MOST_FILES: usize = 64;
/// Of all a folder's takes, once they are trimmed: 17 MB.
const LONGEST_FOLDER_S: f32 = 180.0;
/// Sample folders also hold licences, pictures and a sampler's own files. Sound that we cannot read is
/// listed too, so that it is refused by name and not passed over.
const SOUND_ENDINGS: [&str; 17] = [
    "aac", "aif", "aifc", "aiff", "alac", "au", "caf", "flac", "m4a", "mp2", "mp3", "oga", "ogg",
    "opus", "wav", "wave", "wma",
];

/// Why a file or folder makes no drum.
#[derive(Debug, thiserror::Error)]
enum Unplayable {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("it is longer than {LONGEST_FILE_S} s, the limit for one stroke")]
    TooLong,
    #[error("its rate changes, so it is several files joined")]
    Joined,
    #[error("it holds only silence")]
    Silent,
    #[error("it holds no sound file")]
    Empty,
    #[error("it holds more than {MOST_FILES} sound files")]
    TooMany,
    #[error("its files last more than {LONGEST_FOLDER_S} s together")]
    TooMuch,
}

impl Unplayable {
    fn remedy(&self, path: &Path) -> String {
        match self {
            Self::Unreadable(cause) => cause.remedy(path),
            Self::TooLong | Self::Joined => "cut it down to one stroke".to_owned(),
            Self::Silent => "record or export it again".to_owned(),
            Self::Empty => "name the folder that holds the files themselves".to_owned(),
            Self::TooMany | Self::TooMuch => {
                "keep a few strokes of one drum, from soft to hard".to_owned()
            }
        }
    }
}

/// `station` counts from 0.
pub fn read_drum(path: &Path, station: usize) -> Result<OwnDrum, Mistake> {
    let key = format!("stations[{station}].drum");
    let mistake = |path: &Path, cause: Unplayable| {
        Mistake::new(
            &key,
            format!("{path:?} cannot be played: {cause}"),
            cause.remedy(path),
        )
    };
    if path.extension().is_none() && path.try_exists().is_ok_and(|exists| !exists) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut unknown = Mistake::unknown(
            &key,
            "drum",
            &name,
            &BuiltInDrum::ALL.map(BuiltInDrum::name),
        );
        unknown.cause += &format!(", and there is no {path:?}");
        unknown.remedy += ", or the path of a sound file or a folder of them";
        return Err(unknown);
    }
    let (mut takes, mut seconds) = (Vec::new(), 0.0);
    for file in files_of(path).map_err(|cause| mistake(path, cause))? {
        let take = read_take(&file).map_err(|cause| mistake(&file, cause))?;
        seconds += take.seconds();
        if seconds > LONGEST_FOLDER_S {
            return Err(mistake(path, Unplayable::TooMuch));
        }
        takes.push((
            file.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            take,
        ));
    }
    OwnDrum::of(takes).ok_or_else(|| mistake(path, Unplayable::Empty))
}

/// What could be a drum in `folder`: sound files, and folders.
pub fn drums_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = visible_files_in(folder).unwrap_or_default();
    paths.retain(|path| path.is_dir() || is_sound(path));
    paths
}

fn files_of(path: &Path) -> Result<Vec<PathBuf>, Unplayable> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = visible_files_in(path).map_err(Unreadable::Io)?;
    files.retain(|file| is_sound(file) && !file.is_dir());
    if files.len() > MOST_FILES {
        return Err(Unplayable::TooMany);
    }
    Ok(files)
}

pub fn is_sound(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    SOUND_ENDINGS
        .iter()
        .any(|it| ending.eq_ignore_ascii_case(it))
}

fn read_take(path: &Path) -> Result<Take, Unplayable> {
    let mut file = AudioFile::open(path)?;
    let rate_hz = file.rate_hz();
    let most_frames = (LONGEST_FILE_S * rate_hz) as usize;
    if file.promised_frames() > Some(most_frames as u64) {
        return Err(Unplayable::TooLong);
    }
    let mut samples = Vec::new();
    let mut mono = Mono::default();
    while let Some(block) = file.next_block()? {
        if block.rate_hz != rate_hz {
            return Err(Unplayable::Joined);
        }
        samples.extend(mono.mix(&block.samples, block.channels));
        if samples.len() > most_frames {
            return Err(Unplayable::TooLong);
        }
    }
    Take::of(&samples, rate_hz).ok_or(Unplayable::Silent)
}
