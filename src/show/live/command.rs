//! The one way to make the running show do something, from any thread.

use crossbeam_channel::Sender;

use super::metronome::Metronome;
use crate::config::Config;
use crate::model::{Control, Fault, StationId};
use crate::show::Settings;

pub enum Command {
    Control(Control),
    /// The config file has changed, for better or worse.
    TakeEdit(Result<Box<Settings>, Fault>),
    /// Puts checked settings in force until the file next changes. Saves nothing, and leaves the volume.
    TryOut(Box<Config>),
    /// Whether a technician is at the set-up screen. They need sound and picture after hours too,
    /// and are no visitor.
    SetUp(bool),
    Calibrate(StationId),
    /// Plays a few strokes on a station's drum, from soft to hard. They are only heard.
    Hear(StationId),
    /// Sounds a tone on one channel of the speakers, counted from 0.
    TestTone(usize),
    /// Starts a click, or stops it.
    Click(Option<Metronome>),
}

impl Command {
    pub(super) fn send_to(self, commands: &Sender<Self>) {
        if commands.try_send(self).is_err() {
            log::warn!("commands come faster than the show can obey, so one is left out");
        }
    }
}
