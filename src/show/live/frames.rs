//! The snapshots that the engine's thread publishes for the window. Neither side locks the other out.

use std::collections::VecDeque;
use std::sync::Arc;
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
    /// The number of the last input that the scene shows.
    last_input: u64,
}

pub struct FrameWriter {
    snapshots: Input<FrameSnapshot>,
    inputs: Sender<Numbered>,
    last_input: u64,
}

pub struct FrameReader {
    snapshots: Output<FrameSnapshot>,
    inputs: Receiver<Numbered>,
    unshown: VecDeque<Numbered>,
    input_queue: InputQueue,
    awaited: u64,
}

pub fn channel(engine: &Engine, seed: u64, input_queue: InputQueue) -> (FrameWriter, FrameReader) {
    let (published, snapshots) = triple_buffer(&FrameSnapshot {
        scene: Scene::new(engine.config(), seed),
        config: Arc::clone(engine.config()),
        is_open: engine.is_open(),
        is_muted: engine.is_muted(),
        last_input: 0,
    });
    let (noted, inputs) = bounded(MOST_UNSEEN);
    let writer = FrameWriter {
        snapshots: published,
        inputs: noted,
        last_input: 0,
    };
    let reader = FrameReader {
        snapshots,
        inputs,
        unshown: VecDeque::new(),
        input_queue,
        awaited: 0,
    };
    (writer, reader)
}

impl FrameWriter {
    /// The engine has been given this input, so the next snapshot shows it.
    pub fn note(&mut self, input: Numbered) {
        self.last_input = input.number;
        drop(self.inputs.try_send(input));
    }

    /// Does nothing for an engine with no scene.
    pub fn publish(&mut self, engine: &mut Engine) {
        let Some(scene) = engine.update_scene(Micros(i64::MAX)) else {
            return;
        };
        let snapshot = self.snapshots.input_buffer_mut();
        snapshot.scene.copy_from(scene);
        snapshot.config = Arc::clone(engine.config());
        (snapshot.is_open, snapshot.is_muted) = (engine.is_open(), engine.is_muted());
        snapshot.last_input = self.last_input;
        self.snapshots.publish();
    }
}

impl FrameReader {
    /// Moves on to the newest snapshot, which shows every stroke that has been played, and returns
    /// the inputs that are new in it.
    pub fn advance(&mut self) -> Vec<Routed> {
        let (queued, deadline) = (self.input_queue.queued(), Instant::now() + STROKE_TIMEOUT);
        // An input that was lost in a flood is waited for only once.
        let is_news = std::mem::replace(&mut self.awaited, queued) != queued;
        while self.snapshots.read().last_input < queued && is_news && Instant::now() < deadline {
            std::thread::sleep(POLL_EVERY);
        }
        let room = MOST_UNSEEN - self.unshown.len();
        self.unshown.extend(self.inputs.try_iter().take(room));
        let last_input = self.snapshot().last_input;
        let shown = self.unshown.partition_point(|it| it.number <= last_input);
        self.unshown.drain(..shown).map(|it| it.routed).collect()
    }

    pub fn snapshot(&self) -> &FrameSnapshot {
        self.snapshots.output_buffer()
    }
}
