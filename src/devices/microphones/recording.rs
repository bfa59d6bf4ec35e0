//! The live detector, run on a file.

use std::path::Path;

use crate::config::Mic;
use crate::devices::audio_file::{AudioFile, Mono, Unreadable};
use crate::model::{Fault, Micros, StationId};
use crate::onset::Listener;

/// Gives each stroke's time and the time of its announcement, in seconds. The channels are mixed.
pub fn onsets_in_file(path: &Path, mut found: impl FnMut(f64, f64)) -> Result<(), Fault> {
    let refuse =
        |cause: Unreadable| Fault::new(&cause, cause.remedy(path)).about(format!("{path:?}"));
    let mut file = AudioFile::open(path).map_err(refuse)?;
    let station = StationId::from_index(0);
    let mut listener = Listener::new(&[(station, Mic::default())]);
    let (mut mixer, mut seconds_read) = (Mono::default(), 0.0);
    while let Some(block) = file.next_block().map_err(refuse)? {
        let mono = mixer.mix(&block.samples, block.channels);
        let starts_at = Micros::from_seconds(seconds_read);
        listener.process(station, block.rate_hz, starts_at, mono, |heard| {
            found(heard.stroke.time.seconds(), heard.announced.seconds());
        });
        seconds_read += mono.len() as f64 / f64::from(block.rate_hz);
    }
    Ok(())
}
