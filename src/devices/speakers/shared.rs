//! What the show, the output thread and the audio callback share.

use std::sync::atomic::{AtomicBool, AtomicI64};

use crossbeam_channel::Sender;
use parking_lot::Mutex;

use crate::config::Config;
use crate::devices::Clock;
use crate::model::PlayedBlock;
use crate::music::{Feed, Recordings};

/// What is to be played.
pub struct PlaybackConfig {
    pub config: Config,
    pub recordings: Recordings,
}

/// What outlasts any one stream.
pub struct Shared {
    pub clock: Clock,
    pub feed: Feed,
    pub played: Sender<PlayedBlock>,
    pub open: AtomicBool,
    pub is_muted: AtomicBool,
    pub has_visitor: AtomicBool,
    /// The stream runs, but into a muted, dummy or stand-in output.
    pub is_unheard: AtomicBool,
    /// Zero while no device works.
    pub latency_us: AtomicI64,
    /// Never touched by the audio callback.
    pub next_config: Mutex<Option<PlaybackConfig>>,
}

impl Shared {
    pub fn new(clock: Clock, played: Sender<PlayedBlock>) -> Self {
        Self {
            clock,
            feed: Feed::default(),
            played,
            open: AtomicBool::new(true),
            is_muted: AtomicBool::new(false),
            has_visitor: AtomicBool::new(false),
            is_unheard: AtomicBool::new(false),
            latency_us: AtomicI64::new(0),
            next_config: Mutex::new(None),
        }
    }
}
