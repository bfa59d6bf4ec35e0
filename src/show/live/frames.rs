//! The snapshots that the engine's thread publishes for the window. Neither side locks the other out.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use triple_buffer::{Input, Output, triple_buffer};

use super::router::Numbered;
use crate::config::Config;
use crate::devices::InputQueue;
use crate::engine::{Engine, Routed};
use crate::model::Micros;
use crate::stage::Scene;

/// The newest inputs are left out for a window that has stopped looking.
const MOST_UNSEEN: usize = 4096;
/// How long a frame waits for a stroke that is on its way. That mostly takes microseconds.
const STROKE_TIMEOUT: Duration = Duration::from_millis(50);
const POLL_EVERY: Duration = Duration::from_micros(100);

/// All that one frame is drawn from.
#[derive(Clone)]
pub struct FrameSnapshot {
    pub scene: Scene,
    /// The config in force. Each change gives a new `Arc`.
    pub config: Arc<Config>,
    pub is_open: bool,
    pub is_muted: bool,
}

pub struct FrameWriter {
    snapshots: Input<FrameSnapshot>,
    inputs: Sender<Numbered>,
    last_input: u64,
    /// The number of the last input that the newest snapshot shows.
    last_shown: Arc<AtomicU64>,
    /// Whether the next snapshot would differ. A flood of rejected inputs must not cost a copy each.
    pub is_outdated: bool,
}

pub struct FrameReader {
    snapshots: Output<FrameSnapshot>,
    inputs: Receiver<Numbered>,
    unshown: VecDeque<Numbered>,
    last_shown: Arc<AtomicU64>,
    input_queue: InputQueue,
    awaited: u64,
}

pub fn channel(engine: &Engine, seed: u64, input_queue: InputQueue) -> (FrameWriter, FrameReader) {
    let (published, snapshots) = triple_buffer(&FrameSnapshot {
        scene: Scene::new(engine.config(), seed),
        config: Arc::clone(engine.config()),
        is_open: engine.is_open(),
        is_muted: engine.is_muted(),
    });
    let last_shown = Arc::default();
    let (noted, inputs) = bounded(MOST_UNSEEN);
    let writer = FrameWriter {
        snapshots: published,
        inputs: noted,
        last_input: 0,
        last_shown: Arc::clone(&last_shown),
        is_outdated: true,
    };
    let reader = FrameReader {
        snapshots,
        inputs,
        unshown: VecDeque::new(),
        input_queue,
        awaited: 0,
        last_shown,
    };
    (writer, reader)
}

impl FrameWriter {
    /// The engine has been given this input, so the next snapshot shows it.
    pub fn note(&mut self, input: Numbered) {
        self.last_input = input.number;
        self.is_outdated |= input.routed.outcome.is_ok();
        drop(self.inputs.try_send(input));
    }

    /// An engine with no scene has no snapshots.
    pub fn publish(&mut self, engine: &mut Engine) {
        if std::mem::take(&mut self.is_outdated)
            && let Some(scene) = engine.update_scene(Micros(i64::MAX))
        {
            let snapshot = self.snapshots.input_buffer_mut();
            snapshot.scene.copy_from(scene);
            snapshot.config = Arc::clone(engine.config());
            (snapshot.is_open, snapshot.is_muted) = (engine.is_open(), engine.is_muted());
            self.snapshots.publish();
        }
        self.last_shown.store(self.last_input, Ordering::Release);
    }
}

impl FrameReader {
    /// Moves on to the newest snapshot, which shows every stroke that has been played, and returns
    /// the inputs that are new in it.
    pub fn advance(&mut self) -> Vec<Routed> {
        let (queued, deadline) = (self.input_queue.queued(), Instant::now() + STROKE_TIMEOUT);
        // An input that was lost in a flood is waited for only once.
        let is_news = std::mem::replace(&mut self.awaited, queued) != queued;
        let last_shown = || self.last_shown.load(Ordering::Acquire);
        while last_shown() < queued && is_news && Instant::now() < deadline {
            std::thread::sleep(POLL_EVERY);
        }
        let last_input = last_shown();
        self.snapshots.update();
        let room = MOST_UNSEEN - self.unshown.len();
        self.unshown.extend(self.inputs.try_iter().take(room));
        let shown = self.unshown.partition_point(|it| it.number <= last_input);
        self.unshown.drain(..shown).map(|it| it.routed).collect()
    }

    pub fn snapshot(&self) -> &FrameSnapshot {
        self.snapshots.output_buffer()
    }
}
