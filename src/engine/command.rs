//! Everything that an engine can be told to do.

use std::sync::Arc;

use super::metronome::Metronome;
use crate::config::Config;
use crate::model::{Control, Fault, StationId};

pub enum Command {
    Control(Control),
    /// A checked change from the set-up screen. It applies at once, and is saved a moment later.
    Edit(Edit),
    /// Somebody else has changed the config file: its settings, or why they are refused.
    FileChanged(Result<Arc<Config>, Fault>),
    /// Takes back the changes that the file does not hold yet.
    DiscardUnsaved,
    /// The answer to `Effect::SaveConfig`: the settings that the file now holds.
    Saved(Result<Arc<Config>, Fault>),
    /// Whether a technician is at the set-up screen. They need sound and picture after hours too,
    /// and are no visitor.
    SetUp(bool),
    /// Once a second: how many faults there are, and whether some device has yet to be tried.
    Health {
        faults: usize,
        is_checking: bool,
    },
    Calibrate(StationId),
    /// Plays a few strokes on a station's drum, from soft to hard. They are only heard.
    Audition(StationId),
    /// Sounds a tone on one channel of the speakers, counted from 0.
    TestTone(usize),
    /// Clicks on each beat for a while, to hear whether that is the track's.
    Click,
    /// Starts a click, or stops it.
    Metronome(Option<Metronome>),
    /// Begins afresh, with the made-up visitors of the demo.
    Demo,
}

/// A change of the settings. It is only what differs between the two, so it can be merged with others.
pub struct Edit {
    pub before: Arc<Config>,
    pub after: Arc<Config>,
}
