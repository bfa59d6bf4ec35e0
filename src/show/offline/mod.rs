//! The show with no clock and no device: the same parts, called in turn.

mod film;
mod score;
mod simulate;

use indicatif::{ProgressBar, ProgressStyle};

use super::trace::Event;
use super::{Output, RATE_EVERY, RunOptions, Settings};
use crate::devices::midi_file::Playlist;
use crate::model::{Micros, STEPS_PER_SECOND, Stroke};
use crate::patchbay::Patchbay;
use crate::scoring::Judge;
use crate::world::World;
pub use film::{Film, film};
pub use score::score;
pub use simulate::{Exports, simulate};

const RATE_EVERY_STEPS: i64 = RATE_EVERY.0 * STEPS_PER_SECOND / 1_000_000;

struct Rehearsal {
    world: World,
    judge: Judge,
    patchbay: Patchbay,
    playlist: Playlist,
    trace: Option<Output>,
    has_begun: bool,
    /// The strokes of the last tick, in order.
    heard: Vec<Stroke>,
}

impl Rehearsal {
    fn new(settings: &Settings, run_options: &RunOptions) -> Result<Self, String> {
        let (config, start) = (&settings.config, run_options.start);
        let playlist =
            Playlist::load(&run_options.plays, config.stations.len())?.starting_at(start);
        Ok(Self {
            world: World::new(config, run_options.seed, start),
            judge: Judge::new(config, start).map_err(|fault| settings.file.blame(&fault))?,
            patchbay: Patchbay::new(config, playlist.reserved()),
            playlist,
            trace: run_options
                .trace
                .as_deref()
                .map(Output::create)
                .transpose()?,
            has_begun: false,
            heard: Vec::new(),
        })
    }

    /// Moves on by one step. The first tick only hears what is played at time 0.
    fn tick(&mut self) -> Result<(), String> {
        let steps = self.world.steps() + i64::from(self.has_begun);
        let now = self.world.start() + Micros::of_step(steps);
        self.heard.clear();
        while let Some(input) = self.playlist.due(now) {
            if let Ok(stroke) = self.patchbay.route(&input) {
                self.hear(stroke)?;
            }
        }
        while let Some(stroke) = self.world.crowd_stroke_due(now) {
            self.hear(stroke)?;
        }
        if steps % RATE_EVERY_STEPS == 0 {
            self.patchbay.pass_time(now);
            self.world.ratings = self.judge.rate(now);
        }
        if std::mem::replace(&mut self.has_begun, true) {
            self.world.step();
        }
        let Some(trace) = &mut self.trace else {
            return Ok(());
        };
        Event::of_step(&self.world)
            .try_for_each(|event| event.write(now - self.world.start(), trace))
    }

    fn hear(&mut self, stroke: Stroke) -> Result<(), String> {
        self.judge.hear(&stroke);
        self.world.hear(&stroke);
        self.heard.push(stroke);
        let since_start = stroke.time - self.world.start();
        (self.trace.as_mut()).map_or(Ok(()), |trace| {
            Event::stroke(&stroke).write(since_start, trace)
        })
    }

    fn finish(self) -> Result<(), String> {
        self.trace.map_or(Ok(()), |mut trace| trace.flush())
    }
}

/// Shows how far a long run is: a bar on a terminal, and elsewhere a line now and then.
struct Progress {
    bar: ProgressBar,
    next_line_after_seconds: u64,
}

impl Progress {
    const LINE_EVERY_SECONDS: u64 = 5;

    fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
        Self {
            bar: ProgressBar::new(total).with_style(style.unwrap_or(ProgressStyle::default_bar())),
            next_line_after_seconds: Self::LINE_EVERY_SECONDS,
        }
    }

    fn advance(&mut self) {
        self.bar.inc(1);
        let seconds = self.bar.elapsed().as_secs();
        if self.bar.is_hidden() && seconds >= self.next_line_after_seconds {
            self.next_line_after_seconds = seconds + Self::LINE_EVERY_SECONDS.max(seconds / 4);
            let percent = 100 * self.bar.position() / self.bar.length().unwrap_or(1).max(1);
            log::info!("{percent}% done");
        }
    }
}
