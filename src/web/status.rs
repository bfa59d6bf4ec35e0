//! How things stand, as the show last told the staff page.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;

use crate::config::Config;
use crate::model::{Control, Fault};

/// The show posts many times a second.
const STALE: Duration = Duration::from_secs(10);

#[derive(Clone, Serialize)]
pub struct Status {
    pub open: bool,
    pub muted: bool,
    pub volume: f32,
    /// What the hours say.
    pub due_open: bool,
    /// A mute, sleep or wake, and when it ends.
    pub overruled: Option<String>,
    /// Some device has yet to be tried, so `faults` may be too few.
    #[serde(skip)]
    pub is_checking: bool,
    pub faults: Vec<Fault>,
    pub stations: Vec<StationStatus>,
    #[serde(skip)]
    pub config: Arc<Config>,
    #[serde(skip)]
    pub config_path: Arc<Path>,
}

#[derive(Clone, Serialize)]
pub struct StationStatus {
    /// The venue's name for it, or empty.
    pub name: String,
    /// As in CSS.
    pub colour: String,
    /// Real ones, since the start.
    pub strokes: u64,
    pub visits_today: u64,
    pub in_play: bool,
}

impl Status {
    pub(super) fn shows(&self, control: Control) -> bool {
        match control {
            Control::Mute(muted) => self.muted == muted,
            Control::Volume(volume) => self.volume == volume,
            Control::Open(open) => self.open == open,
            Control::InPlay(station, in_play) => self
                .stations
                .get(station.index())
                .is_none_or(|it| it.in_play == in_play),
        }
    }
}

#[derive(Clone, Default)]
pub struct SharedStatus(Arc<Mutex<Option<(Instant, Status)>>>);

impl SharedStatus {
    /// It never waits for the page's thread, which may have been set aside while reading.
    pub fn post(&self, status: Status) {
        if let Some(mut notice) = self.0.try_lock() {
            *notice = Some((Instant::now(), status));
        }
    }

    pub(super) fn read(&self) -> Option<Status> {
        let (posted_at, mut status) = self.0.lock().clone()?;
        if posted_at.elapsed() > STALE {
            status.faults.push(Fault::new(
                "the show does not answer",
                "switch the computer off and on",
            ));
        } else if status.is_checking && status.faults.is_empty() {
            let cause = "the show is still trying its devices";
            status.faults.push(Fault::new(cause, "wait a moment"));
        }
        Some(status)
    }
}
